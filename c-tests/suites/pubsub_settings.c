/* PUBMSGID, ALTTOPIC, SUBLEVELS and STRICT, which choose between openmqi's publish/subscribe and IBM MQ's. */
#include "support/pubsub.h"

static void define_two_subscribers(void) {
    connect_to("QM1");
    mqsc(0, "DEFINE TOPIC(PARENT) TOPICSTR('a')\nDEFINE TOPIC(CHILD) TOPICSTR('a/b')\n"
            "DEFINE SUB(ONE) TOPICOBJ(CHILD) DEST(DEV.QUEUE.1)\nDEFINE SUB(TWO) TOPICOBJ(CHILD) DEST(DEV.QUEUE.2)");
}

static bool copy_has_id(const char *queue, const MQBYTE24 id) {
    expect_get(open_queue(queue), 0, "m");
    DIFFERENT(got.md.MsgId, MQMI_NONE);
    return memcmp(got.md.MsgId, id, sizeof got.md.MsgId) == 0;
}

ISOLATED_CASE(most_specific_pubmsgid_wins_and_strict_overrides_all) {
    const struct {
        const char *manager, *parent, *child, *first;
        bool first_keeps, second_keeps;
    } rows[] = {{"PUBMSGID(KEEP)", "ASPARENT", "ASPARENT", "ASPARENT", true, true},
                {"PUBMSGID(NEW)", "ASPARENT", "ASPARENT", "ASPARENT", false, false},
                {"PUBMSGID(NEW)", "KEEP", "ASPARENT", "ASPARENT", true, true},
                {"PUBMSGID(KEEP)", "KEEP", "NEW", "ASPARENT", false, false},
                {"PUBMSGID(KEEP)", "KEEP", "NEW", "KEEP", true, false},
                {"PUBMSGID(KEEP)", "KEEP", "KEEP", "NEW", false, true},
                {"STRICT(YES)", "KEEP", "KEEP", "KEEP", false, false}};
    define_two_subscribers();
    FOR_EACH (row, rows) {
        MQSC("ALTER QMGR %s\nALTER TOPIC(PARENT) PUBMSGID(%s)\nALTER TOPIC(CHILD) PUBMSGID(%s)\n"
             "ALTER SUB(ONE) PUBMSGID(%s)",
             row->manager, row->parent, row->child, row->first);
        MQMD md = MD();
        OK(try_publish("a/b", &md, 0, "m"));
        EQUAL(copy_has_id("DEV.QUEUE.1", md.MsgId), row->first_keeps);
        EQUAL(copy_has_id("DEV.QUEUE.2", md.MsgId), row->second_keeps);
        EQUAL(memcmp(md.MsgId, MQMI_NONE, sizeof md.MsgId) != 0, row->first_keeps || row->second_keeps);
    }
}

ISOLATED_CASE(variable_gives_new_ids_to_one_publishers_copies_and_replays) {
    MQMD usual = MD(), asked = MD();
    define_two_subscribers();
    set_variable("OPENMQI_PUBMSGID", "NEW");
    ON(another_connection(MQCNO_HANDLE_SHARE_BLOCK),
       OK(try_publish("a/b", &asked, MQPMO_NEW_MSG_ID | MQPMO_RETAIN, "m")));
    DIFFERENT(asked.MsgId, MQMI_NONE);
    CHECK(!copy_has_id("DEV.QUEUE.1", asked.MsgId));
    expect_get(subscribe("a/b", 0).queue, 0, "m");
    DIFFERENT(got.md.MsgId, asked.MsgId);
    OK(try_publish("a/b", &usual, 0, "m"));
    CHECK(copy_has_id("DEV.QUEUE.1", usual.MsgId));
}

ISOLATED_CASE(alttopic_and_strict_forbid_moving) {
    const struct {
        const char *attributes;
        MQLONG reason;
    } rows[] = {{"ALTTOPIC(NO)", MQRC_TOPIC_NOT_ALTERABLE},
                {"ALTTOPIC(YES) STRICT(YES)", MQRC_TOPIC_NOT_ALTERABLE},
                {"STRICT(NO)", MQRC_NONE}};
    connect_to("QM1");
    MQSD sd = SD(.Options = MQSO_CREATE | MQSO_ALTER | MQSO_DURABLE | MQSO_MANAGED, .SubName = string_in("S"),
                 .ObjectString = string_in("old"));
    close_subscription(subscribe_as(sd, MQHO_NONE), MQCO_NONE);
    sd.ObjectString = string_in("new");
    FOR_EACH (row, rows) {
        MQSC("ALTER QMGR %s", row->attributes);
        GIVES(row->reason, try_subscribe(&sd, MQHO_NONE));
        EQUAL(has_subscribers("new"), row->reason == MQRC_NONE);
    }
}

ISOLATED_CASE(sublevels_all_reaches_every_level_up_to_the_publications_unless_strict) {
    connect_to("QM1");
    Subscription above = subscribe_at("t", 9), highest = subscribe_at("t", 5), lowest = subscribe_at("t", 0);
    mqsc(0, "ALTER QMGR SUBLEVELS(ALL)");
    OK(try_publish_at("t", 8, MQPMO_RETAIN, "all"));
    mqsc(0, "ALTER QMGR STRICT(YES)");
    OK(try_publish_at("t", 8, MQPMO_RETAIN, "strict"));
    expect_messages(above.queue, "");
    expect_messages(highest.queue, "all strict");
    expect_messages(lowest.queue, "all");
    expect_messages(subscribe("t", 0).queue, "all");
}

ISOLATED_CASE(strict_displays_a_subscription_without_its_status) {
    define_two_subscribers();
    mqsc(0, "DISPLAY SUB(ONE) ALL");
    CONTAINS(output, "NUMMSGS(0)");
    mqsc(0, "ALTER QMGR STRICT(YES)\nDISPLAY SUB(ONE) ALL");
    CONTAINS(output, "DEST(DEV.QUEUE.1)");
    LACKS(output, "NUMMSGS");
}
