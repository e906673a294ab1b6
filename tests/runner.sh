# shellcheck shell=bash
# Sourced by the scripts whose tests are functions named test_*.

skips=$(realpath "$(dirname "${BASH_SOURCE[0]}")/skips")

# same EXPECTED ACTUAL
same() {
    diff -u --label expected --label actual <(echo "$1") <(echo "$2")
}

lines() {
    printf '%s\n' "$@"
}

# skip REASON: ends the running test, which counts as neither passed nor failed.
skip() {
    echo "$1" >"$skip_reason"
    exit 0
}

# Call this last, and never inside a condition, where bash would ignore `set -e`.
run_tests() {
    local failures=0 test status skip_reason
    skip_reason=$(mktemp)
    set +e
    for test in $(compgen -A function test_); do
        # A subshell outside any condition, so that the first failing line ends the test.
        (set -e && "$test")
        status=$?
        if ((status != 0)); then
            echo "test ${test#test_} ... FAILED"
            failures=$((failures + 1))
        elif [[ -s $skip_reason ]]; then
            "$skips" add "${0##*/} ${test#test_}" "$(<"$skip_reason")"
        else
            echo "test ${test#test_} ... ok"
        fi
        : >"$skip_reason"
    done
    rm "$skip_reason"
    ((failures == 0))
}
