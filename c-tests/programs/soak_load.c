/* `soak_load PORT SERVER_PID TOPICS` is the `soak` suite's load: round after round it makes and discards one of
 * everything. TOPICS is how many topic strings to go round, or 0 for ever new ones. It keeps nothing itself, so that
 * its own growth is the library's. */
#include "support/network.h"

#include <pthread.h>
#include <stdio.h>
#include <time.h>

/* The program pauses so that it and the server together use one processor divided by this number. */
enum { CPU_DIVISOR = 4 };
/* Things that only the periodic sweep removes are made at a fixed rate. Otherwise the peaks would depend on how much
 * processor time the program gets. */
enum { MILLISECONDS_BETWEEN_LEFTOVERS = 100 };

static long round_number;
static char topic[64], bytes[1 << 16];

static void send_bytes(MQHOBJ to, MQMD md, MQLONG options, MQLONG length) {
    OK(MQPUT(hconn, to, &md, &PMO(.Options = options), length, bytes, OUTCOME));
}

static void take(MQHOBJ from, MQLONG options) {
    OK(MQGET(hconn, from, &MD(), &GMO(.Options = options), sizeof bytes, bytes, &got.length, OUTCOME));
}

static void use_units_of_work(void) {
    MQHOBJ queue = open_queue("WORK");
    send_bytes(queue, *PERSISTENT, MQPMO_SYNCPOINT, 100);
    back_out();
    send_bytes(queue, *PERSISTENT, MQPMO_SYNCPOINT, sizeof bytes);
    send_bytes(queue, MD(), MQPMO_SYNCPOINT, 2000);
    commit();
    take(queue, MQGMO_SYNCPOINT);
    back_out();
    take(queue, MQGMO_BROWSE_FIRST);
    take(queue, MQGMO_SYNCPOINT);
    take(queue, MQGMO_SYNCPOINT);
    commit();
    close_object(queue);
}

static void use_dynamic_queues(void) {
    const char *models[] = {"TEMPORARY", "PERMANENT"};
    FOR_EACH(model, models) {
        MQHOBJ queue = open_queue(*model);
        send_bytes(queue, MD(.Persistence = model == models ? MQPER_NOT_PERSISTENT : MQPER_PERSISTENT), 0, 500);
        OK(try_close(queue, MQCO_DELETE_PURGE));
    }
}

static void use_subscriptions(void) {
    char name[32];
    snprintf(name, sizeof name, "round %ld", round_number);
    Subscription non_durable = subscribe(topic, 0), wild = subscribe("soak/#", MQSO_NEW_PUBLICATIONS_ONLY);
    Subscription durable = subscribe_as(SD(.Options = MQSO_CREATE | MQSO_MANAGED | MQSO_DURABLE,
                                           .ObjectString = string_in(topic), .SubName = string_in(name),
                                           .SelectionString = string_in("Root.MQMD.Priority >= 0")),
                                        MQHO_NONE);
    OK(try_publish(topic, PERSISTENT, 0, "news"));
    take(non_durable.queue, 0);
    take(durable.queue, 0);
    close_subscription(non_durable, MQCO_NONE);
    close_subscription(wild, MQCO_NONE);
    close_subscription(durable, MQCO_REMOVE_SUB);
    retain("soak/latest", "replaced");
    OK(try_publish(topic, &MD(.Expiry = 10, .Persistence = round_number % 2), MQPMO_RETAIN, "short-lived"));
}

static void use_properties(void) {
    MQHMSG handle;
    MQHOBJ queue = open_queue("WORK");
    MQCHARV name = string_in("colour");
    OK(MQCRTMH(hconn, &(MQCMHO){MQCMHO_DEFAULT}, &handle, OUTCOME));
    OK(MQSETMP(hconn, handle, &(MQSMPO){MQSMPO_DEFAULT}, &name, &(MQPD){MQPD_DEFAULT}, MQTYPE_STRING, 3, "red",
               OUTCOME));
    OK(MQPUT(hconn, queue, &MD(), &PMO(.Version = MQPMO_VERSION_3, .OriginalMsgHandle = handle), 10, bytes, OUTCOME));
    take(queue, 0);
    OK(MQDLTMH(hconn, &handle, &(MQDMHO){MQDMHO_DEFAULT}, OUTCOME));
    close_object(queue);
}

/* Gets remove the expired messages on EXPIRING. Only the periodic sweep removes those on UNREAD. */
static void use_expiry(const char *name, bool reads) {
    MQHOBJ queue = open_queue(name);
    send_bytes(queue, MD(.Expiry = 1, .Persistence = round_number % 2), 0, 100);
    MQGMO gmo = GMO(.Options = MQGMO_WAIT, .WaitInterval = 1);
    if (reads)
        FAILS(MQRC_NO_MSG_AVAILABLE, MQGET(hconn, queue, &MD(.CorrelId = {1}), &gmo, 0, NULL, &got.length, OUTCOME));
    if (reads && round_number % 50 == 0)
        do
            try_get(queue, NULL, MQGMO_BROWSE_NEXT);
        while (completion == MQCC_OK);
    close_object(queue);
}

/* Puts and gets enough messages to be given a lane, which closing the handles recalls. */
static void use_lanes(void) {
    MQOD od = topic_named(topic);
    Subscription subscription = subscribe(topic, MQSO_NEW_PUBLICATIONS_ONLY);
    MQHOBJ queue = open_queue("TEMPORARY"), publisher = try_open_object(&od, MQOO_OUTPUT);
    for (int i = 0; i < 40; i++) {
        send_bytes(queue, MD(), 0, 200);
        take(queue, 0);
        send_bytes(publisher, MD(), 0, 200);
        take(subscription.queue, 0);
    }
    close_object(publisher);
    close_object(queue);
    close_subscription(subscription, MQCO_NONE);
}

/* A connection that leaves its handles for the queue manager to tidy away: by MQDISC, or by its thread's end. */
static void connect_and_leave_handles(void) {
    MQCD cd = {MQCD_CLIENT_CONN_DEFAULT};
    strcpy(cd.ChannelName, "SOAK");
    snprintf(cd.ConnectionName, sizeof cd.ConnectionName, "127.0.0.1(%d)", port);
    OK(try_log_in(round_number % 2 ? CNO(.Options = MQCNO_CLIENT_BINDING, .ClientConnPtr = &cd) : CNO(), NULL, NULL));
    subscribe(topic, 0);
    send_bytes(open_queue("TEMPORARY"), MD(), 0, 3000);
    if (round_number % 4 < 2)
        disconnect();
    else
        send_bytes(open_queue("WORK"), *PERSISTENT, MQPMO_SYNCPOINT, 3000);
}

static long milliseconds_of(clockid_t clock) {
    struct timespec time;
    CHECK(clock_gettime(clock, &time) == 0);
    return time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

int main(int argc, char **argv) {
    clockid_t server_clock;
    EQUAL(argc, 4);
    port = atoi(argv[1]);
    EQUAL(clock_getcpuclockid(atoi(argv[2]), &server_clock), 0);
    long topics = atol(argv[3]), started = now_ms(), used_before = milliseconds_of(server_clock);
    connect_to("QM1");
    for (long tick, last_tick = -1;; round_number++, last_tick = tick) {
        tick = (now_ms() - started) / MILLISECONDS_BETWEEN_LEFTOVERS;
        snprintf(topic, sizeof topic, "soak/%ld/level", topics ? round_number % topics : tick);
        use_units_of_work();
        use_dynamic_queues();
        use_subscriptions();
        use_properties();
        use_expiry("EXPIRING", true);
        if (!topics && tick != last_tick)
            use_expiry("UNREAD", false);
        if (round_number % 4 == 0)
            use_lanes();
        on_another_thread(connect_and_leave_handles);
        if (round_number % 100 == 0)
            printf("%ld rounds\n", round_number), fflush(stdout);
        long used = milliseconds_of(CLOCK_PROCESS_CPUTIME_ID) + milliseconds_of(server_clock) - used_before;
        long early = started + CPU_DIVISOR * used - now_ms();
        if (early > 0)
            pause_ms(early);
    }
}
