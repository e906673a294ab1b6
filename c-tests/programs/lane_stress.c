/* lane_stress queue|topic MILLISECONDS: senders and receivers run freely on QM1's queue WORK or its topic, while their
 * lanes are recalled and they are stopped and killed at random. It fails if a message is doubled, torn or out of order,
 * if more are lost than receivers were killed, or if a receiver waits while one is there. */
#include "support/suite.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SENDERS = 2, RECEIVERS = 3, WORKERS = SENDERS + RECEIVERS, MOST_SENDER_IDS = 64, MOST_MESSAGES = 1 << 18 };

typedef struct {
    int sender_id, number;
    unsigned char filling[500];
} Body;

/* A sender that replaces a killed one has a new id, and numbers its messages from 0. */
static struct {
    atomic_bool is_over;
    atomic_int ready, sender_ids, sent[MOST_SENDER_IDS], received[RECEIVERS];
    /* Each subscription has its own table, and a queue's receivers share the first. */
    atomic_bool seen[RECEIVERS][MOST_SENDER_IDS][MOST_MESSAGES];
} *shared;

static bool is_topic;
static int workers[WORKERS], kills[RECEIVERS];

static MQLONG length_of(int number) {
    return offsetof(Body, filling) + number % 500;
}

static void send_all(int sender) {
    int sender_id = shared->sender_ids++;
    CHECK(sender_id < MOST_SENDER_IDS);
    MQOD od = is_topic ? topic_named("work") : queue_named("WORK");
    MQHOBJ target;
    OK(target = try_open_object(&od, MQOO_OUTPUT));
    for (int number = 0; number < MOST_MESSAGES && !shared->is_over; number++) {
        Body body = {.sender_id = sender_id, .number = number};
        memset(body.filling, number, sizeof body.filling);
        MQPMO pmo = PMO(.Options = MQPMO_NO_SYNCPOINT);
        OK(MQPUT(hconn, target, &MD(), &pmo, length_of(number), &body, OUTCOME));
        shared->sent[sender_id]++;
        /* A second publisher recalls the first one's lane each time, so it is rare. */
        if (is_topic && sender > 0)
            usleep(rand() % 30000);
        else if (rand() % 40 == 0)
            usleep(rand() % 500);
    }
}

static MQHOBJ open_source(int receiver) {
    if (!is_topic)
        return open_queue("WORK");
    MQSD sd = SD(.Options = MQSO_CREATE | MQSO_RESUME | MQSO_DURABLE | MQSO_MANAGED, .ObjectString = string_in("work"),
                 .SubName = string_in(text("receiver%d", receiver)));
    Subscription subscription;
    AWAIT((subscription = try_subscribe(&sd, MQHO_NONE), reason != MQRC_SUBSCRIPTION_IN_USE));
    EQUAL(reason, MQRC_NONE);
    return subscription.queue;
}

/* Receives until it gets an empty message, which is the end marker. */
static void receive_all(int receiver) {
    MQHOBJ source = open_source(receiver);
    int next[MOST_SENDER_IDS] = {0}, counter = is_topic ? receiver : 0;
    shared->ready++;
    for (Body body;;) {
        MQLONG length;
        MQGMO gmo = GMO(.Options = MQGMO_WAIT | MQGMO_NO_SYNCPOINT, .WaitInterval = MQWI_UNLIMITED);
        OK(MQGET(hconn, source, &MD(), &gmo, sizeof body, &body, &length, OUTCOME));
        if (length == 0)
            break;
        BETWEEN(body.sender_id, 0, MOST_SENDER_IDS - 1);
        BETWEEN(body.number, next[body.sender_id], MOST_MESSAGES - 1);
        next[body.sender_id] = body.number + 1;
        EQUAL(length, length_of(body.number));
        for (int i = 0; i < body.number % 500; i++)
            if (body.filling[i] != body.number % 256)
                EQUAL(body.filling[i], body.number % 256);
        CHECK(!atomic_exchange(&shared->seen[counter][body.sender_id][body.number], true));
        shared->received[counter]++;
    }
}

/* Any MQSET recalls every lane. */
static void recall_at_random(int unused) {
    (void)unused;
    for (MQHOBJ queue = open_queue("WORK"); !shared->is_over; usleep(rand() % (rand() % 4 ? 1000 : 30000)))
        OK(try_set(queue, MQIA_INHIBIT_PUT, MQQA_PUT_ALLOWED));
}

static void send_end_markers(int unused) {
    (void)unused;
    for (int i = 0; i < (is_topic ? 1 : RECEIVERS); i++)
        OK(try_put1(is_topic ? topic_named("work") : queue_named("WORK"), NULL, 0, ""));
}

static int spawn(void (*work)(int), int index) {
    int seed = rand(), pid = fork();
    if (pid == 0) {
        srand(seed);
        connect_to("QM1");
        work(index);
        disconnect();
        exit(0);
    }
    return pid;
}

static void start_worker(int index) {
    workers[index] = index < RECEIVERS ? spawn(receive_all, index) : spawn(send_all, index - RECEIVERS);
}

static int status_at_end(int pid) {
    int status;
    AWAIT(waitpid(pid, &status, WNOHANG) == pid);
    return status;
}

static void stop_or_kill(int index) {
    if (rand() % 3 > 0 || shared->sender_ids > MOST_SENDER_IDS / 2) {
        send_signal(workers[index], SIGSTOP);
        usleep(rand() % 20000);
        send_signal(workers[index], SIGCONT);
        return;
    }
    send_signal(workers[index], SIGKILL);
    int status = status_at_end(workers[index]);
    CHECK(status == SIGKILL || status == 0);
    if (index < RECEIVERS)
        kills[is_topic ? index : 0]++;
    start_worker(index);
}

static int missing_from(int counter) {
    int missing = 0;
    for (int sender_id = 0; sender_id < shared->sender_ids; sender_id++)
        for (int number = 0; number < shared->sent[sender_id]; number++)
            missing += !shared->seen[counter][sender_id][number];
    return missing;
}

int main(int argc, char **argv) {
    EQUAL(argc, 3);
    is_topic = strcmp(argv[1], "topic") == 0;
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(shared != MAP_FAILED);
    srand(getpid());
    for (int index = 0; index < WORKERS; index++) {
        AWAIT(index < RECEIVERS || shared->ready == RECEIVERS);
        start_worker(index);
    }
    int recaller = spawn(recall_at_random, 0);
    for (long end = now_ms() + atol(argv[2]); now_ms() < end; usleep(rand() % 30000))
        stop_or_kill(rand() % WORKERS);
    shared->is_over = true;
    EQUAL(status_at_end(recaller), 0);
    for (int index = RECEIVERS; index < WORKERS; index++)
        EQUAL(status_at_end(workers[index]), 0);
    /* Nothing more is put or recalled, so only receivers that are awake can bring this about. */
    for (int counter = 0; counter < (is_topic ? RECEIVERS : 1); counter++)
        AWAIT(missing_from(counter) <= kills[counter]);
    /* The server may not have noticed the last death, and would give that receiver an end marker. */
    pause_ms(100);
    EQUAL(status_at_end(spawn(send_end_markers, 0)), 0);
    for (int index = 0; index < RECEIVERS; index++)
        EQUAL(status_at_end(workers[index]), 0);
    printf("%d received, %d lost, %d killed\n", shared->received[0], missing_from(0), kills[0]);
    CHECK(shared->received[0] > 0);
}
