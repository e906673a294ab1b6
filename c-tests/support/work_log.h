/* What the programs of the `kills` suite did, in shared memory that outlives them. Each writes down a step before it
 * can take effect, and a unit of work's outcome as soon as it is known. */
#ifndef WORK_LOG_H
#define WORK_LOG_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_STEPS = 1 << 26, LONGEST_BODY = 1 << 18 };

/* The workers, in the order in which they are told to finish. Every queue has one reader, so that the order of its
 * messages can be checked. */
enum { LOCAL_WRITER, NETWORK_WRITER, RELAY, READER, SUBSCRIBER, NETWORK_SUBSCRIBER, LANE_WRITER, LANE_READER, WORKERS };
/* Stands for the writer of the messages that stay on their queue from first to last. */
enum { LONG_LIVED = WORKERS };

typedef enum { GET, PUT_FOR_RELAY, PUT_FOR_READER, PUBLISH } Action;
typedef enum { NEVER_COMMITTED, IN_DOUBT, ACKNOWLEDGED } UnitOutcome;

/* A message is named by the step that put it. */
typedef struct {
    uint32_t writer, step;
} MessageTag;

typedef struct {
    Action action;
    /* The first step of its unit of work, which holds the outcome. A call outside syncpoint is a unit by itself. */
    uint32_t unit;
    _Atomic UnitOutcome outcome;
    MessageTag got;
} Step;

typedef struct {
    atomic_uint steps, acknowledged;
    /* For each writer, the step that put the last message seen here. */
    atomic_uint reached[WORKERS];
    /* Tells a writer to stop now, and a reader to stop once its queue is empty. */
    atomic_bool ending;
    Step log[MOST_STEPS];
} WorkerLog;

typedef struct {
    /* The server's port, or 0 while there is no server. */
    atomic_int port;
    WorkerLog of[WORKERS];
} WorkLog;

static inline bool is_for(Action action, int reader) {
    return reader == RELAY    ? action == PUT_FOR_RELAY
           : reader == READER ? action == PUT_FOR_READER
                              : (reader == SUBSCRIBER || reader == NETWORK_SUBSCRIBER) && action == PUBLISH;
}

typedef union {
    MessageTag tag;
    uint64_t words[LONGEST_BODY / 8];
} Body;

/* Makes the one body that goes with a tag, and gives its length. The long ones are what brings on compaction. */
static inline size_t compose(Body *body, MessageTag tag) {
    uint64_t word = ((uint64_t)tag.writer << 32 | tag.step) * 0x9E3779B97F4A7C15 + 1;
    bool is_long = tag.writer == LONG_LIVED || (tag.writer != LANE_WRITER && word >> 62 == 0);
    size_t length = sizeof tag + (word >> 24) % (is_long ? LONGEST_BODY - sizeof tag : 1000);
    body->tag = tag;
    for (size_t i = 1; i * 8 < length; i++)
        body->words[i] = word = word * 6364136223846793005 + 1442695040888963407;
    return length;
}

#endif
