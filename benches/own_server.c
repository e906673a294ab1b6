#include "own_server.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "mqi.h"
#include "system.h"

/* `run` knows this name too, so that it can clean up after a round that was killed. */
#define DIRECTORY "private"

static pid_t owner, server;

static void remove_directory(void) {
    if (getpid() != owner) return;
    if (system("endmqm -i " QUEUE_MANAGER " >/dev/null 2>&1; rm -rf " DIRECTORY) != 0)
        fputs("bench: cannot remove a data directory\n", stderr);
    if (server) waitpid(server, NULL, 0);
}

void use_empty_directory(void) {
    char *path = system("mkdir -m 700 " DIRECTORY) == 0 ? realpath(DIRECTORY, NULL) : NULL;
    if (!path) fail("cannot make a data directory");
    setenv("MQ_DATA_PATH", path, 1);
    free(path);
    owner = getpid();
    atexit(remove_directory);
}

pid_t start_server(void) {
    char said[4096] = "";
    FILE *log = tmpfile();
    if (!log) fail("cannot make a log");
    if ((server = fork_with_death_signal(SIGTERM)) == 0) {
        dup2(fileno(log), STDOUT_FILENO);
        dup2(fileno(log), STDERR_FILENO);
        execlp("openmqi", "openmqi", "serve", QUEUE_MANAGER, "--dev", (char *)NULL);
        fail("cannot run openmqi");
    }
    for (bool has_ended = false; !strstr(said, "is running"); pause_for(0.001)) {
        if (has_ended) fail("the queue manager did not start: %s", said);
        has_ended = waitpid(server, NULL, WNOHANG) != 0;
        if (pread(fileno(log), said, sizeof said - 1, 0) < 0) fail("cannot read the log");
    }
    fclose(log);
    return server;
}

void stop_server(void) {
    kill(server, SIGTERM);
    reap(server);
    server = 0;
}

void run_mqsc(const char *commands) {
    FILE *input = popen("runmqsc " QUEUE_MANAGER " >/dev/null", "w");
    if (!input || fputs(commands, input) < 0 || pclose(input) != 0) fail("runmqsc refused: %s", commands);
}
