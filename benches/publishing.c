/* What a publication costs. The queue manager is in this process, so that no wake-up hides the matching. */
#include <stdio.h>
#include <stdlib.h>

#include "mqi.h"
#include "system.h"

#define FEW 10
#define TOPIC_FORM "prices/region%d/item%d"
#define REGIONS 100
/* The subscriber's level. A subscription below it matches and is skipped. */
#define LEVEL 5

static MQHCONN connection;

/* Valid until the next call. */
static MQCHARV topic_of(int item) {
    static char text[64];
    return (MQCHARV){text, 0, 0, snprintf(text, sizeof text, TOPIC_FORM, item % REGIONS, item), MQCCSI_APPL};
}

static void subscribe(int item, MQLONG level, MQHOBJ queue) {
    MQSD sd = {MQSD_DEFAULT};
    MQHOBJ subscription;
    sd.Options = MQSO_CREATE | MQSO_NON_DURABLE;
    sd.ObjectString = topic_of(item);
    sd.SubLevel = level;
    MQSUB(connection, &sd, &queue, &subscription, &completion, &reason);
    check("MQSUB");
}

/* Nanoseconds for each MQPUT on a topic that one of `subscriptions` receives. The gets are not timed. */
static Result cost(long subscriptions, bool skipping) {
    Message message = first_message(0), received;
    double spent = 0;
    long sent = 0;

    setenv("OPENMQI_EMBEDDED", "memory", 1);
    /* `run` writes this script, which raises MAXHANDS. */
    setenv("OPENMQI_MQSC", "handles.mqsc", 1);
    connection = connect_to(QUEUE_MANAGER);
    MQHOBJ queue = open_queue(connection, REQUESTS, MQOO_INPUT_SHARED | MQOO_OUTPUT);
    MQHOBJ elsewhere = open_queue(connection, REPLIES, MQOO_INPUT_SHARED | MQOO_OUTPUT);
    for (int item = 0; item < subscriptions; item++) subscribe(item, LEVEL, item == 0 ? queue : elsewhere);
    if (skipping) subscribe(0, LEVEL - 1, elsewhere);
    MQHOBJ topic = open_topic(connection, topic_of(0));

    for (double start = now(), before; (before = now()) - start < settings.seconds / 2; sent += BATCH) {
        for (long sequence = sent; sequence < sent + BATCH; sequence++) {
            number_message(&message, sequence);
            put(connection, topic, &(MQMD){MQMD_DEFAULT}, MQPMO_NO_SYNCPOINT, &message);
        }
        spent += now() - before;
        for (long sequence = sent; sequence < sent + BATCH; sequence++) {
            get(connection, queue, &(MQMD){MQMD_DEFAULT}, MQGMO_NO_SYNCPOINT | MQGMO_NO_PROPERTIES, &received);
            check_message(&received, 0, sequence);
        }
    }
    expect_empty(connection, queue);
    expect_empty(connection, elsewhere);
    return (Result){.figures = {spent / (double)sent * 1e9}};
}

Result among_many(const Variant *variant) { return cost(variant->size, false); }

/* With a size of 0 nothing is skipped, so `openmqi explain` has nothing to remember. */
Result with_a_skip(const Variant *variant) { return cost(FEW, variant->size != 0); }
