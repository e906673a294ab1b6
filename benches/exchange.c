/* Request and reply. Each requester has one request in flight, which any responder may take. */
#include <signal.h>
#include <sys/wait.h>

#include "crew.h"
#include "system.h"

#define MANY_PAIRS 8
#define BUSY_LOOPS 2

static void request(const Broker *broker, Worker *worker) {
    int self = worker->endpoint.index;
    Message message = first_message(self);
    long sequence = 0;

    for (double start = 0; start < crew_deadline();) {
        long next_sample = sequence + sample_spacing(sequence);
        start = now();
        number_message(&message, sequence);
        check_message(broker->call(&message), self, sequence);
        record_latency(&worker->latencies, sequence, now() - start);
        while (++sequence < next_sample) {
            number_message(&message, sequence);
            check_message(broker->call(&message), self, sequence);
        }
    }
    worker->received = sequence;
}

static void respond(const Broker *broker, Worker *worker) {
    for (long answered = 0;; answered++) {
        const Message *message = broker->receive();
        bool is_last = message->is_last;
        check_message(message, message->sender, message->sequence);
        broker->reply(message);
        if (is_last) {
            worker->received = answered;
            return;
        }
    }
}

/* One at a time, so that no farewell goes to a responder that is already leaving. */
static void send_responders_away(const Broker *broker, Endpoint endpoint, int pairs) {
    Message farewell = first_message(pairs);
    farewell.is_last = true;
    endpoint.role = REQUESTER;
    endpoint.index = pairs;
    broker->connect(endpoint);
    for (int left = pairs; left > 0; left--) {
        check_message(broker->call(&farewell), pairs, 0);
        reap(-1);
    }
    broker->disconnect();
}

static Result exchange(const Broker *broker, Endpoint endpoint, int pairs) {
    Worker *responders[MANY_PAIRS], *requesters[MANY_PAIRS];
    long requests = 0, replies = 0;

    for (endpoint.index = 0; endpoint.index < pairs; endpoint.index++) {
        endpoint.role = RESPONDER;
        responders[endpoint.index] = add_worker(broker, endpoint, respond);
        endpoint.role = REQUESTER;
        requesters[endpoint.index] = add_worker(broker, endpoint, request);
    }
    Result result = run_crew(broker);
    send_responders_away(broker, endpoint, pairs);
    dismiss_crew();
    for (int pair = 0; pair < pairs; pair++) {
        requests += responders[pair]->received;
        replies += requesters[pair]->received;
    }
    if (requests != replies) fail("%ld requests were answered, and %ld replies came", requests, replies);
    return result;
}

Result one_pair(const Side *side) { return exchange(side->broker, (Endpoint){0}, 1); }

Result eight_pairs(const Side *side) { return exchange(side->broker, (Endpoint){0}, MANY_PAIRS); }

Result tcp_pair(const Side *side) { return exchange(side->broker, (Endpoint){.over_tcp = true}, 1); }

Result persistent_pair(const Side *side) { return exchange(side->broker, (Endpoint){.persistent = true}, 1); }

Result persistent_pairs(const Side *side) { return exchange(side->broker, (Endpoint){.persistent = true}, MANY_PAIRS); }

Result persistent_tcp_pairs(const Side *side) {
    return exchange(side->broker, (Endpoint){.persistent = true, .over_tcp = true}, MANY_PAIRS);
}

Result busy_pair(const Side *side) {
    pid_t loops[BUSY_LOOPS];
    for (int i = 0; i < BUSY_LOOPS; i++)
        if ((loops[i] = fork_tied(SIGKILL)) == 0)
            for (;;) {}
    Result result = one_pair(side);
    for (int i = 0; i < BUSY_LOOPS; i++) {
        kill(loops[i], SIGKILL);
        waitpid(loops[i], NULL, 0);
    }
    return result;
}
