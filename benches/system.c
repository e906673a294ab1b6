#include "system.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "bench.h"

void fail(const char *format, ...) {
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    /* In one write, because several processes may fail together. */
    fprintf(stderr, "bench: %s\n", cause);
    exit(EXIT_FAILURE);
}

static double read_clock(clockid_t clock) {
    struct timespec time;
    if (clock_gettime(clock, &time) != 0) fail("cannot read a clock");
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double now(void) { return read_clock(CLOCK_MONOTONIC); }

void pause_for(double seconds) { usleep((useconds_t)(seconds * 1e6)); }

pid_t fork_with_death_signal(int signal) {
    fflush(stdout);
    pid_t parent = getpid(), child = fork();
    if (child < 0) fail("cannot fork");
    if (child == 0 && (prctl(PR_SET_PDEATHSIG, signal) != 0 || getppid() != parent)) _exit(EXIT_FAILURE);
    return child;
}

void reap(pid_t child) {
    int status;
    if (waitpid(child, &status, 0) < 0 || status != 0) fail("a process failed");
}

double cpu_seconds(pid_t process) {
    clockid_t clock;
    if (clock_getcpuclockid(process, &clock) != 0) fail("process %d has gone", process);
    return read_clock(clock);
}

double resident_megabytes(pid_t process) {
    char path[64];
    long pages;
    snprintf(path, sizeof path, "/proc/%d/statm", process);
    FILE *file = fopen(path, "r");
    if (!file || fscanf(file, "%*d %ld", &pages) != 1) fail("cannot read %s", path);
    fclose(file);
    return (double)pages * getpagesize() / 1e6;
}

/* `run` leaves these files in the folder where it starts this program. */
static int number_in(const char *server, const char *extension) {
    char path[64];
    int number;
    snprintf(path, sizeof path, "%s.%s", server, extension);
    FILE *file = fopen(path, "r");
    if (!file) return 0;
    if (fscanf(file, "%d", &number) != 1) fail("cannot read %s", path);
    fclose(file);
    return number;
}

pid_t server_process(const char *server) { return number_in(server, "pid"); }

int server_port(const char *server) {
    int port = number_in(server, "port");
    if (port == 0) fail("%s was not started", server);
    return port;
}
