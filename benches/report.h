/* The results, as text and as a chart. */
#ifndef REPORT_H
#define REPORT_H

#include "rows.h"

typedef struct {
    char text[32];
} Number;

/* To three figures, with commas between thousands. */
Number rounded(double);

void print_heading(void);
void print_outcome(const Outcome *);
/* How many of the targets printed so far were met. */
void print_targets_met(void);

/* Draws the rows that compare openmqi with a peer. */
void write_chart(const char *path, const Outcome *, size_t count);

#endif
