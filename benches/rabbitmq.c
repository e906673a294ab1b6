/* RabbitMQ as a broker, through librabbitmq: transient classic queues, automatic acknowledgement, no confirms, and
 * direct reply-to. */
#include <amqp.h>
#include <amqp_tcp_socket.h>
#include <sys/time.h>

#include "broker.h"
#include "system.h"

#define CHANNEL 1
#define DIRECT_REPLY "amq.rabbitmq.reply-to"
#define FAN_OUT "amq.fanout"

static Endpoint endpoint;
static amqp_connection_state_t connection;
static amqp_envelope_t held;

static void check_status(int status) {
    if (status != AMQP_STATUS_OK) fail("RabbitMQ: %s", amqp_error_string2(status));
}

static void check_reply(amqp_rpc_reply_t reply) {
    if (reply.reply_type == AMQP_RESPONSE_NORMAL) return;
    if (reply.reply_type == AMQP_RESPONSE_LIBRARY_EXCEPTION) check_status(reply.library_error);
    fail("RabbitMQ answered with %s", amqp_method_name(reply.reply.id));
}

static void check_last_call(void) { check_reply(amqp_get_rpc_reply(connection)); }

/* With an empty name, a queue of this connection's own. */
static amqp_bytes_t declare(const char *name) {
    const bool exclusive = !*name;
    amqp_queue_declare_ok_t *declared = amqp_queue_declare(connection, CHANNEL, amqp_cstring_bytes(name), false, false,
                                                           exclusive, false, amqp_empty_table);
    check_last_call();
    return declared->queue;
}

static void consume(amqp_bytes_t queue) {
    const bool no_ack = true;
    amqp_basic_consume(connection, CHANNEL, queue, amqp_empty_bytes, false, no_ack, false, amqp_empty_table);
    check_last_call();
}

static void subscribe(void) {
    amqp_bytes_t queue = declare("");
    amqp_queue_bind(connection, CHANNEL, queue, amqp_cstring_bytes(FAN_OUT), amqp_empty_bytes, amqp_empty_table);
    check_last_call();
    consume(queue);
}

static void rabbitmq_connect(Endpoint wanted) {
    endpoint = wanted;
    connection = amqp_new_connection();
    amqp_socket_t *socket = connection ? amqp_tcp_socket_new(connection) : NULL;
    if (!socket) fail("RabbitMQ: out of memory");
    check_status(amqp_socket_open(socket, "127.0.0.1", server_port("rabbitmq")));
    check_reply(amqp_login(connection, "/", 0, AMQP_DEFAULT_FRAME_SIZE, 0, AMQP_SASL_METHOD_PLAIN, "guest", "guest"));
    amqp_channel_open(connection, CHANNEL);
    check_last_call();

    switch (endpoint.role) {
    case REQUESTER: consume(amqp_cstring_bytes(DIRECT_REPLY)); break;
    case RESPONDER: consume(declare("requests")); break;
    case CONSUMER: consume(declare("stream")); break;
    case SUBSCRIBER: subscribe(); break;
    case PRODUCER:
    case PUBLISHER: break;
    }
}

static void publish(const char *exchange, amqp_bytes_t key, const amqp_basic_properties_t *properties,
                    const Message *message) {
    amqp_bytes_t body = {sizeof *message, (void *)message};
    check_status(
        amqp_basic_publish(connection, CHANNEL, amqp_cstring_bytes(exchange), key, false, false, properties, body));
}

static const Message *rabbitmq_receive(void) {
    struct timeval timeout = {TIMEOUT_SECONDS, 0};
    amqp_destroy_envelope(&held);
    amqp_maybe_release_buffers(connection);
    check_reply(amqp_consume_message(connection, &held, &timeout, 0));
    return as_message(held.message.body.bytes, held.message.body.len);
}

static const Message *rabbitmq_call(const Message *message) {
    amqp_basic_properties_t properties = {._flags = AMQP_BASIC_REPLY_TO_FLAG};
    properties.reply_to = amqp_cstring_bytes(DIRECT_REPLY);
    publish("", amqp_cstring_bytes("requests"), &properties, message);
    return rabbitmq_receive();
}

static void rabbitmq_reply(const Message *message) { publish("", held.message.properties.reply_to, NULL, message); }

static void rabbitmq_send(const Message *message) {
    publish(endpoint.role == PUBLISHER ? FAN_OUT : "", amqp_cstring_bytes("stream"), NULL, message);
}

/* Each publish has been written already, and none waits for an answer. */
static void rabbitmq_end_batch(bool is_last) { (void)is_last; }

static void rabbitmq_disconnect(void) {
    amqp_destroy_envelope(&held);
    check_reply(amqp_channel_close(connection, CHANNEL, AMQP_REPLY_SUCCESS));
    check_reply(amqp_connection_close(connection, AMQP_REPLY_SUCCESS));
    amqp_destroy_connection(connection);
}

const Broker RABBITMQ = {
    .name = "rabbitmq",
    .servers = {"rabbitmq"},
    .connect = rabbitmq_connect,
    .call = rabbitmq_call,
    .receive = rabbitmq_receive,
    .reply = rabbitmq_reply,
    .send = rabbitmq_send,
    .end_batch = rabbitmq_end_batch,
    .disconnect = rabbitmq_disconnect,
};
