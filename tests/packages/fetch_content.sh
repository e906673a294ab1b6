#!/usr/bin/env bash
# CMake's FetchContent, from a git repository of the working tree, building with Cargo's dev profile.
# shellcheck source=tests/packages/common.sh
. "$ROOT/tests/packages/common.sh"

git init --quiet --bare --initial-branch main openmqi.git
git=(git --git-dir "$scratch/openmqi.git" --work-tree "$ROOT" -c user.name=test -c user.email=test@localhost)
"${git[@]}" add --all
"${git[@]}" commit --quiet --no-gpg-sign --message 'The working tree'

# Only the dependencies are reused, and from a copy, so that the checkout's own build is left as it is.
export CARGO_TARGET_DIR="$scratch/cargo target" CARGO_INCREMENTAL=0
mkdir -p "$CARGO_TARGET_DIR/debug"
if [ -d "$DEV_BUILD/deps" ]; then
    (cd "$DEV_BUILD" && find .fingerprint build deps \( -name '*openmqi*' -o -name '*mqm*' \) -prune -o \
        -type f \( ! -path 'deps/*' -o -name 'lib*' -o -name '*.d' \) -print0 | tar --null -T - -c --format=posix) |
        tar -x -C "$CARGO_TARGET_DIR/debug"
fi

test_a_publisher_and_a_subscriber_are_built_from_a_git_url() {
    cmake_project "include(FetchContent)
FetchContent_Declare(openmqi GIT_REPOSITORY \"file://$scratch/openmqi.git\" GIT_TAG main)
FetchContent_MakeAvailable(openmqi)"
    quietly "$CMAKE" -S . -B 'the build' -DOPENMQI_PROFILE=dev
    "$CMAKE" --build 'the build' --parallel 2 >log 2>&1 || { cat log && return 1; }
    grep Compiling log
    test -f "$CARGO_TARGET_DIR/debug/libmqm.so"
    exchange 'the build/shared'
    fails needs_libmqm 'the build/static/publisher'
    exchange 'the build/static'
    served_by "$scratch/the build/_deps/openmqi-build/dev"

    "$CMAKE" --build 'the build' >log
    fails grep -E 'Building|Linking' log
}

run_tests
