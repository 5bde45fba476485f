# shellcheck shell=bash
# Sourced by the scripts of the npm package and the playground, in place of lib.sh.

# shellcheck source=scripts/lib.sh
. "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

WASM=wasm32-unknown-unknown

# Installs the locked npm packages, unless they are there already, and puts their programs on PATH.
need_npm_packages() {
  need_node
  if ! cmp -s package-lock.json node_modules/.installed; then
    say "Installing the npm packages in node_modules"
    # Under `npm pack`, its own settings are in the environment.
    npm ci --include=dev --no-dry-run --no-json --no-audit --no-fund --ignore-scripts --prefix "$ROOT" >&2
    cp package-lock.json node_modules/.installed
  fi
  export PATH=$ROOT/node_modules/.bin:$PATH
}

has_wasm_target() { compgen -G "$(rustc --print target-libdir --target $WASM)/libstd-*" >/dev/null; }

# Gets Rust's WebAssembly target from rustup, or else a whole toolchain that has it from conda-forge.
need_wasm_target() {
  has_wasm_target && return
  if [[ ! -e $TOOLS/rust-wasm/.installed ]] && have rustup; then
    say "Adding the $WASM target with rustup"
    # Behind a firewall rustup may hang, and macOS has no `timeout`.
    perl -e 'alarm 45; exec @ARGV' rustup target add $WASM >&2 && has_wasm_target && return
    say "rustup could not fetch it"
  fi
  conda_install rust-wasm rust=1.96.0 rust-std-$WASM=1.96.0
}

# Installs a package of Debian's. It fails on another system, or without the right to.
debian_install() {
  local sudo=(env)
  ((EUID == 0)) || sudo=(sudo -n)
  grep -qs '^ID=debian' /etc/os-release && "${sudo[@]}" true 2>/dev/null || return
  say "Installing Debian's $1 package"
  "${sudo[@]}" apt-get update -qq >&2 &&
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$1" >/dev/null
}

# Names a Chromium in $CHROMIUM: the one given there, one on PATH, or else a new one.
need_chromium() {
  [[ -n ${CHROMIUM:-} ]] && return
  local name
  for name in chromium chromium-browser google-chrome google-chrome-stable; do
    CHROMIUM=$(command -v $name) && export CHROMIUM && return
  done
  if debian_install chromium; then
    CHROMIUM=$(command -v chromium)
  else
    say "Installing Playwright's Chromium in .tools/chromium"
    export PLAYWRIGHT_BROWSERS_PATH=$TOOLS/chromium
    playwright-core install --no-shell chromium >&2 || die "install Chromium, or name it in CHROMIUM, and run this again"
    CHROMIUM=$(node -p 'require("playwright-core").chromium.executablePath()')
  fi
  export CHROMIUM
}

# Names a Firefox in $FIREFOX in the same way, and puts its WebDriver server on PATH.
need_firefox() {
  have geckodriver || conda_install geckodriver geckodriver
  [[ -n ${FIREFOX:-} ]] && return
  have firefox-esr || have firefox || debian_install firefox-esr || conda_install firefox firefox
  FIREFOX=$(command -v firefox-esr || command -v firefox) || die "install Firefox, or name it in FIREFOX, and run this again"
  export FIREFOX
}
