/* `openmqi dlq`. Each case's own queue serves as its dead-letter queue. */
#include "support/pubsub.h"

OBJECTS("DEFINE QLOCAL(HOME)\n"
        "DEFINE QLOCAL(FULL) MAXDEPTH(0)\n"
        "DEFINE QLOCAL(QM2) USAGE(XMITQ)\n");

#define DLQ(status, arguments) run(status, text("openmqi dlq QM1 --queue %s %s", Q, arguments))

typedef struct {
    MQDLH header;
    char body[4];
} DeadLetter;

static DeadLetter letter(MQLONG why, const char *queue, const char *queue_manager) {
    DeadLetter made = {{MQDLH_DEFAULT, .Reason = why, .Encoding = MQENC_NATIVE, .CodedCharSetId = 819,
                    .Format = MQFMT_STRING, .PutApplName = "giver", .PutDate = "20010203", .PutTime = "04050607"},
                   "body"};
    set_name(made.header.DestQName, queue);
    set_name(made.header.DestQMgrName, queue_manager);
    return made;
}

static void put_dead_letter(DeadLetter letter, MQMD md) {
    MQOD od = queue_named(Q);
    MQPMO pmo = PMO(.Version = MQPMO_VERSION_3, .Options = MQPMO_SET_ALL_CONTEXT,
                    .OriginalMsgHandle = handle_with("colour", "red"));
    memcpy(md.Format, MQFMT_DEAD_LETTER_HEADER, sizeof md.Format);
    OK(MQPUT1(hconn, &od, &md, &pmo, sizeof letter, &letter, OUTCOME));
}

SERVER_CASE(a_listing_says_why_in_words_and_changes_nothing) {
    put_dead_letter(letter(MQRC_Q_FULL, "HOME", "QM1"), MD(.MsgId = {0xAB}));
    put_dead_letter(letter(MQFB_TM_ERROR, "INIT\033", "QM1"), MD());
    put(open_queue(Q), "plain");
    DLQ(0, "");
    CONTAINS(output, "2001-02-03T04:05:06Z  MsgId AB000000");
    CONTAINS(output, "for HOME@QM1, given up by giver\n  MQRC_Q_FULL (2053): the queue had reached its MAXDEPTH");
    CONTAINS(output, "for INIT?@QM1");
    CONTAINS(output, "MQFB_TM_ERROR (266)");
    CONTAINS(output, "no valid dead-letter header");
    DLQ(0, "--json --reason MQRC_Q_FULL");
    CONTAINS(output, "\"dest_queue\": \"HOME\"");
    EQUAL(occurrences(output, "msg_id"), 1);
    EQUAL(depth(open_queue(Q)), 3);
}

SERVER_CASE(a_retry_restores_the_message) {
    MQMD md = MD(.Version = MQMD_VERSION_2, .MsgId = {1}, .CorrelId = {2}, .GroupId = {3}, .MsgSeqNumber = 4,
                 .MsgFlags = MQMF_MSG_IN_GROUP, .PutApplName = "maker", .UserIdentifier = "ann", .Priority = 6,
                 .Report = MQRO_COD, .ReplyToQ = "DEV.QUEUE.2");
    put_dead_letter(letter(MQRC_Q_FULL, "HOME", "QM1"), md);
    DLQ(0, "--retry --msg-id 01");
    CONTAINS(output, "put to HOME@QM1");
    EQUAL(depth(open_queue(Q)), 0);
    EQUAL(depth(open_queue("DEV.QUEUE.2")), 0);
    MQHOBJ home = open_queue("HOME");
    OK(try_get(home, &MD(.Version = MQMD_VERSION_2), MQGMO_BROWSE_FIRST | MQGMO_NO_PROPERTIES));
    TEXT(got.body, "body");
    BYTES(got.md.MsgId, md.MsgId);
    BYTES(got.md.CorrelId, md.CorrelId);
    BYTES(got.md.GroupId, md.GroupId);
    EQUAL(got.md.MsgSeqNumber, 4);
    EQUAL(got.md.Priority, 6);
    EQUAL(got.md.CodedCharSetId, 819);
    FIELD(got.md.Format, "MQSTR");
    FIELD(got.md.PutApplName, "maker");
    FIELD(got.md.UserIdentifier, "ann");
    MQHMSG handle = new_handle();
    OK(try_get_into(home, handle, 0));
    TEXT(listed(handle, "%"), "colour=red");
    EQUAL(depth(open_queue("DEV.QUEUE.2")), 1);
}

SERVER_CASE(what_cannot_be_put_stays_and_the_rest_goes) {
    put_dead_letter(letter(MQRC_Q_FULL, "FULL", "QM1"), MD());
    put(open_queue(Q), "plain");
    put_dead_letter(letter(MQRC_Q_FULL, "INBOX", "QM2"), MD());
    DLQ(1, "--retry --all");
    CONTAINS(output, "not moved: MQRC_Q_FULL (2053)");
    get_whole(open_queue("QM2"), 0);
    FIELD(whole.transmission.RemoteQName, "INBOX");
    get_whole(open_queue(Q), MQGMO_NO_PROPERTIES);
    TEXT(whole.dead.DestQName, "FULL");
    expect_messages(open_queue(Q), "plain");
}

SERVER_CASE(a_move_takes_only_what_is_chosen) {
    put_dead_letter(letter(MQRC_Q_FULL, "A", "QM1"), MD());
    put_dead_letter(letter(MQRC_Q_FULL, "B", "QM1"), MD());
    put_dead_letter(letter(MQRC_PUT_INHIBITED, "B", "QM1"), MD());
    MQHOBJ home = open_queue("HOME");
    DLQ(0, "--move HOME --dest B@QM9");
    DLQ(0, "--move HOME --dest B --reason 2053 --keep-header");
    get_whole(home, MQGMO_NO_PROPERTIES);
    TEXT(whole.dead.DestQName, "B");
    EQUAL(whole.dead.Reason, MQRC_Q_FULL);
    DLQ(0, "--move HOME --dest A@QM1");
    expect_get(home, MQGMO_NO_PROPERTIES, "body");
    EQUAL(depth(home), 0);
    EQUAL(depth(open_queue(Q)), 1);
}

SERVER_CASE(a_header_from_a_mainframe_is_read) {
    DeadLetter foreign = {.body = "body"};
    memset(&foreign.header, 0x40, sizeof foreign.header);
    memcpy(&foreign.header, "\xC4\xD3\xC8\x40\0\0\0\1\0\0\x08\x05\xC8\xD6\xD4\xC5", 16);
    memcpy(&foreign.header.Encoding, "\0\0\3\x11\0\0\3\x33\xD4\xD8\xE2\xE3\xD9", 13);
    put_dead_letter(foreign, MD(.Encoding = 785, .CodedCharSetId = 500));
    DLQ(0, "--retry --reason 2053 --dest HOME");
    expect_get(open_queue("HOME"), MQGMO_NO_PROPERTIES, "body");
    EQUAL(got.md.CodedCharSetId, 819);
    FIELD(got.md.Format, "MQSTR");
}

SERVER_CASE(a_message_that_comes_back_is_tried_once) {
    MQSC("DEFINE TOPIC(LOOP) TOPICSTR('loop')\nDEFINE QALIAS(LOOP) TARGET(LOOP) TARGTYPE(TOPIC)\n"
         "DEFINE SUB(LOOP) TOPICSTR('loop') DEST(FULL)");
    put_dead_letter(letter(MQRC_Q_FULL, "LOOP", "QM1"), MD());
    DLQ(0, "--move DEV.DEAD.LETTER.QUEUE --keep-header --all");
    run(0, "openmqi dlq --retry --all");
    EQUAL(occurrences(output, "put to"), 1);
    run(0, "openmqi dlq");
    CONTAINS(output, "for FULL@QM1, given up by QM1");
}

SERVER_CASE(bad_arguments_move_nothing) {
    put_dead_letter(letter(MQRC_Q_FULL, "HOME", "QM1"), MD());
    const char *rows[] = {"--retry",                     "--retry --move HOME --all", "--retry --all --keep-header",
                          "--retry --all --reason 2053", "--retry --msg-id xyz",      "--retry --reason FULLISH",
                          "--keep-header"};
    FOR_EACH (row, rows)
        DLQ(36, *row);
    DLQ(1, "--retry --msg-id 77");
    DLQ(1, "--move MISSING --all");
    EQUAL(depth(open_queue(Q)), 1);
}

SERVER_CASE(a_protected_letter_stays_protected) {
    run(0, "openmqi key create letters");
    MQSC("SET PROTECT(%s) OBJTYPE(QUEUE) KEY(letters)", Q);
    DeadLetter secret = letter(MQRC_Q_FULL, "HOME", "QM1");
    memcpy(secret.body, "zq#j", sizeof secret.body);
    put_dead_letter(secret, *PERSISTENT);
    DLQ(0, "--retry --all");
    run(1, "grep -raq -D skip 'zq#j' \"$MQ_DATA_PATH\"");
    expect_get(open_queue("HOME"), MQGMO_NO_PROPERTIES, "zq#j");
}
