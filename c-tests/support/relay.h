/* A relay on a loopback port between one client and the server, which cuts their link at a chosen call. */
#ifndef RELAY_H
#define RELAY_H

#include "network.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <unistd.h>

typedef enum { NEVER, BEFORE_REQUEST, BEFORE_REPLY } Moment;

typedef struct {
    Moment moment;
    /* Whether the server's socket stays open, so that the server does not notice the cut. */
    bool is_unnoticed;
    /* What happens while the link is down. It runs on the relay's thread. */
    void (*meanwhile)(void);
    /* How many calls that change anything are passed on before the cut. */
    int calls_before;
} Cut;

/* The first byte of a reply, and of a call that changes something. */
enum { REPLY_TAG = 0, NUMBERED_CALL_TAG = 2 };

static struct {
    int listener, port;
    Cut cut;
    atomic_bool is_scheduled;
    atomic_int cuts;
} relay;

static inline struct sockaddr_in loopback(int number) {
    return (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(number), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

/* Reads one value with its length in front, and gives the size of both, or 0 at the end. */
static inline size_t read_frame(int from, unsigned char *frame, size_t room) {
    uint32_t length;
    if (recv(from, frame, sizeof length, MSG_WAITALL) != sizeof length)
        return 0;
    memcpy(&length, frame, sizeof length);
    bool is_whole = length + sizeof length <= room && recv(from, frame + sizeof length, length, MSG_WAITALL) == length;
    return is_whole ? length + sizeof length : 0;
}

/* Forwards frames until either side closes or the cut is due. Returns true in the second case. */
static inline bool forward_frames(int client, int upstream) {
    static unsigned char frame[1 << 20];
    struct pollfd ends[] = {{client, POLLIN, 0}, {upstream, POLLIN, 0}};
    for (bool drops_reply = false; poll(ends, 2, -1) > 0;) {
        bool is_from_client = ends[0].revents != 0;
        size_t size = read_frame(is_from_client ? client : upstream, frame, sizeof frame);
        if (size == 0)
            return false;
        if (is_from_client && frame[4] == NUMBERED_CALL_TAG && relay.is_scheduled && relay.cut.calls_before-- == 0) {
            if (relay.cut.moment == BEFORE_REQUEST)
                return true;
            drops_reply = true;
        } else if (!is_from_client && frame[4] == REPLY_TAG && drops_reply) {
            return true;
        }
        send(is_from_client ? upstream : client, frame, size, MSG_NOSIGNAL);
    }
    return false;
}

static inline void *run_relay(void *unused) {
    for (int client; (client = accept4(relay.listener, NULL, NULL, SOCK_CLOEXEC)) >= 0; close(client)) {
        struct sockaddr_in address = loopback(port);
        int upstream = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
        setsockopt(upstream, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        bool is_cut =
            connect(upstream, (struct sockaddr *)&address, sizeof address) == 0 && forward_frames(client, upstream);
        if (!(is_cut && relay.cut.is_unnoticed))
            close(upstream);
        if (is_cut) {
            relay.is_scheduled = false;
            if (relay.cut.meanwhile)
                relay.cut.meanwhile();
            relay.cuts++;
        }
    }
    return unused;
}

static inline void start_relay(void) {
    struct sockaddr_in address = loopback(0);
    pthread_t thread;
    relay.listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    CHECK(bind(relay.listener, (struct sockaddr *)&address, sizeof address) == 0 && listen(relay.listener, 8) == 0);
    CHECK(getsockname(relay.listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0);
    relay.port = ntohs(address.sin_port);
    CHECK(pthread_create(&thread, NULL, run_relay, NULL) == 0 && pthread_detach(thread) == 0);
}

static inline void schedule_cut(Cut cut) {
    relay.cut = cut;
    relay.is_scheduled = true;
}

#endif
