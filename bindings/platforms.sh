# The platforms of a release, and where its tools are kept. Sourced by the scripts that build and check one.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
version=$(sed -n '0,/^version = "\(.*\)"/s//\1/p' "$root/Cargo.toml")

platforms=(linux-x86_64 linux-aarch64 windows-x86_64 macos-aarch64 macos-x86_64)
declare -A rust_targets=(
    [linux-x86_64]=x86_64-unknown-linux-gnu
    [linux-aarch64]=aarch64-unknown-linux-gnu
    [windows-x86_64]=x86_64-pc-windows-gnu
    [macos-aarch64]=aarch64-apple-darwin
    [macos-x86_64]=x86_64-apple-darwin
)
oldest_glibc=2.17
export MACOSX_DEPLOYMENT_TARGET=11.0

tools=${XDG_CACHE_HOME:-$HOME/.cache}/gridwave
export PATH=$PATH:$tools/zig/bin

# Zig has what it takes to link for old glibc and for macOS, without either system.
install_zig() {
    [[ -x $tools/zig/bin/cargo-zigbuild ]] || python3 -m venv "$tools/zig"
    "$tools/zig/bin/pip" install --quiet --disable-pip-version-check ziglang==0.17.1 cargo-zigbuild==0.24.1
}
export CARGO_ZIGBUILD_PYTHON_PATH=$tools/zig/bin/python
