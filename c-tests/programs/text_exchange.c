/* text_exchange INBOX OUTBOX PARTNER-CCSID: one half of an exchange with a copy of itself, which may have been built
 * in another character set. It converts nothing, and compares all that it receives with its own literals. */
#include "harness/host.h"
#include "support/suite.h"

#include <stdlib.h>

/* The brackets and the caret are where code pages 037 and 1047 differ. */
static const char BODY[] = "Grüße: rate[0] ^= £0.86 | {ok}!\n", PLACE[] = "Zürich [CH]";
static const char RATE_TOPIC[] = "/currency/rate/EUR/GBP";
static const MQLONG OWN_CCSID = EBCDIC_PAGE ? EBCDIC_PAGE : 1208;

enum { TIMEOUT_MS = 20000 };

/* The bytes of an argument are ASCII, whatever the rest of the structure is. */
static MQHOBJ open_argument(const char *argument) {
    MQOD od = OD(.Version = MQOD_VERSION_3);
    MQHOBJ queue;
    set_name(od.ObjectName, argument);
    OK(queue = try_open_object(&od, MQOO_INPUT_SHARED | MQOO_BROWSE | MQOO_OUTPUT | MQOO_INQUIRE));
    FIELD(od.ResolvedQName, from_host(argument));
    FIELD(od.ResolvedQMgrName, "QM1");
    return queue;
}

static MQHMSG new_handle(void) {
    MQHMSG handle;
    OK(MQCRTMH(hconn, &(MQCMHO){MQCMHO_DEFAULT}, &handle, OUTCOME));
    return handle;
}

static MQMD text_descriptor(void) {
    return MD(.Format = MQFMT_STRING, .ReplyToQ = "Reply_to.%/1", .CorrelId = {0x40, 0x20, 0xC1, 0x41});
}

static void send_plain(MQHOBJ target) {
    MQMD md = text_descriptor();
    OK(try_put(target, &md, 0, BODY));
}

static void send_with_property(MQHOBJ target) {
    MQMD md = text_descriptor();
    MQPMO pmo = PMO(.Version = MQPMO_VERSION_3, .OriginalMsgHandle = new_handle());
    MQCHARV name = string_in("usr.Place");
    OK(MQSETMP(hconn, pmo.OriginalMsgHandle, &(MQSMPO){MQSMPO_DEFAULT}, &name, &(MQPD){MQPD_DEFAULT}, MQTYPE_STRING,
               strlen(PLACE), (void *)PLACE, OUTCOME));
    OK(MQPUT(hconn, target, &md, &pmo, strlen(BODY), (void *)BODY, OUTCOME));
}

static void receive(MQHOBJ queue, MQGMO gmo) {
    got = (Message){.md = MD()};
    gmo.Options |= MQGMO_WAIT;
    gmo.WaitInterval = TIMEOUT_MS;
    OK(MQGET(hconn, queue, &got.md, &gmo, sizeof got.body - 1, got.body, &got.length, OUTCOME));
    FIELD(got.md.StrucId, "MD");
    FIELD(got.md.Format, "MQSTR");
    FIELD(got.md.ReplyToQ, "Reply_to.%/1");
    FIELD(got.md.ReplyToQMgr, "QM1");
    FIELD(got.md.UserIdentifier, user_name());
}

static void receive_converted(MQHOBJ queue, MQGMO gmo) {
    gmo.Options |= MQGMO_CONVERT;
    receive(queue, gmo);
    TEXT(got.body, BODY);
    EQUAL(got.length, strlen(BODY));
    EQUAL(got.md.CodedCharSetId, OWN_CCSID);
}

/* The pattern matches one property. */
static void expect_property(MQHMSG handle, const char *pattern, const char *name, const char *value) {
    MQIMPO impo = {MQIMPO_DEFAULT, .Options = MQIMPO_CONVERT_VALUE, .ReturnedName = string_out(64)};
    MQCHARV wanted = string_in(pattern);
    MQLONG type = MQTYPE_AS_SET, length;
    char found[64] = "";
    OK(MQINQMP(hconn, handle, &impo, &wanted, &(MQPD){MQPD_DEFAULT}, &type, sizeof found - 1, found, &length, OUTCOME));
    CONTAINS(impo.ReturnedName.VSPtr, name);
    TEXT(found, value);
    EQUAL(length, strlen(value));
    EQUAL(impo.ReturnedCCSID, OWN_CCSID);
}

static MQHMSG receive_with_property(MQHOBJ queue) {
    MQHMSG handle = new_handle();
    receive_converted(queue, GMO(.Version = MQGMO_VERSION_4, .MsgHandle = handle));
    expect_property(handle, "usr.%", "Place", PLACE);
    return handle;
}

static void check_attributes(MQHOBJ inbox, const char *name) {
    TEXT(inquire_name(inbox, MQCA_Q_NAME), name);
    TEXT(inquire_name(inbox, MQCA_Q_DESC), "In-tray [1]");
    TEXT(inquire_name(open_queue_manager(), MQCA_Q_MGR_NAME), "QM1");
}

static void exchange_by_queue(MQHOBJ inbox, MQHOBJ outbox, MQLONG partner_ccsid) {
    send_plain(outbox);
    send_with_property(outbox);
    receive(inbox, GMO(.Options = MQGMO_BROWSE_FIRST));
    EQUAL(got.md.CodedCharSetId, partner_ccsid);
    CHECK(partner_ccsid == OWN_CCSID || strcmp(got.body, BODY) != 0);
    receive_converted(inbox, GMO());
    CONTAINS(trimmed(got.md.PutApplName, sizeof got.md.PutApplName), "text_exchange");
    BYTES(got.md.CorrelId, text_descriptor().CorrelId);
    receive_with_property(inbox);
}

static MQHOBJ subscribe_to_rates(const char *selector) {
    MQSD sd = SD(.Options = MQSO_CREATE | MQSO_MANAGED, .ObjectString = string_in(RATE_TOPIC),
                 .SelectionString = string_in(selector), .ResObjectString = string_out(64));
    MQHOBJ queue = subscribe_as(sd, MQHO_NONE).queue;
    TEXT(sd.ResObjectString.VSPtr, RATE_TOPIC);
    return queue;
}

static void exchange_by_topic(MQHOBJ plain, MQHOBJ placed) {
    MQOD od = topic_named(RATE_TOPIC);
    MQHOBJ topic;
    OK(topic = try_open_object(&od, MQOO_OUTPUT));
    send_plain(topic);
    send_with_property(topic);
    /* Each program receives its own publications as well as its partner's. */
    for (int publisher = 0; publisher < 2; publisher++) {
        receive_converted(plain, GMO());
        expect_property(receive_with_property(placed), "MQTopicString", "Top", RATE_TOPIC);
    }
}

int main(int argc, char **argv) {
    name_case(argv[0]);
    EQUAL(argc, 4);
    connect_to("QM1");
    MQHOBJ inbox = open_argument(argv[1]), outbox = open_argument(argv[2]);
    check_attributes(inbox, from_host(argv[1]));
    /* Both programs subscribe first, so after the exchange by queue each knows that the other has subscribed. */
    MQHOBJ plain = subscribe_to_rates("Place IS NULL"), placed = subscribe_to_rates("Place = 'Zürich [CH]'");
    exchange_by_queue(inbox, outbox, atoi(argv[3]));
    exchange_by_topic(plain, placed);
    disconnect();
    return 0;
}
