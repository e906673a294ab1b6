/* The queue manager that a first connect creates and starts. */
#include "support/suite.h"

#include <signal.h>

static void expect_refusal(const char *command, MQLONG expected) {
    run(1, command);
    CONTAINS(output, text("connect: reason %d", expected));
}

static void expect_no_queue_manager(void) {
    run(0, "openmqi status --json");
    LACKS(output, "name");
}

ISOLATED_CASE(blank_name_creates_qm1_with_the_development_objects) {
    connect_to("");
    MQHOBJ manager = open_queue_manager();
    TEXT(inquire_name(manager, MQCA_Q_MGR_NAME), "QM1");
    TEXT(inquire_name(manager, MQCA_DEAD_LETTER_Q_NAME), "DEV.DEAD.LETTER.QUEUE");
    const char *queues[] = {"DEV.QUEUE.1", "DEV.QUEUE.2", "DEV.QUEUE.3", "DEV.DEAD.LETTER.QUEUE"};
    FOR_EACH (name, queues) {
        EQUAL(depth(open_queue(*name)), 0);
    }
}

ISOLATED_CASE(first_name_becomes_the_default_and_others_create_nothing) {
    run(0, "peer connect=MINE open=DEV.QUEUE.1 put=m");
    run(0, "peer connect open=DEV.QUEUE.1 get");
    expect_refusal("peer connect=TYPO", MQRC_Q_MGR_NAME_ERROR);
    run(0, "dspmq");
    CONTAINS(output, "QMNAME(MINE)");
    LACKS(output, "TYPO");
}

ISOLATED_CASE(racing_first_connects_share_one_queue_manager) {
    Process racers[8];
    FOR_EACH (racer, racers) {
        *racer = start("peer connect open=DEV.QUEUE.1 put=m disconnect");
    }
    FOR_EACH (racer, racers) {
        int status = finish(*racer);
        TEXT(output, "opened <DEV.QUEUE.1>\n");
        EQUAL(status, 0);
    }
    mqsc(0, "DISPLAY QLOCAL(DEV.QUEUE.1) CURDEPTH");
    CONTAINS(output, "CURDEPTH(8)");
}

ISOLATED_CASE(of_racing_names_only_one_is_created) {
    Process one = start("peer connect=ONE"), two = start("peer connect=TWO");
    EQUAL(finish(one) + finish(two), 1);
    EQUAL((queue_manager_pid("ONE") != 0) + (queue_manager_pid("TWO") != 0), 1);
}

ISOLATED_CASE(one_made_by_crtmqm_is_not_started_and_rules_out_others) {
    run(0, "crtmqm QM1");
    expect_refusal("peer connect=QM1", MQRC_Q_MGR_NOT_AVAILABLE);
    expect_refusal("peer connect=QM2", MQRC_Q_MGR_NAME_ERROR);
    expect_refusal("peer connect", MQRC_Q_MGR_NAME_ERROR);
}

ISOLATED_CASE(autostart_can_be_turned_off) {
    expect_refusal("OPENMQI_AUTOSTART=0 peer connect=QM1", MQRC_Q_MGR_NAME_ERROR);
    expect_no_queue_manager();
    run(0, "peer connect=QM1");
    run(0, "OPENMQI_AUTOSTART=0 peer connect=QM1");
    run(0, "endmqm -i QM1");
    expect_refusal("OPENMQI_AUTOSTART=0 peer connect=QM1", MQRC_Q_MGR_NOT_AVAILABLE);
}

ISOLATED_CASE(client_library_neither_starts_nor_uses_a_local_one) {
    expect_refusal("client-peer connect=QM1", MQRC_Q_MGR_NAME_ERROR);
    expect_no_queue_manager();
    run(0, "peer connect=QM1");
    expect_refusal("client-peer connect=QM1", MQRC_Q_MGR_NAME_ERROR);
}

ISOLATED_CASE(idle_exit_keeps_even_non_persistent_messages) {
    set_variable("OPENMQI_IDLE_SECONDS", "1");
    Process peer = start("peer connect open=DEV.QUEUE.1 put=one put=two hold");
    await_output(peer, "holding");
    int server = queue_manager_pid("QM1");
    /* Only the passing of the idle time can show that a connection holds it off. */
    pause_ms(1300);
    CHECK(is_alive(server));
    kill_and_await(peer.pid);
    AWAIT(!is_alive(server));
    set_variable("OPENMQI_IDLE_SECONDS", NULL);
    run(0, "peer connect open=DEV.QUEUE.1 get");
    CONTAINS(output, "got <one>");
    /* What was set aside at the idle exit is restored only once. */
    kill_and_await(queue_manager_pid("QM1"));
    run(1, "peer connect open=DEV.QUEUE.1 get get");
    LACKS(output, "got <one>");
}

ISOLATED_CASE(script_is_applied_at_each_start) {
    write_file("setup.mqsc", "DEFINE QLOCAL(FIRST)\n");
    run(0, "OPENMQI_MQSC=setup.mqsc peer connect open=FIRST");
    run(0, "endmqm -i QM1");
    write_file("setup.mqsc", "DEFINE QLOCAL(FIRST)\nDEFINE QLOCAL(SECOND)\n");
    run(0, "OPENMQI_MQSC=setup.mqsc peer connect open=FIRST open=SECOND");
}

ISOLATED_CASE(a_folder_gives_its_scripts_in_order_of_name) {
    run(0, "mkdir setup");
    write_file("setup/2.mqsc", "DEFINE QLOCAL(SECOND) LIKE(FIRST)\n");
    write_file("setup/1.mqsc", "DEFINE QLOCAL(FIRST)\n");
    write_file("setup/3.mqsc", "DEFINE QLOCAL(THIRD) LIKE(SECOND)\n");
    write_file("setup/.4.mqsc", "not MQSC\n");
    write_file("setup/notes", "not MQSC\n");
    run(0, "OPENMQI_MQSC=setup OPENMQI_EMBEDDED=memory peer connect open=THIRD");
    run(0, "OPENMQI_MQSC=setup peer connect open=THIRD");
}

ISOLATED_CASE(runmqsc_starts_it_too) {
    run(0, "peer connect");
    run(0, "endmqm -i QM1");
    mqsc(0, "DISPLAY QLOCAL(DEV.QUEUE.1)");
    CHECK(queue_manager_pid("QM1") != 0);
}

ISOLATED_CASE(data_path_may_be_long_or_relative) {
    const char *paths[] = {scratch_path(text("%s/%s", repeated('d', 200), repeated('e', 200))), "relative"};
    FOR_EACH (path, paths) {
        set_variable("MQ_DATA_PATH", *path);
        run(0, "peer connect open=DEV.QUEUE.1 persistent put=m");
        run(0, "peer connect open=DEV.QUEUE.1 get");
        run(0, "endmqm -i QM1");
        CHECK(bytes_under(*path) > 0);
    }
}

ISOLATED_CASE(default_directory_is_under_xdg_data_home_and_private) {
    set_variable("MQ_DATA_PATH", NULL);
    run(0, "peer connect");
    run(0, "stat -c %a xdg/openmqi");
    TEXT(output, "700\n");
    run(0, "endmqm -i QM1");
}

ISOLATED_CASE(it_inherits_nothing_and_is_not_left_as_a_child) {
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGUSR2);
    sigprocmask(SIG_BLOCK, &blocked, NULL);
    Process peer = start("UNRELATED=secret peer connect hold 7>inherited");
    await_output(peer, "holding");
    int server = queue_manager_pid("QM1");
    CHECK(server != 0 && parent_of(server) != peer.pid);
    CHECK(session_of(server) != session_of(peer.pid));
    LACKS(read_file(text("/proc/%d/environ", server)), "UNRELATED");

    const char *mask = strstr(read_file(text("/proc/%d/status", server)), "SigBlk:\t");
    CHECK(mask != NULL);
    /* SIGUSR2 is the top bit of the third hex digit from the right. */
    CHECK(strchr("01234567", mask[strlen("SigBlk:\t") + 13]) != NULL);

    run(0, text("readlink /proc/%d/cwd", server));
    CHECK(strcmp(text("%.*s/", (int)strlen(output) - 1, output), scratch_path("")) != 0);
    run(0, text("find /proc/%d/fd -ignore_readdir_race -type l -printf '%%l\\n'", server));
    LACKS(output, "inherited");
    LACKS(output, text(".%d.out", peer.number));
    LACKS(output, text(".%d.err", peer.number));
}

ISOLATED_CASE(library_passes_no_descriptor_to_other_programs) {
    run(0, "ls /proc/self/fd");
    const char *before = output;
    connect_to("QM1");
    run(0, "ls /proc/self/fd");
    TEXT(output, before);
}
