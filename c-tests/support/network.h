/* A queue manager that listens on a loopback port, and connections to it. */
#ifndef NETWORK_H
#define NETWORK_H

#include "suite.h"

#include <cmqxc.h>
#include <signal.h>
#include <stdlib.h>

#define ADMIN_CHANNEL "DEV.ADMIN.SVRCONN"
#define APP_CHANNEL "DEV.APP.SVRCONN"
#define PASSWORD "open-sesame"

/* This is 0 until the first server has chosen a port. A later server takes the same one. */
static int port;
static Process server;

static inline void serve(void) {
    server = start(text("MQ_ADMIN_PASSWORD=" PASSWORD " MQ_APP_PASSWORD=" PASSWORD
                        " openmqi serve QM1 --dev --listen %d >served 2>&1", port));
    AWAIT(strstr(read_file("served"), "is running"));
    port = atoi(strstr(read_file("served"), "127.0.0.1:") + strlen("127.0.0.1:"));
}

static inline void kill_server(void) {
    send_signal(server.pid, SIGKILL);
    finish(server);
    write_file("served", "");
}

static inline void stop_serving(const char *options) {
    run(0, text("endmqm %s QM1", options));
    EQUAL(finish(server), 0);
    write_file("served", "");
}

static inline MQCD channel_at(const char *name, const char *place) {
    MQCD cd = {MQCD_CLIENT_CONN_DEFAULT};
    cd.Version = MQCD_VERSION_11;
    memcpy(cd.ChannelName, name, strlen(name));
    strcpy(cd.ConnectionName, place);
    return cd;
}

static inline MQCD channel(const char *name) {
    return channel_at(name, text("127.0.0.1(%d)", port));
}

/* A null user sends no password. */
static inline void try_log_in(MQCNO cno, const char *user, const char *password) {
    MQCSP csp = {MQCSP_DEFAULT};
    if (user) {
        csp.AuthenticationType = MQCSP_AUTH_USER_ID_AND_PWD;
        csp.CSPUserIdPtr = (char *)user;
        csp.CSPUserIdLength = (MQLONG)strlen(user);
        csp.CSPPasswordPtr = (char *)password;
        csp.CSPPasswordLength = (MQLONG)strlen(password);
    }
    cno.Version = MQCNO_VERSION_6;
    cno.SecurityParmsPtr = &csp;
    MQCONNX("QM1", &cno, &hconn, OUTCOME);
}

static inline void try_dial(MQCD cd, MQLONG options) {
    try_log_in(CNO(.Options = options, .ClientConnPtr = &cd), "admin", PASSWORD);
}

#endif
