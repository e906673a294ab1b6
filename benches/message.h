/* The message that workloads send, and its check. Both touch only a few words, so as not to hide a fast broker. */
#ifndef MESSAGE_H
#define MESSAGE_H

#include <stdint.h>

#include "bench.h"

#define MESSAGE_SIZE 2048
#define BODY_WORDS 253
/* Eight words carry a mark, from the body's first to its last. */
#define MARK_SPACING 36

/* Packed, so that it can be read wherever a peer's library has left it. */
typedef struct __attribute__((packed, may_alias)) {
    int32_t sender;
    int32_t is_last;
    long sequence;
    /* Zero unless this message's latency is sampled. */
    double sent_at;
    uint64_t body[BODY_WORDS];
} Message;

_Static_assert(sizeof(Message) == MESSAGE_SIZE, "the body fills the message");

static inline uint64_t mark(int sender, long sequence, long word) {
    return ((uint64_t)sequence << 16 ^ (uint64_t)sender << 8 ^ (uint64_t)word) * 0x9E3779B97F4A7C15u;
}

static inline void number_message(Message *message, long sequence) {
    message->sequence = sequence;
    for (int word = 0; word < BODY_WORDS; word += MARK_SPACING)
        message->body[word] = mark(message->sender, sequence, word);
}

static inline Message first_message(int sender) {
    Message message = {.sender = sender};
    for (int word = 0; word < BODY_WORDS; word++) message.body[word] = mark(sender, 0, word);
    return message;
}

static inline const Message *as_message(const void *bytes, size_t length) {
    if (length != MESSAGE_SIZE) fail("got a message of %zu bytes", length);
    return bytes;
}

static inline void check_message(const Message *message, int sender, long sequence) {
    if (message->sender != sender || message->sequence != sequence)
        fail("expected message %ld of sender %d, and got %ld of %d", sequence, sender, message->sequence,
             message->sender);
    for (int word = 0; word < BODY_WORDS; word += MARK_SPACING)
        if (message->body[word] != mark(sender, sequence, word)) fail("message %ld is damaged", sequence);
}

#endif
