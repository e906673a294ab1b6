/* NATS JetStream with three replicas as a broker, for persistent request and reply: a work-queue stream each way. */
#include <nats/nats.h>
#include <stdio.h>

#include "broker.h"
#include "system.h"

#define TIMEOUT_MILLISECONDS (TIMEOUT_SECONDS * 1000)
#define REPLICAS 3

static Endpoint endpoint;
static natsConnection *connection;
static jsCtx *context;
static natsSubscription *subscription;
static natsMsg *held;

static void check(natsStatus status) {
    if (status != NATS_OK) fail("JetStream: %s", nats_GetLastError(NULL));
}

/* A new cluster refuses this until it has chosen its leaders. */
static void add_stream(const char *name, const char *subject) {
    jsStreamConfig stream;
    jsStreamConfig_Init(&stream);
    stream.Name = name;
    stream.Subjects = &subject;
    stream.SubjectsLen = 1;
    stream.Retention = js_WorkQueuePolicy;
    stream.Storage = js_FileStorage;
    stream.Replicas = REPLICAS;
    natsStatus status;
    for (double limit = now() + TIMEOUT_SECONDS;
         (status = js_AddStream(NULL, context, &stream, NULL, NULL)) != NATS_OK && now() < limit;)
        pause_for(0.1);
    check(status);
}

/* A durable push consumer, which is faster than one that pulls. */
static void consume(const char *stream, const char *name, const char *subject) {
    char inbox[64];
    jsConsumerConfig consumer;
    jsConsumerInfo *known = NULL;
    jsSubOptions options;
    snprintf(inbox, sizeof inbox, "to.%s", name);
    jsConsumerConfig_Init(&consumer);
    consumer.Durable = consumer.DeliverGroup = name;
    consumer.DeliverSubject = inbox;
    consumer.FilterSubject = subject;
    consumer.AckPolicy = js_AckExplicit;
    if (js_GetConsumerInfo(&known, context, stream, name, NULL, NULL) != NATS_OK)
        check(js_AddConsumer(NULL, context, stream, &consumer, NULL, NULL));
    jsConsumerInfo_Destroy(known);
    jsSubOptions_Init(&options);
    options.Stream = stream;
    options.Consumer = options.Queue = name;
    check(js_SubscribeSync(&subscription, context, subject, NULL, &options, NULL));
}

static void jetstream_connect(Endpoint wanted) {
    natsOptions *options;
    char url[64], name[32], subject[32];

    endpoint = wanted;
    snprintf(url, sizeof url, "nats://127.0.0.1:%d", server_port("jetstream-a"));
    check(natsOptions_Create(&options));
    check(natsOptions_SetURL(options, url));
    check(natsOptions_SetAllowReconnect(options, false));
    check(natsOptions_SetSendAsap(options, true));
    check(natsConnection_Connect(&connection, options));
    natsOptions_Destroy(options);
    check(natsConnection_JetStream(&context, connection, NULL));

    if (endpoint.role == RESPONDER) {
        if (endpoint.index == 0) add_stream("REQUESTS", "requests"), add_stream("REPLIES", "replies.*");
        consume("REQUESTS", "responders", "requests");
    } else {
        snprintf(name, sizeof name, "requester%d", endpoint.index);
        snprintf(subject, sizeof subject, "replies.%d", endpoint.index);
        consume("REPLIES", name, subject);
    }
    check(natsConnection_FlushTimeout(connection, TIMEOUT_MILLISECONDS));
}

static const Message *jetstream_receive(void) {
    natsMsg_Destroy(held);
    check(natsSubscription_NextMsg(&held, subscription, TIMEOUT_MILLISECONDS));
    return as_message(natsMsg_GetData(held), (size_t)natsMsg_GetDataLength(held));
}

/* As with MQCMIT, it goes on only when the message is known to be gone. */
static void acknowledge(void) { check(natsMsg_AckSync(held, NULL, NULL)); }

static const Message *jetstream_call(const Message *message) {
    check(js_Publish(NULL, context, "requests", message, sizeof *message, NULL, NULL));
    const Message *reply = jetstream_receive();
    acknowledge();
    return reply;
}

static void jetstream_reply(const Message *message) {
    char subject[32];
    snprintf(subject, sizeof subject, "replies.%d", (int)message->sender);
    check(js_Publish(NULL, context, subject, message, sizeof *message, NULL, NULL));
    acknowledge();
}

static void jetstream_disconnect(void) {
    natsMsg_Destroy(held);
    check(natsSubscription_Unsubscribe(subscription));
    check(natsConnection_FlushTimeout(connection, TIMEOUT_MILLISECONDS));
    /* The other servers must hear that it has gone before they deliver the next message. */
    if (endpoint.role == RESPONDER) pause_for(0.05);
    natsSubscription_Destroy(subscription);
    jsCtx_Destroy(context);
    natsConnection_Destroy(connection);
}

const Broker JETSTREAM = {
    .name = "nats",
    .servers = {"jetstream-a", "jetstream-b", "jetstream-c"},
    .connect = jetstream_connect,
    .call = jetstream_call,
    .receive = jetstream_receive,
    .reply = jetstream_reply,
    .disconnect = jetstream_disconnect,
};
