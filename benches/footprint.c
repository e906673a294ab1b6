/* What a queue manager costs before it does any work. */
#include "mqi.h"
#include "own_server.h"
#include "system.h"

/* Milliseconds from an empty data directory to two open queues. */
Result first_connect(const Variant *variant) {
    (void)variant;
    use_empty_directory();
    double start = now();
    MQHCONN connection = connect_to(QUEUE_MANAGER);
    open_queue(connection, REQUESTS, MQOO_OUTPUT);
    open_queue(connection, REPLIES, MQOO_INPUT_SHARED);
    double elapsed = now() - start;
    disconnect(connection);
    return (Result){.figures = {elapsed * 1e3}};
}

Result idle_memory(const Variant *variant) {
    (void)variant;
    use_empty_directory();
    pid_t server = start_server();
    disconnect(connect_to(QUEUE_MANAGER));
    return (Result){.figures = {resident_megabytes(server)}};
}
