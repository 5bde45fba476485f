# shellcheck shell=bash
# Sourced by the other scripts. It moves to the repository's root and installs missing tools under .tools/.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
ROOT=$PWD
TOOLS=$ROOT/.tools

say() { printf '==> %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

need_micromamba() {
  PATH=$PATH:$TOOLS/micromamba/bin
  have micromamba && return
  local platform
  case "$(uname -sm)" in
    "Linux x86_64") platform=linux-64 ;;
    "Linux aarch64") platform=linux-aarch64 ;;
    "Darwin x86_64") platform=osx-64 ;;
    "Darwin arm64") platform=osx-arm64 ;;
    *) die "install micromamba, which fetches the other tools, and run this again" ;;
  esac
  say "Installing micromamba in .tools/micromamba, to fetch other tools from conda-forge"
  mkdir -p "$TOOLS/micromamba/bin"
  curl -fsSL -o "$TOOLS/micromamba/download" \
    "https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-$platform" ||
    die "could not download micromamba: install it and run this again"
  install -m 755 "$TOOLS/micromamba/download" "$TOOLS/micromamba/bin/micromamba"
}

# conda_install NAME PACKAGE...: installs from conda-forge into .tools/NAME, once, and puts that first on PATH.
conda_install() {
  local prefix=$TOOLS/$1
  shift
  if [[ "$(cat "$prefix/.installed" 2>/dev/null)" != "$*" ]]; then
    need_micromamba
    say "Installing $* in ${prefix#"$ROOT"/}"
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2
    echo "$*" >"$prefix/.installed"
  fi
  export PATH=$prefix/bin:$PATH
}

need_python() {
  python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null ||
    conda_install python 'python=3.12' pip
}

# pip_install NAME PACKAGE...: installs from PyPI into .tools/NAME, once, and puts that last on PATH.
pip_install() {
  local prefix=$TOOLS/$1
  shift
  if [[ "$(cat "$prefix/.installed" 2>/dev/null)" != "$prefix $*" ]]; then
    need_python
    say "Installing $* in ${prefix#"$ROOT"/}"
    python3 -m venv --clear "$prefix"
    "$prefix/bin/pip" install --quiet --disable-pip-version-check "$@"
    echo "$prefix $*" >"$prefix/.installed"
  fi
  export PATH=$PATH:$prefix/bin
}

need_node() {
  { have npm && node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; } 2>/dev/null ||
    conda_install node 'nodejs=22'
}
