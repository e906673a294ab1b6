/* A queue manager for one round alone, so that earlier rounds do not affect its memory and CPU time. */
#ifndef OWN_SERVER_H
#define OWN_SERVER_H

#include <sys/types.h>

/* Points this process at a new, empty data directory. When it exits, any queue manager there is ended and deleted. */
void use_empty_directory(void);
/* Starts the queue manager in that directory, creating it if need be, and waits until it runs. */
pid_t start_server(void);
void stop_server(void);
void run_mqsc(const char *commands);

#endif
