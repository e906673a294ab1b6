#!/usr/bin/env bash
# The wheel, in a new virtual environment with the registry's ibmmq.
# shellcheck source=tests/packages/common.sh
. "$ROOT/tests/packages/common.sh"

python3 -m venv 'new environment'
bin="$scratch/new environment/bin"
"$bin/pip" install --quiet --only-binary :all: "$PACKAGES/openmqi-$VERSION"-*.whl ibmmq==2.1.2 pytest==9.2.0
prefix=$("$bin/python" -m openmqi)

test_the_fixture_serves_ibmmq() {
    cp "$ROOT/tests/packages/test_fixture.py" .
    MQSERVER='ELSEWHERE/TCP/localhost(1)' "$bin/pytest" --quiet --strict-markers test_fixture.py
}

test_the_commands_are_console_scripts() {
    local status=0
    "$bin/crtmqm" -q QM1 >/dev/null
    "$bin/crtmqm" QM1 >/dev/null 2>&1 || status=$?
    same 8 "$status"
    "$bin/strmqm" QM1 >/dev/null
    [[ $("$bin/openmqi" status) == *running* ]]
    served_by "$prefix"
    "$bin/dltmqm" QM1 >/dev/null
}

test_c_programs_build_against_its_tree() {
    export MQ_DATA_PATH=$scratch/c-data
    cmake_project 'find_package(openmqi REQUIRED)'
    quietly "$CMAKE" -S . -B build -DCMAKE_PREFIX_PATH="$prefix"
    quietly "$CMAKE" --build build --target publisher subscriber
    exchange build/shared
    served_by "$prefix"
}

test_a_program_outside_pytest_loads_the_libraries() {
    OPENMQI_EMBEDDED=memory "$bin/python" -c 'import openmqi; openmqi.load(); import ibmmq; ibmmq.connect("QM1")'
}

run_tests
