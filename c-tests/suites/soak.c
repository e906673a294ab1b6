/* Under a steady load that makes and discards everything, nothing grows. TEST_MINUTES is how long to watch. */
#include "support/network.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

/* The run has this many periods. The first two warm up, and the peak of the last four is compared with that of the four
 * before. Some things go only at the five-minute sweep, so they are made only if each of those parts will have one. */
enum { PERIODS = 10, EARLIER = 2, LATER = 6, MINUTES_FOR_SWEEPS = 15, TOPICS_WITHOUT_SWEEPS = 100 };

enum { RESIDENT, HEAP, DESCRIPTORS, THREADS, DISK, PROGRAM_HEAP, PROGRAM_DESCRIPTORS, MEASURES };

/* Each measure may grow by 5% and by an allowance, which covers a lane or two, a few connections, the journal's thread
 * and a segment. */
static const struct {
    const char *name;
    long allowance;
} measures[MEASURES] = {{"resident KB", 4096}, {"heap KB", 1024},         {"descriptors", 5},        {"threads", 1},
                        {"disk KB", 8192},     {"program's heap", 512}, {"its descriptors", 3}};

static long peaks[PERIODS][MEASURES], disk_bytes;

static long status_of(int pid, const char *field) {
    const char *found = strstr(read_file(text("/proc/%d/status", pid)), field);
    return found ? atol(found + strlen(field)) : 0;
}

static long descriptors_of(int pid) {
    long count = 0;
    DIR *folder = opendir(text("/proc/%d/fd", pid));
    CHECK(folder != NULL);
    for (struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

static int add_blocks(const char *path, const struct stat *status, int kind) {
    (void)path;
    disk_bytes += kind == FTW_F ? status->st_blocks * 512 : 0;
    return 0;
}

static void sample(long *peak, int program) {
    disk_bytes = 0;
    /* A file that is renamed meanwhile spoils one sample, which only makes it low. */
    ftw("data", add_blocks, 8);
    long now[MEASURES] = {status_of(server.pid, "VmRSS:"),
                          status_of(server.pid, "RssAnon:"),
                          descriptors_of(server.pid),
                          status_of(server.pid, "Threads:"),
                          disk_bytes / 1024,
                          status_of(program, "RssAnon:"),
                          descriptors_of(program)};
    for (int i = 0; i < MEASURES; i++)
        peak[i] = now[i] > peak[i] ? now[i] : peak[i];
}

static void administer(int number) {
    mqsc(0,
         text("DEFINE QLOCAL(Q%d)\nDEFINE TOPIC(T%d) TOPICSTR('defined/%d')\nDEFINE SUB(S%d) TOPICOBJ(T%d) DEST(Q%d)\n"
              "SET AUTHREC PROFILE(Q%d) OBJTYPE(QUEUE) PRINCIPAL('nobody') AUTHADD(PUT)\n"
              "DISPLAY CONN(*)\nDISPLAY QSTATUS(WORK)\nDISPLAY TPSTATUS('soak/latest')\n"
              "DELETE SUB(S%d)\nDELETE TOPIC(T%d)\nDELETE QLOCAL(Q%d)",
              number, number, number, number, number, number, number, number, number, number));
}

static long peak_of(int measure, int first, int end) {
    long peak = 0;
    for (int period = first; period < end; period++)
        peak = peaks[period][measure] > peak ? peaks[period][measure] : peak;
    return peak;
}

static long limit_of(int measure) {
    long earlier = peak_of(measure, EARLIER, LATER);
    return earlier + earlier / 20 + measures[measure].allowance;
}

/* Gives the names of what grew. */
static const char *soak(long milliseconds, long topics, int leaked_connections) {
    /* With no password, since the memory that hashing one leaves free would hide a leak. */
    server = start("openmqi serve QM1 --listen 0 >served 2>&1");
    AWAIT(strstr(read_file("served"), "is running"));
    port = atoi(strstr(read_file("served"), "127.0.0.1:") + strlen("127.0.0.1:"));
    mqsc(0, text("ALTER QMGR TREELIFE(10) CHLAUTH(DISABLED) CONNAUTH(' ')\nREFRESH SECURITY TYPE(CONNAUTH)\n"
                 "DEFINE CHANNEL(SOAK) CHLTYPE(SVRCONN) MCAUSER('%s')\nDEFINE QLOCAL(WORK)\nDEFINE QLOCAL(EXPIRING)\n"
                 "DEFINE QLOCAL(UNREAD) MAXDEPTH(999999999)\nDEFINE QMODEL(TEMPORARY) DEFTYPE(TEMPDYN)\n"
                 "DEFINE QMODEL(PERMANENT) DEFTYPE(PERMDYN)",
                 user_name()));
    Process load = start(text("soak_load %d %d %ld", port, server.pid, topics));
    await_output(load, "rounds");
    printf("%8s", "seconds");
    FOR_EACH(measure, measures)
        printf("%16s", measure->name);
    long started = now_ms();
    for (int period = 0, samples = 0; period < PERIODS; period++) {
        do {
            alarm(90);
            pause_ms(100);
            if (!is_alive(load.pid))
                await_output(load, "that it was still at work");
            for (int i = 0; i < leaked_connections; i++)
                OK(MQCONNX("QM1", &CNO(.Options = MQCNO_HANDLE_SHARE_BLOCK), &(MQHCONN){0}, OUTCOME));
            sample(peaks[period], load.pid);
            if (samples++ % 20 == 0)
                administer(samples);
        } while (now_ms() - started < milliseconds * (period + 1) / PERIODS);
        printf("\n%8ld", (now_ms() - started) / 1000);
        for (int i = 0; i < MEASURES; i++)
            printf("%16ld", peaks[period][i]);
        fflush(stdout);
    }
    const char *grown = "";
    printf("\n%8s", "limit");
    for (int i = 0; i < MEASURES; i++) {
        printf("%16ld", limit_of(i));
        if (peak_of(i, LATER, PERIODS) > limit_of(i))
            grown = text("%s[%s]", grown, measures[i].name);
    }
    kill_and_await(load.pid);
    finish(load);
    const char *last = output + strlen(output) - 1;
    while (last > output && last[-1] != '\n')
        last--;
    printf("\nEach row is a peak. The limit is for the last four: the peak of the four before, plus 5%% and an "
           "allowance.\n"
           "At least %s",
           last);
    return grown;
}

ISOLATED_CASE(nothing_grows) {
    int minutes = getenv("TEST_MINUTES") ? atoi(getenv("TEST_MINUTES")) : 30;
    CHECK(minutes > 0);
    if (minutes < MINUTES_FOR_SWEEPS)
        printf("Under %d minutes, topic strings repeat and nothing is left for the sweep.\n", MINUTES_FOR_SWEEPS);
    TEXT(soak(minutes * 60000L, minutes < MINUTES_FOR_SWEEPS ? TOPICS_WITHOUT_SWEEPS : 0, 0), "");
}

ISOLATED_CASE(a_leak_is_noticed) {
    CONTAINS(soak(1000, 0, 5), "[descriptors]");
}
