/* client ROLE NUMBER: one reconnecting program of the failover test. It writes a line for each unit of work: the time,
 * `put` or `got`, the outcome, and the messages as WRITER:SEQUENCE. SIGTERM ends it, a reader once its queue is empty. */
#include <cmqc.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { LONGEST_UNIT = 16, MOST_WORDS = 2048, BALLAST = 500 };

typedef struct {
    uint32_t writer, sequence;
    uint64_t words[MOST_WORDS];
} Body;

static volatile sig_atomic_t ending;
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

/* Takes the outcome from the last call. */
static void record(const char *action) {
    struct timespec time;
    const char *outcome = reason == MQRC_BACKED_OUT ? "failed" : reason == MQRC_CALL_INTERRUPTED ? "unknown" : NULL;
    if (!outcome) check(action);
    clock_gettime(CLOCK_MONOTONIC, &time);
    printf("%ld.%06ld %s %s%s\n", (long)time.tv_sec, time.tv_nsec / 1000, action, outcome ? outcome : "ok", unit);
    fflush(stdout);
    unit[0] = '\0';
}

/* A node may be between its election and its first connection. */
static void connect_to_group(void) {
    MQCHAR48 name = "QM1";
    MQCSP csp = {MQCSP_DEFAULT};
    MQCNO cno = {MQCNO_DEFAULT};
    csp.AuthenticationType = MQCSP_AUTH_USER_ID_AND_PWD;
    csp.CSPUserIdPtr = csp.CSPPasswordPtr = "tester";
    csp.CSPUserIdLength = csp.CSPPasswordLength = 6;
    cno.Version = MQCNO_VERSION_5;
    cno.Options = MQCNO_RECONNECT;
    cno.SecurityParmsPtr = &csp;
    for (int tries = 0; tries < 100; tries++, usleep(100000)) {
        MQCONNX(name, &cno, &connection, &completion, &reason);
        if (reason != MQRC_HOST_NOT_AVAILABLE && reason != MQRC_Q_MGR_NOT_AVAILABLE) break;
    }
    check("MQCONNX");
}

static MQHOBJ open_object(MQLONG type, const char *name, MQLONG options) {
    MQOD od = {MQOD_DEFAULT};
    MQHOBJ object;
    od.Version = MQOD_VERSION_4;
    od.ObjectType = type;
    memcpy(od.ObjectName, name, strlen(name));
    MQOPEN(connection, &od, options, &object, &completion, &reason);
    check("MQOPEN");
    return object;
}

static MQHOBJ subscribe(void) {
    MQSD sd = {MQSD_DEFAULT};
    MQHOBJ queue = MQHO_NONE, subscription;
    sd.Options = MQSO_RESUME;
    sd.SubName = (MQCHARV){"FOLLOWER", 0, 0, MQVS_NULL_TERMINATED, MQCCSI_APPL};
    MQSUB(connection, &sd, &queue, &subscription, &completion, &reason);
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

/* Nothing is sent twice, so whatever comes twice was doubled by the group. */
static void write_to(MQHOBJ target, uint32_t writer, MQLONG options, uint32_t most) {
    for (Body body = {.writer = writer}; !ending && body.sequence < most; usleep(2000)) {
        for (int left = options == MQPMO_SYNCPOINT ? 1 + rand() % 4 : 1; left > 0; left--, body.sequence++) {
            put(target, options, &body);
            if (options == MQPMO_SYNCPOINT) check("MQPUT");
            note(&body);
        }
        if (options == MQPMO_SYNCPOINT) MQCMIT(connection, &completion, &reason);
        record("put");
    }
}

/* With somewhere to pass them `onward`, it does that in the same unit of work. */
static void read_from(MQHOBJ source, MQHOBJ onward) {
    for (bool is_last = false; !is_last;) {
        int count = 0;
        for (is_last = ending; count < LONGEST_UNIT; count++) {
            MQMD md = {MQMD_DEFAULT};
            MQGMO gmo = {MQGMO_DEFAULT};
            Body body, expected;
            MQLONG length;
            gmo.Options = MQGMO_SYNCPOINT | MQGMO_NO_PROPERTIES | (count == 0 ? MQGMO_WAIT : 0);
            gmo.WaitInterval = 100;
            MQGET(connection, source, &md, &gmo, sizeof body, &body, &length, &completion, &reason);
            if (reason == MQRC_NO_MSG_AVAILABLE) break;
            check("MQGET");
            expected.writer = body.writer;
            expected.sequence = body.sequence;
            if (length != compose(&expected) || memcmp(&body, &expected, (size_t)length) != 0) {
                fprintf(stderr, "message %u:%u is damaged\n", body.writer, body.sequence);
                exit(EXIT_FAILURE);
            }
            note(&body);
            if (onward != MQHO_NONE) put(onward, MQPMO_SYNCPOINT, &body);
            check("MQPUT");
        }
        if (count == 0) continue;
        is_last = false;
        MQCMIT(connection, &completion, &reason);
        record("got");
    }
}

int main(int argc, char **argv) {
    if (argc != 3) return EXIT_FAILURE;
    const char *role = argv[1];
    uint32_t number = (uint32_t)atoi(argv[2]);
    signal(SIGTERM, on_terminate);
    connect_to_group();
    /* Exclusive input keeps a reader from passing the messages that its own broken connection still holds. */
    if (strcmp(role, "writer") == 0) write_to(open_object(MQOT_Q, "IN", MQOO_OUTPUT), number, MQPMO_SYNCPOINT, UINT32_MAX);
    else if (strcmp(role, "putter") == 0) write_to(open_object(MQOT_Q, "IN", MQOO_OUTPUT), number, MQPMO_NO_SYNCPOINT, UINT32_MAX);
    else if (strcmp(role, "publisher") == 0) write_to(open_object(MQOT_TOPIC, "NEWS", MQOO_OUTPUT), number, MQPMO_SYNCPOINT, UINT32_MAX);
    else if (strcmp(role, "loader") == 0) write_to(open_object(MQOT_Q, "HOLD", MQOO_OUTPUT), number, MQPMO_SYNCPOINT, BALLAST);
    else if (strcmp(role, "relay") == 0) read_from(open_object(MQOT_Q, "IN", MQOO_INPUT_EXCLUSIVE), open_object(MQOT_Q, "OUT", MQOO_OUTPUT));
    else if (strcmp(role, "reader") == 0) read_from(open_object(MQOT_Q, "OUT", MQOO_INPUT_EXCLUSIVE), MQHO_NONE);
    else if (strcmp(role, "unloader") == 0) ending = SIGTERM, read_from(open_object(MQOT_Q, "HOLD", MQOO_INPUT_EXCLUSIVE), MQHO_NONE);
    else if (strcmp(role, "subscriber") == 0) read_from(subscribe(), MQHO_NONE);
    else return EXIT_FAILURE;
    MQDISC(&connection, &completion, &reason);
    return EXIT_SUCCESS;
}
