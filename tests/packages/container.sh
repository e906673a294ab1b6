#!/usr/bin/env bash
# The Dockerfile's entry and health check, with its settings, as process 1 and its user. No image is built.
# shellcheck source=tests/packages/common.sh
. "$ROOT/tests/packages/common.sh"

instruction() {
    sed -n "s/^$1 //p" "$ROOT/Dockerfile"
}

overlay /etc /mnt /opt /usr
ip link set lo up
cp -RP "$TREE" /opt/openmqi
read -r source destination < <(instruction COPY | grep ^packaging)
cp "$ROOT/$source" "$destination"
user=$(instruction USER) volume=$(instruction VOLUME) entry=$(instruction ENTRYPOINT | tr -d '[]"')
mapfile -t settings < <(instruction ENV)
inside=(setpriv --reuid="$user" --regid=0 --clear-groups env -i "${settings[@]}")
PATH=/opt/openmqi/bin:/opt/openmqi/samp/bin:$PATH

fresh() {
    rm -rf "$volume" /etc/mqm
    install -d -o "$user" -m 770 "$volume"
    mkdir /etc/mqm
}

# is_healthy VARIABLE=VALUE...: from outside the PID namespace, as a program in a neighbouring container would connect.
is_healthy() {
    "${inside[@]}" "$@" sh -c "$(instruction HEALTHCHECK | sed 's/.* CMD //')" >/dev/null 2>&1
}

# start VARIABLE=VALUE...
start() {
    unshare --pid --mount-proc --fork "${inside[@]}" "$@" "$entry" 2>"$scratch/log" &
    container=$!
    trap 'signal KILL 2>/dev/null || true' EXIT
    await is_healthy "$@" || { tail "$scratch/log" && return 1; }
}

# signal NAME: to the container's process 1.
signal() {
    kill "-$1" "$(grep -ls "^PPid:.$container$" /proc/[0-9]*/status | cut -d / -f 3)"
}

stop() {
    signal TERM
    wait "$container"
    grep -q 'has ended' "$scratch/log"
}

# remotely CHANNEL COMMAND...
remotely() {
    # Not 127.0.0.1, which a listener on loopback would answer too.
    MQ_CONNECT_TYPE=CLIENT MQSERVER="$1/TCP/127.0.0.2(1414)" "${@:2}"
}

test_the_name_the_passwords_and_the_scripts_are_honoured() {
    fresh
    echo 'DEFINE QLOCAL(DEV.SECOND) LIKE(DEV.FIRST)' >/etc/mqm/20-second.mqsc
    echo 'DEFINE QLOCAL(DEV.FIRST) MAXDEPTH(77)' >/etc/mqm/10-first.mqsc
    echo 'not MQSC' >/etc/mqm/qm.ini
    start MQ_QMGR_NAME=SHOP MQ_ADMIN_PASSWORD='one two' MQ_APP_PASSWORD=three
    [[ $(lines 'one two' 'DISPLAY QLOCAL(DEV.SECOND)' | remotely DEV.ADMIN.SVRCONN runmqsc -c -u admin SHOP) == \
        *'MAXDEPTH(77)'* ]]
    export MQSAMP_USER_ID=app
    quietly remotely DEV.APP.SVRCONN amqsput DEV.SECOND SHOP <<<three
    [[ $(remotely DEV.APP.SVRCONN amqsput DEV.SECOND SHOP <<<wrong 2>&1) == *2035* ]]
    stop
}

test_sigterm_ends_it_cleanly_and_the_volume_keeps_the_messages() {
    fresh
    echo 'DEFINE QLOCAL(KEPT) DEFPSIST(YES) REPLACE' >/etc/mqm/kept.mqsc
    start
    "${inside[@]}" amqsput KEPT QM1 <<<precious >/dev/null
    stop
    fails is_healthy
    same data "$(ls "$volume")"
    start
    [[ $("${inside[@]}" amqsbcg KEPT QM1) == *"'precious "* ]]
    stop
}

is_ready() (
    exec 3<>/dev/tcp/127.0.0.2/9443
    printf 'GET /readyz HTTP/1.1\r\nHost: localhost:9443\r\nConnection: close\r\n\r\n' >&3
    [[ $(head -n 1 <&3) == 'HTTP/1.1 200'* ]]
)

test_the_console_answers_on_its_port() {
    fresh
    start
    await is_ready
    stop
}

test_mq_dev_false_leaves_out_the_developer_objects() {
    fresh
    fails is_healthy
    start MQ_DEV=false
    [[ $("${inside[@]}" amqsput DEV.QUEUE.1 </dev/null) == *2085* ]]
    stop
}

# refuses WORDS VARIABLE=VALUE...
refuses() {
    fails timeout 30 "${inside[@]}" "${@:2}" "$entry" 2>"$scratch/log"
    grep -qF "$1" "$scratch/log"
}

test_bad_settings_stop_the_start() {
    fresh
    refuses 'true or false' MQ_DEV=maybe
    refuses 'must not be set' MQ_DEV=false MQ_APP_PASSWORD=unused
    echo 'DEFINE NONSENSE' >/etc/mqm/bad.mqsc
    refuses '/etc/mqm/bad.mqsc has a syntax error'
}

run_tests
