/* openmqi beside the best peer, as SVG. It has no background, and its colours are mid-tones that show on any. */
#include <math.h>
#include <stdio.h>

#include "report.h"

#define OURS "#2f81f7"
#define THEIRS "#9aa4ae"
#define INK "#737d88"

enum { WIDTH = 720, TOP = 34, ROW_HEIGHT = 40, BAR_LEFT = 230, BAR_HEIGHT = 14, LONGEST_BAR = 290 };

static const Summary *best_peer(const Outcome *outcome) {
    const Summary *baseline = baseline_in(outcome);
    return baseline && is_peer(baseline->variant) ? baseline : NULL;
}

static void draw_bar(FILE *file, int top, const Summary *summary, double fastest, const char *colour) {
    double rate = summary->figures[0].median, length = fmax(1, LONGEST_BAR * rate / fastest);
    fprintf(file, "<rect x='%d' y='%d' width='%.1f' height='%d' rx='2' fill='%s'/>\n", BAR_LEFT, top, length,
            BAR_HEIGHT, colour);
    fprintf(file, "<text x='%.1f' y='%d' font-size='12'>%s %s</text>\n", BAR_LEFT + length + 6, top + 11,
            summary->variant->name, rounded(rate).text);
}

static void draw_row(FILE *file, int top, const Outcome *outcome) {
    const Summary *ours = outcome->summaries, *theirs = best_peer(outcome);
    double our_rate = ours->figures[0].median, their_rate = theirs->figures[0].median;
    fprintf(file, "<text x='4' y='%d'>%s</text>\n", top + 19, outcome->row->title);
    draw_bar(file, top, ours, fmax(our_rate, their_rate), OURS);
    draw_bar(file, top + BAR_HEIGHT + 2, theirs, fmax(our_rate, their_rate), THEIRS);
    fprintf(file, "<text x='%d' y='%d' text-anchor='end' font-size='15' font-weight='bold' fill='%s'>%s&#215;</text>\n",
            WIDTH - 4, top + 20, our_rate >= their_rate ? OURS : INK, rounded(our_rate / their_rate).text);
}

void write_chart(const char *path, const Outcome *outcomes, size_t count) {
    int height = TOP, top = TOP;
    for (size_t i = 0; i < count; i++)
        if (best_peer(&outcomes[i])) height += ROW_HEIGHT;
    if (height == TOP) fail("no chart: nothing compared openmqi with a peer");

    FILE *file = fopen(path, "w");
    if (!file) fail("cannot write %s", path);
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' role='img'\n"
            " font-family='Helvetica, Arial, sans-serif' font-size='13' fill='" INK "'>\n"
            "<title>openmqi beside the best peer in each workload</title>\n"
            "<text x='4' y='18' font-weight='bold'>Rate a second with 2 KB messages, beside the best peer"
            " (each row has its own scale)</text>\n",
            WIDTH, height, WIDTH, height);
    for (size_t i = 0; i < count; i++) {
        if (!best_peer(&outcomes[i])) continue;
        draw_row(file, top, &outcomes[i]);
        top += ROW_HEIGHT;
    }
    if (fputs("</svg>\n", file) < 0 || fclose(file) != 0) fail("cannot write %s", path);
    printf("The chart is in %s\n", path);
}
