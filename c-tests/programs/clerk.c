/* `clerk LEDGER NUMBER` is one of the programs that the `kills` suite kills. It carries on from where the ledger says
 * that the last of its number was, and connects again whenever the server has died. */
#include "support/ledger.h"
#include "support/network.h"

#include <fcntl.h>
#include <setjmp.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

/* How many steps a writer may be ahead of a reader before it slows down. */
enum { LEAD = 200, WAIT_MS = 20 };

static Ledger *ledger;
static Account *own;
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

static void join(void) {
    for (;; pause_ms(1)) {
        if (!(port = ledger->port))
            continue;
        MQCD cd = channel("CLERKS");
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

static void record(Action action, uint32_t unit, Fate fate, Stamp stamp) {
    CHECK(own->steps < MOST_STEPS);
    own->log[own->steps] = (Step){action, unit, fate, stamp};
    own->steps++;
}

static void send_message(MQHOBJ to, MQMD *md, MQLONG options, uint32_t step) {
    size_t length = compose(&body, (Stamp){self, step});
    DO(MQPUT(hconn, to, md, &PMO(.Options = options), length, &body, OUTCOME));
}

/* Leaves a message, which must be intact, in `body`. */
static bool receive(MQLONG options) {
    MQLONG length;
    MQGMO gmo = GMO(.Options = options, .WaitInterval = WAIT_MS);
    if (!TRY(MQRC_NO_MSG_AVAILABLE, MQGET(hconn, input, &MD(), &gmo, sizeof body, &body, &length, OUTCOME)))
        return false;
    CHECK(body.stamp.writer < WORKERS);
    EQUAL(length, compose(&expected, body.stamp));
    HERE(check_bytes("the body", &body, &expected, length));
    return true;
}

static void write_one(uint32_t unit, bool alone) {
    Action action = self == RELAY ? PUT_FOR_READER : rand() % 2 ? PUT_FOR_RELAY : PUBLISH;
    record(action, unit, alone ? IN_DOUBT : NEVER_COMMITTED, (Stamp){0});
    send_message(outputs[action], PERSISTENT, alone ? MQPMO_NO_SYNCPOINT : MQPMO_SYNCPOINT, own->steps - 1);
}

/* A get outside syncpoint browses first, so that the ledger can say which message is in doubt. */
static bool read_one(uint32_t unit, bool alone) {
    if (!receive((alone ? MQGMO_BROWSE_FIRST : MQGMO_SYNCPOINT) | (unit == own->steps ? MQGMO_WAIT : 0)))
        return false;
    Stamp stamp = body.stamp;
    record(GET, unit, alone ? IN_DOUBT : NEVER_COMMITTED, stamp);
    own->reached[stamp.writer] = stamp.step;
    if (alone) {
        CHECK(receive(MQGMO_MSG_UNDER_CURSOR | MQGMO_NO_SYNCPOINT));
        CHECK(memcmp(&body.stamp, &stamp, sizeof stamp) == 0);
    }
    return true;
}

/* False if there was nothing to read. */
static bool do_unit(void) {
    uint32_t unit = own->steps;
    bool alone = self != RELAY && rand() % 3 == 0;
    for (int left = alone ? 1 : 1 + rand() % 5; left > 0; left--) {
        if (self >= RELAY && !read_one(unit, alone))
            break;
        if (self <= RELAY)
            write_one(unit, alone);
    }
    if (unit == own->steps)
        return false;
    if (!alone && rand() % 8 == 0) {
        DO(MQBACK(hconn, OUTCOME));
        return true;
    }
    if (!alone) {
        own->log[unit].fate = IN_DOUBT;
        DO(MQCMIT(hconn, OUTCOME));
    }
    own->log[unit].fate = ACKNOWLEDGED;
    own->acknowledged++;
    return true;
}

static bool is_ahead(void) {
    for (int reader = RELAY; reader <= NETWORK_SUBSCRIBER; reader++)
        if ((self == RELAY) == (reader == READER) && own->steps > ledger->of[reader].reached[self] + LEAD)
            return true;
    return false;
}

static void keep_books(void) {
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

/* These may be lost with the server, but may neither come twice nor overtake. */
static void empty_lane(void) {
    for (bool ending = false; !ending;) {
        ending = own->ending;
        for (; receive(MQGMO_WAIT | MQGMO_NO_SYNCPOINT); own->acknowledged++) {
            BETWEEN(body.stamp.step, own->reached[LANE_WRITER] + 1, ledger->of[LANE_WRITER].steps);
            own->reached[LANE_WRITER] = body.stamp.step;
        }
    }
}

int main(int argc, char **argv) {
    EQUAL(argc, 3);
    ledger = mmap(NULL, sizeof *ledger, PROT_READ | PROT_WRITE, MAP_SHARED, open(argv[1], O_RDWR), 0);
    CHECK(ledger != MAP_FAILED);
    self = atoi(argv[2]);
    own = &ledger->of[self];
    srand(getpid());
    if (setjmp(broken))
        MQDISC(&hconn, OUTCOME);
    join();
    open_all();
    (self == LANE_WRITER ? fill_lane : self == LANE_READER ? empty_lane : keep_books)();
    disconnect();
    return 0;
}
