/* What the programs of the `kills` suite did, in shared memory that outlives them. Each writes down a step before it
 * can take effect, and a unit's fate as soon as it is known. */
#ifndef LEDGER_H
#define LEDGER_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_STEPS = 1 << 26, LONGEST_BODY = 1 << 18 };

/* In the order in which they can be drained. Every queue has one reader, so that order can be judged. */
enum { LOCAL_WRITER, NETWORK_WRITER, RELAY, READER, SUBSCRIBER, NETWORK_SUBSCRIBER, LANE_WRITER, LANE_READER, WORKERS };
/* Stands for the writer of the messages that stay on their queue from first to last. */
enum { BALLAST = WORKERS };

typedef enum { GET, PUT_FOR_RELAY, PUT_FOR_READER, PUBLISH } Action;
typedef enum { NEVER_COMMITTED, IN_DOUBT, ACKNOWLEDGED } Fate;

/* A message is named by the step that put it. */
typedef struct {
    uint32_t writer, step;
} Stamp;

typedef struct {
    Action action;
    /* The first step of its unit of work, which holds the fate. A call outside syncpoint is a unit by itself. */
    uint32_t unit;
    _Atomic Fate fate;
    Stamp got;
} Step;

typedef struct {
    atomic_uint steps, acknowledged;
    /* For each writer, the step that put the last message seen here. */
    atomic_uint reached[WORKERS];
    /* A writer is to stop, and a reader once its queue is empty. */
    atomic_bool ending;
    Step log[MOST_STEPS];
} Account;

typedef struct {
    /* 0 while there is no server. */
    atomic_int port;
    Account of[WORKERS];
} Ledger;

static inline bool is_for(Action action, int reader) {
    return reader == RELAY    ? action == PUT_FOR_RELAY
           : reader == READER ? action == PUT_FOR_READER
                              : (reader == SUBSCRIBER || reader == NETWORK_SUBSCRIBER) && action == PUBLISH;
}

typedef union {
    Stamp stamp;
    uint64_t words[LONGEST_BODY / 8];
} Body;

/* Makes the one body that goes with a stamp, and gives its length. The long ones are what brings on compaction. */
static inline size_t compose(Body *body, Stamp stamp) {
    uint64_t word = ((uint64_t)stamp.writer << 32 | stamp.step) * 0x9E3779B97F4A7C15 + 1;
    bool is_long = stamp.writer == BALLAST || (stamp.writer != LANE_WRITER && word >> 62 == 0);
    size_t length = sizeof stamp + (word >> 24) % (is_long ? LONGEST_BODY - sizeof stamp : 1000);
    body->stamp = stamp;
    for (size_t i = 1; i * 8 < length; i++)
        body->words[i] = word = word * 6364136223846793005 + 1442695040888963407;
    return length;
}

#endif
