/* The library in a process that forks, unloads it, or exits while other threads are in calls. */
#include "support/network.h"

#include <dlfcn.h>

enum { EXPECTED_STATUS = 42 };

/* Runs `body` with the settings for each way of reaching a queue manager. */
static void with_every_transport(void (*body)(const char *settings)) {
    body("OPENMQI_EMBEDDED=memory");
    body("OPENMQI_EMBEDDED=disk OPENMQI_LANES=eager");
    serve();
    mqsc(0, text("ALTER QMGR CHLAUTH(DISABLED) CONNAUTH(' ')\nREFRESH SECURITY TYPE(CONNAUTH)\n"
                 "DEFINE CHANNEL(PROGRAMS) CHLTYPE(SVRCONN) MCAUSER('%s')",
                 user_name()));
    body("OPENMQI_LANES=eager");
    body(text("MQ_CONNECT_TYPE=CLIENT MQSERVER='PROGRAMS/TCP/127.0.0.1(%d)'", port));
}

/* Checks that the program's unit of work has been backed out, and its files released. */
static void expect_backed_out(const char *settings) {
    if (strstr(settings, "memory"))
        return;
    run(1, text("%s peer connect=QM1 open=DEV.QUEUE.1 wait get", settings));
    CONTAINS(output, "got <committed>\nget: reason 2033");
}

static const char *scenario;

static void run_scenario(const char *settings) {
    run(EXPECTED_STATUS, text("%s fork_or_exit %s", settings, scenario));
    TEXT(errors, "");
    expect_backed_out(settings);
}

ISOLATED_CASE(forked_children_are_refused_and_their_exits_disturb_nothing) {
    scenario = "fork";
    with_every_transport(run_scenario);
}

static void leave_a_child(const char *settings) {
    run(EXPECTED_STATUS, text("%s fork_or_exit leave-a-child", settings));
    int child = atoi(output);
    expect_backed_out(settings);
    CHECK(is_alive(child));
}

ISOLATED_CASE(a_child_keeps_neither_its_dead_parents_connection_nor_its_lock) {
    with_every_transport(leave_a_child);
}

ISOLATED_CASE(main_returns_while_others_put_get_wait_connect_and_consume) {
    scenario = "return";
    with_every_transport(run_scenario);
}

ISOLATED_CASE(a_callback_exits) {
    scenario = "exit-in-a-callback";
    with_every_transport(run_scenario);
}

ISOLATED_CASE(a_signal_handler_exits_from_a_waiting_get) {
    scenario = "exit-in-a-handler";
    with_every_transport(run_scenario);
}

static void load_and_unload(const char *settings) {
    run(0, text("%s load_unload \"$PREFIX/lib64/%s\"", settings,
                strstr(settings, "MQSERVER") ? "libmqic.so" : "libmqm.so"));
}

ISOLATED_CASE(connections_and_consumers_outlive_dlclose) {
    with_every_transport(load_and_unload);
}

ISOLATED_CASE(the_cobol_libraries_keep_their_connections_across_dlclose) {
    const char *names[] = {"libmqmcb.so", "libmqicb.so"};
    FOR_EACH(name, names) {
        const char *path = text("%s/lib64/%s", getenv("PREFIX"), *name);
        void *library = dlopen(path, RTLD_NOW);
        CHECK(library && dlclose(library) == 0);
        CHECK(dlopen(path, RTLD_NOW | RTLD_NOLOAD) != NULL);
    }
}
