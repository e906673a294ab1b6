/* No file descriptors left, in the server or in a program, and a data directory that cannot be written. */
#include "support/network.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { LIMIT = 100 };

static void limit_descriptors(int pid, rlim_t count) {
    struct rlimit limit;
    CHECK(pid > 0 && prlimit(pid, RLIMIT_NOFILE, NULL, &limit) == 0);
    limit.rlim_cur = count;
    CHECK(prlimit(pid, RLIMIT_NOFILE, &limit, NULL) == 0);
}

static void try_connect_again(MQHCONN *connection) {
    MQCONNX("QM1", &CNO(.Options = MQCNO_HANDLE_SHARE_BLOCK), connection, OUTCOME);
}

/* Connects until the server has no room, and gives the last connection. */
static MQHCONN connect_until_refused(void) {
    MQHCONN last = MQHC_UNUSABLE_HCONN, next;
    limit_descriptors(server.pid, LIMIT);
    for (int count = 0; try_connect_again(&next), completion == MQCC_OK; last = next)
        CHECK(count++ < LIMIT);
    EQUAL(reason, MQRC_MAX_CONNS_LIMIT_REACHED);
    return last;
}

static void pass_through(MQHOBJ queue, int megabytes) {
    static char body[1 << 18];
    for (int i = 0; i < 4 * megabytes; i++) {
        OK(MQPUT(hconn, queue, PERSISTENT, &PMO(), sizeof body, body, OUTCOME));
        OK(MQGET(hconn, queue, &MD(), &GMO(), sizeof body, body, &got.length, OUTCOME));
    }
}

static void exchange(MQHOBJ queue) {
    for (int i = 0; i < 20; i++) {
        put(queue, "one two");
        expect_messages(queue, "one two");
    }
}

ISOLATED_CASE(a_full_server_turns_programs_away_and_goes_on_compacting) {
    serve();
    connect_to("QM1");
    MQHCONN last = connect_until_refused(), first = hconn;
    run(1, "OPENMQI_LOG=errors peer connect=QM1");
    CONTAINS(errors, "no file descriptor for another connection");
    CONTAINS(read_file("served"), "short of file descriptors");
    try_dial(channel(ADMIN_CHANNEL), MQCNO_HANDLE_SHARE_BLOCK);
    EQUAL(completion, MQCC_FAILED);
    hconn = first;

    /* Each of these queues qualifies for a lane, which would take a descriptor. */
    for (int i = 0; i < 40; i++)
        exchange(open_queue("SYSTEM.DEFAULT.MODEL.QUEUE"));
    pass_through(open_queue("DEV.QUEUE.1"), 18);
    AWAIT(access("data/qmgrs/QM1/journal/snapshot", F_OK) == 0);
    LACKS(read_file("served"), "Too many open files");

    OK(MQDISC(&last, OUTCOME));
    AWAIT((try_connect_again(&last), completion == MQCC_OK));
    connect_until_refused();
    stop_serving("-i");
}

static long server_milliseconds(void) {
    clockid_t clock;
    struct timespec used;
    CHECK(clock_getcpuclockid(server.pid, &clock) == 0 && clock_gettime(clock, &used) == 0);
    return used.tv_sec * 1000 + used.tv_nsec / 1000000;
}

ISOLATED_CASE(a_server_with_no_descriptors_keeps_serving_without_spinning_and_recovers) {
    serve();
    run(0, "openmqi key create secret -m QM1");
    mqsc(0, "SET PROTECT('DEV.QUEUE.2') OBJTYPE(QUEUE) KEY(secret)");
    connect_to("QM1");
    MQHOBJ queue = open_queue("DEV.QUEUE.1"), protected = open_queue("DEV.QUEUE.2");
    OK(try_put(protected, PERSISTENT, 0, "sealed"));
    limit_descriptors(server.pid, 3);
    Process local = start("peer connect=QM1 open=DEV.QUEUE.3");
    Process remote = start(text("MQSERVER='" APP_CHANNEL "/TCP/127.0.0.1(%d)' client-peer connect=QM1", port));
    AWAIT(strstr(read_file("served"), "programs must wait to connect"));
    long before = server_milliseconds();
    pause_ms(400);
    BETWEEN(server_milliseconds() - before, 0, 100);

    exchange(queue);
    pass_through(queue, 2);
    OK(try_put(queue, PERSISTENT, 0, "kept"));
    OK(try_put(protected, PERSISTENT, 0, "too"));
    expect_get(protected, 0, "sealed");

    limit_descriptors(server.pid, LIMIT);
    EQUAL(finish(local), 0);
    /* It has no password, so this is the queue manager's own answer. */
    EQUAL(finish(remote), 1);
    CONTAINS(output, "reason 2035");
    kill_queue_manager();
    finish(server);
    write_file("served", "");
    serve();
    connect_to("QM1");
    expect_messages(open_queue("DEV.QUEUE.1"), "kept");
    expect_messages(open_queue("DEV.QUEUE.2"), "too");
}

static int held_descriptors[LIMIT], held_count;

static void leave_free(int count) {
    limit_descriptors(getpid(), LIMIT);
    while ((held_descriptors[held_count] = open("/dev/null", O_RDONLY | O_CLOEXEC)) >= 0)
        held_count++;
    while (count-- > 0)
        close(held_descriptors[--held_count]);
}

static void release_descriptors(void) {
    while (held_count > 0)
        close(held_descriptors[--held_count]);
}

/* With too few free descriptors, a connect fails with a suitable reason and damages nothing. Once it has connected, a
 * program needs no more. */
static void connect_with_rising_limit(void (*attempt)(void), MQLONG refusal) {
    int spare = 0;
    for (; leave_free(spare), attempt(), release_descriptors(), completion != MQCC_OK; spare++) {
        set_table_row(spare);
        if (reason != MQRC_RESOURCE_PROBLEM)
            EQUAL(reason, refusal);
        CHECK(spare < 20);
    }
    CHECK(spare > 0);
    leave_free(0);
    MQHOBJ queue = open_queue("DEV.QUEUE.1");
    exchange(queue);
    pass_through(queue, 1);
    OK(try_put(queue, PERSISTENT, 0, "kept"));
    disconnect();
    release_descriptors();
    run(0, "peer connect open=DEV.QUEUE.1 get");
    CONTAINS(output, "got <kept>");
}

static void connect_by_default(void) {
    try_connect("");
}

static void dial(void) {
    try_dial(channel(ADMIN_CHANNEL), 0);
}

ISOLATED_CASE(a_program_short_of_descriptors_starts_its_server) {
    connect_with_rising_limit(connect_by_default, MQRC_Q_MGR_NOT_AVAILABLE);
}

ISOLATED_CASE(a_program_short_of_descriptors_finds_a_server) {
    serve();
    connect_with_rising_limit(connect_by_default, MQRC_Q_MGR_NOT_AVAILABLE);
    connect_with_rising_limit(dial, MQRC_HOST_NOT_AVAILABLE);
}

ISOLATED_CASE(a_program_short_of_descriptors_embeds_its_queue_manager) {
    set_variable("OPENMQI_EMBEDDED", "disk");
    connect_with_rising_limit(connect_by_default, MQRC_Q_MGR_NOT_AVAILABLE);
    connect_with_rising_limit(connect_by_default, MQRC_Q_MGR_NOT_AVAILABLE);
}

/* The command runs in a mount namespace of its own, so that nothing else sees the mount. */
static const char *with_read_only(const char *folder, const char *command) {
    return text("unshare --map-root-user --mount sh -c 'mount --bind -o ro %s %s && exec env %s'", folder, folder,
                command);
}

static void skip_unless_can_mount(void) {
    if (finish(start(with_read_only("data", "true"))) != 0)
        skip(text("it needs a private mount namespace: %s", errors));
}

static const char *journal_digest(void) {
    run(0, "sh -c 'cksum data/qmgrs/QM1/journal/*'");
    return output;
}

ISOLATED_CASE(a_read_only_directory_is_refused_in_plain_words_and_left_whole) {
    const char *folders[] = {"data", "data/qmgrs/QM1/journal"};
    const char *connects[] = {"OPENMQI_LOG=errors peer connect",
                              "OPENMQI_LOG=errors OPENMQI_EMBEDDED=disk peer connect"};
    const char *commands[] = {"strmqm QM1", "openmqi serve QM1", "runmqsc QM1"};
    skip_unless_can_mount();
    run(1, with_read_only("data", connects[0]));
    CONTAINS(errors, "Read-only file system");
    CHECK(finish(start(with_read_only("data", "crtmqm QM1"))) != 0);
    CONTAINS(errors, "Read-only file system");

    run(0, "peer connect open=DEV.QUEUE.1 persistent put=kept");
    run(0, "endmqm -w QM1");
    const char *before = journal_digest();
    FOR_EACH(folder, folders) {
        for (size_t i = 0; i < COUNT(connects); i++) {
            run(1, with_read_only(*folder, connects[i]));
            CONTAINS(output, "reason 2059");
            CONTAINS(errors, "Read-only file system");
        }
        for (size_t i = 0; i < COUNT(commands); i++) {
            CHECK(finish(start(with_read_only(*folder, commands[i]))) != 0);
            CONTAINS(text("%s%s", output, errors), "Read-only file system");
            LACKS(text("%s%s", output, errors), "cannot be read");
        }
        run(0, with_read_only(*folder, "dspmq"));
        CONTAINS(output, "QM1");
    }
    TEXT(journal_digest(), before);
    run(0, "peer connect open=DEV.QUEUE.1 get");
    CONTAINS(output, "got <kept>");
}

ISOLATED_CASE(a_backup_on_read_only_media_is_checked_salvaged_and_restored) {
    run(0, "peer connect open=DEV.QUEUE.1 persistent put=kept");
    skip_unless_can_mount();
    run(0, "sh -c 'echo secret | openmqi user add ann -m QM1'");
    run(0, "openmqi backup QM1 monday");
    /* Such media show every file as readable by all. */
    run(0, "chmod a=r monday/qmgrs/QM1/users");
    run(0, "endmqm -w QM1");
    /* A backup has no lock file, and a queue manager that has run has one. */
    run(0, with_read_only("data", "openmqi check QM1"));
    run(0, with_read_only("data", "openmqi backup QM1 tuesday"));
    run(0, with_read_only("monday", "MQ_DATA_PATH=monday openmqi check QM1"));
    CONTAINS(output, "QM1 is sound");
    run(0, with_read_only("monday", "MQ_DATA_PATH=monday openmqi check QM1 --salvage rescued"));
    CONTAINS(output, "and 1 messages");
    run(0, "dltmqm QM1");
    run(0, with_read_only("monday", "openmqi restore monday"));
    run(0, "stat -c %a data/qmgrs/QM1/users");
    TEXT(output, "600\n");
    run(0, "peer connect open=DEV.QUEUE.1 get");
    CONTAINS(output, "got <kept>");
}

ISOLATED_CASE(an_embedded_queue_manager_does_not_start_on_an_older_journal) {
    set_variable("OPENMQI_EMBEDDED", "disk");
    run(0, "peer connect open=DEV.QUEUE.1 persistent put=first");
    run(0, "cp -a data/qmgrs/QM1/journal older");
    run(0, "peer connect open=DEV.QUEUE.1 persistent put=second");
    run(0, "cp -aT older data/qmgrs/QM1/journal");
    run(1, "OPENMQI_LOG=errors peer connect");
    CONTAINS(output, "reason 2101");
    CONTAINS(errors, "batches are missing");
}
