/* bench [WORKLOAD...]: runs each workload several times and prints medians, spread and the ratio to a rival. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"

#define ROUNDS 5

static const struct Row {
    const char *name;
    const char *unit;
    int decimals;
    const char *rival;
    const Broker *rival_broker;
    Workload *run;
} ROWS[] = {
    {"request-reply", "round trips/s", 0, "Redis", &REDIS, request_reply},
    {"stream", "messages/s", 0, "Redis", &REDIS, stream},
    {"durable", "round trips/s", 0, "Redis", &REDIS, durable_request_reply},
    {"channel", "messages/s", 0, NULL, NULL, over_a_channel},
    {"protection", "messages/s", 0, "unprotected", NULL, with_protection},
    {"embedded", "put+get pairs/s", 0, NULL, NULL, embedded_pairs},
    {"no-conversion", "put+get pairs/s", 0, "no MQGMO_CONVERT", NULL, needless_conversion},
    {"many-subs", "ns/publication", 0, "10 subscriptions", NULL, among_many},
    {"skipped-sub", "ns/publication", 0, "none skipped", NULL, with_a_skip},
    {"to-latin", "M characters/s", 0, "iconv", NULL, to_latin},
    {"to-utf8", "M characters/s", 0, "iconv", NULL, to_utf8},
    {"from-utf8", "M characters/s", 0, "iconv", NULL, from_utf8},
    {"accents-out", "M characters/s", 0, "iconv", NULL, accents_to_utf8},
    {"accents-in", "M characters/s", 0, "iconv", NULL, accents_from_utf8},
    {"first-connect", "ms", 1, NULL, NULL, first_connect},
    {"idle-memory", "MB resident", 1, NULL, NULL, idle_memory},
};
static const struct Row *const END = ROWS + sizeof ROWS / sizeof *ROWS;

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

/* A process for each round, so that none inherits a connection or a setting from the last. */
static double measure(const struct Row *row, const Broker *broker) {
    double figure;
    int channel[2], status;

    fflush(stdout);
    pid_t child = pipe(channel) == 0 ? fork() : -1;
    if (child < 0) fail("cannot start a round");
    if (child == 0) {
        figure = row->run(broker);
        exit(write(channel[1], &figure, sizeof figure) != sizeof figure);
    }
    close(channel[1]);
    if (waitpid(child, &status, 0) < 0 || status != 0 || read(channel[0], &figure, sizeof figure) != sizeof figure)
        fail("%s failed", row->name);
    close(channel[0]);
    return figure;
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Prints the median and the range, and returns the median. */
static double summarise(double figures[ROUNDS], int decimals) {
    char range[64];
    qsort(figures, ROUNDS, sizeof *figures, ascending);
    snprintf(range, sizeof range, "(%.*f-%.*f)", decimals, figures[0], decimals, figures[ROUNDS - 1]);
    printf("%9.*f %-19s", decimals, figures[ROUNDS / 2], range);
    return figures[ROUNDS / 2];
}

static void run_row(const struct Row *row) {
    double ours[ROUNDS], theirs[ROUNDS];

    /* Taking turns spreads the machine's noise over both. */
    for (int round = 0; round < ROUNDS; round++) {
        ours[round] = measure(row, &OPENMQI);
        if (row->rival) theirs[round] = measure(row, row->rival_broker);
    }
    printf("%-15s%-16s", row->name, row->unit);
    double median = summarise(ours, row->decimals);
    if (row->rival) printf("%6.2f to %s", median / summarise(theirs, row->decimals), row->rival);
    putchar('\n');
}

static const struct Row *row_named(const char *name) {
    for (const struct Row *row = ROWS; row < END; row++)
        if (strcmp(row->name, name) == 0) return row;
    fputs("workloads:", stderr);
    for (const struct Row *row = ROWS; row < END; row++) fprintf(stderr, " %s", row->name);
    fputc('\n', stderr);
    fail("no workload is named %s", name);
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) row_named(argv[i]);

    printf("%d-byte messages; median (lowest-highest) of %d rounds\n\n", MESSAGE_SIZE, ROUNDS);
    printf("%-31s%9s%29s%26s\n", "workload", "openmqi", "rival", "ratio");
    for (int i = 1; i < argc; i++) run_row(row_named(argv[i]));
    for (const struct Row *row = ROWS; argc == 1 && row < END; row++) run_row(row);
    return 0;
}
