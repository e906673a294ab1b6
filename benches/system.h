/* Clocks, processes, and the servers that `run` has started. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include <sys/types.h>

double now(void);
void pause_for(double seconds);

/* Like fork, but the child is sent `signal` if its parent dies. */
pid_t fork_with_death_signal(int signal);
/* Waits for a child, or any with -1, which must have succeeded. */
void reap(pid_t child);
/* The CPU time of all its threads, in user and kernel mode. */
double cpu_seconds(pid_t process);
double resident_megabytes(pid_t process);

/* Zero if that server was not started. */
pid_t server_process(const char *server);
int server_port(const char *server);

#endif
