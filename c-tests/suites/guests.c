/* The library in a process that forks, unloads it, or exits while other threads are in calls. */
#include "support/network.h"

#include <dlfcn.h>

enum { FAREWELL = 42 };

/* Runs `body` with the settings for each way of reaching a queue manager. */
static void in_every_way(void (*body)(const char *settings)) {
    body("OPENMQI_EMBEDDED=memory");
    body("OPENMQI_EMBEDDED=disk OPENMQI_LANES=eager");
    serve();
    mqsc(0, text("ALTER QMGR CHLAUTH(DISABLED) CONNAUTH(' ')\nREFRESH SECURITY TYPE(CONNAUTH)\n"
                 "DEFINE CHANNEL(GUESTS) CHLTYPE(SVRCONN) MCAUSER('%s')",
                 user_name()));
    body("OPENMQI_LANES=eager");
    body(text("MQ_CONNECT_TYPE=CLIENT MQSERVER='GUESTS/TCP/127.0.0.1(%d)'", port));
}

/* The guest's unit of work has been backed out, and its files let go of. */
static void expect_backed_out(const char *settings) {
    if (strstr(settings, "memory"))
        return;
    run(1, text("%s peer connect=QM1 open=DEV.QUEUE.1 wait get", settings));
    CONTAINS(output, "got <committed>\nget: reason 2033");
}

static const char *deed;

static void do_deed(const char *settings) {
    run(FAREWELL, text("%s guest %s", settings, deed));
    TEXT(errors, "");
    expect_backed_out(settings);
}

ISOLATED_CASE(forked_children_are_refused_and_their_exits_disturb_nothing) {
    deed = "fork";
    in_every_way(do_deed);
}

static void leave_a_child(const char *settings) {
    run(FAREWELL, text("%s guest leave-a-child", settings));
    int child = atoi(output);
    expect_backed_out(settings);
    CHECK(is_alive(child));
}

ISOLATED_CASE(a_child_keeps_neither_its_dead_parents_connection_nor_its_lock) {
    in_every_way(leave_a_child);
}

ISOLATED_CASE(main_returns_while_others_put_get_wait_connect_and_consume) {
    deed = "return";
    in_every_way(do_deed);
}

ISOLATED_CASE(a_callback_exits) {
    deed = "exit-in-a-callback";
    in_every_way(do_deed);
}

ISOLATED_CASE(a_signal_handler_exits_from_a_waiting_get) {
    deed = "exit-in-a-handler";
    in_every_way(do_deed);
}

static void load_and_unload(const char *settings) {
    run(0, text("%s loader \"$PREFIX/lib64/%s\"", settings, strstr(settings, "MQSERVER") ? "libmqic.so" : "libmqm.so"));
}

ISOLATED_CASE(connections_and_consumers_outlive_dlclose) {
    in_every_way(load_and_unload);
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
