/* Medians, and sampled latencies. */
#ifndef STATISTICS_H
#define STATISTICS_H

#define BUCKETS_PER_DOUBLING 32
#define BUCKETS (40 * BUCKETS_PER_DOUBLING)

typedef struct {
    long messages[BUCKETS];
} Latencies;

/* How many messages a sample stands for. A slow broker has nearly all of its messages timed, and a fast one has one in
 * 61, a prime, so that samples fall on every place in a batch. */
static inline long sample_spacing(long sequence) { return sequence < 60 * 256 ? 1 + sequence / 256 : 61; }

void record_latency(Latencies *, long sequence, double seconds);
void add_latencies(Latencies *total, const Latencies *);
/* In seconds; zero if there are no samples. */
double percentile(const Latencies *, double percent);

typedef struct {
    double lowest, median, highest;
} Spread;

/* Sorts the values. */
Spread spread_of(double *values, int count);

#endif
