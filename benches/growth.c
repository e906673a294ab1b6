/* How costs grow with a variant's size: the depth of a queue, the number of connections, or the length of a message. */
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "mqi.h"
#include "own_server.h"
#include "statistics.h"
#include "system.h"

#define DEEP_QUEUE "ALTER QLOCAL(" REQUESTS ") MAXDEPTH(1000000)\n"
#define LONG_MESSAGES "ALTER QMGR MAXMSGL(104857600)\nALTER QLOCAL(" REQUESTS ") MAXMSGL(104857600)\n"
/* A prime, so that steps of this size visit every message of a queue, far from the order of their arrival. */
#define SCATTER 618041
/* Messages in each unit of work that fills or drains a queue. */
#define LOAD_UNIT 1000
/* Time for a process that has nothing to do to stop spinning. */
#define SETTLING_SECONDS 0.1

static MQHCONN connection;
static MQHOBJ queue;

static void attach(void) {
    connection = connect_to(QUEUE_MANAGER);
    queue = open_queue(connection, REQUESTS, MQOO_OUTPUT | MQOO_INPUT_SHARED);
}

static void detach(void) {
    expect_empty(connection, queue);
    disconnect(connection);
}

static MQMD correlated(long sequence) {
    MQMD md = {MQMD_DEFAULT};
    memcpy(md.CorrelId, &sequence, sizeof sequence);
    md.CorrelId[sizeof sequence] = 1;
    return md;
}

static void put_numbered(long sequence, bool persistent) {
    static Message message;
    MQMD md = correlated(sequence);
    if (sequence == 0) message = first_message(0);
    number_message(&message, sequence);
    md.Persistence = persistent ? MQPER_PERSISTENT : MQPER_NOT_PERSISTENT;
    put(connection, queue, &md, persistent ? MQPMO_SYNCPOINT : MQPMO_NO_SYNCPOINT, &message);
}

static void get_numbered(long sequence, MQMD md, MQLONG options) {
    Message message;
    get(connection, queue, &md, options, &message);
    check_message(&message, 0, sequence);
}

/* Nanoseconds for each get by CorrelId. What is got is put back, untimed, so the depth stays. */
static double time_gets(long depth) {
    long gets = 0;
    double spent = 0;
    for (double start = now(), before; (before = now()) - start < settings.seconds / 2; gets += BATCH) {
        /* Without a new start each time, a short queue would soon be in the order of the gets. */
        long from = random() % depth;
        for (long i = from; i < from + BATCH; i++)
            get_numbered(i * SCATTER % depth, correlated(i * SCATTER % depth), MQGMO_NO_SYNCPOINT);
        spent += now() - before;
        for (long i = from; i < from + BATCH; i++) put_numbered(i * SCATTER % depth, false);
    }
    return spent / (double)gets * 1e9;
}

/* Fills the queue once, and gives the median of the rounds on it. */
Result deep_get(const Variant *variant) {
    double costs[MOST_ROUNDS];
    use_empty_directory();
    start_server();
    run_mqsc(DEEP_QUEUE);
    attach();
    for (long sequence = 0; sequence < variant->size; sequence++) put_numbered(sequence, false);
    for (int round = 0; round < settings.rounds; round++) costs[round] = time_gets(variant->size);
    for (long sequence = 0; sequence < variant->size; sequence++)
        get_numbered(sequence, correlated(sequence), MQGMO_NO_SYNCPOINT);
    detach();
    return (Result){.figures = {spread_of(costs, settings.rounds).median}};
}

/* The server's memory before or after a restart, whichever is more, and the seconds from its start to a first get. */
Result deep_restart(const Variant *variant) {
    use_empty_directory();
    pid_t server = start_server();
    run_mqsc(DEEP_QUEUE);
    attach();
    for (long sequence = 0; sequence < variant->size; sequence++) {
        put_numbered(sequence, true);
        if ((sequence + 1) % LOAD_UNIT == 0) commit(connection);
    }
    commit(connection);
    double memory = resident_megabytes(server);
    disconnect(connection);
    stop_server();

    double start = now();
    server = start_server();
    attach();
    get_numbered(0, (MQMD){MQMD_DEFAULT}, MQGMO_SYNCPOINT);
    double restart = now() - start;
    memory = fmax(memory, resident_megabytes(server));
    for (long sequence = 1; sequence < variant->size; sequence++) {
        get_numbered(sequence, (MQMD){MQMD_DEFAULT}, MQGMO_SYNCPOINT);
        if (sequence % LOAD_UNIT == 0) commit(connection);
    }
    commit(connection);
    detach();
    return (Result){.figures = {memory, restart}};
}

static void allow_most_files(void) {
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

/* All connected at once, each puts a message and gets another's. Microseconds for each, and the server's memory. */
Result many_connections(const Variant *variant) {
    MQCHAR48 name = QUEUE_MANAGER;
    MQHCONN connections[variant->size];
    MQHOBJ queues[variant->size];

    use_empty_directory();
    pid_t server = start_server();
    allow_most_files();
    double start = now();
    for (long i = 0; i < variant->size; i++) {
        MQCNO cno = {MQCNO_DEFAULT};
        cno.Options = MQCNO_HANDLE_SHARE_BLOCK;
        MQCONNX(name, &cno, &connection, &completion, &reason);
        check("MQCONNX");
        connections[i] = connection;
        queues[i] = queue = open_queue(connection, REQUESTS, MQOO_OUTPUT | MQOO_INPUT_SHARED);
        put_numbered(i, false);
    }
    for (long i = 0; i < variant->size; i++) {
        connection = connections[variant->size - 1 - i];
        queue = queues[variant->size - 1 - i];
        get_numbered(i, (MQMD){MQMD_DEFAULT}, MQGMO_NO_SYNCPOINT);
    }
    double elapsed = now() - start, memory = resident_megabytes(server);
    expect_empty(connection, queue);
    for (long i = 0; i < variant->size; i++) disconnect(connections[i]);
    return (Result){.figures = {elapsed / (double)variant->size * 1e6, memory}};
}

/* Forks. The parent returns once the child has attached to the queue. */
static pid_t fork_attached(void) {
    int ready[2];
    char byte = 0;
    if (pipe(ready) != 0) fail("cannot make a pipe");
    pid_t child = fork_with_death_signal(SIGKILL);
    if (child == 0) attach();
    if (child == 0 && write(ready[1], &byte, 1) != 1) fail("cannot write to a pipe");
    close(ready[1]);
    if (child != 0 && read(ready[0], &byte, 1) != 1) fail("a process failed");
    close(ready[0]);
    return child;
}

static double cpu_of_all(const pid_t *processes, long count) {
    double total = 0;
    for (long i = 0; i < count; i++) total += cpu_seconds(processes[i]);
    return total;
}

/* Milliseconds of CPU a second, for a server and the programs that wait in MQGET on it. */
Result idle_cpu(const Variant *variant) {
    pid_t processes[variant->size + 1];

    use_empty_directory();
    processes[variant->size] = start_server();
    for (long i = 0; i < variant->size; i++) {
        if ((processes[i] = fork_attached()) != 0) continue;
        get_numbered(i, correlated(i), MQGMO_NO_SYNCPOINT);
        disconnect(connection);
        exit(EXIT_SUCCESS);
    }
    pause_for(SETTLING_SECONDS);
    double before = cpu_of_all(processes, variant->size + 1), start = now();
    pause_for(fmin(settings.seconds, TIMEOUT_SECONDS / 2));
    double share = (cpu_of_all(processes, variant->size + 1) - before) / (now() - start);

    attach();
    for (long i = 0; i < variant->size; i++) {
        put_numbered(i, false);
        reap(processes[i]);
    }
    detach();
    return (Result){.figures = {share * 1e3}};
}

/* Checks every word but the first, which holds the time of the put. Returns the seconds since then. */
static double get_large(uint64_t *words, MQLONG size) {
    MQMD md = {MQMD_DEFAULT};
    MQGMO gmo = {MQGMO_DEFAULT};
    MQLONG length;
    double put_at;
    gmo.Options = MQGMO_WAIT | MQGMO_NO_SYNCPOINT;
    gmo.WaitInterval = TIMEOUT_SECONDS * 1000;
    MQGET(connection, queue, &md, &gmo, size, words, &length, &completion, &reason);
    double got_at = now();
    check("MQGET");
    if (length != size) fail("got a message of %d bytes", length);
    for (long word = 1; word < size / (long)sizeof *words; word++)
        if (words[word] != mark(0, 0, word)) fail("the message is damaged");
    memcpy(&put_at, words, sizeof put_at);
    return got_at - put_at;
}

static void put_large(uint64_t *words, MQLONG size) {
    MQMD md = {MQMD_DEFAULT};
    MQPMO pmo = {MQPMO_DEFAULT};
    md.Persistence = MQPER_PERSISTENT;
    pmo.Options = MQPMO_NO_SYNCPOINT;
    for (long word = 1; word < size / (long)sizeof *words; word++) words[word] = mark(0, 0, word);
    double put_at = now();
    memcpy(words, &put_at, sizeof put_at);
    MQPUT(connection, queue, &md, &pmo, size, words, &completion, &reason);
    check("MQPUT");
}

/* Milliseconds for one persistent message to pass from one process to another. */
Result large_message(const Variant *variant) {
    uint64_t *words = malloc((size_t)variant->size);
    if (!words) fail("out of memory");
    use_empty_directory();
    start_server();
    run_mqsc(LONG_MESSAGES);
    pid_t sender = fork_attached();
    if (sender == 0) {
        put_large(words, (MQLONG)variant->size);
        disconnect(connection);
        exit(EXIT_SUCCESS);
    }
    attach();
    double elapsed = get_large(words, (MQLONG)variant->size);
    reap(sender);
    detach();
    free(words);
    return (Result){.figures = {elapsed * 1e3}};
}
