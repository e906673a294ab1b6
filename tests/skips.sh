#!/usr/bin/env bash
# skips.sh PREFIX: a test that cannot run is reported and counted as skipped, and never as passed.
set -euo pipefail

root=$(realpath "$(dirname "$0")/..")
prefix=$(realpath "$1")
# shellcheck source=tests/runner.sh
. "$root/tests/runner.sh"

# The skips that these tests provoke stay out of the real list.
count() {
    env -u TEST_SKIPS "$root/tests/skips" count "$@"
}

# shellcheck disable=SC2016 # The inner shell expands it.
test_a_shell_test_ends_at_its_skip_and_is_listed_with_the_reason() {
    same "$(lines 'skipped suite.sh a: no luck' 'test b ... ok' '1 skipped' '  suite.sh a: no luck')" \
        "$(count bash -c '. "$1"; test_a() { skip "no luck"; false; }; test_b() { true; }; run_tests' \
            suite.sh "$root/tests/runner.sh")"
}

test_a_failure_keeps_its_status() {
    same "$(lines '0 skipped' 3)" "$(count sh -c 'exit 3' || echo $?)"
}

test_nested_counts_give_one_list() {
    same "$(lines 'skipped a: why' '1 skipped' '  a: why')" \
        "$(count "$root/tests/skips" count "$root/tests/skips" add a why)"
}

test_missing_mqsc_scripts_are_a_skip() {
    same "$(lines '1 skipped' '  scripts.sh: there is no /nowhere, and MQSC_SCRIPTS names no other folder')" \
        "$(MQSC_SCRIPTS=/nowhere count "$root/tests/scripts.sh" "$prefix" | tail -n 2)"
}

run_tests
