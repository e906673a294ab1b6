/* MQI calls that must succeed. */
#ifndef MQI_H
#define MQI_H

#include <cmqc.h>

#include "message.h"

#define QUEUE_MANAGER "QM1"
/* Developer objects, which every queue manager here has. */
#define REQUESTS "DEV.QUEUE.1"
#define REPLIES "DEV.QUEUE.2"
#define STREAM "DEV.QUEUE.3"

/* Where this process's calls leave their outcome. */
extern MQLONG completion, reason;

static inline void check(const char *verb) {
    if (completion != MQCC_OK) fail("%s ended with reason code %d", verb, reason);
}

MQHCONN connect_to(const char *queue_manager);
MQHOBJ open_queue(MQHCONN, const char *name, MQLONG options);
MQHOBJ open_topic(MQHCONN, MQCHARV topic);
void put(MQHCONN, MQHOBJ, MQMD *, MQLONG options, const Message *);
/* Waits for the next message, or with a CorrelId in the MQMD for the one that has it. */
void get(MQHCONN, MQHOBJ, MQMD *, MQLONG options, Message *);
void expect_empty(MQHCONN, MQHOBJ);
void commit(MQHCONN);
void disconnect(MQHCONN);

#endif
