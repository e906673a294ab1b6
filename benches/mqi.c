/* The benchmark's broker operations, through the MQI. */
#include <cmqc.h>
#include <string.h>

#include "bench.h"

static Endpoint endpoint;
static MQHCONN connection;
static MQHOBJ output, input;
static MQLONG completion, reason;

static void check(const char *verb) {
    if (completion != MQCC_OK) fail("%s ended with reason code %d", verb, reason);
}

static MQHOBJ open_queue(const char *name, MQLONG options) {
    MQOD od = {MQOD_DEFAULT};
    MQHOBJ queue;
    memcpy(od.ObjectName, name, strlen(name));
    MQOPEN(connection, &od, options, &queue, &completion, &reason);
    check("MQOPEN");
    return queue;
}

static void mqi_connect(Endpoint wanted) {
    MQCHAR48 name = "";
    endpoint = wanted;
    if (endpoint.queue_manager) strcpy(name, endpoint.queue_manager);
    MQCONN(name, &connection, &completion, &reason);
    check("MQCONN");
    output = open_queue(endpoint.send_to, MQOO_OUTPUT);
    input = open_queue(endpoint.receive_from, MQOO_INPUT_SHARED);
}

static void mqi_send(Message *message) {
    MQMD md = {MQMD_DEFAULT};
    MQPMO pmo = {MQPMO_DEFAULT};
    md.Persistence = endpoint.durable ? MQPER_PERSISTENT : MQPER_NOT_PERSISTENT;
    pmo.Options = endpoint.transacted ? MQPMO_SYNCPOINT : MQPMO_NO_SYNCPOINT;
    MQPUT(connection, output, &md, &pmo, sizeof *message, message, &completion, &reason);
    check("MQPUT");
}

static void mqi_receive(Message *message) {
    MQMD md = {MQMD_DEFAULT};
    MQGMO gmo = {MQGMO_DEFAULT};
    MQLONG length;
    gmo.Options = MQGMO_WAIT | (endpoint.transacted ? MQGMO_SYNCPOINT : MQGMO_NO_SYNCPOINT);
    if (endpoint.converting) gmo.Options |= MQGMO_CONVERT;
    gmo.WaitInterval = PATIENCE_SECONDS * 1000;
    MQGET(connection, input, &md, &gmo, sizeof *message, message, &length, &completion, &reason);
    check("MQGET");
    if (length != sizeof *message) fail("MQGET gave %d bytes", length);
}

static void mqi_commit(void) {
    if (!endpoint.transacted) return;
    MQCMIT(connection, &completion, &reason);
    check("MQCMIT");
}

static void mqi_disconnect(void) {
    MQDISC(&connection, &completion, &reason);
    check("MQDISC");
}

const Broker OPENMQI = {mqi_connect, mqi_send, mqi_receive, mqi_commit, mqi_disconnect};
