/* `kill_worker WORK-LOG NUMBER` is one of the programs that the `kills` suite kills. It carries on from the
 * last step that the log has for its number, and connects again whenever the server has died. */
#include "support/work_log.h"
#include "support/network.h"

#include <fcntl.h>
#include <setjmp.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

/* How many steps a writer may be ahead of a reader before it slows down. */
enum { MOST_STEPS_AHEAD = 200, WAIT_MS = 20 };

static WorkLog *work_log;
static WorkerLog *own;
static int self;
static MQHOBJ input, outputs[PUBLISH + 1];
static Body body, expected;
static jmp_buf broken;

/* Says whether the call succeeded. It may fail only for the `tolerated` reason, or because the server has died. */
static bool succeeded(const char *call, MQLONG tolerated) {
    if (reason == MQRC_CONNECTION_BROKEN)
        longjmp(broken, 1);
    if (reason != tolerated)
        check_outcome(call, completion, reason, MQCC_OK, MQRC_NONE);
    return reason == MQRC_NONE;
}
#define TRY(tolerated, call) HERE(((void)(call), succeeded(#call, tolerated)))
#define DO(call) TRY(MQRC_NONE, call)

static void connect_when_running(void) {
    for (;; pause_ms(1)) {
        if (!(port = work_log->port))
            continue;
        MQCD cd = channel("WORKERS");
        bool dials = self == NETWORK_WRITER || self == NETWORK_SUBSCRIBER;
        try_log_in(dials ? CNO(.Options = MQCNO_CLIENT_BINDING, .ClientConnPtr = &cd) : CNO(), NULL, NULL);
        if (reason != MQRC_Q_MGR_NOT_AVAILABLE && TRY(MQRC_HOST_NOT_AVAILABLE, 0))
            return;
    }
}

/* Input is exclusive, so it waits until the server has finished with a reader that was killed. */
static bool open_input(void) {
    if (self == SUBSCRIBER) {
        MQSD sd = SD(.Options = MQSO_RESUME | MQSO_MANAGED | MQSO_DURABLE, .SubName = string_in("MANAGED"));
        return TRY(MQRC_SUBSCRIPTION_IN_USE, input = try_subscribe(&sd, MQHO_NONE).queue);
    }
    const char *names[WORKERS] = {
        [RELAY] = "FIRST", [READER] = "SECOND", [NETWORK_SUBSCRIBER] = "COPIES", [LANE_READER] = "LANE"};
    return !names[self] || TRY(MQRC_OBJECT_IN_USE, input = try_open(names[self], MQOO_INPUT_EXCLUSIVE | MQOO_BROWSE));
}

static void open_all(void) {
    while (!open_input())
        pause_ms(1);
    if (self == RELAY) {
        DO(outputs[PUT_FOR_READER] = try_open("SECOND", MQOO_OUTPUT));
    } else if (self < RELAY) {
        MQOD od = topic_named("news");
        DO(outputs[PUT_FOR_RELAY] = try_open("FIRST", MQOO_OUTPUT));
        DO(outputs[PUBLISH] = try_open_object(&od, MQOO_OUTPUT));
    }
}

static void record(Action action, uint32_t unit, UnitOutcome outcome, MessageTag tag) {
    CHECK(own->steps < MOST_STEPS);
    own->log[own->steps] = (Step){action, unit, outcome, tag};
    own->steps++;
}

static void send_message(MQHOBJ to, MQMD *md, MQLONG options, uint32_t step) {
    size_t length = compose(&body, (MessageTag){self, step});
    DO(MQPUT(hconn, to, md, &PMO(.Options = options), length, &body, OUTCOME));
}

/* Leaves a message, which must be intact, in `body`. */
static bool receive(MQLONG options) {
    MQLONG length;
    MQGMO gmo = GMO(.Options = options, .WaitInterval = WAIT_MS);
    if (!TRY(MQRC_NO_MSG_AVAILABLE, MQGET(hconn, input, &MD(), &gmo, sizeof body, &body, &length, OUTCOME)))
        return false;
    CHECK(body.tag.writer < WORKERS);
    EQUAL(length, compose(&expected, body.tag));
    HERE(check_bytes("the body", &body, &expected, length));
    return true;
}

static void write_one(uint32_t unit, bool outside_syncpoint) {
    Action action = self == RELAY ? PUT_FOR_READER : rand() % 2 ? PUT_FOR_RELAY : PUBLISH;
    record(action, unit, outside_syncpoint ? IN_DOUBT : NEVER_COMMITTED, (MessageTag){0});
    send_message(outputs[action], PERSISTENT, outside_syncpoint ? MQPMO_NO_SYNCPOINT : MQPMO_SYNCPOINT, own->steps - 1);
}

/* A get outside syncpoint browses first, so that the work log can say which message is in doubt. */
static bool read_one(uint32_t unit, bool outside_syncpoint) {
    if (!receive((outside_syncpoint ? MQGMO_BROWSE_FIRST : MQGMO_SYNCPOINT) | (unit == own->steps ? MQGMO_WAIT : 0)))
        return false;
    MessageTag tag = body.tag;
    record(GET, unit, outside_syncpoint ? IN_DOUBT : NEVER_COMMITTED, tag);
    own->reached[tag.writer] = tag.step;
    if (outside_syncpoint) {
        CHECK(receive(MQGMO_MSG_UNDER_CURSOR | MQGMO_NO_SYNCPOINT));
        CHECK(memcmp(&body.tag, &tag, sizeof tag) == 0);
    }
    return true;
}

/* Returns false if there was nothing to read. */
static bool do_unit(void) {
    uint32_t unit = own->steps;
    bool outside_syncpoint = self != RELAY && rand() % 3 == 0;
    for (int left = outside_syncpoint ? 1 : 1 + rand() % 5; left > 0; left--) {
        if (self >= RELAY && !read_one(unit, outside_syncpoint))
            break;
        if (self <= RELAY)
            write_one(unit, outside_syncpoint);
    }
    if (unit == own->steps)
        return false;
    if (!outside_syncpoint && rand() % 8 == 0) {
        DO(MQBACK(hconn, OUTCOME));
        return true;
    }
    if (!outside_syncpoint) {
        own->log[unit].outcome = IN_DOUBT;
        DO(MQCMIT(hconn, OUTCOME));
    }
    own->log[unit].outcome = ACKNOWLEDGED;
    own->acknowledged++;
    return true;
}

static bool is_ahead(void) {
    for (int reader = RELAY; reader <= NETWORK_SUBSCRIBER; reader++)
        if ((self == RELAY) == (reader == READER) && own->steps > work_log->of[reader].reached[self] + MOST_STEPS_AHEAD)
            return true;
    return false;
}

static void do_units(void) {
    for (;;) {
        bool ending = own->ending;
        if ((ending && self < RELAY) || (!do_unit() && ending))
            return;
        if (self <= RELAY && !ending && is_ahead())
            pause_ms(5);
    }
}

static void fill_lane(void) {
    MQHOBJ lane;
    DO(lane = try_open("LANE", MQOO_OUTPUT));
    for (; !own->ending; pause_ms(1))
        for (int i = 0; i < 10; i++)
            send_message(lane, &MD(), MQPMO_NO_SYNCPOINT, ++own->steps);
}

/* These messages may be lost with the server, but may not come twice or out of order. */
static void empty_lane(void) {
    for (bool ending = false; !ending;) {
        ending = own->ending;
        for (; receive(MQGMO_WAIT | MQGMO_NO_SYNCPOINT); own->acknowledged++) {
            BETWEEN(body.tag.step, own->reached[LANE_WRITER] + 1, work_log->of[LANE_WRITER].steps);
            own->reached[LANE_WRITER] = body.tag.step;
        }
    }
}

int main(int argc, char **argv) {
    EQUAL(argc, 3);
    work_log = mmap(NULL, sizeof *work_log, PROT_READ | PROT_WRITE, MAP_SHARED, open(argv[1], O_RDWR), 0);
    CHECK(work_log != MAP_FAILED);
    self = atoi(argv[2]);
    own = &work_log->of[self];
    srand(getpid());
    if (setjmp(broken))
        MQDISC(&hconn, OUTCOME);
    connect_when_running();
    open_all();
    (self == LANE_WRITER ? fill_lane : self == LANE_READER ? empty_lane : do_units)();
    disconnect();
    return 0;
}
