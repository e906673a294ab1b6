#include "mqi.h"

#include <string.h>

MQLONG completion, reason;

MQHCONN connect_to(const char *queue_manager) {
    MQCHAR48 name = "";
    MQHCONN connection;
    memcpy(name, queue_manager, strlen(queue_manager));
    MQCONN(name, &connection, &completion, &reason);
    check("MQCONN");
    return connection;
}

static MQHOBJ open_object(MQHCONN connection, MQOD *od, MQLONG options) {
    MQHOBJ object;
    MQOPEN(connection, od, options | MQOO_FAIL_IF_QUIESCING, &object, &completion, &reason);
    check("MQOPEN");
    return object;
}

MQHOBJ open_queue(MQHCONN connection, const char *name, MQLONG options) {
    MQOD od = {MQOD_DEFAULT};
    memcpy(od.ObjectName, name, strlen(name));
    return open_object(connection, &od, options);
}

MQHOBJ open_topic(MQHCONN connection, MQCHARV topic) {
    MQOD od = {MQOD_DEFAULT};
    od.Version = MQOD_VERSION_4;
    od.ObjectType = MQOT_TOPIC;
    od.ObjectString = topic;
    return open_object(connection, &od, MQOO_OUTPUT);
}

void put(MQHCONN connection, MQHOBJ object, MQMD *md, MQLONG options, const Message *message) {
    MQPMO pmo = {MQPMO_DEFAULT};
    pmo.Options = options | MQPMO_FAIL_IF_QUIESCING;
    MQPUT(connection, object, md, &pmo, sizeof *message, (void *)message, &completion, &reason);
    check("MQPUT");
}

void get(MQHCONN connection, MQHOBJ queue, MQMD *md, MQLONG options, Message *message) {
    MQGMO gmo = {MQGMO_DEFAULT};
    MQLONG length;
    gmo.Options = options | MQGMO_WAIT | MQGMO_FAIL_IF_QUIESCING;
    gmo.WaitInterval = TIMEOUT_SECONDS * 1000;
    MQGET(connection, queue, md, &gmo, sizeof *message, message, &length, &completion, &reason);
    check("MQGET");
    as_message(message, (size_t)length);
}

void expect_empty(MQHCONN connection, MQHOBJ queue) {
    MQMD md = {MQMD_DEFAULT};
    MQGMO gmo = {MQGMO_DEFAULT};
    MQLONG length;
    MQGET(connection, queue, &md, &gmo, 0, NULL, &length, &completion, &reason);
    if (reason != MQRC_NO_MSG_AVAILABLE) fail("a queue that should be empty gave reason code %d", reason);
}

void commit(MQHCONN connection) {
    MQCMIT(connection, &completion, &reason);
    check("MQCMIT");
}

void disconnect(MQHCONN connection) {
    MQDISC(&connection, &completion, &reason);
    check("MQDISC");
}
