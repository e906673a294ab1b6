/* `fork_or_exit SCENARIO` forks or exits at an awkward moment, for the `fork_exit_unload` suite. */
#include "support/suite.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* This exit status tells the suite that the program ended where it meant to. */
enum { EXPECTED_STATUS = 42 };

static MQHOBJ queue;
static atomic_int rounds;

static void exchange(MQHOBJ own, MQMD md) {
    OK(try_put(own, &md, 0, "m"));
    expect_get(own, 0, "m");
    rounds++;
}

static void *keep_exchanging(void *persistent) {
    connect_to("QM1");
    for (MQHOBJ own = open_queue(persistent ? "DEV.QUEUE.3" : "SYSTEM.DEFAULT.MODEL.QUEUE");;)
        exchange(own, MD(.Persistence = persistent != NULL));
    return NULL;
}

static void *keep_connecting(void *unused) {
    for (;; rounds++) {
        connect_to("QM1");
        disconnect();
    }
    return unused;
}

static void consume(void (*callback)(MQHCONN, MQMD *, MQGMO *, void *, MQCBC *)) {
    ON(another_connection(MQCNO_HANDLE_SHARE_BLOCK), {
        MQHOBJ own = open_queue("SYSTEM.DEFAULT.MODEL.QUEUE");
        put(own, "m");
        MQCBD cbd = {MQCBD_DEFAULT, .CallbackFunction = (MQPTR)callback};
        OK(MQCB(hconn, MQOP_REGISTER, &cbd, own, &MD(), &GMO(.Options = MQGMO_SYNCPOINT), OUTCOME));
        OK(MQCTL(hconn, MQOP_START, &(MQCTLO){MQCTLO_DEFAULT}, OUTCOME));
    });
}

#define CALLBACK(name)                                                                                                 \
    static void name(MQHCONN connection, __attribute__((unused)) MQMD *md, __attribute__((unused)) MQGMO *gmo,         \
                     __attribute__((unused)) void *body, __attribute__((unused)) MQCBC *context)

CALLBACK(back_out_for_ever) {
    MQBACK(connection, OUTCOME);
}

CALLBACK(exit_from_callback) {
    exit(connection ? EXPECTED_STATUS : 1);
}

static void keep_busy(void) {
    pthread_t thread;
    EQUAL(pthread_create(&thread, NULL, keep_exchanging, NULL), 0);
    EQUAL(pthread_create(&thread, NULL, keep_exchanging, "persistent"), 0);
    EQUAL(pthread_create(&thread, NULL, keep_connecting, NULL), 0);
    consume(back_out_for_ever);
    AWAIT(rounds > 50);
}

static void on_signal(int signal) {
    exit(signal == SIGUSR1 ? EXPECTED_STATUS : 1);
}

static void *interrupt_wait(void *unused) {
    await_thread_asleep(getpid());
    tgkill(getpid(), getpid(), SIGUSR1);
    return unused;
}

static bool is_child;

/* LeakSanitizer calls this. A forked child lacks its parent's other threads, so all that they held would look lost. */
int __lsan_is_turned_off(void) {
    return is_child;
}

/* The children try what their parent has open, and leave by `exit`. The parent's lane and unit of work go on. */
static void fork_children(void) {
    MQHOBJ lane = open_queue("SYSTEM.DEFAULT.MODEL.QUEUE");
    for (int i = 0; i < 20; i++) {
        exchange(lane, MD());
        put(lane, "parent's");
        int status, child = fork();
        if (child == 0) {
            is_child = true;
            FAILS(MQRC_ENVIRONMENT_ERROR, try_get(lane, NULL, 0));
            FAILS(MQRC_ENVIRONMENT_ERROR, try_put(lane, NULL, 0, "child's"));
            FAILS(MQRC_ENVIRONMENT_ERROR, MQCMIT(hconn, OUTCOME));
            FAILS(MQRC_ENVIRONMENT_ERROR, MQDISC(&hconn, OUTCOME));
            FAILS(MQRC_ENVIRONMENT_ERROR, try_connect("QM1"));
            exit(EXPECTED_STATUS);
        }
        CHECK(child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status));
        EQUAL(WEXITSTATUS(status), EXPECTED_STATUS);
        expect_messages(lane, "parent's");
    }
    back_out();
    expect_get(queue, MQGMO_BROWSE_FIRST, "committed");
}

int main(int argc, char **argv) {
    EQUAL(argc, 2);
    alarm(60);
    connect_to("QM1");
    queue = open_queue("DEV.QUEUE.1");
    OK(try_put(queue, PERSISTENT, MQPMO_NO_SYNCPOINT, "committed"));
    expect_get(queue, MQGMO_SYNCPOINT, "committed");
    OK(try_put(queue, PERSISTENT, MQPMO_SYNCPOINT, "uncommitted"));
    /* A signal handler may call `exit` only while its thread holds no lock, so in that scenario the others wait. */
    start_waiter("DEV.QUEUE.2", NULL, 0);
    if (strcmp(argv[1], "exit-in-a-handler") != 0)
        keep_busy();

    if (strcmp(argv[1], "fork") == 0) {
        fork_children();
    } else if (strcmp(argv[1], "leave-a-child") == 0) {
        int child = fork();
        if (child == 0)
            pause(), _exit(0);
        printf("%d\n", child);
    } else if (strcmp(argv[1], "exit-in-a-callback") == 0) {
        consume(exit_from_callback);
        pause();
    } else if (strcmp(argv[1], "exit-in-a-handler") == 0) {
        signal(SIGUSR1, on_signal);
        pthread_t thread;
        EQUAL(pthread_create(&thread, NULL, interrupt_wait, NULL), 0);
        try_get(queue, &MD(.CorrelId = {1}), MQGMO_WAIT);
        return 1;
    } else {
        TEXT(argv[1], "return");
    }
    return EXPECTED_STATUS;
}
