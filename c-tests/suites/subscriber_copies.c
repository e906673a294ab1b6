/* What each subscriber's copy carries, and what becomes of a copy that its queue refuses. */
#include "support/pubsub.h"

#define DEAD_LETTERS "DEV.DEAD.LETTER.QUEUE"

SERVER_CASE(copy_has_the_subscriptions_identity_and_the_publishers_report) {
    LET_SUBSCRIBE("'owner'");
    MQSC("SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('owner') AUTHADD(SETID)");
    MQSD sd = SD(.Options = MQSO_CREATE | MQSO_MANAGED | MQSO_SET_IDENTITY_CONTEXT | MQSO_ALTERNATE_USER_AUTHORITY,
                 .ObjectString = string_in(TOPIC), .AlternateUserId = "owner", .PubAccountingToken = {4},
                 .PubApplIdentityData = "theirs");
    Subscription s = subscribe_as(sd, MQHO_NONE);
    MQMD md = MD(.UserIdentifier = "publisher", .ApplIdentityData = "mine", .ApplOriginData = "orig",
                 .PutDate = "19990101", .Report = MQRO_PASS_MSG_ID, .BackoutCount = 3);
    OK(try_publish(TOPIC, &md, MQPMO_SET_ALL_CONTEXT, "m"));
    expect_get(s.queue, 0, "m");
    FIELD(got.md.UserIdentifier, "owner");
    BYTES(got.md.AccountingToken, sd.PubAccountingToken);
    FIELD(got.md.ApplIdentityData, "theirs");
    FIELD(got.md.ApplOriginData, "");
    DIFFERENT(got.md.PutDate, "19990101");
    EQUAL(got.md.Report, MQRO_PASS_MSG_ID);
    EQUAL(got.md.BackoutCount, 0);
}

CASE(copy_says_its_topic_its_user_data_and_whether_it_is_a_replay) {
    MQHMSG handle = new_handle();
    retain(below("old"), "m");
    MQSD sd = SD(.Options = MQSO_CREATE | MQSO_MANAGED, .ObjectString = string_in(below("#")),
                 .SubUserData = string_in("mine"));
    Subscription s = subscribe_as(sd, MQHO_NONE);
    retain(below("new"), "m");
    OK(try_get_into(s.queue, handle, 0));
    TEXT(value_of(handle, "MQTopicString"), below("old"));
    TEXT(value_of(handle, "MQSubUserData"), "mine");
    TEXT(value_of(handle, "MQIsRetained"), "TRUE");
    OK(try_get_into(s.queue, handle, 0));
    TEXT(value_of(handle, "MQTopicString"), below("new"));
    const char *absent[] = {"MQIsRetained", "MQPubLevel", "MQPubOptions"};
    FOR_EACH (name, absent) {
        FAILS(MQRC_PROPERTY_NOT_AVAILABLE, try_inquire_as(handle, *name, 0, MQTYPE_AS_SET));
    }
}

SERVER_CASE(psprop_and_propctl_decide_what_a_reader_sees) {
    const struct {
        const char *psprop, *propctl, *format, *header_text;
    } rows[] = {{"MSGPROP", "COMPAT", "MQSTR", NULL},
                {"MSGPROP", "ALL", "MQHRF2", text("<Top>%s</Top>", TOPIC)},
                {"MSGPROP", "FORCE", "MQHRF2", "<mqps>"},
                {"MSGPROP", "NONE", "MQSTR", NULL},
                {"RFH2", "COMPAT", "MQHRF2", text("<Top>%s</Top>", TOPIC)},
                {"COMPAT", "COMPAT", "MQHRF", text("MQPSTopic %s", TOPIC)},
                {"NONE", "ALL", "MQSTR", NULL}};
    MQSC("DEFINE SUB(%s) TOPICSTR('%s') DEST(%s)", Q, TOPIC, Q);
    FOR_EACH (row, rows) {
        MQSC("ALTER SUB(%s) PSPROP(%s)\nALTER QLOCAL(%s) PROPCTL(%s)", Q, row->psprop, Q, row->propctl);
        OK(try_publish(TOPIC, &MD(.Format = MQFMT_STRING), 0, "body"));
        get_whole(open_queue(Q), 0);
        FIELD(whole.md.Format, row->format);
        CHECK(row->header_text ? whole_holds(row->header_text) : whole.length == 4);
        TEXT(whole.bytes + whole.length - 4, "body");
    }
}

SERVER_CASE(psprop_none_leaves_the_publishers_own_properties) {
    MQHMSG handle = new_handle();
    MQSC("DEFINE SUB(%s) TOPICSTR('%s') DEST(%s) PSPROP(NONE)", Q, TOPIC, Q);
    OK(try_publish_tagged(TOPIC, 0, "red"));
    OK(try_get_into(open_queue(Q), handle, 0));
    TEXT(listed(handle, "%"), "colour=red");
}

SERVER_CASE(refused_copy_goes_to_the_dead_letter_queue_with_its_cause) {
    const struct {
        const char *attributes;
        MQLONG reason;
    } rows[] = {
        {"MAXDEPTH(0)", MQRC_Q_FULL}, {"PUT(DISABLED)", MQRC_PUT_INHIBITED}, {"MAXMSGL(1)", MQRC_MSG_TOO_BIG_FOR_Q}};
    MQHOBJ dead = open_queue(DEAD_LETTERS);
    subscribe_as(named_subscription(TOPIC, MQSO_CREATE), open_queue(Q));
    FOR_EACH (row, rows) {
        MQSC("ALTER QLOCAL(%s) MAXDEPTH(9) PUT(ENABLED)\nALTER QLOCAL(%s) %s", Q, Q, row->attributes);
        MQMD md = MD(.Format = MQFMT_STRING, .Encoding = 273, .CodedCharSetId = 819);
        OK(try_publish(TOPIC, &md, MQPMO_WARN_IF_NO_SUBS_MATCHED, "body"));
        get_whole(dead, 0);
        FIELD(whole.md.Format, "MQDEAD");
        BYTES(whole.md.MsgId, md.MsgId);
        BYTES(whole.dead.StrucId, MQDLH_STRUC_ID);
        EQUAL(whole.dead.Reason, row->reason);
        FIELD(whole.dead.DestQName, Q);
        FIELD(whole.dead.DestQMgrName, "QM1");
        FIELD(whole.dead.Format, "MQSTR");
        EQUAL(whole.dead.Encoding, 273);
        EQUAL(whole.dead.CodedCharSetId, 819);
        TEXT(whole.bytes + 172, "body");
    }
    OK(try_publish(TOPIC, &MD(.Report = MQRO_DISCARD_MSG), MQPMO_WARN_IF_NO_SUBS_MATCHED, "body"));
    OK(try_publish(TOPIC, NULL, MQPMO_SYNCPOINT, "body"));
    back_out();
    EQUAL(depth(dead), 0);
}

SERVER_CASE(without_dead_letters_the_topic_decides_whether_the_put_fails) {
    const struct {
        const char *attributes;
        bool persistent, durable, fails;
    } rows[] = {{"", true, true, true},
                {"", true, false, false},
                {"", false, true, false},
                {"PMSGDLV(ALL)", true, false, true},
                {"PMSGDLV(ALLAVAIL)", true, true, false},
                {"NPMSGDLV(ALL)", false, false, true},
                {"NPMSGDLV(ALLDUR)", false, true, true},
                {"NPMSGDLV(ALLDUR)", false, false, false}};
    Subscription bystander = subscribe(TOPIC, 0);
    MQSC("ALTER QLOCAL(%s) PUT(DISABLED)", Q);
    FOR_EACH (row, rows) {
        TOPIC_HAS(text("USEDLQ(NO) %s", row->attributes));
        MQLONG options = MQSO_CREATE | (row->durable ? MQSO_DURABLE : 0);
        Subscription s = subscribe_as(named_subscription(TOPIC, options), open_queue(Q));
        GIVES(row->fails ? MQRC_PUBLICATION_FAILURE : MQRC_NONE,
              try_publish(TOPIC, &MD(.Persistence = row->persistent), 0, "m"));
        expect_messages(bystander.queue, row->fails ? "" : "m");
        close_subscription(s, MQCO_REMOVE_SUB);
    }
    EQUAL(depth(open_queue(DEAD_LETTERS)), 0);
}

SERVER_CASE(destination_that_became_a_topic_alias_is_dead_lettered) {
    TOPIC_HAS("");
    MQSC("DEFINE QALIAS(SHIFTY) TARGET(%s)\nDEFINE SUB(%s) TOPICSTR('%s') DEST(SHIFTY)", Q, Q, TOPIC);
    publish(TOPIC, "first");
    MQSC("ALTER QALIAS(SHIFTY) TARGTYPE(TOPIC)");
    publish(TOPIC, "second");
    expect_messages(open_queue(Q), "first");
    get_whole(open_queue(DEAD_LETTERS), 0);
    EQUAL(whole.dead.Reason, MQRC_ALIAS_TARGTYPE_CHANGED);
    FIELD(whole.dead.DestQName, "SHIFTY");
}

ISOLATED_CASE(unusable_dead_letter_queue_fails_the_put_and_retains_nothing) {
    const char *rows[] = {"ALTER QLOCAL(" DEAD_LETTERS ") MAXDEPTH(0)", "ALTER QMGR DEADQ(MISSING)",
                          "ALTER QMGR DEADQ(' ')"};
    connect_to("QM1");
    mqsc(0, "DEFINE QLOCAL(FULL) MAXDEPTH(0)\nDEFINE SUB(S) TOPICSTR('t') DEST(FULL)");
    FOR_EACH (command, rows) {
        mqsc(0, *command);
        FAILS(MQRC_PUBLICATION_FAILURE, try_publish("t", PERSISTENT, MQPMO_RETAIN, "m"));
        expect_messages(subscribe("t", 0).queue, "");
    }
}
