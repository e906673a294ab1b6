/* Protection by queue or topic: what the data directory shows, and what happens without the right key. */
#include "support/suite.h"
#include "support/orders.h"

#define KEY_FILE "\"$(echo \"$MQ_DATA_PATH\"-keys/QM1-*)/ORDERS.key\""
#define PROTECT_ORDERS "SET PROTECT('ORDERS*') OBJTYPE(QUEUE) KEY(orders)"

static void protect_orders(void) {
    define_orders();
    run(0, "openmqi key create orders");
    mqsc(0, PROTECT_ORDERS);
}

static bool is_in_a_file(const char *marker) {
    int status = finish(start(text("grep -r -a -q -D skip -F %s \"$MQ_DATA_PATH\"", marker)));
    BETWEEN(status, 0, 1);
    return status == 0;
}

static void order(const char *body) {
    OK(try_put1(queue_named("ORDERS.HERE"), PERSISTENT, 0, body));
}

static void stop(void) {
    disconnect();
    run(0, "endmqm -w QM1");
}

ISOLATED_CASE(marker_sent_by_either_way_is_in_no_file) {
    protect_orders();
    mqsc(0, "DEFINE SUB(PLAIN.COPY) TOPICSTR('shop/#') DEST(DEV.QUEUE.1)\nALTER QLOCAL(ORDERS.HERE) NPMCLASS(HIGH)");
    OK(try_put1(queue_named("ORDERS.IN"), PERSISTENT, 0, "marker-put"));
    OK(try_publish("shop/orders", PERSISTENT, MQPMO_RETAIN, "marker-published"));
    publish("shop/orders", "marker-kept");
    OK(try_publish("shop/other", PERSISTENT, 0, "unprotected"));
    stop();
    CHECK(is_in_a_file("unprotected"));
    CHECK(!is_in_a_file("marker-"));

    connect_to("QM1");
    expect_messages(open_queue("ORDERS.HERE"), "marker-put marker-published marker-kept");
    expect_messages(open_queue("DEV.QUEUE.1"), "marker-put marker-published unprotected");
    EQUAL(depth(open_queue("QM2")), 2);
    expect_messages(subscribe("shop/orders", 0).queue, "marker-published");
    CHECK(!is_in_a_file("marker-"));
}

ISOLATED_CASE(rule_seals_what_is_queued_already) {
    define_orders();
    run(0, "openmqi key create orders");
    OK(try_publish("shop/orders", PERSISTENT, MQPMO_RETAIN, "marker-published"));
    MQHOBJ orders = open_queue("ORDERS.HERE");
    OK(try_put(orders, PERSISTENT, MQPMO_SYNCPOINT, "marker-backed-out"));
    CHECK(is_in_a_file("marker-"));
    mqsc(0, PROTECT_ORDERS);
    CHECK(!is_in_a_file("marker-"));
    mqsc(0, "DISPLAY PROTECT(*)");
    CONTAINS(output, "SEALED(YES)");
    kill_queue_manager();
    connect_to("QM1");
    expect_messages(open_queue("ORDERS.HERE"), "marker-published");
    EQUAL(depth(open_queue("QM2")), 1);
    expect_messages(subscribe("shop/orders", 0).queue, "marker-published");
    CHECK(!is_in_a_file("marker-"));
}

ISOLATED_CASE(rule_seals_what_is_in_a_lane) {
    connect_to("QM1");
    run(0, "openmqi key create orders");
    mqsc(0, "DEFINE QLOCAL(ORDERS) NPMCLASS(HIGH)");
    MQHOBJ orders = open_queue("ORDERS");
    for (int count = 0; count < 1000; count++)
        OK(try_put(orders, NULL, 0, "marker"));
    mqsc(0, PROTECT_ORDERS);
    OK(try_put(orders, NULL, 0, "marker"));
    stop();
    CHECK(!is_in_a_file("marker"));
    connect_to("QM1");
    EQUAL(depth(open_queue("ORDERS")), 1001);
}

ISOLATED_CASE(topic_rule_protects_a_put_through_an_alias) {
    define_orders();
    run(0, "openmqi key create shop");
    mqsc(0, "SET PROTECT('shop/#') OBJTYPE(TOPIC) KEY(shop)");
    OK(try_put1(queue_named("ORDERS.IN"), PERSISTENT, 0, "marker"));
    kill_queue_manager();
    CHECK(!is_in_a_file("marker"));
    connect_to("QM1");
    expect_messages(open_queue("ORDERS.HERE"), "marker");
}

ISOLATED_CASE(put_fails_until_the_key_is_made) {
    define_orders();
    mqsc(0, PROTECT_ORDERS);
    FAILS(MQRC_SECURITY_ERROR, try_publish("shop/orders", NULL, 0, "early"));
    run(1, "OPENMQI_LOG=errors peer connect=QM1 open=ORDERS.HERE put=early");
    CONTAINS(errors, "no usable key ORDERS in");
    CONTAINS(errors, "openmqi key create ORDERS -m QM1");
    run(0, "openmqi key create orders");
    order("late");
    expect_messages(open_queue("ORDERS.HERE"), "late");
}

ISOLATED_CASE(old_versions_open_old_messages) {
    protect_orders();
    order("first");
    run(0, "openmqi key rotate orders");
    order("second");
    stop();
    run(0, "openmqi key rotate ORDERS -m QM1");
    run(0, "openmqi key list");
    CONTAINS(output, "ORDERS version 3 20");
    run(0, "stat -c %a " KEY_FILE);
    TEXT(output, "600\n");
    run(8, "openmqi key create orders");
    run(1, "openmqi key rotate other");
    run(72, "openmqi key create ../other");
    connect_to("QM1");
    order("third");
    expect_messages(open_queue("ORDERS.HERE"), "first second third");
}

ISOLATED_CASE(missing_or_wrong_key_loses_nothing) {
    protect_orders();
    order("sealed");
    OK(try_put1(queue_named("DEV.QUEUE.1"), PERSISTENT, 0, "plain"));
    stop();
    run(0, "mv " KEY_FILE " aside");
    connect_to("QM1");
    expect_messages(open_queue("DEV.QUEUE.1"), "plain");
    MQHOBJ orders = open_queue("ORDERS.HERE");
    FAILS(MQRC_SECURITY_ERROR, try_get(orders, NULL, 0));
    run(0, "openmqi key create orders");
    run(1, "OPENMQI_LOG=errors peer connect=QM1 open=ORDERS.HERE get");
    CONTAINS(errors, "ORDERS.key holds other keys");
    EQUAL(depth(orders), 1);
    run(0, "mv aside " KEY_FILE);
    AWAIT((try_get(orders, NULL, 0), reason == MQRC_NONE));
    TEXT(got.body, "sealed");
}

ISOLATED_CASE(altered_byte_is_detected) {
    protect_orders();
    run(0, "openmqi key create landmark");
    mqsc(0, "SET PROTECT(ORDERS.HERE) OBJTYPE(QUEUE) KEY(landmark)");
    order("sealed");
    stop();
    run(0, "grep -l LANDMARK \"$MQ_DATA_PATH/qmgrs/QM1/journal\"/log-*");
    alter_journal(text("%.*s", (int)strlen(output) - 1, output), "LANDMARK", 100);
    run(1, "OPENMQI_LOG=errors peer connect=QM1 open=ORDERS.HERE get");
    CONTAINS(output, "reason 2063");
    CONTAINS(errors, "has been altered");
}

ISOLATED_CASE(keys_can_live_outside_the_data_directory) {
    define_orders();
    mqsc(0, text("ALTER QMGR KEYDIR('%s')\n" PROTECT_ORDERS, scratch_path("vault")));
    stop();
    run(0, "openmqi key create orders");
    connect_to("QM1");
    order("marker");
    stop();
    CHECK(!is_in_a_file("marker"));
    CHECK(!is_in_a_file(text("%.64s", strchr(read_file(scratch_path("vault/ORDERS.key")), ' ') + 1)));
    run(0, "OPENMQI_EMBEDDED=disk peer connect=QM1 open=ORDERS.HERE get");
    CONTAINS(output, "got <marker>");
}

ISOLATED_CASE(queue_manager_in_memory_needs_no_key) {
    write_file(scratch_path("setup.mqsc"), "DEFINE QLOCAL(ORDERS)\n" PROTECT_ORDERS "\n");
    run(0, "OPENMQI_EMBEDDED=memory OPENMQI_MQSC=setup.mqsc peer connect=QM1 open=ORDERS persistent put=m get");
    CONTAINS(output, "got <m>");
}

ISOLATED_CASE(explain_names_the_rule) {
    static const char *const subjects[] = {"--queue ORDERS.IN", "--topic shop/orders", "--sub LOCAL.COPY"};
    protect_orders();
    FOR_EACH(subject, subjects) {
        run(0, text("openmqi explain %s", *subject));
        CONTAINS(output, "PROTECT('ORDERS*') OBJTYPE(QUEUE) KEY(ORDERS) matches ORDERS.HERE");
    }
    run(0, "openmqi explain --queue DEV.QUEUE.1");
    CONTAINS(output, "no rule applies");
    run(1, "openmqi explain --queue ABSENT");
}

ISOLATED_CASE(rule_that_could_not_work_is_refused) {
    static const char *const commands[] = {
        "SET PROTECT(A) KEY(K)",
        "SET PROTECT(A) OBJTYPE(QUEUE)",
        "SET PROTECT(A) OBJTYPE(PROCESS) KEY(K)",
        "SET PROTECT('A*B') OBJTYPE(QUEUE) KEY(K)",
        "SET PROTECT('shop/*') OBJTYPE(TOPIC) KEY(K)",
        "SET PROTECT(A) OBJTYPE(QUEUE) KEY('../k')",
        "DELETE PROTECT(A) OBJTYPE(QUEUE)",
    };
    connect_to("QM1");
    FOR_EACH(command, commands) {
        mqsc(10, *command);
    }
    mqsc(10, "DISPLAY PROTECT(*)");
    CONTAINS(output, "not found");
}
