/* What the survivor sees when a program or its queue manager dies. */
#include "support/suite.h"

#include <signal.h>

static Process start_idle_peer(const char *steps) {
    Process peer = start(text("peer connect %s hold", steps));
    await_output(peer, "holding");
    return peer;
}

static void kill_peer(Process peer) {
    send_signal(peer.pid, SIGKILL);
    EQUAL(finish(peer), 128 + SIGKILL);
}

SERVER_CASE(exit_without_disconnect_backs_out) {
    MQHOBJ q = open_queue(Q);
    put(q, "restored");
    run(0, text("peer connect open=%s syncpoint get put=discarded", Q));
    expect_get(q, MQGMO_WAIT, "restored");
    EQUAL(got.md.BackoutCount, 1);
    EQUAL(depth(q), 0);
}

SERVER_CASE(killed_programs_unit_of_work_is_backed_out) {
    MQHOBJ q = open_queue(Q);
    OK(try_put(q, PERSISTENT, 0, "restored"));
    Process peer = start_idle_peer(text("open=%s persistent syncpoint get put=discarded", Q));
    Waiter *waiter = start_waiter(Q, NULL, 0);
    kill_peer(peer);
    expect_woken(waiter, "restored");
    EQUAL(got.md.BackoutCount, 1);
    EQUAL(depth(q), 0);
}

SERVER_CASE(killed_programs_handles_and_subscriptions_are_released) {
    MQHOBJ q = open_for(Q, MQOO_INQUIRE);
    Process peer = start_idle_peer(text("open=%s subscribe=%s", Q, TOPIC));
    EQUAL(inquire(q, MQIA_OPEN_INPUT_COUNT), 1);
    CHECK(has_subscribers(TOPIC));
    kill_peer(peer);
    AWAIT(inquire(q, MQIA_OPEN_INPUT_COUNT) == 0);
    AWAIT(!has_subscribers(TOPIC));
}

SERVER_CASE(killed_waiter_takes_no_later_message) {
    MQHOBJ q = open_queue(Q);
    Process peer = start(text("peer connect open=%s wait", Q));
    await_output(peer, "opened");
    await_thread_asleep(peer.pid);
    kill_peer(peer);
    AWAIT(inquire(q, MQIA_OPEN_INPUT_COUNT) == 1);
    put(q, "m");
    expect_messages(q, "m");
}

ISOLATED_CASE(killed_queue_manager_breaks_waits_and_later_calls) {
    connect_to("QM1");
    MQHOBJ q = open_queue("DEV.QUEUE.1");
    Waiter *waiter = start_waiter("DEV.QUEUE.1", NULL, 0);
    kill_and_await(queue_manager_pid("QM1"));
    FAILS(MQRC_CONNECTION_BROKEN, try_join(waiter));
    FAILS(MQRC_CONNECTION_BROKEN, try_put(q, NULL, 0, "m"));
    FAILS(MQRC_CONNECTION_BROKEN, MQCMIT(hconn, OUTCOME));
    run(0, "dspmq -m QM1");
    CONTAINS(output, "STATUS(Ended unexpectedly)");
    /* Programs commonly reconnect without disconnecting first. */
    connect_to("QM1");
    expect_messages(open_queue("DEV.QUEUE.1"), "");
}
