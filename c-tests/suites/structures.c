/* Every version of every structure works, and nothing beyond what the caller passed is touched. */
#include "support/handles.h"

#include <cmqbc.h>
#include <cmqcfc.h>
#include <stdatomic.h>

typedef struct {
    MQLONG version;
    size_t length;
} Version;

/* A version that is added to the headers and not here stops the build. */
#define V(type, version) {version, type##_LENGTH_##version}
#define VERSIONS(name, type, ...)                                                                                      \
    static const Version name[] = {__VA_ARGS__};                                                                       \
    _Static_assert(COUNT(name) == type##_CURRENT_VERSION, "a version is missing")
/* A structure that has only one version. */
#define SINGLE_VERSION(type, ...)                                                                                      \
    ((type *)guarded(&(type){type##_DEFAULT, __VA_ARGS__},                                                             \
                     sizeof(char[type##_CURRENT_VERSION == 1 ? type##_LENGTH_1 : -1])))

VERSIONS(cno_versions, MQCNO, V(MQCNO, 1), V(MQCNO, 2), V(MQCNO, 3), V(MQCNO, 4), V(MQCNO, 5), V(MQCNO, 6), V(MQCNO, 7),
         V(MQCNO, 8));
VERSIONS(csp_versions, MQCSP, V(MQCSP, 1), V(MQCSP, 2), V(MQCSP, 3));
VERSIONS(od_versions, MQOD, V(MQOD, 1), V(MQOD, 2), V(MQOD, 3), V(MQOD, 4));
VERSIONS(md_versions, MQMD, V(MQMD, 1), V(MQMD, 2));
VERSIONS(pmo_versions, MQPMO, V(MQPMO, 1), V(MQPMO, 2), V(MQPMO, 3));
VERSIONS(gmo_versions, MQGMO, V(MQGMO, 1), V(MQGMO, 2), V(MQGMO, 3), V(MQGMO, 4));
VERSIONS(sts_versions, MQSTS, V(MQSTS, 1), V(MQSTS, 2));

static void *cut_to(const Version *version, const void *structure) {
    MQLONG *words = guarded(structure, version->length);
    words[1] = version->version;
    return words;
}

static MQLONG version_of(const void *structure) {
    return ((const MQLONG *)structure)[1];
}

static char *guarded_buffer(size_t length) {
    return guarded(repeated('.', length), length);
}

static char *unterminated(const char *string) {
    return guarded(string, strlen(string));
}

static MQLONG *number(MQLONG value) {
    return guarded(&value, sizeof value);
}

static MQCHARV input(const char *string) {
    return (MQCHARV){.VSPtr = unterminated(string), .VSLength = (MQLONG)strlen(string), .VSCCSID = MQCCSI_APPL};
}

static MQCHARV guarded_output(MQLONG size) {
    return (MQCHARV){.VSPtr = guarded_buffer((size_t)size), .VSBufSize = size, .VSCCSID = MQCCSI_APPL};
}

static MQCHARV *property(const char *string) {
    return guarded((MQCHARV[]){input(string)}, sizeof(MQCHARV));
}

CASE(every_connect_options_version) {
    FOR_EACH (row, cno_versions) {
        void *cno = cut_to(row, &CNO());
        disconnect();
        OK(MQCONNX("QM1", cno, &hconn, OUTCOME));
        EQUAL(version_of(cno), row->version);
    }
}

CASE(empty_security_structures_are_accepted) {
    MQCSP csp = {MQCSP_DEFAULT};
    MQSCO sco = {MQSCO_DEFAULT};
    MQCNO cno = CNO(.Version = MQCNO_VERSION_5, .SecurityParmsPtr = guarded(&csp, MQCSP_LENGTH_1),
                    .SSLConfigPtr = guarded(&sco, MQSCO_LENGTH_1));
    disconnect();
    OK(MQCONNX("QM1", &cno, &hconn, OUTCOME));
    DIFFERENT(cno.ConnectionId, MQCONNID_NONE);
}

CASE(every_security_parameters_version) {
    FOR_EACH (row, csp_versions) {
        MQCNO cno = CNO(.Version = MQCNO_VERSION_8, .SecurityParmsPtr = cut_to(row, &(MQCSP){MQCSP_DEFAULT}),
                        .BalanceParmsPtr = SINGLE_VERSION(MQBNO));
        disconnect();
        OK(MQCONNX("QM1", &cno, &hconn, OUTCOME));
    }
}

CASE(every_object_descriptor_version) {
    MQOD whole = queue_named(Q);
    FOR_EACH (row, od_versions) {
        void *od = cut_to(row, &whole);
        MQHOBJ q;
        OK(q = try_open_object(od, MQOO_INPUT_SHARED));
        OK(MQPUT1(hconn, od, &MD(), &PMO(), 1, "m", OUTCOME));
        expect_messages(q, "m");
        EQUAL(version_of(od), row->version);
    }
}

CASE(every_message_descriptor_version) {
    MQHOBJ q = open_queue(Q);
    FOR_EACH (put_row, md_versions) {
        FOR_EACH (get_row, md_versions) {
            MQMD *sent = cut_to(put_row, &MD(.Priority = 4)), *received = cut_to(get_row, &MD());
            OK(try_put(q, sent, 0, "m"));
            OK(MQGET(hconn, q, received, &GMO(), 8, got.body, &got.length, OUTCOME));
            EQUAL(got.length, 1);
            EQUAL(received->Priority, 4);
            EQUAL(sent->Version, put_row->version);
            EQUAL(received->Version, get_row->version);
        }
    }
}

CASE(every_put_options_version) {
    MQHOBJ q = open_queue(Q);
    Subscription s = subscribe(TOPIC, 0);
    MQOD topic = topic_named(TOPIC);
    FOR_EACH (row, pmo_versions) {
        MQPMO *pmo = cut_to(row, &PMO());
        OK(MQPUT(hconn, q, &MD(), pmo, 1, "m", OUTCOME));
        FIELD(pmo->ResolvedQName, Q);
        OK(MQPUT1(hconn, &topic, &MD(), pmo, 1, "p", OUTCOME));
        EQUAL(pmo->Version, row->version);
        expect_messages(q, "m");
        expect_messages(s.queue, "p");
    }
}

CASE(every_get_options_version) {
    MQHOBJ q = open_queue(Q);
    FOR_EACH (row, gmo_versions) {
        MQGMO *gmo = cut_to(row, &GMO());
        put(q, "abc");
        OK(MQGET(hconn, q, &MD(), gmo, 8, got.body, &got.length, OUTCOME));
        FIELD(gmo->ResolvedQName, Q);
        EQUAL(gmo->Version, row->version);
        if (row->version >= MQGMO_VERSION_3)
            EQUAL(gmo->ReturnedLength, 3);
    }
}

CASE(subscription_descriptor_and_its_strings) {
    MQSD sd = SD(.Options = MQSO_CREATE | MQSO_MANAGED, .ObjectString = string_in(TOPIC));
    sd.ObjectString.VSPtr = guarded(TOPIC, strlen(TOPIC));
    OK(try_subscribe(guarded(&sd, MQSD_LENGTH_1), MQHO_NONE));
    CHECK(has_subscribers(TOPIC));
}

CASE(fields_of_later_versions_are_ignored) {
    MQHOBJ q = open_queue(Q);
    OK(try_put(q, &MD(.MsgFlags = -1, .MsgSeqNumber = -1, .Offset = -1), 0, "one"));
    OK(MQPUT(hconn, q, &MD(), &PMO(.RecsPresent = -1, .OriginalMsgHandle = 77, .Action = 77), 3, "two", OUTCOME));
    OK(try_get(q, &MD(.MsgSeqNumber = 77), 0));
    EQUAL(got.md.MsgSeqNumber, 77);
    expect_messages(q, "two");
}

CASE(queue_manager_name_may_be_a_short_string) {
    const char *names[] = {"QM1", ""};
    FOR_EACH (name, names) {
        disconnect();
        connect_to(guarded(*name, strlen(*name) + 1));
        disconnect();
        OK(MQCONNX(guarded(*name, strlen(*name) + 1), &CNO(), &hconn, OUTCOME));
    }
}

CASE(full_width_name_needs_no_terminator) {
    disconnect();
    OK(try_connect(guarded("QM1                                             ", MQ_Q_MGR_NAME_LENGTH)));
}

CASE(buffers_are_used_only_to_their_length) {
    MQHOBJ q = open_queue(Q);
    char *buffer = guarded("...", 3);
    OK(MQPUT(hconn, q, &MD(), &PMO(), 5, guarded("hello", 5), OUTCOME));
    WARNS(MQRC_TRUNCATED_MSG_FAILED, MQGET(hconn, q, &MD(), &GMO(), 3, buffer, &got.length, OUTCOME));
    TEXT(trimmed(buffer, 3), "hel");
}

CASE(every_combination_of_versions_in_a_put_and_a_get) {
    MQHOBJ q = open_queue(Q);
    MQOD whole = queue_named(Q);
    FOR_EACH (md, md_versions) {
        FOR_EACH (pmo, pmo_versions) {
            FOR_EACH (gmo, gmo_versions) {
                OK(MQPUT(hconn, q, cut_to(md, &MD()), cut_to(pmo, &PMO()), 1, unterminated("m"), OUTCOME));
                OK(MQPUT1(hconn, cut_to(&od_versions[gmo - gmo_versions], &whole), cut_to(md, &MD()),
                          cut_to(pmo, &PMO()), 1, unterminated("m"), OUTCOME));
                for (int turn = 0; turn < 2; turn++) {
                    char *buffer = guarded_buffer(1);
                    OK(MQGET(hconn, q, cut_to(md, &MD()), cut_to(gmo, &GMO()), 1, buffer, number(0), OUTCOME));
                    EQUAL(*buffer, 'm');
                }
            }
        }
    }
}

CASE(conversion_that_grows_stays_in_the_buffer) {
    MQHOBJ q = open_queue(Q);
    OK(try_put(q, &MD(.Format = MQFMT_STRING), 0, "abc"));
    MQGMO gmo = GMO(.Options = MQGMO_CONVERT | MQGMO_ACCEPT_TRUNCATED_MSG);
    WARNS(MQRC_TRUNCATED_MSG_ACCEPTED,
          MQGET(hconn, q, &MD(.CodedCharSetId = 1200), &gmo, 5, guarded_buffer(5), number(0), OUTCOME));
    char *target = guarded_buffer(2);
    WARNS(MQRC_CONVERTED_MSG_TOO_BIG, MQXCNVC(hconn, MQDCC_NONE, 819, 3, unterminated("\x31\x32\x33"), 500, 2, target,
                                              number(0), OUTCOME));
    EQUAL((unsigned char)target[1], 0xF2);
}

CASE(records_of_a_distribution_list) {
    MQOR object = {MQOR_DEFAULT};
    set_name(object.ObjectName, Q);
    MQRR *response = guarded(&(MQRR){-1, -1}, sizeof(MQRR));
    MQOD od = OD(.RecsPresent = 1, .ObjectRecPtr = guarded(&object, sizeof object), .ResponseRecPtr = response);
    MQHOBJ list;
    OK(list = try_open_object(cut_to(&od_versions[1], &od), MQOO_OUTPUT));
    EQUAL(response->Reason, MQRC_NONE);
    MQBYTE *id = guarded(MQMI_NONE, MQ_MSG_ID_LENGTH);
    MQPMO pmo = PMO(.RecsPresent = 1, .PutMsgRecFields = MQPMRF_MSG_ID, .PutMsgRecPtr = id, .ResponseRecPtr = response);
    OK(MQPUT(hconn, list, &MD(), cut_to(&pmo_versions[1], &pmo), 1, "m", OUTCOME));
    expect_get(open_queue(Q), 0, "m");
    BYTES(got.md.MsgId, id);
}

CASE(strings_of_an_object_descriptor) {
    MQOD od = topic_named(TOPIC);
    od.ObjectString = input(TOPIC);
    od.ResObjectString = guarded_output(2);
    OK(try_open_object(guarded(&od, MQOD_LENGTH_4), MQOO_OUTPUT));
    TEXT(trimmed(od.ResObjectString.VSPtr, 2), TOPIC + strlen(TOPIC) - 2);
    od = queue_named(Q);
    od.SelectionString = input("n = 1");
    OK(try_open_object(cut_to(&od_versions[3], &od), MQOO_INPUT_SHARED));
}

CASE(strings_of_a_subscription_in_and_out) {
    MQLONG options = MQSO_MANAGED | MQSO_DURABLE | MQSO_PUBLICATIONS_ON_REQUEST;
    Subscription s;
    OK(s = try_subscribe(SINGLE_VERSION(MQSD, .Options = options | MQSO_CREATE, .ObjectString = input(TOPIC),
                                        .SubName = input(Q), .SubUserData = input("data"),
                                        .SelectionString = input("n IS NULL"), .ResObjectString = guarded_output(2)),
                         MQHO_NONE));
    close_subscription(s, MQCO_KEEP_SUB);
    MQSD *sd = SINGLE_VERSION(MQSD, .Options = options | MQSO_RESUME, .ObjectString = guarded_output(2),
                              .SubName = input(Q), .SubUserData = guarded_output(4),
                              .SelectionString = guarded_output(9), .ResObjectString = guarded_output(2));
    OK(s = try_subscribe(sd, MQHO_NONE));
    TEXT(trimmed(sd->SubUserData.VSPtr, 4), "data");
    retain(TOPIC, "m");
    MQSRO *sro = SINGLE_VERSION(MQSRO);
    OK(MQSUBRQ(hconn, s.handle, MQSR_ACTION_PUBLICATION, sro, OUTCOME));
    EQUAL(sro->NumPubs, 1);
    close_subscription(s, MQCO_REMOVE_SUB);
}

CASE(arrays_of_attributes) {
    MQHOBJ q = open_queue(Q);
    MQLONG selectors[] = {MQIA_INHIBIT_PUT, MQCA_TRIGGER_DATA}, *value = number(-1);
    char *data = guarded_buffer(MQ_TRIGGER_DATA_LENGTH);
    OK(MQSET(hconn, q, 2, guarded(selectors, sizeof selectors), 1, number(MQQA_PUT_INHIBITED), MQ_TRIGGER_DATA_LENGTH,
             data, OUTCOME));
    OK(MQINQ(hconn, q, 2, guarded(selectors, sizeof selectors), 1, value, MQ_TRIGGER_DATA_LENGTH, data, OUTCOME));
    EQUAL(*value, MQQA_PUT_INHIBITED);
}

CASE(begin_options) {
    WARNS(MQRC_NO_EXTERNAL_PARTICIPANTS, MQBEGIN(hconn, SINGLE_VERSION(MQBO), OUTCOME));
    commit();
}

CASE(every_status_version) {
    MQOD topic = topic_named(TOPIC);
    FOR_EACH (row, sts_versions) {
        OK(MQPUT1(hconn, &topic, &MD(), &PMO(.Options = MQPMO_ASYNC_RESPONSE), 1, "m", OUTCOME));
        MQSTS *sts = cut_to(row, &(MQSTS){MQSTS_DEFAULT, .Reason = -1, .ObjectString = guarded_output(1),
                                          .SubName = guarded_output(1)});
        OK(MQSTAT(hconn, MQSTAT_TYPE_ASYNC_ERROR, sts, OUTCOME));
        EQUAL(sts->Reason, MQRC_NONE);
    }
}

CASE(structures_of_the_property_verbs) {
    MQHMSG *handle = guarded(&(MQHMSG){0}, sizeof(MQHMSG));
    OK(MQCRTMH(hconn, SINGLE_VERSION(MQCMHO), handle, OUTCOME));
    OK(MQSETMP(hconn, *handle, SINGLE_VERSION(MQSMPO), property("colour"), SINGLE_VERSION(MQPD), MQTYPE_STRING, 3,
               unterminated("red"), OUTCOME));
    OK(MQSETMP(hconn, *handle, SINGLE_VERSION(MQSMPO), property("n"), SINGLE_VERSION(MQPD), MQTYPE_INT32, 4, number(7),
               OUTCOME));
    OK(MQSETMP(hconn, *handle, SINGLE_VERSION(MQSMPO), property("s"), SINGLE_VERSION(MQPD), MQTYPE_STRING,
               MQVL_NULL_TERMINATED, guarded("s", 2), OUTCOME));
    char *value = guarded_buffer(3);
    OK(MQINQMP(hconn, *handle, SINGLE_VERSION(MQIMPO, .ReturnedName = guarded_output(6)), property("colour"),
               SINGLE_VERSION(MQPD), number(MQTYPE_AS_SET), 3, value, number(0), OUTCOME));
    TEXT(trimmed(value, 3), "red");
    FAILS(MQRC_PROPERTY_VALUE_TOO_BIG,
          MQINQMP(hconn, *handle, SINGLE_VERSION(MQIMPO), property("colour"), SINGLE_VERSION(MQPD),
                  number(MQTYPE_AS_SET), 2, guarded_buffer(2), number(0), OUTCOME));
    FAILS(MQRC_PROPERTY_NAME_TOO_BIG,
          MQINQMP(hconn, *handle, SINGLE_VERSION(MQIMPO, .ReturnedName = guarded_output(2)), property("c%"),
                  SINGLE_VERSION(MQPD), number(MQTYPE_AS_SET), 3, value, number(0), OUTCOME));
    OK(MQDLTMP(hconn, *handle, SINGLE_VERSION(MQDMPO), property("colour"), OUTCOME));
    TEXT(listed(*handle, "%"), "n=7 s=s");
    OK(MQDLTMH(hconn, handle, SINGLE_VERSION(MQDMHO), OUTCOME));
}

CASE(properties_to_a_buffer_and_back_with_every_descriptor_version) {
    FOR_EACH (row, md_versions) {
        MQHMSG from = handle_with("colour", "red"), to = new_handle();
        MQMD *md = cut_to(row, &MD());
        MQLONG *length = number(0);
        FAILS(MQRC_PROPERTY_VALUE_TOO_BIG,
              MQMHBUF(hconn, from, SINGLE_VERSION(MQMHBO), property("%"), md, 8, guarded_buffer(8), length, OUTCOME));
        char *buffer = guarded_buffer((size_t)*length);
        OK(MQMHBUF(hconn, from, SINGLE_VERSION(MQMHBO), property("%"), md, *length, buffer, length, OUTCOME));
        OK(MQBUFMH(hconn, to, SINGLE_VERSION(MQBMHO), md, *length, buffer, length, OUTCOME));
        TEXT(value_of(to, "colour"), "red");
    }
}

static atomic_int deliveries;

static void count_delivery(MQHCONN connection, MQMD *md, MQGMO *gmo, MQBYTE *buffer, MQCBC *context) {
    (void)connection, (void)md, (void)gmo, (void)buffer;
    deliveries += context->CallType == MQCBCT_MSG_REMOVED;
}

CASE(callback_structures_with_every_descriptor_and_options_version) {
    MQHOBJ q = open_queue(Q);
    FOR_EACH (md, md_versions) {
        FOR_EACH (gmo, gmo_versions) {
            deliveries = 0;
            put(q, "m");
            OK(MQCB(hconn, MQOP_REGISTER, SINGLE_VERSION(MQCBD, .CallbackFunction = (MQPTR)count_delivery), q,
                    cut_to(md, &MD()), cut_to(gmo, &GMO()), OUTCOME));
            OK(MQCTL(hconn, MQOP_START, SINGLE_VERSION(MQCTLO), OUTCOME));
            AWAIT(deliveries == 1);
            OK(MQCTL(hconn, MQOP_STOP, SINGLE_VERSION(MQCTLO), OUTCOME));
            OK(MQCB(hconn, MQOP_DEREGISTER, SINGLE_VERSION(MQCBD), q, NULL, NULL, OUTCOME));
        }
    }
}

CASE(buffers_and_structures_of_the_bag_calls) {
    MQHBAG bag;
    OK(mqCreateBag(MQCBO_USER_BAG, &bag, OUTCOME));
    OK(mqAddString(bag, 1, 3, unterminated("old"), OUTCOME));
    OK(mqSetString(bag, 1, MQIND_NONE, MQBL_NULL_TERMINATED, guarded("new", 4), OUTCOME));
    OK(mqAddByteString(bag, 2, 3, guarded("old", 3), OUTCOME));
    OK(mqSetByteString(bag, 2, MQIND_NONE, 3, guarded("new", 3), OUTCOME));
    OK(mqAddStringFilter(bag, 3, 3, unterminated("old"), MQCFOP_EQUAL, OUTCOME));
    OK(mqSetStringFilter(bag, 3, MQIND_NONE, 3, unterminated("new"), MQCFOP_EQUAL, OUTCOME));
    OK(mqAddByteStringFilter(bag, 4, 3, guarded("old", 3), MQCFOP_EQUAL, OUTCOME));
    OK(mqSetByteStringFilter(bag, 4, MQIND_NONE, 3, guarded("new", 3), MQCFOP_EQUAL, OUTCOME));

    MQHOBJ q = open_queue(Q);
    FOR_EACH (md, md_versions) {
        FOR_EACH (gmo, gmo_versions) {
            const Version *pmo = &pmo_versions[(size_t)(gmo - gmo_versions) % COUNT(pmo_versions)];
            OK(mqPutBag(hconn, q, cut_to(md, &MD(.Format = MQFMT_PCF)), cut_to(pmo, &PMO()), bag, OUTCOME));
            OK(mqGetBag(hconn, q, cut_to(md, &MD()), cut_to(gmo, &GMO()), bag, OUTCOME));
        }
    }
    MQLONG *length = number(0);
    FAILS(MQRC_BUFFER_LENGTH_ERROR, mqBagToBuffer(MQHB_NONE, bag, 8, guarded_buffer(8), length, OUTCOME));
    char *buffer = guarded_buffer((size_t)*length);
    OK(mqBagToBuffer(MQHB_NONE, bag, *length, buffer, length, OUTCOME));
    OK(mqBufferToBag(MQHB_NONE, *length, buffer, bag, OUTCOME));

    char *two = guarded_buffer(2), *three = guarded_buffer(3);
    WARNS(MQRC_STRING_TRUNCATED, mqInquireString(bag, 1, MQIND_NONE, 2, two, length, number(0), OUTCOME));
    WARNS(MQRC_STRING_TRUNCATED, mqInquireByteString(bag, 2, MQIND_NONE, 2, (MQBYTE *)two, length, OUTCOME));
    WARNS(MQRC_STRING_TRUNCATED,
          mqInquireStringFilter(bag, 3, MQIND_NONE, 2, two, length, number(0), number(0), OUTCOME));
    WARNS(MQRC_STRING_TRUNCATED,
          mqInquireByteStringFilter(bag, 4, MQIND_NONE, 2, (MQBYTE *)two, length, number(0), OUTCOME));
    OK(mqTrim(2, two, three, OUTCOME));
    TEXT(three, "ne");
    OK(mqPad(three, 2, guarded_buffer(2), OUTCOME));
    OK(mqDeleteBag(&bag, OUTCOME));
}

/* The support for networks reads the server's output as ASCII. */
#if EBCDIC_PAGE == 0
#include "support/network.h"

VERSIONS(cd_versions, MQCD, V(MQCD, 1), V(MQCD, 2), V(MQCD, 3), V(MQCD, 4), V(MQCD, 5), V(MQCD, 6), V(MQCD, 7),
         V(MQCD, 8), V(MQCD, 9), V(MQCD, 10), V(MQCD, 11), V(MQCD, 12), V(MQCD, 13));
VERSIONS(sco_versions, MQSCO, V(MQSCO, 1), V(MQSCO, 2), V(MQSCO, 3), V(MQSCO, 4), V(MQSCO, 5), V(MQSCO, 6),
         V(MQSCO, 7));
VERSIONS(air_versions, MQAIR, V(MQAIR, 1), V(MQAIR, 2));

static MQCSP *login(const Version *version) {
    return cut_to(version, &(MQCSP){MQCSP_DEFAULT, .AuthenticationType = MQCSP_AUTH_USER_ID_AND_PWD,
                                    .CSPUserIdPtr = unterminated("admin"), .CSPUserIdLength = 5,
                                    .CSPPasswordPtr = unterminated(PASSWORD),
                                    .CSPPasswordLength = sizeof PASSWORD - 1});
}

ISOLATED_CASE(every_version_of_a_clients_structures) {
    serve();
    /* This structure has the most versions, so the loop cycles through the other structures' versions alongside. */
    FOR_EACH (row, cd_versions) {
        size_t turn = (size_t)(row - cd_versions);
        MQCD cd = channel(ADMIN_CHANNEL);
        cd.Version = row->version;
        memcpy(cd.ShortConnectionName, cd.ConnectionName, sizeof cd.ShortConnectionName);
        MQCNO cno = CNO(.ClientConnPtr = guarded(&cd, row->length),
                        .SSLConfigPtr = cut_to(&sco_versions[turn % COUNT(sco_versions)], &(MQSCO){MQSCO_DEFAULT}),
                        .SecurityParmsPtr = login(&csp_versions[turn % COUNT(csp_versions)]));
        OK(MQCONNX("QM1", cut_to(&cno_versions[4 + turn % 4], &cno), &hconn, OUTCOME));
        disconnect();
    }

    MQCD cd = channel(ADMIN_CHANNEL);
    FOR_EACH (row, air_versions) {
        MQSCO sco = {MQSCO_DEFAULT, .AuthInfoRecCount = 1, .AuthInfoRecPtr = cut_to(row, &(MQAIR){MQAIR_DEFAULT})};
        FAILS(MQRC_FUNCTION_NOT_SUPPORTED, try_log_in(CNO(.ClientConnPtr = &cd, .SSLConfigPtr = &sco), NULL, NULL));
    }
    cd.SSLPeerNamePtr = unterminated("CN=x");
    cd.SSLPeerNameLength = 4;
    FAILS(MQRC_SSL_PEER_NAME_MISMATCH, try_dial(cd, 0));
    MQCNO by_table = CNO(.Options = MQCNO_CLIENT_BINDING, .CCDTUrlPtr = unterminated("absent"), .CCDTUrlLength = 6);
    FAILS(MQRC_CCDT_URL_ERROR, try_log_in(by_table, NULL, NULL));
    stop_serving("-i");
}
#endif
