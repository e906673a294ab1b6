/* The second copy that STREAMQ asks for. */
#include "support/pubsub.h"

OBJECTS("DEFINE QLOCAL(COPIES) DEFPRTY(1) DEFPSIST(NO)\n"
        "DEFINE QLOCAL(REPLIES)\n"
        "DEFINE QLOCAL(FULL) MAXDEPTH(0)\n"
        "DEFINE QLOCAL(SHUT) PUT(DISABLED)\n"
        "DEFINE QLOCAL(SHORT) MAXMSGL(2)\n"
        "DEFINE QLOCAL(TWO) MAXDEPTH(2)\n"
        "DEFINE QLOCAL(QM2) USAGE(XMITQ)\n"
        "DEFINE QALIAS(TO.COPIES) TARGET(COPIES)\n"
        "DEFINE QREMOTE(FAR) RNAME(INBOX) RQMNAME(QM2)\n"
        "DEFINE TOPIC(FAN) TOPICSTR('fan') USEDLQ(NO) NPMSGDLV(ALL)\n"
        "DEFINE QALIAS(TO.FAN) TARGET(FAN) TARGTYPE(TOPIC)\n"
        "DEFINE QMODEL(STREAMING.MODEL) STREAMQ(COPIES)\n"
        "DEFINE QLOCAL(MUST.FULL) STREAMQ(FULL) STRMQOS(MUSTDUP)\n"
        "DEFINE QLOCAL(MUST.SHUT) STREAMQ(SHUT) STRMQOS(MUSTDUP)\n"
        "DEFINE QLOCAL(MUST.SHORT) STREAMQ(SHORT) STRMQOS(MUSTDUP)\n"
        "DEFINE QLOCAL(MUST.MISSING) STREAMQ(MISSING) STRMQOS(MUSTDUP)\n"
        "DEFINE QLOCAL(MUST.LOOP) STREAMQ(BACK) STRMQOS(MUSTDUP)\n"
        "DEFINE QALIAS(BACK) TARGET(MUST.LOOP)\n"
        "DEFINE QLOCAL(MUST.XMIT) STREAMQ(TO.XMIT) STRMQOS(MUSTDUP)\n"
        "DEFINE QALIAS(TO.XMIT) TARGET(QM2)\n");

#define V2(...) MD(.Version = MQMD_VERSION_2, __VA_ARGS__)

CASE_WITH(the_copy_has_the_whole_descriptor, "STREAMQ(TO.COPIES)") {
    MQHOBJ q = open_for(Q, MQOO_OUTPUT | MQOO_INPUT_SHARED | MQOO_SET_ALL_CONTEXT);
    MQMD md = V2(.Priority = 7, .Persistence = MQPER_PERSISTENT, .CorrelId = {5}, .ReplyToQ = "R", .Expiry = 6000,
                 .MsgType = MQMT_REQUEST, .UserIdentifier = "ann", .PutApplName = "maker", .PutDate = "20010203",
                 .GroupId = {9}, .MsgSeqNumber = 3, .MsgFlags = MQMF_MSG_IN_GROUP);
    OK(try_put(q, &md, MQPMO_SET_ALL_CONTEXT, "m"));
    OK(try_get(q, &V2(), 0));
    MQMD original = got.md;
    OK(try_get(open_queue("COPIES"), &V2(), 0));
    TEXT(got.body, "m");
    BETWEEN(got.md.Expiry, 5000, 6000);
    got.md.Expiry = original.Expiry;
    CHECK(memcmp(&got.md, &original, sizeof original) == 0);
    FIELD(got.md.PutApplName, "maker");
}

CASE_WITH(the_copy_has_the_properties, "STREAMQ(COPIES)") {
    MQHMSG handle = new_handle();
    OK(try_put_handle(open_queue(Q), handle_with("colour", "red")));
    OK(try_get_into(open_queue("COPIES"), handle, 0));
    TEXT(listed(handle, "%"), "colour=red");
}

CASE_WITH(no_report_is_sent_twice, "STREAMQ(COPIES)") {
    MQLONG kept = MQRO_PAN | MQRO_PASS_MSG_ID | MQRO_DISCARD_MSG;
    MQLONG all = kept | MQRO_COA_WITH_DATA | MQRO_COD | MQRO_EXPIRATION | MQRO_EXCEPTION_WITH_FULL_DATA | MQRO_ACTIVITY;
    OK(try_put1(queue_named(Q), &MD(.Report = all, .ReplyToQ = "REPLIES"), 0, "m"));
    expect_get(open_queue("COPIES"), 0, "m");
    EQUAL(got.md.Report, kept);
    expect_get(open_queue(Q), 0, "m");
    EQUAL(got.md.Report, all);
    MQHOBJ replies = open_queue("REPLIES");
    expect_get(replies, 0, "m");
    expect_get(replies, 0, "");
    EQUAL(depth(replies), 0);
}

CASE_WITH(the_copy_shares_the_unit_of_work, "STREAMQ(COPIES)") {
    MQHOBJ q = open_queue(Q), copies = open_queue("COPIES");
    OK(try_put(q, NULL, MQPMO_SYNCPOINT, "undone"));
    back_out();
    OK(try_put(q, NULL, MQPMO_SYNCPOINT, "m"));
    FAILS(MQRC_NO_MSG_AVAILABLE, try_get(copies, NULL, 0));
    commit();
    expect_get(q, MQGMO_SYNCPOINT, "m");
    back_out();
    expect_messages(copies, "m");
}

CASE(mustdup_fails_the_put_for_the_copys_reason) {
    struct {
        const char *queue;
        MQLONG reason;
    } rows[] = {{"MUST.FULL", MQRC_Q_FULL},           {"MUST.SHUT", MQRC_PUT_INHIBITED},
                {"MUST.SHORT", MQRC_MSG_TOO_BIG_FOR_Q}, {"MUST.MISSING", MQRC_UNKNOWN_OBJECT_NAME},
                {"MUST.LOOP", MQRC_Q_TYPE_ERROR},     {"MUST.XMIT", MQRC_Q_TYPE_ERROR}};
    FOR_EACH (row, rows) {
        MQHOBJ q = open_queue(row->queue);
        FAILS(row->reason, try_put(q, &MD(.Report = MQRO_COA, .ReplyToQ = "REPLIES"), 0, "long"));
        EQUAL(depth(q), 0);
    }
    EQUAL(depth(open_queue("REPLIES")), 0);
}

CASE_WITH(best_effort_drops_only_the_copy, "STREAMQ(TWO)") {
    put(open_queue(Q), "a b c");
    expect_messages(open_queue(Q), "a b c");
    expect_messages(open_queue("TWO"), "a b");
}

CASE_WITH(a_refused_put_makes_no_copy, "STREAMQ(COPIES) MAXDEPTH(0)") {
    FAILS(MQRC_Q_FULL, try_put(open_queue(Q), NULL, 0, "m"));
    EQUAL(depth(open_queue("COPIES")), 0);
}

CASE_WITH(segments_are_copied_all_or_none, "STREAMQ(TWO) STRMQOS(MUSTDUP) MAXMSGL(16)") {
    MQHOBJ q = open_queue(Q), two = open_queue("TWO");
    FAILS(MQRC_Q_FULL, try_put(q, &V2(.MsgFlags = MQMF_SEGMENTATION_ALLOWED), 0, repeated('x', 40)));
    EQUAL(depth(q) + depth(two), 0);
    OK(try_put(q, &V2(.MsgFlags = MQMF_SEGMENTATION_ALLOWED), 0, repeated('x', 20)));
    EQUAL(depth(two), 2);
    OK(try_get(two, &V2(), MQGMO_COMPLETE_MSG));
    EQUAL(got.length, 20);
}

CASE_WITH(reports_and_publications_are_copied, "STREAMQ(COPIES)") {
    MQMD md = MD(.Report = MQRO_COA_WITH_DATA);
    set_name(md.ReplyToQ, Q);
    OK(try_put1(queue_named("DEV.QUEUE.1"), &md, 0, "report"));
    MQHOBJ q = open_queue(Q), copies = open_queue("COPIES");
    subscribe_as(SD(.Options = MQSO_CREATE, .ObjectString = string_in(TOPIC)), q);
    publish(TOPIC, "news");
    const char *bodies[] = {"report", "news"};
    FOR_EACH (body, bodies) {
        expect_get(q, 0, *body);
        MQMD original = got.md;
        expect_get(copies, 0, *body);
        CHECK(memcmp(&got.md, &original, sizeof original) == 0);
    }
}

CASE_WITH(a_remote_copy_waits_on_the_transmission_queue, "STREAMQ(FAR)") {
    MQMD md = MD(.Report = MQRO_COD | MQRO_EXCEPTION, .ReplyToQ = "REPLIES");
    OK(try_put(open_queue(Q), &md, 0, "m"));
    get_whole(open_queue("QM2"), 0);
    FIELD(whole.transmission.RemoteQName, "INBOX");
    BYTES(whole.transmission.MsgDesc.MsgId, md.MsgId);
    BYTES(whole.transmission.MsgDesc.PutApplName, md.PutApplName);
    EQUAL(whole.transmission.MsgDesc.Report, MQRO_NONE);
    TEXT(whole.bytes + sizeof(MQXQH), "m");
}

CASE_WITH(an_alias_of_a_topic_publishes_the_copy, "STREAMQ(TO.FAN) STRMQOS(MUSTDUP)") {
    MQHOBJ q = open_queue(Q);
    Subscription first = subscribe("fan", 0), second = subscribe("fan", 0);
    put(q, "m");
    expect_messages(first.queue, "m");
    expect_messages(second.queue, "m");
    FAILS(MQRC_MSG_NOT_ALLOWED_IN_GROUP, try_put(q, &V2(.MsgFlags = MQMF_LAST_MSG_IN_GROUP), 0, "grouped"));
    subscribe_as(SD(.Options = MQSO_CREATE, .ObjectString = string_in("fan")), q);
    FAILS(MQRC_PUBLICATION_FAILURE, try_put(q, NULL, 0, "loops"));
    expect_messages(q, "m");
    EQUAL(depth(first.queue), 0);
}

CASE(a_refused_copy_leaves_the_other_subscribers_theirs) {
    Subscription other = subscribe(TOPIC, 0);
    subscribe_as(SD(.Options = MQSO_CREATE, .ObjectString = string_in(TOPIC)), open_queue("MUST.FULL"));
    publish(TOPIC, "m");
    expect_messages(other.queue, "m");
    EQUAL(depth(open_queue("MUST.FULL")), 0);
    get_whole(open_queue("DEV.DEAD.LETTER.QUEUE"), 0);
    EQUAL(whole.dead.Reason, MQRC_Q_FULL);
}

CASE(a_dynamic_queue_streams_as_its_model_says) {
    put(open_queue("STREAMING.MODEL"), "m");
    expect_messages(open_queue("COPIES"), "m");
}

SERVER_CASE(definitions_that_could_not_work_are_refused) {
    OK(try_open_object(&OD(.ObjectName = "STREAMING.MODEL", .DynamicQName = "DYNAMIC"), MQOO_OUTPUT));
    const char *rows[][2] = {{"DEFINE QLOCAL(A) STREAMQ(A)", "leads back"},
                             {"DEFINE QLOCAL(A) STREAMQ(MUST.FULL)", "of its own"},
                             {"DEFINE QLOCAL(A) STREAMQ(BACK)", "of its own"},
                             {"ALTER QLOCAL(FULL) STREAMQ(COPIES)", "MUST.FULL already streams"},
                             {"DEFINE QLOCAL(A) STREAMQ(QM2)", "name a remote queue"},
                             {"ALTER QLOCAL(QM2) STREAMQ(COPIES)", "transmission queue cannot"},
                             {"ALTER QLOCAL(MUST.FULL) USAGE(XMITQ)", "transmission queue cannot"},
                             {"DEFINE QLOCAL(A) STREAMQ(STREAMING.MODEL)", "cannot name a model"},
                             {"DEFINE QLOCAL(A) STREAMQ(SYSTEM.ADMIN.COMMAND.QUEUE)", "SYSTEM queue"},
                             {"ALTER QLOCAL(SYSTEM.ADMIN.COMMAND.QUEUE) STREAMQ(COPIES)", "cannot have"},
                             {"ALTER QLOCAL(DYNAMIC) STREAMQ(' ')", "keeps its model's"}};
    FOR_EACH (row, rows) {
        mqsc(10, (*row)[0]);
        CONTAINS(output, (*row)[1]);
    }
}

SERVER_CASE(an_alteration_applies_to_the_next_put) {
    MQHOBJ q = open_queue(Q);
    put(q, "before");
    MQSC("ALTER QLOCAL(%s) STREAMQ(COPIES)", Q);
    put(q, "during");
    MQSC("ALTER QLOCAL(%s) STREAMQ(' ')", Q);
    put(q, "after");
    expect_messages(open_queue("COPIES"), "during");
}

ISOLATED_CASE(one_stored_body_serves_both_and_outlives_a_crash) {
    mqsc(0, "DEFINE QLOCAL(A) STREAMQ(DEV.QUEUE.1)\nALTER QMGR MAXUMSGS(1) STRICT(YES)");
    connect_to("QM1");
    MQMD md = MD(.Persistence = MQPER_PERSISTENT, .Expiry = 6000, .Report = MQRO_EXCEPTION, .ReplyToQ = "R");
    /* The copy does not count towards MAXUMSGS. */
    OK(try_put(open_queue("A"), &md, MQPMO_SYNCPOINT, "a-rare-body"));
    commit();
    expect_get(open_queue("A"), 0, "a-rare-body");
    kill_queue_manager();
    run(0, "sh -c 'grep -rao a-rare-body \"$MQ_DATA_PATH\"'");
    EQUAL(occurrences(output, "a-rare-body"), 1);
    connect_to("QM1");
    put(open_queue("A"), "next");
    expect_get(open_queue("DEV.QUEUE.1"), 0, "a-rare-body");
    EQUAL(got.md.Report, MQRO_NONE);
    EQUAL(got.md.Expiry, MQEI_UNLIMITED);
    expect_messages(open_queue("DEV.QUEUE.1"), "next");
}

ISOLATED_CASE(a_protected_stream_seals_the_body_that_every_copy_shares) {
    connect_to("QM1");
    run(0, "openmqi key create audit");
    mqsc(0, "DEFINE QLOCAL(A) STREAMQ(DEV.QUEUE.1)\nSET PROTECT(DEV.QUEUE.1) OBJTYPE(QUEUE) KEY(audit)\n"
            "DEFINE SUB(FIRST) TOPICSTR('t') DEST(DEV.QUEUE.2)\nDEFINE SUB(SECOND) TOPICSTR('t') DEST(A)");
    OK(try_put1(queue_named("A"), PERSISTENT, 0, "marker-put"));
    OK(try_publish("t", PERSISTENT, MQPMO_RETAIN, "marker-published"));
    OK(try_put1(queue_named("DEV.QUEUE.3"), PERSISTENT, 0, "marker-plain"));
    kill_queue_manager();
    run(0, "grep -rao -D skip 'marker-p[a-z]*' \"$MQ_DATA_PATH\"");
    CONTAINS(output, "marker-plain");
    LACKS(output, "marker-pu");
    connect_to("QM1");
    expect_messages(open_queue("A"), "marker-put marker-published");
    expect_messages(open_queue("DEV.QUEUE.1"), "marker-put marker-published");
}
