/* A put and then a get, with the queue manager in this process. */
#include <stdlib.h>

#include "allocations.h"
#include "mqi.h"
#include "statistics.h"
#include "system.h"

/* Allocations are counted after the timing, so that counting does not slow it. */
#define COUNTED_PAIRS 10000

static MQHCONN connection;
static MQHOBJ queue;
static MQLONG get_options;
static Message message, received;

static void put_and_get(void) {
    MQMD put_md = {MQMD_DEFAULT}, get_md = {MQMD_DEFAULT};
    number_message(&message, message.sequence + 1);
    put(connection, queue, &put_md, MQPMO_NO_SYNCPOINT, &message);
    get(connection, queue, &get_md, get_options, &received);
    check_message(&received, 0, message.sequence);
}

/* Pairs a second, and allocations a pair. */
static Result pairs(MQLONG options) {
    static Latencies latencies;

    setenv("OPENMQI_EMBEDDED", "memory", 1);
    start_counting_allocations();
    connection = connect_to(QUEUE_MANAGER);
    if (stop_counting_allocations() == 0) fail("the library's allocations cannot be seen");
    queue = open_queue(connection, REQUESTS, MQOO_OUTPUT | MQOO_INPUT_SHARED);
    get_options = MQGMO_NO_SYNCPOINT | options;
    message = first_message(0);

    double cpu_before = cpu_seconds(0), start = now();
    for (double before; (before = now()) - start < settings.seconds;) {
        long sequence = message.sequence;
        put_and_get();
        record_latency(&latencies, sequence, now() - before);
        for (long left = sample_spacing(sequence) - 1; left > 0; left--) put_and_get();
    }
    double elapsed = now() - start, cpu = cpu_seconds(0) - cpu_before, timed = (double)message.sequence;

    start_counting_allocations();
    for (int left = COUNTED_PAIRS; left > 0; left--) put_and_get();
    double allocations = (double)stop_counting_allocations() / COUNTED_PAIRS;
    expect_empty(connection, queue);
    disconnect(connection);
    double p50 = percentile(&latencies, 50), p99 = percentile(&latencies, 99);
    return (Result){{timed / elapsed, allocations}, p50, p99, cpu / timed};
}

Result embedded_pairs(const Variant *variant) {
    (void)variant;
    return pairs(MQGMO_NONE);
}

/* Unless the size is 0, gets ask for conversion, which no message needs. */
Result needless_conversion(const Variant *variant) { return pairs(variant->size ? MQGMO_CONVERT : MQGMO_NONE); }
