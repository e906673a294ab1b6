/* The benchmark's rows: what each compares, what it aims at, and what came of it. */
#ifndef ROWS_H
#define ROWS_H

#include "bench.h"
#include "statistics.h"

#define MOST_SIDES 4

/* A ratio is the first side's median over the best peer's, or in a row without peers over the last side's. */
typedef enum { NO_TARGET, RATIO_AT_LEAST, RATIO_AT_MOST, AT_LEAST, AT_MOST, UNDER, PASSES } Aim;

typedef struct {
    const char *unit;
    Aim aim;
    double target;
} Figure;

typedef struct {
    const char *name;
    const char *title;
    Workload *run;
    Side sides[MOST_SIDES];
    Figure figures[MOST_FIGURES];
    /* What `run` must start for each side, if anything. */
    const char *servers[MOST_SIDES];
    /* Too slow to repeat. */
    bool once;
} Row;

extern const Row ROWS[];
extern const size_t ROW_COUNT;

/* One side's rounds together. The latencies and the CPU time are medians. */
typedef struct {
    const Side *side;
    Spread figures[MOST_FIGURES];
    double p50, p99, cpu_per_message;
} Summary;

/* Holds only the sides that were run. */
typedef struct {
    const Row *row;
    Summary summaries[MOST_SIDES];
    int count;
} Outcome;

/* Whether it is another broker than openmqi. */
bool is_peer(const Side *);
/* What the first side is compared with; NULL if either was not run. */
const Summary *rival_in(const Outcome *);

#endif
