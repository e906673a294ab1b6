/* A real file system with no room left. It is mounted in another process's namespace, and reached through /proc. */
#include "support/suite.h"

#include <stdio.h>

static const char *disk;

static bool mount_small_disk(void) {
    const char *mount = "unshare --map-root-user --mount sh -c 'mount -t tmpfs -o size=6m,mode=700 none data && %s'";
    if (finish(start(text(mount, "true"))) != 0) {
        printf("skipped, since there is no private mount namespace to be had: %s", errors);
        return false;
    }
    Process holder = start(text(mount, "echo mounted && exec sleep 600"));
    await_output(holder, "mounted");
    disk = text("/proc/%d/root%s", holder.pid, scratch_path("data"));
    set_variable("MQ_DATA_PATH", disk);
    return true;
}

static void take_every_free_byte(void) {
    run(1, text("dd if=/dev/zero of=%s/filler bs=4k oflag=append conv=notrunc", disk));
}

static void try_put_number(MQHOBJ queue, int number, MQLONG options) {
    try_put(queue, PERSISTENT, options, text("%d %s", number, repeated('.', 200)));
}

static int fill(MQHOBJ queue, MQLONG options) {
    int count = 0;
    while (try_put_number(queue, count, options), reason == MQRC_NONE)
        count++;
    EQUAL(reason, MQRC_Q_SPACE_NOT_AVAILABLE);
    return count;
}

static void drain(MQHOBJ queue, int count) {
    for (int number = 0; number < count; number++)
        expect_get(queue, 0, text("%d %s", number, repeated('.', 200)));
    FAILS(MQRC_NO_MSG_AVAILABLE, try_get(queue, NULL, 0));
}

ISOLATED_CASE(puts_are_refused_until_gets_have_made_room) {
    if (!mount_small_disk())
        return;
    connect_to("QM1");
    MQHOBJ q = open_queue("DEV.QUEUE.1");
    int count = fill(q, 0), server = queue_manager_pid("QM1");
    BETWEEN(count, 1500, 4999);
    drain(q, count);
    for (int number = 0; number < count / 3; number++)
        AWAIT((try_put_number(q, number, 0), reason == MQRC_NONE));
    drain(q, count / 3);
    EQUAL(queue_manager_pid("QM1"), server);
    CONTAINS(read_file(text("%s/qmgrs/QM1/log", disk)), "the disk has no room");
}

ISOLATED_CASE(a_commit_a_restart_and_gets_work_when_somebody_else_has_filled_the_disk) {
    if (!mount_small_disk())
        return;
    connect_to("QM1");
    MQHOBJ q = open_queue("DEV.QUEUE.1");
    for (int number = 0; number < 1000; number++)
        OK(try_put_number(q, number, MQPMO_SYNCPOINT));
    take_every_free_byte();
    commit();
    FAILS(MQRC_Q_SPACE_NOT_AVAILABLE, try_put(q, PERSISTENT, 0, repeated('.', 2 << 20)));
    put(open_queue("DEV.QUEUE.2"), "non-persistent");
    kill_queue_manager();
    take_every_free_byte();
    run(0, "strmqm QM1");
    run(0, "dspmq");
    CONTAINS(output, "STATUS(Running)");
    connect_to("QM1");
    drain(q = open_queue("DEV.QUEUE.1"), 1000);
    run(0, text("rm %s/filler", disk));
    OK(try_put(q, PERSISTENT, 0, repeated('.', 2 << 20)));
}
