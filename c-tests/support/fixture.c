/* The connections that a case starts with or asks for, and their ending. */
#include "support.h"

#include <pthread.h>

enum { MOST_CONNECTIONS = 16 };

const int suite_ebcdic_page = EBCDIC_PAGE;

_Thread_local MQLONG completion, reason;
_Thread_local MQHCONN hconn = MQHC_UNUSABLE_HCONN;
const char *Q, *TOPIC;

static MQHCONN others[MOST_CONNECTIONS];
static int other_count;

void before_case(const char *queue, const char *topic) {
    Q = queue;
    TOPIC = topic;
    if (queue)
        connect_to("QM1");
}

/* The outcomes go unchecked, because a case may have ended or broken any connection. */
void after_case(void) {
    while (other_count > 0)
        MQDISC(&others[--other_count], OUTCOME);
    if (hconn != MQHC_UNUSABLE_HCONN)
        MQDISC(&hconn, OUTCOME);
    hconn = MQHC_UNUSABLE_HCONN;
}

void try_connect(const char *name) {
    MQCONN((PMQCHAR)name, &hconn, OUTCOME);
}

void connect_to(const char *name) {
    REQUIRE(try_connect(name));
}

void disconnect(void) {
    REQUIRE(MQDISC(&hconn, OUTCOME));
}

MQHCONN another_connection(MQLONG sharing) {
    check("room for another connection", other_count < MOST_CONNECTIONS);
    REQUIRE(MQCONNX("QM1", &CNO(.Options = sharing), &others[other_count], OUTCOME));
    return others[other_count++];
}

void commit(void) {
    REQUIRE(MQCMIT(hconn, OUTCOME));
}

void back_out(void) {
    REQUIRE(MQBACK(hconn, OUTCOME));
}

void kill_queue_manager(void) {
    kill_and_await(queue_manager_pid("QM1"));
    after_case();
}

typedef struct {
    void (*body)(void);
    MQHCONN connection;
} ThreadStart;

static void *run_thread(void *argument) {
    ThreadStart *thread_start = argument;
    hconn = thread_start->connection;
    thread_start->body();
    return NULL;
}

void on_another_thread(void (*body)(void)) {
    pthread_t thread;
    ThreadStart thread_start = {body, hconn};
    check_number("pthread_create", pthread_create(&thread, NULL, run_thread, &thread_start), 0);
    pthread_join(thread, NULL);
}
