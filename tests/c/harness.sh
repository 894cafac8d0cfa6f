# The harness of the test scripts, which source it. They then run in the checkout's root.
# shellcheck shell=bash disable=SC2034

set -u -o pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

strict=(-Wall -Wextra -pedantic -Werror)
link=(-L"$root/target/release" "-Wl,-rpath,$root/target/release" -lgridwave)
passed=0
failed=0

need() {
    local tool missing=()
    for tool; do command -v "$tool" >/dev/null || missing+=("$tool"); done
    ((${#missing[@]} == 0)) || { echo "$0 needs these missing tools: ${missing[*]}" >&2; exit 1; }
}

# check NAME COMMAND...: runs the command in an empty folder of its own. Its first failing step fails it.
check() {
    local name=$1 folder status
    shift
    folder=$(mktemp -d -p "$scratch")
    (set -e; shopt -s inherit_errexit; cd "$folder"; "$@") >"$folder.log" 2>&1
    status=$? # not tested in place, which would switch `set -e` off
    if ((status == 0)); then
        passed=$((passed + 1))
        echo "ok      $name"
    else
        failed=$((failed + 1))
        echo "FAILED  $name"
        sed 's/^/        /' "$folder.log"
    fi
}

summary() {
    echo "$passed passed, $failed failed"
    ((failed == 0))
}

fail() {
    echo "$*" >&2
    return 1
}

# prints TEXT COMMAND...: the command succeeds, and a line of its output is TEXT.
prints() {
    local expected=$1 output
    shift
    output=$("$@")
    grep -qxF -- "$expected" <<<"$output" || fail "expected the line '$expected' in: $output"
}

# refuses TEXT COMMAND...: the command exits with 1, and says TEXT.
refuses() {
    local expected=$1 output status=0
    shift
    output=$("$@" 2>&1) || status=$?
    [[ $status == 1 && $output == *"$expected"* ]] || fail "expected exit 1 and '$expected'; got $status: $output"
}

# blocks LANGUAGE PAGE: prints the page's fenced blocks of that language into block1.LANGUAGE, block2.LANGUAGE...
blocks() {
    awk -v language="$1" '
        $1 ~ /^```/ { file = (file == "" && $1 == "```" language) ? "block" ++count "." language : ""; next }
        file != "" { print > file }' "$2"
}

exported_symbols() {
    nm -D --defined-only "$1" | awk '{ print $3 }' | sort
}

declared_functions() {
    grep -E '^[a-z].*\(' "$1" | grep -oE 'gw_[a-z_]+\(' | tr -d '(' | sort
}

# calls_every_export OBJECT
calls_every_export() {
    # A failure inside <(...) would go unnoticed, and two empty lists are equal.
    exported_symbols "$root/target/release/libgridwave.so" >exported.txt
    nm -u "$1" | grep -oE 'gw_[a-z_]+' | sort -u | diff exported.txt -
}
