#!/usr/bin/env bash
# The tarball: unpacked by a user other than root, used, and moved to a path with a space.
# shellcheck source=tests/packages/common.sh
. "$ROOT/tests/packages/common.sh"

cp "$PACKAGES/openmqi-$VERSION"-linux-*.tar.gz openmqi.tar.gz
chown nobody .
export prefix="$scratch/moved here/open mqi"

unpack_and_move() {
    tar -xzf openmqi.tar.gz
    "openmqi-$VERSION/samp/bin/amqsput" DEV.QUEUE.1 </dev/null >/dev/null
    "openmqi-$VERSION/bin/runmqsc" <<<'ALTER QLOCAL(DEV.QUEUE.1) DEFPSIST(YES)' >/dev/null
    "openmqi-$VERSION/samp/bin/amqsput" DEV.QUEUE.1 <<<before >/dev/null
    served_by "$scratch/openmqi-$VERSION"
    mkdir "${prefix%/*}"
    mv "openmqi-$VERSION" "$prefix"
}
as nobody unpack_and_move

with_pkg_config() {
    build programs "$(PKG_CONFIG_PATH=$prefix/lib64/pkgconfig pkg-config --cflags --libs openmqi)"
    exchange programs
    served_by "$prefix"
}

test_pkg_config_builds_a_publisher_and_a_subscriber() {
    as nobody with_pkg_config
    same nobody "$(stat -c %U "$MQ_DATA_PATH")"
}

with_setmqenv() {
    # shellcheck source=scripts/setmqenv
    . "$prefix/bin/setmqenv" -s -k
    same "$prefix $prefix/lib64" "$MQ_INSTALLATION_PATH $LD_LIBRARY_PATH"
    [[ $(amqsbcg DEV.QUEUE.1) == *"'before "* ]]
    # shellcheck disable=SC2016
    build plain '-I"$prefix/inc" -L"$prefix/lib64" -lmqm_r'
    exchange plain
    served_by "$prefix"
}

test_setmqenv_finds_the_moved_tree_and_its_messages() {
    as nobody with_setmqenv
}

test_find_package_gives_the_shared_and_the_static_library() {
    export MQ_DATA_PATH=$scratch/root-data
    cmake_project 'find_package(openmqi REQUIRED)'
    quietly "$CMAKE" -S . -B build -DCMAKE_PREFIX_PATH="$prefix"
    quietly "$CMAKE" --build build
    exchange build/shared
    fails needs_libmqm build/static/publisher
    exchange build/static
    served_by "$prefix"
}

test_a_tarball_over_the_limit_is_not_made() {
    "$ROOT/packaging/tarball" "$prefix/inc" 1 within 1000000 >/dev/null
    fails "$ROOT/packaging/tarball" "$prefix/inc" 1 over 1000 2>/dev/null
    same '' "$(ls over)"
}

run_tests
