#include "statistics.h"

#include <math.h>
#include <stdlib.h>

void record_latency(Latencies *latencies, long sequence, double seconds) {
    int bucket = (int)(log2(fmax(seconds * 1e9, 1)) * BUCKETS_PER_DOUBLING);
    latencies->messages[bucket < BUCKETS ? bucket : BUCKETS - 1] += sample_spacing(sequence);
}

void add_latencies(Latencies *total, const Latencies *part) {
    for (int bucket = 0; bucket < BUCKETS; bucket++) total->messages[bucket] += part->messages[bucket];
}

double percentile(const Latencies *latencies, double percent) {
    long all = 0, seen = 0;
    for (int bucket = 0; bucket < BUCKETS; bucket++) all += latencies->messages[bucket];
    for (int bucket = 0; all > 0 && bucket < BUCKETS; bucket++) {
        seen += latencies->messages[bucket];
        if (100.0 * (double)seen >= percent * (double)all) return exp2((bucket + 0.5) / BUCKETS_PER_DOUBLING) / 1e9;
    }
    return 0;
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

Spread spread_of(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    return (Spread){values[0], (values[(count - 1) / 2] + values[count / 2]) / 2, values[count - 1]};
}
