/* Persistent messages one way, committed in fifties at both ends: over a channel, and with protection. */
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"

#define UNIT 50

/* Messages a second, from the first put to the last get. */
static double in_units(Endpoint from, Endpoint to) {
    const Broker *broker = &OPENMQI;
    Message message = {0};
    int status;
    from.durable = from.transacted = to.durable = to.transacted = true;
    pid_t consumer = fork();
    if (consumer < 0) fail("cannot fork");
    broker->connect(consumer == 0 ? to : from);
    double start = now();
    for (long count = 0; !message.is_last; count++) {
        if (consumer == 0) {
            broker->receive(&message);
            if (message.sequence != count) fail("expected message %ld and got %ld", count, message.sequence);
        } else {
            message.sequence = count;
            message.is_last = count % UNIT == UNIT - 1 && now() - start >= ROUND_SECONDS;
            broker->send(&message);
        }
        if (count % UNIT == UNIT - 1) broker->commit();
    }
    broker->disconnect();
    if (consumer == 0) exit(EXIT_SUCCESS);
    if (waitpid(consumer, &status, 0) < 0 || status != 0) fail("the other process failed");
    return (double)(message.sequence + 1) / (now() - start);
}

double over_a_channel(const Broker *broker) {
    (void)broker;
    return in_units((Endpoint){.send_to = "TO.QM2", .receive_from = REPLIES},
                    (Endpoint){.queue_manager = "QM2", .send_to = "INBOX", .receive_from = "INBOX"});
}

/* With no broker, on a queue that no rule protects. */
double with_protection(const Broker *broker) {
    const char *queue = broker ? "PROTECTED" : REQUESTS;
    Endpoint endpoint = {.send_to = queue, .receive_from = queue};
    return in_units(endpoint, endpoint);
}
