/* client QMGR ACTION TARGET NUMBER PAUSE_MS: one reconnecting program of the failover test. It writes a line for each
 * unit of work: the time, `put` or `got`, the outcome, and the messages as WRITER:SEQUENCE. SIGTERM ends it, a reader
 * once its queue is empty. */
#include <cmqc.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { LONGEST_UNIT = 8, MOST_WORDS = 2048, LONG_LIVED_MESSAGES = 500 };

typedef struct {
    uint32_t writer, sequence;
    uint64_t words[MOST_WORDS];
} Body;

static volatile sig_atomic_t ending;
static useconds_t pause_between;
static MQHCONN connection;
static MQLONG completion, reason;
static char unit[LONGEST_UNIT * 24];

static void on_terminate(int signal) { ending = signal; }

static void check(const char *verb) {
    if (completion == MQCC_OK) return;
    fprintf(stderr, "%s ended with reason code %d\n", verb, reason);
    exit(EXIT_FAILURE);
}

/* Fills in the one body that goes with its writer and sequence, and gives its length. */
static MQLONG compose(Body *body) {
    uint64_t word = ((uint64_t)body->writer << 32 | body->sequence) * 0x9E3779B97F4A7C15 + 1;
    size_t count = (word >> 24) % (word >> 61 ? 64 : MOST_WORDS);
    for (size_t i = 0; i < count; i++) body->words[i] = word = word * 6364136223846793005 + 1442695040888963407;
    return (MQLONG)(8 + 8 * count);
}

static void note(const Body *body) { sprintf(unit + strlen(unit), " %u:%u", body->writer, body->sequence); }

static struct timespec now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time;
}

static void write_line(struct timespec time, const char *action, const char *outcome) {
    printf("%ld.%06ld %s %s%s\n", (long)time.tv_sec, time.tv_nsec / 1000, action, outcome, unit);
    fflush(stdout);
    unit[0] = '\0';
}

/* The outcome of the last call, as the history spells it. */
static const char *outcome_of(const char *verb) {
    if (reason == MQRC_BACKED_OUT) return "failed";
    if (reason == MQRC_CALL_INTERRUPTED) return "unknown";
    check(verb);
    return "ok";
}

static void record(const char *action) { write_line(now(), action, outcome_of(action)); }

/* A node may be between its election and its first connection. */
static void connect_to(char *name, bool gives_password) {
    MQCSP csp = {MQCSP_DEFAULT};
    MQCNO cno = {MQCNO_DEFAULT};
    csp.AuthenticationType = MQCSP_AUTH_USER_ID_AND_PWD;
    csp.CSPUserIdPtr = csp.CSPPasswordPtr = "tester";
    csp.CSPUserIdLength = csp.CSPPasswordLength = 6;
    cno.Version = MQCNO_VERSION_5;
    cno.Options = MQCNO_RECONNECT;
    cno.SecurityParmsPtr = gives_password ? &csp : NULL;
    for (int tries = 0; tries < 100; tries++, usleep(100000)) {
        MQCONNX(name, &cno, &connection, &completion, &reason);
        if (reason != MQRC_HOST_NOT_AVAILABLE && reason != MQRC_Q_MGR_NOT_AVAILABLE) break;
    }
    check("MQCONNX");
}

static MQCHARV string(const char *text) { return (MQCHARV){(char *)text, 0, 0, MQVS_NULL_TERMINATED, MQCCSI_APPL}; }

static MQHOBJ open_object(MQLONG type, const char *name, MQLONG options) {
    MQOD od = {MQOD_DEFAULT};
    MQHOBJ object;
    od.Version = MQOD_VERSION_4;
    od.ObjectType = type;
    if (type == MQOT_TOPIC) od.ObjectString = string(name);
    else memcpy(od.ObjectName, name, strlen(name));
    MQOPEN(connection, &od, options, &object, &completion, &reason);
    check("MQOPEN");
    return object;
}

/* The name is a subscription's with MQSO_RESUME, and otherwise a topic string. */
static MQHOBJ subscribe(const char *name, MQLONG options, MQHOBJ *subscription) {
    MQSD sd = {MQSD_DEFAULT};
    MQHOBJ queue = MQHO_NONE;
    sd.Options = options;
    *(options & MQSO_RESUME ? &sd.SubName : &sd.ObjectString) = string(name);
    MQSUB(connection, &sd, &queue, subscription, &completion, &reason);
    check("MQSUB");
    return queue;
}

static void put(MQHOBJ target, MQLONG options, Body *body) {
    MQMD md = {MQMD_DEFAULT};
    MQPMO pmo = {MQPMO_DEFAULT};
    md.Persistence = MQPER_PERSISTENT;
    pmo.Options = options;
    MQPUT(connection, target, &md, &pmo, compose(body), body, &completion, &reason);
}

/* Nothing is sent twice, so whatever comes twice was doubled by a queue manager. */
static void write_to(MQHOBJ target, uint32_t writer, MQLONG options, uint32_t most) {
    bool is_in_unit = options & MQPMO_SYNCPOINT;
    for (Body body = {.writer = writer}; !ending && body.sequence < most; usleep(pause_between)) {
        for (int left = options == MQPMO_SYNCPOINT ? 1 + rand() % 4 : 1; left > 0; left--, body.sequence++) {
            put(target, options, &body);
            if (is_in_unit) check("MQPUT");
            note(&body);
        }
        if (is_in_unit) MQCMIT(connection, &completion, &reason);
        record("put");
    }
}

static void note_arrival(const Body *body, MQLONG length) {
    Body expected;
    expected.writer = body->writer;
    expected.sequence = body->sequence;
    if (length != compose(&expected) || memcmp(body, &expected, (size_t)length) != 0) {
        fprintf(stderr, "message %u:%u is damaged\n", body->writer, body->sequence);
        exit(EXIT_FAILURE);
    }
    note(body);
}

/* Says whether it got a message, which is then checked and noted. */
static bool get(MQHOBJ source, MQLONG options, Body *body) {
    MQMD md = {MQMD_DEFAULT};
    MQGMO gmo = {MQGMO_DEFAULT};
    MQLONG length;
    gmo.Options = options | MQGMO_NO_PROPERTIES;
    gmo.WaitInterval = 100;
    MQGET(connection, source, &md, &gmo, sizeof *body, body, &length, &completion, &reason);
    if (reason == MQRC_NO_MSG_AVAILABLE || (reason == MQRC_CALL_INTERRUPTED && !(options & MQGMO_SYNCPOINT)))
        return false;
    check("MQGET");
    note_arrival(body, length);
    return true;
}

/* Unless `onward` is MQHO_NONE, each message is put there in the same unit of work. */
static void read_from(MQHOBJ source, MQHOBJ onward) {
    for (bool is_last = false; !is_last;) {
        int count = 0;
        Body body;
        for (is_last = ending; count < LONGEST_UNIT; count++) {
            if (!get(source, MQGMO_SYNCPOINT | (count == 0 ? MQGMO_WAIT : 0), &body)) break;
            if (onward == MQHO_NONE) continue;
            put(onward, MQPMO_SYNCPOINT, &body);
            check("MQPUT");
        }
        if (count == 0) continue;
        is_last = false;
        MQCMIT(connection, &completion, &reason);
        record("got");
    }
}

/* Gets outside syncpoint. A get that gives 2549 makes a line with no message. */
static void read_singly(MQHOBJ source) {
    for (;;) {
        bool is_last = ending;
        Body body;
        get(source, MQGMO_NO_SYNCPOINT | MQGMO_WAIT, &body);
        if (reason != MQRC_NO_MSG_AVAILABLE) record("got");
        else if (is_last) return;
    }
}

/* Both the consumer and the event handler. The first message after a reconnection is marked. */
static void on_call(MQHCONN hconn, MQMD *md, MQGMO *gmo, MQBYTE *data, MQCBC *context) {
    static bool has_reconnected;
    static Body body;
    MQCTLO control = {MQCTLO_DEFAULT};
    (void)md, (void)gmo;
    if (context->Reason == MQRC_NONE) {
        note_arrival(memcpy(&body, data, (size_t)context->DataLength), context->DataLength);
        write_line(now(), "got", has_reconnected ? "reconnected" : "ok");
        has_reconnected = false;
    } else if (context->Reason == MQRC_RECONNECTED || context->Reason == MQRC_CALL_INTERRUPTED) {
        has_reconnected = true;
    } else if (context->Reason == MQRC_NO_MSG_AVAILABLE) {
        if (ending) MQCTL(hconn, MQOP_STOP, &control, &completion, &reason);
    } else if (context->Reason != MQRC_RECONNECTING) {
        completion = MQCC_FAILED, reason = context->Reason;
        check("a callback");
    }
}

/* A non-durable subscriber. It uses callbacks, since only they hear of a reconnection. */
static void watch(const char *topic) {
    MQHOBJ subscription, queue = subscribe(topic, MQSO_CREATE | MQSO_MANAGED, &subscription);
    MQCBD cbd = {MQCBD_DEFAULT};
    MQGMO gmo = {MQGMO_DEFAULT};
    MQCTLO control = {MQCTLO_DEFAULT};
    gmo.Options = MQGMO_NO_SYNCPOINT | MQGMO_NO_PROPERTIES | MQGMO_WAIT;
    gmo.WaitInterval = 100;
    cbd.CallbackFunction = (MQPTR)on_call;
    cbd.MaxMsgLength = sizeof(Body);
    MQCB(connection, MQOP_REGISTER, &cbd, queue, NULL, &gmo, &completion, &reason);
    check("MQCB");
    cbd.CallbackType = MQCBT_EVENT_HANDLER;
    MQCB(connection, MQOP_REGISTER, &cbd, MQHO_NONE, NULL, NULL, &completion, &reason);
    check("MQCB");
    MQCTL(connection, MQOP_START_WAIT, &control, &completion, &reason);
    check("MQCTL");
}

/* Asks again and again for the retained publications. A line has the time at which it asked. A break loses the
 * copies, and then either none was got or the commit fails. */
static void sample(const char *topic) {
    MQHOBJ subscription,
        queue = subscribe(topic, MQSO_CREATE | MQSO_MANAGED | MQSO_PUBLICATIONS_ON_REQUEST, &subscription);
    for (; !ending; usleep(pause_between)) {
        struct timespec asked = now();
        MQSRO sro = {MQSRO_DEFAULT};
        Body body;
        MQSUBRQ(connection, subscription, MQSR_ACTION_PUBLICATION, &sro, &completion, &reason);
        if (reason != MQRC_CALL_INTERRUPTED) check("MQSUBRQ");
        for (int count = 0; count < LONGEST_UNIT && get(queue, MQGMO_SYNCPOINT, &body);) count++;
        if (!unit[0]) continue;
        MQCMIT(connection, &completion, &reason);
        write_line(asked, "got", outcome_of("MQCMIT"));
    }
}

static MQHOBJ input(const char *queue) {
    /* Exclusive input keeps a reader from passing the messages that its own broken connection still holds. */
    return open_object(MQOT_Q, queue, MQOO_INPUT_EXCLUSIVE);
}

static MQHOBJ output(const char *queue) { return open_object(MQOT_Q, queue, MQOO_OUTPUT); }

static MQHOBJ topic(const char *name) { return open_object(MQOT_TOPIC, name, MQOO_OUTPUT); }

int main(int argc, char **argv) {
    if (argc != 6) return EXIT_FAILURE;
    const char *action = argv[2], *name = argv[3];
    uint32_t number = (uint32_t)atoi(argv[4]);
    MQHOBJ subscription;
    pause_between = 1000 * (useconds_t)atoi(argv[5]);
    signal(SIGTERM, on_terminate);
    /* A password is slow to check, so only the relay shows that the users outlast a failover. */
    connect_to(argv[1], strcmp(action, "relay") == 0);
    if (strcmp(action, "write") == 0) write_to(output(name), number, MQPMO_SYNCPOINT, UINT32_MAX);
    else if (strcmp(action, "put") == 0) write_to(output(name), number, MQPMO_NO_SYNCPOINT, UINT32_MAX);
    else if (strcmp(action, "load") == 0) write_to(output(name), number, MQPMO_SYNCPOINT, LONG_LIVED_MESSAGES);
    else if (strcmp(action, "publish") == 0) write_to(topic(name), number, MQPMO_SYNCPOINT, UINT32_MAX);
    else if (strcmp(action, "retain") == 0) write_to(topic(name), number, MQPMO_SYNCPOINT | MQPMO_RETAIN, UINT32_MAX);
    else if (strcmp(action, "announce") == 0) write_to(topic(name), number, MQPMO_NO_SYNCPOINT | MQPMO_RETAIN, 1);
    else if (strcmp(action, "relay") == 0) read_from(input(name), output("OUT"));
    else if (strcmp(action, "read") == 0) read_from(input(name), MQHO_NONE);
    else if (strcmp(action, "unload") == 0) ending = SIGTERM, read_from(input(name), MQHO_NONE);
    else if (strcmp(action, "get") == 0) read_singly(input(name));
    else if (strcmp(action, "resume") == 0) read_from(subscribe(name, MQSO_RESUME, &subscription), MQHO_NONE);
    else if (strcmp(action, "watch") == 0) watch(name);
    else if (strcmp(action, "sample") == 0) sample(name);
    else return EXIT_FAILURE;
    MQDISC(&connection, &completion, &reason);
    return EXIT_SUCCESS;
}
