/* The examples of docs/pubsub.md and docs/troubleshooting.md, from end to end. */
#include "support/pubsub.h"
#include "support/orders.h"

#define GBP "/currency/rate/EUR/GBP"
#define USD "/currency/rate/EUR/USD"

static MQSD my_subscription(const char *topic, MQLONG options) {
    return SD(.Options = MQSO_CREATE | MQSO_DURABLE | MQSO_MANAGED | options, .SubName = string_in("MYSUB"),
              .ObjectString = string_in(topic));
}

SERVER_CASE(topic_status_leads_to_the_subscription) {
    mqsc(10, "DISPLAY TPSTATUS('" GBP "')");
    CONTAINS(output, "AMQ8147");
    Process subscriber = start("peer connect subscribe=" GBP " hold");
    await_output(subscriber, "holding");
    mqsc(0, "DISPLAY TPSTATUS('" GBP "')");
    CONTAINS(output, "SUBCOUNT(1)");
    CONTAINS(output, "PUBCOUNT(0)");
    CONTAINS(output, "RETAINED(NO)");
    publish(GBP, "0.85");
    mqsc(0, "DISPLAY TPSTATUS('" GBP "') TYPE(SUB)");
    CONTAINS(output, "NUMMSGS(1)");
    CONTAINS(output, "SUBID(");
    const char *id = trimmed(strstr(output, "SUBID(") + strlen("SUBID("), 48);
    MQSC("DISPLAY SUB SUBID(%s) ALL", id);
    CONTAINS(output, "TOPICSTR(" GBP ")");
    EXPLAIN(ABOUT_SUB(id));
    CONTAINS(output, text("process %d (peer)", subscriber.pid));
    send_signal(subscriber.pid, 9);
    EQUAL(finish(subscriber), 128 + 9);
}

SERVER_CASE(publisher_at_level_zero_misses_a_defined_subscription) {
    MQSC("DEFINE SUB(DEFINED) TOPICSTR('news') DEST(%s)", Q);
    Subscription zero = subscribe_at("news", 0);
    OK(try_publish_at("news", 0, 0, "m"));
    expect_messages(zero.queue, "m");
    expect_messages(open_queue(Q), "");
    EXPLAINS("--topic news --pub-level 0", "level", "its SubLevel 1 is above the PubLevel 0");
    CONTAINS(output, "Would not receive it:\n  DEFINED on 'news'");
    EXPLAINS("--sub DEFINED", "level", "its SubLevel 1 is above the PubLevel 0");
}

SERVER_CASE(uncommitted_publication_names_the_process_that_holds_it) {
    MQHOBJ q = open_queue(Q);
    subscribe_as(named_subscription(TOPIC, MQSO_CREATE), q);
    Process publisher = start(text("OPENMQI_PLATFORM=zos peer connect publish=%s implied put=lost hold", TOPIC));
    await_output(publisher, "holding");
    EXPLAINS(ABOUT_SUB(Q), "uncommitted", text("1 copy waits on %s for process %d (peer) to commit", Q, publisher.pid));
    CONTAINS(output, "as on z/OS");
    send_signal(publisher.pid, 9);
    EQUAL(finish(publisher), 128 + 9);
    AWAIT(depth(q) == 0);

    set_variable("OPENMQI_PLATFORM", "zos");
    MQHCONN zos = another_connection(MQCNO_HANDLE_SHARE_BLOCK);
    set_variable("OPENMQI_PLATFORM", NULL);
    ON(zos, publish(TOPIC, "committed"));
    expect_messages(q, "");
    ON(zos, commit(), publish(TOPIC, "disconnected"));
    expect_messages(q, "committed");
    ON(zos, disconnect());
    expect_messages(q, "disconnected");
    EXPLAIN(ABOUT_SUB(Q));
    LACKS(output, "uncommitted");
}

SERVER_CASE(star_is_a_wildcard_only_in_the_character_scheme) {
    const char *fruit[] = {"Apple", "Banana", "Apricot"};
    Subscription all = subscribe("Price/Fruit/#", 0), some = subscribe("Price/Fruit/A*", MQSO_WILDCARD_CHAR),
                 none = subscribe("Price/Fruit/A*", 0);
    FOR_EACH (name, fruit) {
        publish(text("Price/Fruit/%s", *name), *name);
    }
    publish("Price/Vegetables/Artichoke", "Artichoke");
    expect_messages(all.queue, "Apple Banana Apricot");
    expect_messages(some.queue, "Apple Apricot");
    expect_messages(none.queue, "");
    EXPLAINS("--topic Price/Fruit/Apple", "wildcard-scheme", "MQSO_WILDCARD_CHAR");
    EQUAL(occurrences(output, "receives: "), 2);
}

SERVER_CASE(retained_publication_is_replayed_replaced_and_cleared) {
    retain("weather", "rain");
    expect_messages(subscribe("weather", 0).queue, "rain");
    mqsc(0, "DISPLAY TPSTATUS('weather')");
    CONTAINS(output, "RETAINED(YES)");
    EXPLAIN("--topic weather");
    CONTAINS(output, "retained publication: yes");
    retain("weather", "sun");
    expect_messages(subscribe("weather", 0).queue, "sun");
    mqsc(0, "CLEAR TOPICSTR('weather') CLRTYPE(RETAINED)\nDISPLAY TPSTATUS('weather')");
    CONTAINS(output, "RETAINED(NO)");
    expect_messages(subscribe("weather", 0).queue, "");
    retain("weather/north", "snow");
    mqsc(0, "CLEAR TOPICSTR('weather/#') CLRTYPE(RETAINED)\nCLEAR TOPICSTR('weather/#') CLRTYPE(RETAINED)");
    expect_messages(subscribe("weather/#", 0).queue, "");
}

SERVER_CASE(publisher_collects_replies_by_the_message_id_it_got_back) {
    Subscription servers[] = {subscribe(TOPIC, 0), subscribe(TOPIC, 0), subscribe(TOPIC, 0)};
    MQHOBJ replies = open_queue(Q), topic;
    MQOD od = topic_named(TOPIC);
    OK(topic = try_open_object(&od, MQOO_OUTPUT));
    MQMD request = MD(.MsgType = MQMT_REQUEST), match = MD();
    set_name(request.ReplyToQ, Q);
    put(replies, "unrelated");
    OK(try_put(topic, &request, 0, "quote?"));
    FOR_EACH (server, servers) {
        expect_get(server->queue, 0, "quote?");
        MQMD reply = MD(.MsgType = MQMT_REPLY);
        memcpy(reply.CorrelId, got.md.MsgId, sizeof reply.CorrelId);
        OK(try_put1(queue_named(trimmed(got.md.ReplyToQ, sizeof got.md.ReplyToQ)), &reply, 0, "offer"));
    }
    memcpy(match.CorrelId, request.MsgId, sizeof match.CorrelId);
    FOR_EACH (server, servers) {
        OK(try_get(replies, &match, 0));
        TEXT(got.body, "offer");
    }
    expect_messages(replies, "unrelated");

    TOPIC_HAS("PUBMSGID(NEW)");
    put(topic, "quote?");
    MQMD seen[3];
    for (int i = 0; i < 3; i++) {
        expect_get(servers[i].queue, 0, "quote?");
        seen[i] = got.md;
        for (int earlier = 0; earlier < i; earlier++)
            DIFFERENT(seen[i].MsgId, seen[earlier].MsgId);
    }
}

ISOLATED_CASE(resume_stays_on_its_topic_and_alter_moves) {
    connect_to("QM1");
    close_subscription(subscribe_as(my_subscription(USD, 0), MQHO_NONE), MQCO_NONE);
    Subscription s = subscribe_as(my_subscription(GBP, MQSO_RESUME), MQHO_NONE);
    publish(USD, "usd");
    publish(GBP, "gbp");
    expect_messages(s.queue, "usd");
    EXPLAINS("--sub MYSUB", "resume-other-topic", "asked for '" GBP "', but the subscription stays on '" USD "'");
    close_subscription(s, MQCO_NONE);

    s = subscribe_as(my_subscription(GBP, MQSO_ALTER), MQHO_NONE);
    publish(USD, "usd");
    publish(GBP, "gbp");
    expect_messages(s.queue, "gbp");
    EXPLAINS("--sub MYSUB", "resume-other-topic", "stays on '" USD "'");
    close_subscription(s, MQCO_NONE);
    mqsc(0, "ALTER QMGR STRICT(YES)");
    MQSD back = my_subscription(USD, MQSO_ALTER);
    FAILS(MQRC_TOPIC_NOT_ALTERABLE, try_subscribe(&back, MQHO_NONE));
}

typedef struct {
    const char *format;
    const void *header;
    MQLONG header_length;
} Order;

static const struct {
    MQRFH2 fixed;
    MQLONG length;
    char folder[32];
} jms = {{MQRFH2_DEFAULT, .StrucLength = sizeof jms, .Format = MQFMT_STRING}, 32, "<mcd><Msd>jms_text</Msd></mcd>  "};
static const MQCIH cics = {MQCIH_DEFAULT, .Format = MQFMT_STRING};
static const MQIIH ims = {MQIIH_DEFAULT, .Format = MQFMT_STRING};
static const Order orders[] = {{MQFMT_STRING, "", 0},
                               {MQFMT_CICS, &cics, sizeof cics},
                               {MQFMT_IMS, &ims, sizeof ims},
                               {MQFMT_RF_HEADER_2, &jms, sizeof jms}};

static void send_order(MQOD od, const Order *order) {
    char bytes[256];
    MQMD md = MD(.Version = MQMD_VERSION_2);
    memcpy(md.Format, order->format, sizeof md.Format);
    memcpy(mempcpy(bytes, order->header, order->header_length), "order", 5);
    OK(MQPUT1(hconn, &od, &md, &PMO(), order->header_length + 5, bytes, OUTCOME));
}

/* The data at `offset` is the order, to which only a JMS header may have gained anything. */
static void holds_order(size_t offset, const MQCHAR8 format, const Order *order) {
    HERE(check_bytes("Format", format, order->format, sizeof(MQCHAR8)));
    TEXT(whole.bytes + whole.length - 5, "order");
    if (order->header == &jms) {
        CHECK(whole_holds("<Msd>jms_text</Msd>"));
    } else {
        EQUAL(whole.length, offset + order->header_length + 5);
        HERE(check_bytes("the header", whole.bytes + offset, order->header, order->header_length));
    }
}

ISOLATED_CASE(order_of_any_kind_reaches_a_local_and_a_remote_queue) {
    define_orders();
    MQHOBJ here = open_queue("ORDERS.HERE"), there = open_queue("QM2");
    FOR_EACH (order, orders) {
        for (int by_alias = 0; by_alias < 2; by_alias++) {
            send_order(by_alias ? queue_named("ORDERS.IN") : topic_named("shop/orders"), order);
            get_whole(here, 0);
            holds_order(0, whole.md.Format, order);
            get_whole(there, 0);
            FIELD(whole.md.Format, "MQXMIT");
            FIELD(whole.transmission.RemoteQName, "ORDERS.INBOX");
            FIELD(whole.transmission.RemoteQMgrName, "QM2");
            holds_order(sizeof(MQXQH), whole.transmission.MsgDesc.Format, order);
        }
    }
    EXPLAINS("--topic shop/orders", "receives", "a copy goes to ORDERS.THERE");
}

ISOLATED_CASE(psprop_and_propctl_decide_whether_an_order_shows_its_topic) {
    const struct {
        const char *psprop, *propctl;
        bool shown;
    } rows[] = {{"MSGPROP", "ALL", true}, {"MSGPROP", "NONE", false}, {"NONE", "ALL", false}, {"RFH2", "COMPAT", true}};
    const char *queues[] = {"ORDERS.HERE", "QM2"};
    define_orders();
    FOR_EACH (row, rows) {
        MQSC("ALTER SUB(LOCAL.COPY) PSPROP(%s)\nALTER SUB(REMOTE.COPY) PSPROP(%s)", row->psprop, row->psprop);
        MQSC("ALTER QLOCAL(ORDERS.HERE) PROPCTL(%s)\nALTER QLOCAL(QM2) PROPCTL(%s)", row->propctl, row->propctl);
        for (size_t i = 0; i < COUNT(orders) * COUNT(queues); i++) {
            if (i % 2 == 0)
                send_order(queue_named("ORDERS.IN"), &orders[i / 2]);
            MQHOBJ q = open_queue(queues[i % 2]);
            get_whole(q, 0);
            EQUAL(whole_holds("<Top>shop/orders</Top>"), row->shown);
            EQUAL(memcmp(whole.md.Format, MQFMT_XMIT_Q_HEADER, 8) == 0, i % 2);
            TEXT(whole.bytes + whole.length - 5, "order");
            close_object(q);
        }
    }
}
