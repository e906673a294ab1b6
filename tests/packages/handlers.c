/* Fails unless a forked child is refused. With OPENMQI_PLATFORM=zos, its exit commits what it put. */
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

int main(void) {
    MQCHAR48 name = "";
    MQOD od = {MQOD_DEFAULT};
    MQMD md = {MQMD_DEFAULT};
    MQPMO pmo = {MQPMO_DEFAULT};
    MQHCONN connection;
    MQLONG completion, reason;
    int status;

    MQCONN(name, &connection, &completion, &reason);
    check("MQCONN", completion, reason);
    snprintf(od.ObjectName, sizeof od.ObjectName, "DEV.QUEUE.1");
    pmo.Options = MQPMO_SYNCPOINT;
    MQPUT1(connection, &od, &md, &pmo, 9, "committed", &completion, &reason);
    check("MQPUT1", completion, reason);

    if (fork() == 0) {
        MQBACK(connection, &completion, &reason);
        exit(reason != MQRC_ENVIRONMENT_ERROR);
    }
    return wait(&status) < 0 || status != 0;
}
