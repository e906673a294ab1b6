# shellcheck shell=bash
# Sourced by each package's tests, in their scratch folder. Gives them the demo's sources there.

set -euo pipefail
# shellcheck source=tests/runner.sh
. "$ROOT/tests/runner.sh"

umask 022
scratch=$PWD
export MQ_DATA_PATH=$scratch/data
cp "$ROOT"/examples/demo/*.[ch] .

fails() {
    if "$@"; then echo "did not fail: $*" && return 1; fi
}

# await COMMAND...
await() {
    local tries
    for ((tries = 0; tries < 600; tries++)); do
        "$@" >/dev/null 2>&1 && return
        sleep 0.05
    done
    "$@"
}

# build FOLDER OPTIONS: compiles the two programs. The options are quoted for a shell, as pkg-config's are.
build() {
    local program
    mkdir -p "$1"
    for program in publisher subscriber; do
        eval "cc -Wall -Werror \"\$scratch/$program.c\" -o \"\$1/$program\" $2"
    done
}

# exchange FOLDER: the subscriber there gets what the publisher, another process, sends once it has subscribed.
exchange() {
    local first rest topic=news/$RANDOM
    {
        read -r first
        "$1/publisher" "$topic" one two >/dev/null
        rest=$(cat)
    } < <("$1/subscriber" "$topic" 2)
    same "$(lines "subscribed to $topic" 'received "one"' 'received "two"')" "$(lines "$first" "$rest")"
}

# served_by TREE: the queue manager is a process of that tree's executable. Ends it.
served_by() {
    local pid
    pid=$("$1/bin/openmqi" status | awk '$1 == "QM1" { print $NF }')
    same "$1/bin/openmqi" "$(readlink "/proc/$pid/exe")"
    "$1/bin/endmqm" -i QM1 >/dev/null
}

# as USER FUNCTION: runs one of this shell's functions as that user.
as() {
    setpriv --reuid="$1" --regid="$(id -g "$1")" --clear-groups \
        env PATH=/usr/bin:/bin scratch="$scratch" bash -euo pipefail -c "$(declare -f); $2"
}

# overlay FOLDER...: from here on, what is written in these folders is seen only in this mount namespace.
overlay() {
    local folder layers=$scratch/layers
    mkdir "$layers"
    mount -t tmpfs none "$layers"
    for folder; do
        mkdir -p "$layers$folder"/{upper,work}
        mount -t overlay none -o "lowerdir=$folder,upperdir=$layers$folder/upper,workdir=$layers$folder/work" "$folder"
    done
}

# cmake_project LINES: writes a project that gets openmqi by those lines, and builds in shared/ and static/.
cmake_project() {
    cat >CMakeLists.txt <<CMAKE
cmake_minimum_required(VERSION 3.16)
project(user C)
$1
foreach(program publisher subscriber)
  add_executable(\${program} "$scratch/\${program}.c")
  target_link_libraries(\${program} openmqi::mqm)
  set_target_properties(\${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY shared)
  add_executable(\${program}_static "$scratch/\${program}.c")
  target_link_libraries(\${program}_static openmqi::mqm_static)
  set_target_properties(\${program}_static PROPERTIES RUNTIME_OUTPUT_DIRECTORY static OUTPUT_NAME \${program})
endforeach()
CMAKE
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || { echo "$output" && return 1; }
}

needs_libmqm() {
    [[ $(readelf -d "$1") == *libmqm* ]]
}
