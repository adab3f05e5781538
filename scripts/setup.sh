# Sourced by the other scripts. It says what it installs, and installs only what is missing.
# shellcheck shell=bash

# Vulkan with a software driver, what a window needs, file dialogs, Chinese, Japanese and Korean text, sound, and a compiler for the texture encoder.
RUN_PACKAGES=(libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1 zenity fonts-noto-cjk
    libasound2-dev pkg-config g++)
# A virtual display, a mouse and keys for it, git to merge with, and a browser.
TEST_PACKAGES=(xvfb xauth xdotool git chromium)
WEB_TARGET=wasm32-unknown-unknown
# Checked, but not built or run.
CROSS_TARGETS=(x86_64-pc-windows-msvc aarch64-apple-darwin)

say() {
    echo "==> $*" >&2
}

fail() {
    echo "error: $*" >&2
    exit 1
}

run() {
    say "$*"
    "$@"
}

has() {
    command -v "$1" >/dev/null
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif has sudo; then
        sudo "$@"
    else
        fail "there is no sudo; as root, run: $*"
    fi
}

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

install_packages() {
    if ! has apt-get || ! has dpkg-query; then
        say "This is not Debian or Ubuntu, so no packages are installed. On Linux, install the equivalents of: $*"
        return
    fi
    local package missing=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]} > 0)); then
        say "Installing with apt-get: ${missing[*]}"
        as_root apt-get update
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}"
    fi
}

require_cargo() {
    has cargo || fail "cargo is missing; install Rust 1.95 or later from https://rustup.rs, then open a new shell"
}

# add_with_rustup target|component NAME
add_with_rustup() {
    has rustup || fail "the Rust $1 $2 is missing, and there is no rustup to add it"
    say "Installing with rustup: $2"
    rustup "$1" add "$2"
}

set_up_to_run() {
    require_cargo
    install_packages "${RUN_PACKAGES[@]}"
}

set_up_to_test() {
    require_cargo
    install_packages "${RUN_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
    node -e 'process.exit(Number(parseInt(process.versions.node) < 20))' 2>/dev/null && has npm ||
        fail "the web player's tests need Node.js 20.19 or later, with npm; see https://nodejs.org"
    python3 -c 'import ensurepip' 2>/dev/null || install_packages python3 python3-venv
    local triple
    for triple in "$WEB_TARGET" "${CROSS_TARGETS[@]}"; do
        [[ -d $(rustc --print target-libdir --target "$triple") ]] || add_with_rustup target "$triple"
    done
    cargo fmt --version &>/dev/null || add_with_rustup component rustfmt
    cargo clippy --version &>/dev/null || add_with_rustup component clippy
}
