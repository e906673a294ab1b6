/* Numbered persistent messages cross a channel while its servers are killed. */
#include "support/channels.h"

#include <signal.h>
#include <unistd.h>

enum { KILLS = 50, MESSAGES = 100000, EACH_ROUND = MESSAGES / KILLS };

static int expected;

/* Takes messages from QM2 until it has had `count` in all. */
static void take_until(int count) {
    hconn = connection_to(2);
    MQHOBJ in = open_queue("IN");
    for (int number; expected < count; expected++) {
        MQGMO gmo = GMO(.Options = MQGMO_WAIT | MQGMO_SYNCPOINT, .WaitInterval = 60000);
        OK(MQGET(hconn, in, &MD(), &gmo, sizeof number, &number, &got.length, OUTCOME));
        EQUAL(number, expected);
    }
    disconnect();
}

ISOLATED_CASE(none_is_lost_doubled_or_out_of_order) {
    int unfinished = 0;
    begin(2);
    define_channel(1, 2, "", "");
    administer(1, "ALTER QLOCAL(QM2) MAXDEPTH(999999)");
    administer(2, "DEFINE QLOCAL(IN) MAXDEPTH(999999)");
    srand((unsigned)now_ms());
    for (int round = 0, number = 0; round < KILLS; round++) {
        /* The time limit is for a round that hangs, and not for a slow machine. */
        alarm(90);
        hconn = connection_to(1);
        MQHOBJ out = try_open_object(&OD(.ObjectName = "IN", .ObjectQMgrName = "QM2"), MQOO_OUTPUT);
        for (int i = 0; i < EACH_ROUND; i++, number++)
            OK(MQPUT(hconn, out, PERSISTENT, &PMO(.Options = MQPMO_SYNCPOINT), sizeof number, &number, OUTCOME));
        disconnect();

        /* The kill comes once messages are crossing. */
        hconn = connection_to(2);
        MQHOBJ in = open_queue("IN");
        MQLONG before = depth(in), now;
        for (long started = now_ms(); (now = depth(in)) == before && expected + now < number;)
            CHECK(now_ms() - started < 60000);
        disconnect();
        unfinished += expected + now < number;
        pause_ms(rand() % 3);
        int victim = 1 + rand() % 2;
        send_signal(queue_manager_pid(text("QM%d", victim)), SIGKILL);
        finish(servers[victim]);
        start_server(victim);
        take_until(number - EACH_ROUND);
    }
    CHECK(unfinished > KILLS / 2);

    take_until(MESSAGES);
    await_status(1, text("LSTSEQNO(%d)", MESSAGES));
    await_status(1, "XQMSGSA(0)");
    hconn = connection_to(2);
    EQUAL(depth(open_queue("IN")), 0);
    end();
}
