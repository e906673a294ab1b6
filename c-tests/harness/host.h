/* What the harness's source files share among themselves. Strings here are in the system's character set. */
#ifndef HOST_H
#define HOST_H

#include "harness.h"

/* The exit status of a process that has already said why it failed. */
enum { REPORTED_FAILURE = 3 };

const char *to_host(const char *suite_text);
char *from_host(const char *host_text);
char *host_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *host_read(const char *path);
void host_write(const char *path, const char *content);

void name_case(const char *name);
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

void stop_queue_managers(void);

void enter_sandbox(const char *script, bool in_memory);
/* Runs `body` in a child, and returns its wait status. */
int supervise(void (*body)(void));
/* Stops everything that was started in the sandbox and removes it. False if a queue manager would not stop. */
bool leave_sandbox(void);
bool interrupted(void);

#endif
