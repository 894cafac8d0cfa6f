# Sourced by each part of tests/platforms/check.
# shellcheck shell=bash disable=SC2034

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tests/platforms/tools.sh
source "$here/tools.sh"
# shellcheck source=tests/c/harness.sh
source "$here/../c/harness.sh"

# unpack PLATFORM: unpacks its release archive into ./gridwave.
unpack() {
    cmake -E tar xf "$GRIDWAVE_DIST/gridwave-$version-$1".*
    mv "gridwave-$version-$1" gridwave
}

# emulator COMMAND...: prints the setting with which ctest runs programs through that command.
emulator() {
    local IFS=';'
    echo "-DCMAKE_CROSSCOMPILING_EMULATOR=$*"
}

# clients_pass CMAKE_ARGUMENT...: builds the C tour and the C++ client in ./build, and runs them.
clients_pass() {
    cmake -Werror=dev -G Ninja -S "$here/clients" -B build -DCMAKE_BUILD_TYPE=Release "$@"
    cmake --build build
    ctest --test-dir build --output-on-failure --no-tests=error
}

# archive_serves PLATFORM KIND CMAKE_ARGUMENT...: the clients pass with that archive, where there is no Rust.
archive_serves() {
    local shared=OFF
    if [[ $2 == shared ]]; then shared=ON; fi
    unpack "$1"
    PATH=/usr/bin:/bin
    if command -v cargo; then fail "cargo is still on the PATH"; fi
    HOME=$PWD clients_pass -DCMAKE_PREFIX_PATH="$PWD/gridwave" -DGRIDWAVE_SHARED=$shared "${@:3}"
    local linked=static
    if llvm-readobj --needed-libs "$(find build -maxdepth 1 -type f -name "tour*")" | grep -E '^ +(lib)?gridwave\.'; then linked=shared; fi
    [[ $linked == "$2" ]] || fail "the $linked library was linked"
}
