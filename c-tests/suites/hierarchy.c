/* Five real servers in a tree: QM2 and QM3 under QM1, and QM4 and QM5 under QM2. */
#include "support/channels.h"

#include <signal.h>

enum { MIDDLE = 2, EACH_BURST = 120 };

static const int parents[] = {[2] = 1, [3] = 1, [4] = 2, [5] = 2};

/* The publishers are on the middle queue manager's parent, its sibling and its child. */
static struct {
    int on;
    const char *topic;
    int count;
} publishers[] = {{1, "price/fruit", 0}, {3, "price/fish", 0}, {4, "news", 0}};

/* `matched` has a bit for each publisher that the subscriber's pattern matches. */
static const struct {
    int on;
    const char *pattern;
    int matched;
} subscribers[] = {
    {1, "#", 7},       {2, "price/+", 3},    {2, "news", 4},        {3, "news/#", 4},
    {3, "+/fruit", 1}, {4, "price/fish", 2}, {5, "price/fruit", 1}, {5, "price/#", 3},
    {5, "#", 7},       {5, "weather", 0},    {4, "price/+", 3},
};

typedef struct {
    int publisher, number;
} Publication;

static int count_shown(int n, const char *command, const char *part) {
    int count = 0;
    write_file("script", command);
    finish(start(text("runmqsc -e QM%d <script", n)));
    for (const char *rest = output; (rest = strstr(rest, part)); rest++) count++;
    return count;
}

static int proxies_on(int n) {
    return count_shown(n, "DISPLAY SUB(*) SUBTYPE(PROXY)", "SYSTEM.PROXY.");
}

static void build_tree(void) {
    begin(5);
    for (int child = 2; child <= 5; child++) {
        define_channel(child, parents[child], "BATCHSZ(5)", "");
        define_channel(parents[child], child, "BATCHSZ(5)", "");
        administer(child, text("ALTER QMGR PARENT(QM%d)", parents[child]));
    }
}

static void publish_burst(void) {
    for (int p = 0; p < (int)COUNT(publishers); p++) {
        hconn = connection_to(publishers[p].on);
        MQOD od = topic_named(publishers[p].topic);
        for (int i = 0; i < EACH_BURST; i++) {
            Publication sent = {p, publishers[p].count++};
            OK(MQPUT1(hconn, &od, PERSISTENT, &PMO(.Options = MQPMO_SYNCPOINT), sizeof sent, &sent, OUTCOME));
        }
        disconnect();
    }
}

/* How many publications have reached the subscriber to everything on QM5. */
static int reached_the_leaf(void) {
    hconn = connection_to(5);
    int count = depth(open_queue("IN.8"));
    disconnect();
    return count;
}

ISOLATED_CASE(every_subscriber_gets_each_publication_once_while_the_middle_restarts) {
    build_tree();
    FOR_EACH(row, subscribers) {
        int n = row - subscribers;
        administer(row->on, text("DEFINE QLOCAL(IN.%d) MAXDEPTH(99999)\nDEFINE SUB(S%d) TOPICSTR('%s') DEST(IN.%d)", n,
                                 n, row->pattern, n));
    }
    /* For each link, the different patterns that lie beyond it. */
    static const int proxies[] = {[1] = 7 + 2, [2] = 3 + 2 + 4, [3] = 7, [4] = 8, [5] = 6};
    for (int n = 1; n <= 5; n++) AWAIT(proxies_on(n) == proxies[n]);

    int interrupted = 0;
    for (int round = 0; round < 4; round++) {
        /* The middle server is paused until a burst waits for it, so that it ends with the burst half forwarded. */
        int middle = queue_manager_pid("QM2"), before = reached_the_leaf();
        send_signal(middle, SIGSTOP);
        publish_burst();
        send_signal(middle, SIGCONT);
        for (long started = now_ms(); reached_the_leaf() == before;) CHECK(now_ms() - started < 30000);
        if (round % 2) {
            send_signal(middle, SIGKILL);
            finish(servers[MIDDLE]);
        } else {
            end_server(MIDDLE);
        }
        interrupted += reached_the_leaf() < 3 * publishers[0].count;
        publish_burst();
        start_server(MIDDLE);
    }
    CHECK(interrupted >= 2);

    /* Each publisher sends a last publication. Once that has arrived, no duplicate can still be in transit. */
    publish_burst();
    FOR_EACH(row, subscribers) {
        hconn = connection_to(row->on);
        MQHOBJ queue = open_queue(text("IN.%d", (int)(row - subscribers)));
        int next[COUNT(publishers)] = {0};
        for (int left = __builtin_popcount(row->matched) * publishers[0].count; left > 0; left--) {
            Publication copy;
            MQGMO gmo = GMO(.Options = MQGMO_WAIT | MQGMO_SYNCPOINT, .WaitInterval = 30000);
            OK(MQGET(hconn, queue, &MD(), &gmo, sizeof copy, &copy, &got.length, OUTCOME));
            CHECK(row->matched & 1 << copy.publisher);
            EQUAL(copy.number, next[copy.publisher]++);
        }
        EQUAL(depth(queue), 0);
        disconnect();
    }
    end();
}

ISOLATED_CASE(a_program_subscribes_across_the_tree_and_a_loop_is_refused) {
    build_tree();
    hconn = connection_to(3);
    retain("weather", "rain");
    MQHCONN distant = connection_to(5);
    Subscription far;
    ON(distant, {
        far = subscribe("weather", 0);
        OK(await_message(far.queue));
        TEXT(got.body, "rain");
    });
    OK(try_publish("weather", NULL, MQPMO_WARN_IF_NO_SUBS_MATCHED, "sun"));
    run(0, "openmqi explain QM3 --topic weather");
    CONTAINS(output, "forwarded by the transmission queue QM1");

    administer(1, "ALTER QMGR PARENT(QM2)");
    AWAIT(count_shown(1, "DISPLAY PUBSUB TYPE(PARENT)", "STATUS(REFUSED)"));
    EQUAL(count_shown(MIDDLE, "DISPLAY PUBSUB", "STATUS(ACTIVE)"), 4);
    TEXT(inquire_name(open_queue_manager(), MQCA_PARENT), "QM1");
    run(0, "dmpmqcfg -m QM3");
    CONTAINS(output, "PARENT('QM1')");
    LACKS(output, "SYSTEM.PROXY");

    /* A copy that the link refuses is a dead letter, and its retry goes by that link alone. */
    Subscription near = subscribe("weather", MQSO_NEW_PUBLICATIONS_ONLY | MQSO_SCOPE_QMGR);
    administer(3, "ALTER QLOCAL(QM1) PUT(DISABLED)\nALTER QMGR DEADQ(SYSTEM.DEAD.LETTER.QUEUE)");
    publish("weather", "fog");
    administer(3, "ALTER QLOCAL(QM1) PUT(ENABLED)");
    run(0, "openmqi dlq QM3 --retry --all");
    CONTAINS(output, "for SYSTEM.INTER.QMGR.PUBS@QM1");
    ON(distant, {
        OK(await_message(far.queue));
        TEXT(got.body, "sun");
        OK(await_message(far.queue));
        TEXT(got.body, "fog");
    });
    EQUAL(depth(near.queue), 1);
    disconnect();
    hconn = connection_to(3);

    /* The subscriber dies with its queue manager. */
    send_signal(queue_manager_pid("QM5"), SIGKILL);
    finish(servers[5]);
    EQUAL(proxies_on(3), 1);
    start_server(5);
    AWAIT(proxies_on(3) == 0);
    WARNS(MQRC_NO_SUBS_MATCHED, try_publish("weather", NULL, MQPMO_WARN_IF_NO_SUBS_MATCHED, "snow"));
    disconnect();
    end();
}
