/* `load_unload LIBRARY` is not linked with openmqi. It loads the library and unloads it, again and again, while a
 * thread's connection and a consumer's thread are still alive. */
#include <cmqc.h>
#include <dlfcn.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 5 };

static void *library;
static sem_t connected, unloaded, consumed;

#define CALL(verb, ...)                                                                                                \
    do {                                                                                                               \
        MQLONG completion, reason;                                                                                     \
        ((__typeof__(&verb))dlsym(library, #verb))(__VA_ARGS__, &completion, &reason);                                 \
        if (completion != MQCC_OK)                                                                                     \
            printf(#verb ": reason %d\n", reason), exit(1);                                                            \
    } while (0)

static MQHOBJ open_queue(MQHCONN connection) {
    MQOD od = {MQOD_DEFAULT};
    MQHOBJ queue;
    snprintf(od.ObjectName, sizeof od.ObjectName, "DEV.QUEUE.1");
    CALL(MQOPEN, connection, &od, MQOO_INPUT_SHARED | MQOO_OUTPUT, &queue);
    return queue;
}

/* It ends without MQDISC once the library has been unloaded, which backs out its get. */
static void *hold_a_message(void *unused) {
    MQHCONN connection;
    MQLONG length;
    MQGMO gmo = {MQGMO_DEFAULT};
    gmo.Options = MQGMO_SYNCPOINT;
    CALL(MQCONN, "QM1", &connection);
    MQHOBJ queue = open_queue(connection);
    CALL(MQPUT, connection, queue, &(MQMD){MQMD_DEFAULT}, &(MQPMO){MQPMO_DEFAULT}, 0, NULL);
    CALL(MQGET, connection, queue, &(MQMD){MQMD_DEFAULT}, &gmo, 0, NULL, &length);
    sem_post(&connected);
    sem_wait(&unloaded);
    return unused;
}

static void consume(MQHCONN connection, MQMD *md, MQGMO *gmo, void *body, MQCBC *context) {
    (void)connection, (void)gmo, (void)body;
    if (context->CallType == MQCBCT_MSG_REMOVED && md->BackoutCount == 1)
        sem_post(&consumed);
}

static void load(const char *path) {
    if (!(library = dlopen(path, RTLD_NOW)))
        puts(dlerror()), exit(1);
}

int main(int argc, char **argv) {
    if (argc != 2)
        return 2;
    alarm(60);
    sem_init(&connected, 0, 0), sem_init(&unloaded, 0, 0), sem_init(&consumed, 0, 0);
    for (int round = 0; round < ROUNDS; round++) {
        pthread_t thread;
        MQHCONN connection;
        MQCNO cno = {MQCNO_DEFAULT};
        MQCBD cbd = {MQCBD_DEFAULT};
        cno.Options = MQCNO_HANDLE_SHARE_BLOCK;
        cbd.CallbackFunction = (MQPTR)consume;
        load(argv[1]);
        pthread_create(&thread, NULL, hold_a_message, NULL);
        sem_wait(&connected);
        CALL(MQCONNX, "QM1", &cno, &connection);
        MQHOBJ queue = open_queue(connection);
        CALL(MQCB, connection, MQOP_REGISTER, &cbd, queue, &(MQMD){MQMD_DEFAULT}, &(MQGMO){MQGMO_DEFAULT});
        CALL(MQCTL, connection, MQOP_START, &(MQCTLO){MQCTLO_DEFAULT});
        dlclose(library);

        /* Each of these runs some of the library's code. */
        sem_post(&unloaded);
        pthread_join(thread, NULL);
        sem_wait(&consumed);
        int status;
        if (fork() == 0)
            _exit(0);
        if (wait(&status) < 0 || status != 0)
            return 1;

        load(argv[1]);
        CALL(MQCTL, connection, MQOP_STOP, &(MQCTLO){MQCTLO_DEFAULT});
        CALL(MQDISC, &connection);
        dlclose(library);
    }
    return 0;
}
