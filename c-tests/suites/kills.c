/* The server and its programs are killed and stopped at random under load, and a ledger says what must have survived.
 * TEST_KILLS is how many kills to make. */
#include "support/ledger.h"
#include "support/suite.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define JOURNAL "data/qmgrs/QM1/journal/"

enum { SERVER = WORKERS, USUAL_KILLS = 40, BALLAST_MESSAGES = 24, ROUND_SECONDS = 90 };

static Ledger *ledger;
static const char *ledger_path;
static Process processes[WORKERS + 1];
static Body body, expected;

static struct {
    int server, programs, stops, while_stopped, in_compaction, after_compaction, compactions;
} tally;

static void launch(int who) {
    if (who != SERVER) {
        processes[who] = start(text("clerk %s %d", ledger_path, who));
        return;
    }
    write_file("served", "");
    processes[SERVER] = start("openmqi serve QM1 --listen 0 >served 2>&1");
    const char *said;
    AWAIT(strstr(said = read_file("served"), "is running") || !is_alive(processes[SERVER].pid));
    CONTAINS(said, "is running");
    ledger->port = atoi(strstr(said, "127.0.0.1:") + strlen("127.0.0.1:"));
}

static void expect_end(int who, int status) {
    int actual = finish(processes[who]);
    if (actual != status)
        printf("process %d said:\n%s%s", who, who == SERVER ? read_file("served") : output, errors);
    EQUAL(actual, status);
}

static void begin(void) {
    int file = memfd_create("ledger", MFD_CLOEXEC);
    CHECK(ftruncate(file, sizeof *ledger) == 0);
    ledger = mmap(NULL, sizeof *ledger, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    CHECK(ledger != MAP_FAILED);
    ledger_path = text("/proc/%d/fd/%d", getpid(), file);
    srand(getpid());
    launch(SERVER);
    mqsc(0, text("ALTER QLOCAL(SYSTEM.DEFAULT.LOCAL.QUEUE) MAXDEPTH(999999999)\n"
                 "DEFINE QLOCAL(FIRST)\nDEFINE QLOCAL(SECOND)\nDEFINE QLOCAL(COPIES)\nDEFINE QLOCAL(LANE)\n"
                 "DEFINE QLOCAL(BALLAST)\nDEFINE SUB(PROVIDED) TOPICSTR('news') DEST(COPIES)\n"
                 "ALTER QMGR CHLAUTH(DISABLED) CONNAUTH(' ')\nREFRESH SECURITY TYPE(CONNAUTH)\n"
                 "DEFINE CHANNEL(CLERKS) CHLTYPE(SVRCONN) MCAUSER('%s')",
                 user_name()));
    connect_to("QM1");
    subscribe_as(SD(.Options = MQSO_CREATE | MQSO_MANAGED | MQSO_DURABLE, .ObjectString = string_in("news"),
                    .SubName = string_in("MANAGED")),
                 MQHO_NONE);
    disconnect();
}

static void drain(int first, int last) {
    for (int who = first; who <= last; who++) {
        ledger->of[who].ending = true;
        expect_end(who, 0);
    }
}

/* Judging */

typedef struct {
    long lost, doubled, reordered, uncommitted, torn;
    long acknowledged, in_doubt, in_doubt_done;
} Verdict;

/* For each reader, writer and step: 1 more than the step at which the reader last saw that message, or 0. */
static uint32_t *last_seen[WORKERS][WORKERS];

static void note_sightings(int reader, Verdict *verdict) {
    const Account *account = &ledger->of[reader];
    for (int writer = 0; writer <= RELAY; writer++)
        last_seen[reader][writer] = lasting(ledger->of[writer].steps * sizeof(uint32_t));
    for (uint32_t i = 0; i < account->steps; i++) {
        Stamp stamp = account->log[i].got;
        if (account->log[i].action != GET)
            continue;
        CHECK(stamp.writer <= RELAY && stamp.step < ledger->of[stamp.writer].steps);
        CHECK(is_for(ledger->of[stamp.writer].log[stamp.step].action, reader));
        last_seen[reader][stamp.writer][stamp.step] = i + 1;
    }
    uint32_t taken[WORKERS] = {0};
    for (uint32_t i = 0; i < account->steps; i++) {
        Stamp stamp = account->log[i].got;
        if (account->log[i].action != GET)
            continue;
        verdict->reordered += stamp.step < taken[stamp.writer];
        if (last_seen[reader][stamp.writer][stamp.step] == i + 1)
            taken[stamp.writer] = stamp.step;
    }
}

/* The queues have been drained. So a put took effect if its message was ever seen, and a get if its message was
 * never seen again. Gives the step after the unit. */
static uint32_t judge_unit(int who, uint32_t unit, Verdict *verdict) {
    const Account *account = &ledger->of[who];
    int gets[2] = {0}, puts[2] = {0};
    uint32_t i = unit;
    for (; i < account->steps && account->log[i].unit == unit; i++) {
        const Step *step = &account->log[i];
        if (step->action == GET)
            gets[last_seen[who][step->got.writer][step->got.step] == i + 1]++;
        for (int reader = RELAY; reader <= NETWORK_SUBSCRIBER; reader++)
            if (is_for(step->action, reader))
                puts[last_seen[reader][who][i] != 0]++;
    }
    switch (account->log[unit].fate) {
    case ACKNOWLEDGED:
        verdict->acknowledged++, verdict->lost += puts[false], verdict->doubled += gets[false];
        break;
    case NEVER_COMMITTED:
        verdict->uncommitted += puts[true], verdict->lost += gets[true];
        break;
    case IN_DOUBT:
        verdict->in_doubt++, verdict->in_doubt_done += gets[true] + puts[true] > 0;
        verdict->torn += gets[true] + puts[true] > 0 && gets[false] + puts[false] > 0;
    }
    return i;
}

static Verdict judge(void) {
    Verdict verdict = {0};
    for (int reader = RELAY; reader <= NETWORK_SUBSCRIBER; reader++)
        note_sightings(reader, &verdict);
    for (int who = 0; who <= NETWORK_SUBSCRIBER; who++)
        for (uint32_t unit = 0; unit < ledger->of[who].steps;)
            unit = judge_unit(who, unit, &verdict);
    return verdict;
}

static const char *faults_in(Verdict verdict) {
    return text("%ld lost, %ld doubled, %ld reordered, %ld uncommitted, %ld torn", verdict.lost, verdict.doubled,
                verdict.reordered, verdict.uncommitted, verdict.torn);
}

/* Killing */

/* The unfinished file is a snapshot, and not a segment, if its header names a segment at which the log takes over. */
static bool is_compacting(void) {
    char header[64];
    uint64_t segment = 0;
    int file = open(JOURNAL "unfinished", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    char *magic = read(file, header, sizeof header) == sizeof header ? memmem(header, 32, "OMQIJRNL", 8) : NULL;
    if (magic)
        memcpy(&segment, magic + 12, sizeof segment);
    close(file);
    return segment != 0;
}

/* Says whether there is a new snapshot since the last look. */
static bool has_compacted(void) {
    static struct timespec last;
    struct stat status;
    if (stat(JOURNAL "snapshot", &status) != 0 || memcmp(&status.st_mtim, &last, sizeof last) == 0)
        return false;
    last = status.st_mtim;
    tally.compactions++;
    return true;
}

static void kill_and_replace(int who) {
    if (who == SERVER)
        ledger->port = 0;
    send_signal(processes[who].pid, SIGKILL);
    expect_end(who, 128 + SIGKILL);
    tally.server += who == SERVER, tally.programs += who != SERVER;
    tally.in_compaction += who == SERVER && is_compacting();
    launch(who);
}

/* Lets every program get something done, and then a random while pass. Ends early if a compaction is under way. */
static bool work_until_compaction(void) {
    static unsigned before[WORKERS];
    long started = now_ms();
    for (int who = 0; who < WORKERS; who++) {
        for (; who != LANE_WRITER && ledger->of[who].acknowledged == before[who]; pause_ms(1)) {
            if (now_ms() - started > 1000)
                for (int other = 0; other <= SERVER; other++)
                    if (!is_alive(processes[other].pid))
                        expect_end(other, 128 + SIGKILL);
            CHECK(now_ms() - started < 60000);
            if (is_compacting())
                return true;
        }
    }
    for (int left = rand() % 20; left > 0 && !is_compacting(); left--)
        pause_ms(1);
    for (int who = 0; who < WORKERS; who++)
        before[who] = ledger->of[who].acknowledged;
    return is_compacting();
}

/* A compaction that was cut short begins again at the restart. So each is killed up to three times in the writing of
 * its snapshot, and then once as the old files are being retired. */
static void aim_at_compaction(void) {
    static long lasts_ms = 10;
    static int interruptions = 2;
    long started = now_ms();
    if (interruptions-- > 0) {
        usleep(rand() % (1000 * lasts_ms));
    } else {
        for (; is_compacting(); usleep(200))
            CHECK(now_ms() - started < 60000);
        lasts_ms = now_ms() - started + 1;
        interruptions = 1 + rand() % 3;
        usleep(rand() % 3000);
    }
    tally.after_compaction += has_compacted();
    kill_and_replace(SERVER);
}

static int someone(void) {
    return rand() % 5 < 2 ? SERVER : rand() % WORKERS;
}

static void strike(void) {
    int victim = someone();
    if (rand() % 4 == 0) {
        int stopped = someone();
        send_signal(processes[stopped].pid, SIGSTOP);
        tally.stops++;
        pause_ms(rand() % 30);
        if (stopped == victim) {
            tally.while_stopped++;
        } else {
            /* The server may wake to the last call of a program that has died. */
            if (victim != SERVER)
                kill_and_replace(victim);
            send_signal(processes[stopped].pid, SIGCONT);
            return;
        }
    }
    kill_and_replace(victim);
}

ISOLATED_CASE(nothing_acknowledged_is_lost_doubled_or_reordered) {
    int kills = getenv("TEST_KILLS") ? atoi(getenv("TEST_KILLS")) : USUAL_KILLS;
    long started = now_ms();
    CHECK(kills > 0);
    begin();
    connect_to("QM1");
    MQHOBJ ballast = open_queue("BALLAST");
    for (uint32_t i = 0; i < BALLAST_MESSAGES; i++)
        OK(MQPUT(hconn, ballast, PERSISTENT, &PMO(), compose(&body, (Stamp){BALLAST, i}), &body, OUTCOME));
    /* Dead data brings the first compaction near. */
    MQHOBJ passage = open_queue("FIRST");
    for (int i = 0; i < 48; i++) {
        OK(MQPUT(hconn, passage, PERSISTENT, &PMO(), sizeof body, &body, OUTCOME));
        OK(MQGET(hconn, passage, &MD(), &GMO(), sizeof body, &body, &got.length, OUTCOME));
    }
    disconnect();

    for (int who = 0; who < WORKERS; who++)
        launch(who);
    while (tally.server + tally.programs < kills || !tally.in_compaction || !tally.compactions) {
        CHECK(tally.server + tally.programs < kills + 1000);
        alarm(ROUND_SECONDS);
        bool is_time_to_aim = work_until_compaction();
        has_compacted();
        (is_time_to_aim ? aim_at_compaction : strike)();
    }
    drain(0, WORKERS - 1);

    Verdict verdict = judge();
    printf("%d kills in %ld s: %d of programs and %d of the server, %d of those in a compaction and %d just after one\n"
           "%d stops, %d of them ending in a kill; %d compactions finished\n"
           "%ld units acknowledged, %ld in doubt, of which %ld took effect; %u of %u non-persistent messages came\n%s\n",
           tally.server + tally.programs, (now_ms() - started) / 1000, tally.programs, tally.server,
           tally.in_compaction, tally.after_compaction, tally.stops, tally.while_stopped, tally.compactions,
           verdict.acknowledged, verdict.in_doubt, verdict.in_doubt_done, ledger->of[LANE_READER].acknowledged,
           ledger->of[LANE_WRITER].steps, faults_in(verdict));
    TEXT(faults_in(verdict), faults_in((Verdict){0}));

    /* What was drained stays so, and what was never touched has come through every compaction. */
    kill_and_replace(SERVER);
    connect_to("QM1");
    const char *drained[] = {"FIRST", "SECOND", "COPIES"};
    FOR_EACH(name, drained)
        EQUAL(depth(open_queue(*name)), 0);
    ballast = open_queue("BALLAST");
    EQUAL(depth(ballast), BALLAST_MESSAGES);
    for (uint32_t i = 0; i < BALLAST_MESSAGES; i++) {
        OK(MQGET(hconn, ballast, &MD(), &GMO(), sizeof body, &body, &got.length, OUTCOME));
        EQUAL(got.length, compose(&expected, (Stamp){BALLAST, i}));
        CHECK(memcmp(&body, &expected, got.length) == 0);
    }
}

/* The judge's own tests */

/* Runs all but the last reader, leaves the first of its messages in `body`, and gives its queue. */
static MQHOBJ intercept(MQLONG options) {
    begin();
    for (int who = 0; who <= NETWORK_SUBSCRIBER; who++)
        if (who != READER)
            launch(who);
    AWAIT(ledger->of[RELAY].acknowledged > 5);
    drain(LOCAL_WRITER, RELAY);
    drain(SUBSCRIBER, NETWORK_SUBSCRIBER);
    connect_to("QM1");
    MQHOBJ queue = open_queue("SECOND");
    OK(MQGET(hconn, queue, &MD(), &GMO(.Options = options), sizeof body, &body, &got.length, OUTCOME));
    return queue;
}

static void put_back(MQHOBJ queue) {
    OK(MQPUT(hconn, queue, PERSISTENT, &PMO(), got.length, &body, OUTCOME));
}

static void set_fate_of_intercepted(Fate fate) {
    Step *log = ledger->of[RELAY].log;
    log[log[body.stamp.step].unit].fate = fate;
}

static Verdict judge_the_rest(void) {
    disconnect();
    launch(READER);
    drain(READER, READER);
    return judge();
}

ISOLATED_CASE(the_judge_notices_a_stolen_message_and_a_torn_unit) {
    intercept(0);
    TEXT(faults_in(judge_the_rest()), faults_in((Verdict){.lost = 1}));
    set_fate_of_intercepted(IN_DOUBT);
    TEXT(faults_in(judge()), faults_in((Verdict){.torn = 1}));
}

ISOLATED_CASE(the_judge_notices_a_doubled_message) {
    put_back(intercept(MQGMO_BROWSE_FIRST));
    EQUAL(judge_the_rest().doubled, 1);
}

ISOLATED_CASE(the_judge_notices_a_late_message_and_an_uncommitted_one) {
    put_back(intercept(0));
    Verdict verdict = judge_the_rest();
    CHECK(verdict.reordered > 0 && verdict.lost + verdict.doubled + verdict.uncommitted == 0);
    set_fate_of_intercepted(NEVER_COMMITTED);
    CHECK(judge().uncommitted > 0);
}
