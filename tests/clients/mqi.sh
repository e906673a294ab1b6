#!/bin/sh
# The tests of the crate mqi, unmodified, with its mocks off and its MQAI on.
#
#   mqi.sh install PREFIX FOLDER    fetches the crate, and builds its tests against the installed tree
#   mqi.sh test PREFIX FOLDER       runs them against QM1; the last line counts passed, failed and skipped
set -eu

version=0.4.1
prefix=$2
folder=$3
export MQ_HOME="$prefix" CARGO_TARGET_DIR="$folder/target" CARGO_PROFILE_DEV_DEBUG=false

cargo_test() {
    (cd "$folder/vendor/mqi" && cargo test --color never --locked --features mqai --lib --test '*' "$@")
}

install() {
    mkdir -p "$folder/src"
    : >"$folder/src/lib.rs"
    # Cargo fetches only what some package depends on.
    cat >"$folder/Cargo.toml" <<END
[package]
name = "fetch"
edition = "2024"

[dependencies]
mqi = "=$version"
END
    (cd "$folder" && cargo vendor --quiet --respect-source-config vendor >/dev/null)
    cargo_test --no-run
}

run_tests() {
    export MQ_CONNECT_TYPE=CLIENT
    export MQSERVER='DEV.APP.SVRCONN/TCP/127.0.0.1(1414)' MQ_USER=app MQ_PASSWORD="$MQ_APP_PASSWORD"
    status=0
    cargo_test --offline --no-fail-fast >"$folder/output" 2>&1 || status=$?
    cat "$folder/output"
    # A test program that crashes or does not build prints no result, and counts as a failure.
    awk -v status="$status" '
        /^ +Running / { unfinished++ }
        /^test result: / { unfinished--; passed += $4; failed += $6; skipped += $8 }
        END { failed += unfinished; print passed + 0, (status && !failed ? 1 : failed), skipped + 0 }' "$folder/output"
}

case $1 in
install) install ;;
test) run_tests ;;
*) echo "usage: $0 install|test PREFIX FOLDER" >&2 && exit 2 ;;
esac
