/* What the benchmark's workloads need of a broker, so that openmqi and Redis run the very same loops. */
#ifndef BENCH_H
#define BENCH_H

#include <stdbool.h>

#define MESSAGE_SIZE 2048
#define ROUND_SECONDS 1.0
/* Reading the clock for every message would show in the fastest loops. */
#define BATCH 32
/* A receive that waits this long means that the other process has failed. */
#define PATIENCE_SECONDS 20

/* These exist in any on-demand queue manager, and serve as Redis keys too. */
#define REQUESTS "DEV.QUEUE.1"
#define REPLIES "DEV.QUEUE.2"

typedef struct {
    long sequence;
    long is_last;
    char filler[MESSAGE_SIZE - 2 * sizeof(long)];
} Message;

typedef struct {
    /* NULL for the default. */
    const char *queue_manager;
    const char *send_to;
    const char *receive_from;
    /* Every send and receive is on disk by the end of its call, or of its unit of work. */
    bool durable;
    /* Sends and receives wait for `commit`, where the broker has units of work. */
    bool transacted;
    /* Receives ask for conversion, which no message needs. */
    bool converting;
} Endpoint;

/* A process has one connection at a time. Any failure ends it. */
typedef struct {
    void (*connect)(Endpoint);
    void (*send)(Message *);
    void (*receive)(Message *);
    void (*commit)(void);
    void (*disconnect)(void);
} Broker;

extern const Broker OPENMQI, REDIS;

/* Each workload runs in a process of its own, and returns one figure. One whose rival is no broker gets NULL for it. */
typedef double Workload(const Broker *);

Workload request_reply, durable_request_reply, stream, embedded_pairs, first_connect, idle_memory;
Workload needless_conversion, to_latin, to_utf8, from_utf8, accents_to_utf8, accents_from_utf8;
Workload among_many, with_a_skip, over_a_channel, with_protection;

double now(void);
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
