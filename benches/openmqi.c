/* openmqi as a broker: what an ordinary MQI program does, with a fresh MQMD for each call. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "broker.h"
#include "mqi.h"
#include "system.h"

static const MQCHARV TOPIC = {"dev/bench", 0, 0, MQVS_NULL_TERMINATED, MQCCSI_APPL};

static Endpoint endpoint;
/* The name under which `run` started it. */
static const char *server = QUEUE_MANAGER;
static MQHCONN connection;
static MQHOBJ output, input;
static MQLONG put_options, get_options;
static Message received;
static MQBYTE24 received_id;

static MQHCONN connect_over_tcp(void) {
    MQCHAR48 name = QUEUE_MANAGER;
    MQCNO cno = {MQCNO_DEFAULT};
    MQCSP csp = {MQCSP_DEFAULT};
    MQHCONN made;
    char channel[64], user[] = "app", *password = getenv("MQ_APP_PASSWORD");

    if (!password) fail("MQ_APP_PASSWORD is not set");
    snprintf(channel, sizeof channel, "DEV.APP.SVRCONN/TCP/127.0.0.1(%d)", server_port(server));
    setenv("MQSERVER", channel, 1);
    csp.AuthenticationType = MQCSP_AUTH_USER_ID_AND_PWD;
    csp.CSPUserIdPtr = user;
    csp.CSPUserIdLength = (MQLONG)strlen(user);
    csp.CSPPasswordPtr = password;
    csp.CSPPasswordLength = (MQLONG)strlen(password);
    cno.Version = MQCNO_VERSION_5;
    cno.Options = MQCNO_CLIENT_BINDING;
    cno.SecurityParmsPtr = &csp;
    MQCONNX(name, &cno, &made, &completion, &reason);
    check("MQCONNX");
    return made;
}

static MQHOBJ subscribe(void) {
    MQSD sd = {MQSD_DEFAULT};
    MQHOBJ queue = MQHO_NONE, subscription;
    sd.Options = MQSO_CREATE | MQSO_NON_DURABLE | MQSO_MANAGED | MQSO_FAIL_IF_QUIESCING;
    sd.ObjectString = TOPIC;
    MQSUB(connection, &sd, &queue, &subscription, &completion, &reason);
    check("MQSUB");
    return queue;
}

static void openmqi_connect(Endpoint wanted) {
    endpoint = wanted;
    put_options = endpoint.persistent ? MQPMO_SYNCPOINT : MQPMO_NO_SYNCPOINT;
    get_options = endpoint.persistent ? MQGMO_SYNCPOINT : MQGMO_NO_SYNCPOINT;
    if (endpoint.over_tcp) connection = connect_over_tcp();
    else connection = connect_to(endpoint.queue_manager ? endpoint.queue_manager : QUEUE_MANAGER);

    const char *stream = endpoint.queue ? endpoint.queue : STREAM;
    switch (endpoint.role) {
    case REQUESTER:
        output = open_queue(connection, REQUESTS, MQOO_OUTPUT);
        input = open_queue(connection, REPLIES, MQOO_INPUT_SHARED);
        break;
    case RESPONDER:
        input = open_queue(connection, REQUESTS, MQOO_INPUT_SHARED);
        output = open_queue(connection, REPLIES, MQOO_OUTPUT);
        break;
    case PRODUCER: output = open_queue(connection, stream, MQOO_OUTPUT); break;
    case CONSUMER: input = open_queue(connection, stream, MQOO_INPUT_SHARED); break;
    case PUBLISHER: output = open_topic(connection, TOPIC); break;
    case SUBSCRIBER: input = subscribe(); break;
    }
}

/* `run` has made this node the active one. */
static void group_connect(Endpoint wanted) {
    server = "node-a";
    setenv("MQ_DATA_PATH", server, 1);
    openmqi_connect(wanted);
}

static void put_to_output(MQMD *md, const Message *message) {
    md->Persistence = endpoint.persistent ? MQPER_PERSISTENT : MQPER_NOT_PERSISTENT;
    put(connection, output, md, put_options, message);
}

static void end_unit(void) {
    if (endpoint.persistent) commit(connection);
}

static const Message *openmqi_call(const Message *message) {
    MQMD request = {MQMD_DEFAULT}, reply = {MQMD_DEFAULT};
    request.MsgType = MQMT_REQUEST;
    memcpy(request.ReplyToQ, REPLIES, strlen(REPLIES));
    put_to_output(&request, message);
    end_unit();
    memcpy(reply.CorrelId, request.MsgId, sizeof reply.CorrelId);
    get(connection, input, &reply, get_options, &received);
    end_unit();
    return &received;
}

static const Message *openmqi_receive(void) {
    MQMD md = {MQMD_DEFAULT};
    get(connection, input, &md, get_options, &received);
    memcpy(received_id, md.MsgId, sizeof received_id);
    return &received;
}

static void openmqi_reply(const Message *message) {
    MQMD md = {MQMD_DEFAULT};
    md.MsgType = MQMT_REPLY;
    memcpy(md.CorrelId, received_id, sizeof md.CorrelId);
    put_to_output(&md, message);
    end_unit();
}

static void openmqi_send(const Message *message) {
    MQMD md = {MQMD_DEFAULT};
    put_to_output(&md, message);
}

static void openmqi_end_batch(bool is_last) {
    (void)is_last;
    end_unit();
}

static void openmqi_disconnect(void) {
    if (endpoint.role == CONSUMER || endpoint.role == SUBSCRIBER) expect_empty(connection, input);
    disconnect(connection);
}

const Broker OPENMQI = {
    .name = "openmqi",
    .servers = {"QM1", "QM2"},
    .connect = openmqi_connect,
    .call = openmqi_call,
    .receive = openmqi_receive,
    .reply = openmqi_reply,
    .send = openmqi_send,
    .end_batch = openmqi_end_batch,
    .disconnect = openmqi_disconnect,
};

const Broker OPENMQI_GROUP = {
    .name = "openmqi",
    .servers = {"node-a", "node-b", "node-c"},
    .connect = group_connect,
    .call = openmqi_call,
    .receive = openmqi_receive,
    .reply = openmqi_reply,
    .disconnect = openmqi_disconnect,
};
