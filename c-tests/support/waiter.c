/* A thread that waits in MQGET while the case goes on. */
#include "support.h"

#include <pthread.h>
#include <stdatomic.h>

struct Waiter {
    /* Null when the connection and handle are borrowed. */
    const char *queue_name;
    MQHCONN connection;
    MQHOBJ queue;
    MQMD match;
    MQLONG options;

    pthread_t thread;
    atomic_int thread_id;
    atomic_bool done;
    MQLONG completion, reason;
    Message message;
};

static void *wait_for_message(void *argument) {
    Waiter *waiter = argument;
    hconn = waiter->connection;
    if (waiter->queue_name) {
        connect_to("QM1");
        waiter->queue = open_for(waiter->queue_name, MQOO_INPUT_SHARED | MQOO_BROWSE);
    }
    waiter->thread_id = this_thread();
    try_get(waiter->queue, &waiter->match, MQGMO_WAIT | waiter->options);
    waiter->completion = completion;
    waiter->reason = reason;
    waiter->message = got;
    if (waiter->queue_name)
        MQDISC(&hconn, OUTCOME);
    waiter->done = true;
    return NULL;
}

static Waiter *launch(Waiter plan) {
    Waiter *waiter = memcpy(allocate(sizeof plan), &plan, sizeof plan);
    check_number("pthread_create", pthread_create(&waiter->thread, NULL, wait_for_message, waiter), 0);
    for (long started = now_ms(); waiter->thread_id == 0;)
        keep_waiting("the waiter to open its queue", started);
    await_thread_asleep(waiter->thread_id);
    return waiter;
}

Waiter *start_waiter(const char *queue, const MQMD *match, MQLONG options) {
    return launch((Waiter){.queue_name = queue, .match = match ? *match : MD(), .options = options});
}

Waiter *start_waiter_on(MQHCONN connection, MQHOBJ queue) {
    return launch((Waiter){.connection = connection, .queue = queue, .match = MD()});
}

bool is_waiting(Waiter *waiter) {
    return !waiter->done;
}

void try_join(Waiter *waiter) {
    for (long started = now_ms(); is_waiting(waiter);)
        keep_waiting("the waiter's MQGET to end", started);
    pthread_join(waiter->thread, NULL);
    completion = waiter->completion;
    reason = waiter->reason;
    got = waiter->message;
}

void expect_woken(Waiter *waiter, const char *body) {
    REQUIRE(try_join(waiter));
    check_text("the waiter's message", got.body, body);
}
