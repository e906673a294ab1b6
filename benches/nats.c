/* Core NATS as a broker, through its C client: a queue group for the responders, and an inbox for each requester. */
#include <nats/nats.h>
#include <stdio.h>

#include "broker.h"
#include "system.h"

#define TIMEOUT_MILLISECONDS (TIMEOUT_SECONDS * 1000)
#define STREAM_BUFFER_SIZE (256 * 1024)

static Endpoint endpoint;
static natsConnection *connection;
static natsSubscription *subscription;
static natsInbox *inbox;
static natsMsg *held;

static void check(natsStatus status) {
    if (status != NATS_OK) fail("NATS: %s", natsStatus_GetText(status));
}

static void flush(void) { check(natsConnection_FlushTimeout(connection, TIMEOUT_MILLISECONDS)); }

static void nats_connect(Endpoint wanted) {
    natsOptions *options;
    char url[64];

    endpoint = wanted;
    snprintf(url, sizeof url, "nats://127.0.0.1:%d", server_port("nats"));
    check(natsOptions_Create(&options));
    check(natsOptions_SetURL(options, url));
    check(natsOptions_SetAllowReconnect(options, false));
    /* Otherwise a send waits in a buffer for a thread to write it, which suits only a stream. */
    if (endpoint.role == REQUESTER || endpoint.role == RESPONDER) check(natsOptions_SetSendAsap(options, true));
    else check(natsOptions_SetIOBufSize(options, STREAM_BUFFER_SIZE));
    check(natsConnection_Connect(&connection, options));
    natsOptions_Destroy(options);

    switch (endpoint.role) {
    case REQUESTER:
        /* natsConnection_Request would pass each reply through one more thread. */
        check(natsInbox_Create(&inbox));
        check(natsConnection_SubscribeSync(&subscription, connection, inbox));
        break;
    case RESPONDER: check(natsConnection_QueueSubscribeSync(&subscription, connection, "requests", "all")); break;
    case CONSUMER:
    case SUBSCRIBER: check(natsConnection_SubscribeSync(&subscription, connection, "stream")); break;
    case PRODUCER:
    case PUBLISHER: break;
    }
    if (subscription) check(natsSubscription_SetPendingLimits(subscription, -1, -1));
    flush();
}

static const Message *nats_receive(void) {
    natsMsg_Destroy(held);
    check(natsSubscription_NextMsg(&held, subscription, TIMEOUT_MILLISECONDS));
    return as_message(natsMsg_GetData(held), (size_t)natsMsg_GetDataLength(held));
}

static const Message *nats_call(const Message *message) {
    check(natsConnection_PublishRequest(connection, "requests", inbox, message, sizeof *message));
    return nats_receive();
}

static void nats_reply(const Message *message) {
    check(natsConnection_Publish(connection, natsMsg_GetReply(held), message, sizeof *message));
}

static void nats_send(const Message *message) {
    check(natsConnection_Publish(connection, "stream", message, sizeof *message));
}

static void nats_end_batch(bool is_last) {
    if (is_last && !subscription) flush();
}

static void nats_disconnect(void) {
    natsMsg_Destroy(held);
    if (subscription) check(natsSubscription_Unsubscribe(subscription));
    flush();
    natsSubscription_Destroy(subscription);
    natsInbox_Destroy(inbox);
    natsConnection_Destroy(connection);
}

const Broker NATS = {
    .name = "nats",
    .servers = {"nats"},
    .connect = nats_connect,
    .call = nats_call,
    .receive = nats_receive,
    .reply = nats_reply,
    .send = nats_send,
    .end_batch = nats_end_batch,
    .disconnect = nats_disconnect,
};
