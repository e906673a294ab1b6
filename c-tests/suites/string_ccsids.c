/* MQCHARV in a character set other than the program's own. Literals with a u or u8 prefix are Unicode in any build. */
#include "support/suite.h"

typedef struct {
    MQLONG ccsid, length;
    /* Followed by a NUL of the character set. */
    const void *bytes;
} Encoded;

#define TOPIC_TEXT "é/[a]"

static const Encoded SPELLINGS[] = {
    {1208, 6, u8"é/[a]"},
    {1200, 10, u"é/[a]"},
    {13488, 10, u"é/[a]"},
    {819, 5, "\xE9\x2F\x5B\x61\x5D"},
    {37, 5, "\x51\x61\xBA\x81\xBB"},
    {500, 5, "\x51\x61\x4A\x81\x5A"},
    {1047, 5, "\x51\x61\xAD\x81\xBD"},
};

static MQCHARV string_of(const Encoded *encoded) {
    return (MQCHARV){.VSPtr = (void *)encoded->bytes, .VSLength = encoded->length, .VSCCSID = encoded->ccsid};
}

static MQCHARV buffer_in(MQLONG ccsid, MQLONG size) {
    MQCHARV room = string_out(size);
    room.VSCCSID = ccsid;
    return room;
}

static void expect_encoded(MQCHARV string, const Encoded *encoded) {
    EQUAL(string.VSLength, encoded->length);
    HERE(check_bytes("the string", string.VSPtr, encoded->bytes, encoded->length));
}

static MQOD topic_of(MQCHARV string) {
    return OD(.Version = MQOD_VERSION_4, .ObjectType = MQOT_TOPIC, .ObjectString = string);
}

CASE(every_ccsid_names_the_same_topic) {
    Subscription s = subscribe(TOPIC_TEXT, 0);
    FOR_EACH (encoded, SPELLINGS) {
        MQOD od = topic_of(string_of(encoded));
        OK(try_put1(od, NULL, 0, "counted"));
        od.ObjectString.VSLength = MQVS_NULL_TERMINATED;
        OK(try_put1(od, NULL, 0, "terminated"));
        expect_messages(s.queue, "counted terminated");
    }
}

CASE(offsets_serve_for_input_and_output) {
    FOR_EACH (in, SPELLINGS) {
        const Encoded *out = &SPELLINGS[(in - SPELLINGS + 1) % COUNT(SPELLINGS)];
        struct {
            char topic[16];
            MQOD od;
            char resolved[16];
        } padded = {.od = topic_of((MQCHARV){.VSOffset = -16, .VSLength = MQVS_NULL_TERMINATED, .VSCCSID = in->ccsid})};
        memcpy(padded.topic, in->bytes, in->length);
        padded.od.ResObjectString = (MQCHARV){.VSOffset = sizeof(MQOD), .VSBufSize = 16, .VSCCSID = out->ccsid};
        OK(try_open_object(&padded.od, MQOO_OUTPUT));
        expect_encoded((MQCHARV){.VSPtr = padded.resolved, .VSLength = padded.od.ResObjectString.VSLength}, out);
    }
}

CASE(utf16_ends_only_at_two_aligned_zero_bytes) {
    /* In either byte order, two of these characters meet in a pair of zero bytes. */
    static const unsigned short topic[] = u"aĀa";
    MQOD od = topic_of(
        (MQCHARV){.VSPtr = guarded(topic, sizeof topic), .VSLength = MQVS_NULL_TERMINATED, .VSCCSID = 1200});
    od.ResObjectString = buffer_in(1208, 16);
    OK(try_open_object(&od, MQOO_OUTPUT));
    expect_encoded(od.ResObjectString, &(Encoded){1208, 4, u8"aĀa"});
}

CASE(short_output_reports_the_converted_length_and_stays_in_its_buffer) {
    MQOD od = topic_named(TOPIC_TEXT);
    od.ResObjectString = (MQCHARV){.VSPtr = guarded("....", 4), .VSBufSize = 4, .VSCCSID = 1200};
    OK(try_open_object(&od, MQOO_OUTPUT));
    EQUAL(od.ResObjectString.VSLength, 10);
    HERE(check_bytes("the end of the string", od.ResObjectString.VSPtr, u"a]", 4));
}

CASE(subscription_is_resumed_and_described_in_any_ccsid) {
    const Encoded *utf16 = &SPELLINGS[1];
    MQSD sd = SD(.Options = MQSO_CREATE | MQSO_MANAGED | MQSO_DURABLE, .ObjectString = string_of(utf16),
                 .SubName = string_of(utf16), .SubUserData = string_of(utf16));
    close_subscription(subscribe_as(sd, MQHO_NONE), MQCO_KEEP_SUB);
    FOR_EACH (encoded, SPELLINGS) {
        sd = SD(.Options = MQSO_RESUME, .SubName = string_of(encoded), .SubUserData = buffer_in(encoded->ccsid, 16),
                .ResObjectString = buffer_in(encoded->ccsid, 16));
        Subscription s;
        OK(s = try_subscribe(&sd, MQHO_NONE));
        expect_encoded(sd.ResObjectString, encoded);
        expect_encoded(sd.SubUserData, encoded);
        close_subscription(s, MQCO_KEEP_SUB);
    }
}

CASE(selector_is_converted) {
    MQOD od = queue_named(Q);
    od.Version = MQOD_VERSION_4;
    od.SelectionString = (MQCHARV){.VSPtr = u"JMSPriority = 0", .VSLength = MQVS_NULL_TERMINATED, .VSCCSID = 1200};
    MQHOBJ selective;
    OK(selective = try_open_object(&od, MQOO_INPUT_SHARED | MQOO_OUTPUT));
    OK(try_put(selective, &MD(.Priority = 1), 0, "other"));
    put(selective, "chosen");
    expect_messages(selective, "chosen");
}

CASE(unconvertible_input_is_refused) {
    const Encoded rows[] = {{54321, 2, "ab"}, {1200, 3, u"ab"}, {1200, 2, (unsigned short[]){0xD800}}};
    FOR_EACH (row, rows) {
        MQOD od = topic_of(string_of(row));
        FAILS(MQRC_TOPIC_STRING_ERROR, try_open_object(&od, MQOO_OUTPUT));
    }
    MQSD sd = named_subscription(TOPIC, MQSO_CREATE | MQSO_MANAGED);
    sd.SelectionString = string_of(&rows[0]);
    FAILS(MQRC_SOURCE_CCSID_ERROR, try_subscribe(&sd, MQHO_NONE));
}
