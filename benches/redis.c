/* Redis as a broker, through hiredis: lists for queues, with a reply list for each requester, and pub/sub. */
#include <hiredis/hiredis.h>

#include "broker.h"
#include "system.h"

/* Commands in a pipeline, and the most that one BLMPOP takes, unless the stream is persistent. */
#define DEPTH 200

static Endpoint endpoint;
static redisContext *context;
/* Commands whose answers have not been read. */
static int unanswered;
/* The answer that holds the message last received, and how many of a BLMPOP's messages have been. */
static redisReply *held;
static size_t taken;

#define APPEND(...) (redisAppendCommand(context, __VA_ARGS__) == REDIS_OK ? (void)unanswered++ : broken())

static _Noreturn void broken(void) { fail("Redis: %s", context ? context->errstr : "out of memory"); }

static void read_answer(void) {
    freeReplyObject(held);
    if (redisGetReply(context, (void **)&held) != REDIS_OK) broken();
    if (held->type == REDIS_REPLY_ERROR) fail("Redis: %s", held->str);
}

/* Sends the commands that are waiting, and holds the answer to the last. */
static void flush_commands(void) {
    for (; unanswered > 0; unanswered--) read_answer();
}

static const redisReply *element(const redisReply *array, size_t index) {
    if (array->type != REDIS_REPLY_ARRAY || index >= array->elements) fail("Redis gave no message");
    return array->element[index];
}

static const Message *message_at(const redisReply *array, size_t index) {
    const redisReply *text = element(array, index);
    return as_message(text->str, text->len);
}

static void redis_connect(Endpoint wanted) {
    endpoint = wanted;
    if (endpoint.over_tcp) context = redisConnect("127.0.0.1", server_port("redis"));
    else context = redisConnectUnix(endpoint.persistent ? "redis-aof.sock" : "redis.sock");
    if (!context || context->err || redisSetTimeout(context, (struct timeval){TIMEOUT_SECONDS, 0}) != REDIS_OK)
        broken();
    /* Keeps its buffer between large answers. */
    context->reader->maxbuf = 0;
    if (endpoint.role == SUBSCRIBER) APPEND("SUBSCRIBE topic");
    flush_commands();
}

/* A push travels with the pop that follows it, which saves each side a round trip. */
static const Message *redis_call(const Message *message) {
    APPEND("RPUSH requests %b", message, sizeof *message);
    APPEND("BLPOP replies:%d 0", endpoint.index);
    flush_commands();
    return message_at(held, 1);
}

static void redis_reply(const Message *message) {
    APPEND("RPUSH replies:%d %b", message->sender, message, sizeof *message);
}

static const Message *redis_receive(void) {
    if (endpoint.role == RESPONDER) {
        APPEND("BLPOP requests 0");
        flush_commands();
        return message_at(held, 1);
    }
    if (endpoint.role == SUBSCRIBER) {
        read_answer();
        return message_at(held, 2);
    }
    if (!held || taken == element(held, 1)->elements) {
        APPEND("BLMPOP 0 1 stream LEFT COUNT %d", endpoint.persistent ? BATCH : DEPTH);
        flush_commands();
        taken = 0;
    }
    return message_at(element(held, 1), taken++);
}

static void redis_send(const Message *message) {
    APPEND(endpoint.role == PUBLISHER ? "PUBLISH topic %b" : "RPUSH stream %b", message, sizeof *message);
}

static void redis_end_batch(bool is_last) {
    if (endpoint.persistent || is_last || unanswered >= DEPTH) flush_commands();
}

static void redis_disconnect(void) {
    flush_commands();
    freeReplyObject(held);
    redisFree(context);
}

const Broker REDIS = {
    .name = "redis",
    .servers = {"redis", "redis-aof"},
    .connect = redis_connect,
    .call = redis_call,
    .receive = redis_receive,
    .reply = redis_reply,
    .send = redis_send,
    .end_batch = redis_end_batch,
    .disconnect = redis_disconnect,
};
