/* Queue managers QM1 to QM5 on loopback ports, and channels between them. */
#ifndef CHANNELS_H
#define CHANNELS_H

#include "suite.h"

#include <stdlib.h>

enum { MOST_SERVERS = 5 };

/* These are indexed by the queue manager's number. A restarted server takes the same port. */
static int ports[MOST_SERVERS + 1];
static Process servers[MOST_SERVERS + 1];

static inline void start_server(int n) {
    const char *log = text("served%d", n);
    write_file(log, "");
    servers[n] = start(text("openmqi serve QM%d --listen %d >%s 2>&1", n, ports[n], log));
    AWAIT(strstr(read_file(log), "is running"));
    ports[n] = atoi(strstr(read_file(log), "127.0.0.1:") + strlen("127.0.0.1:"));
}

static inline void end_server(int n) {
    if (!queue_manager_pid(text("QM%d", n))) return;
    run(0, text("endmqm -i QM%d", n));
    EQUAL(finish(servers[n]), 0);
}

static inline void begin(int count) {
    memset(ports, 0, sizeof ports);
    for (int n = 1; n <= count; n++) start_server(n);
}

static inline void end(void) {
    for (int n = 1; n <= MOST_SERVERS; n++)
        if (ports[n]) end_server(n);
}

static inline void administer(int n, const char *script) {
    write_file("script", script);
    run(0, text("runmqsc QM%d <script", n));
}

/* Defines a triggered channel, with further attributes for each end. */
static inline void define_channel(int from, int to, const char *sender, const char *receiver) {
    const char *name = text("CHANNEL(QM%d.QM%d)", from, to);
    administer(to, text("DEFINE %s CHLTYPE(RCVR) %s", name, receiver));
    administer(from, text("DEFINE QLOCAL(QM%d) USAGE(XMITQ) TRIGGER INITQ(SYSTEM.CHANNEL.INITQ)\n"
                          "DEFINE %s CHLTYPE(SDR) CONNAME('localhost(%d)') XMITQ(QM%d) SHORTTMR(0) LONGTMR(0) %s",
                          to, name, ports[to], to, sender));
}

/* QM1 gets a certificate for `client`, and QM2 one for `server`. */
static inline void set_up_certificates(void) {
    run(0, "mkdir keys");
    run(0, CERTIFICATES " keys server client");
    administer(1, text("ALTER QMGR SSLKEYR('%s')", scratch_path("keys/client")));
    administer(2, text("ALTER QMGR SSLKEYR('%s')", scratch_path("keys/server")));
}

static inline bool status_shows(int n, const char *part) {
    write_file("script", "DISPLAY CHSTATUS(QM1.QM2) ALL");
    finish(start(text("runmqsc QM%d <script", n)));
    return strstr(output, part);
}

#define await_status(n, part) AWAIT(status_shows(n, part))

static inline MQHCONN connection_to(int n) {
    MQHCONN connection;
    MQCHAR48 name;
    set_name(name, text("QM%d", n));
    REQUIRE(MQCONNX(name, &CNO(.Options = MQCNO_HANDLE_SHARE_BLOCK), &connection, OUTCOME));
    return connection;
}

static inline void await_message(MQHOBJ queue) {
    got = (Message){.md = MD()};
    MQGMO gmo = GMO(.Options = MQGMO_WAIT | MQGMO_NO_PROPERTIES, .WaitInterval = 20000);
    MQGET(hconn, queue, &got.md, &gmo, sizeof got.body - 1, got.body, &got.length, OUTCOME);
}

#endif
