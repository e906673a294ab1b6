#!/usr/bin/env bash
# libmqm.a, from the tarball.
# shellcheck source=tests/packages/common.sh
. "$ROOT/tests/packages/common.sh"

tar -xzf "$PACKAGES/openmqi-$VERSION"-linux-*.tar.gz
prefix=$scratch/openmqi-$VERSION
export PKG_CONFIG_PATH=$prefix/lib64/pkgconfig
options=$(pkg-config --cflags --libs openmqi-static)
build programs "$options"

test_a_static_program_starts_the_executable_on_path() {
    fails needs_libmqm programs/publisher
    PATH=$prefix/bin:$PATH exchange programs
    served_by "$prefix"
}

test_a_static_program_looks_beside_itself_whatever_it_is_called() {
    export MQ_DATA_PATH=$scratch/beside/data
    mkdir -p beside decoy
    cp -RP "$prefix/bin" beside
    cp programs/publisher beside/bin
    cp "$prefix/bin/openmqi" programs/publisher decoy
    (exec -a decoy/publisher beside/bin/publisher topic text >/dev/null)
    served_by "$scratch/beside"
}

test_with_no_executable_the_queue_manager_runs_in_the_program() {
    export MQ_DATA_PATH=$scratch/alone
    PATH=/nowhere programs/subscriber topic 1 >subscribed &
    local subscriber=$!
    await grep subscribed subscribed
    same "QM1 $subscriber" "$("$prefix/bin/openmqi" status | awk 'NR == 2 { print $1, $NF }')"
    kill "$subscriber"
}

test_a_wholly_static_program_works() {
    # The linker warns of glibc's calls that load libraries.
    quietly build whole "-static $(pkg-config --static --cflags --libs openmqi)"
    [[ $(readelf -d whole/publisher) == *'no dynamic section'* ]]
    PATH=$prefix/bin:$PATH exchange whole
    served_by "$prefix"
}

test_the_fork_and_exit_handlers_are_linked_in() {
    eval "cc -Wall -Werror -I. \"\$ROOT/tests/packages/handlers.c\" -o handlers -Wl,--gc-sections $options"
    PATH=$prefix/bin:$PATH OPENMQI_PLATFORM=zos ./handlers
    [[ $("$prefix/samp/bin/amqsbcg" DEV.QUEUE.1) == *"'committed "* ]]
    served_by "$prefix"
}

test_it_exports_only_the_interface() {
    local names
    names=$(nm --extern-only --defined-only "$prefix/lib64/libmqm.a" | awk 'NF == 3 { print $3 }')
    grep -qx MQCONN <<<"$names"
    same '' "$(grep -Ev '^(MQ|mq|openmqi_)' <<<"$names")"
}

test_it_links_into_a_program_with_rust_of_its_own() {
    cat >own.rs <<'RUST'
unsafe extern "C" {
    fn MQCONN(name: *const [u8; 48], handle: &mut i32, completion: &mut i32, reason: &mut i32);
}

fn main() {
    let (mut handle, mut completion, mut reason) = (0, -1, -1);
    unsafe { MQCONN(&[b' '; 48], &mut handle, &mut completion, &mut reason) };
    println!("{reason} {}", std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(()))).is_err());
}
RUST
    rustc --edition 2024 own.rs -L "$prefix/lib64" -l static=mqm
    same '0 true' "$(OPENMQI_EMBEDDED=memory ./own)"
}

run_tests
