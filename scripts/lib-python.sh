# shellcheck shell=bash
# Sourced by the Python scripts, in place of lib.sh.

# shellcheck source=scripts/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

export PIP_DISABLE_PIP_VERSION_CHECK=1

# Makes .tools/venv with the tools of requirements-dev.txt, once, and puts it first on PATH.
need_venv() {
  local venv=$TOOLS/venv requirements=bindings/python/requirements-dev.txt
  # An environment holds its own path, so one that was moved is made again.
  local stamp
  stamp="$venv $(cat "$requirements")"
  if [[ "$(cat "$venv/.installed" 2>/dev/null)" != "$stamp" || ! -x $venv/bin/python ]]; then
    need_python
    say "Installing $(grep -v '^#' "$requirements" | xargs) in .tools/venv"
    python3 -m venv --clear "$venv"
    "$venv/bin/pip" install --quiet --no-compile --requirement "$requirements"
    echo "$stamp" >"$venv/.installed"
  fi
  export PATH=$venv/bin:$PATH
}

# Builds the wheel as users get it, and installs it in .tools/venv.
need_wheel() {
  need_venv
  say "Building the niblick wheel and installing it in .tools/venv"
  rm -rf "$TOOLS/wheel"
  maturin build --quiet --release --manifest-path bindings/python/Cargo.toml --out "$TOOLS/wheel"
  pip install --quiet --force-reinstall --no-deps --no-index "$TOOLS"/wheel/*.whl
}
