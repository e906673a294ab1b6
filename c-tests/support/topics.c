/* Subscribing and publishing in one line each. */
#include "support.h"

MQCHARV string_in(const char *string) {
    return (MQCHARV){.VSPtr = (void *)string, .VSLength = strlen(string), .VSCCSID = MQCCSI_APPL};
}

MQCHARV string_out(MQLONG size) {
    return (MQCHARV){.VSPtr = allocate(size + 1), .VSBufSize = size, .VSCCSID = MQCCSI_APPL};
}

const char *below(const char *levels) {
    char *topic = allocate(strlen(TOPIC) + strlen(levels) + 2);
    return strcat(strcat(strcpy(topic, TOPIC), "/"), levels);
}

MQOD topic_named(const char *topic) {
    return OD(.Version = MQOD_VERSION_4, .ObjectType = MQOT_TOPIC, .ObjectString = string_in(topic));
}

MQSD named_subscription(const char *topic, MQLONG options) {
    return SD(.Options = options, .ObjectString = string_in(topic), .SubName = string_in(Q));
}

Subscription try_subscribe(MQSD *sd, MQHOBJ queue) {
    Subscription subscription = {queue, MQHO_UNUSABLE_HOBJ};
    MQSUB(hconn, sd, &subscription.queue, &subscription.handle, OUTCOME);
    return subscription;
}

Subscription subscribe_as(MQSD sd, MQHOBJ queue) {
    Subscription subscription;
    REQUIRE(subscription = try_subscribe(&sd, queue));
    return subscription;
}

Subscription subscribe(const char *topic, MQLONG options) {
    return subscribe_as(SD(.Options = MQSO_CREATE | MQSO_MANAGED | options, .ObjectString = string_in(topic)),
                        MQHO_NONE);
}

void close_subscription(Subscription subscription, MQLONG options) {
    REQUIRE(try_close(subscription.handle, options));
    close_object(subscription.queue);
}

void try_publish(const char *topic, MQMD *md, MQLONG options, const char *body) {
    try_put1(topic_named(topic), md, options, body);
}

void publish(const char *topic, const char *body) {
    REQUIRE(try_publish(topic, NULL, 0, body));
}

void retain(const char *topic, const char *body) {
    REQUIRE(try_publish(topic, NULL, MQPMO_RETAIN, body));
}

bool has_subscribers(const char *topic) {
    try_publish(topic, NULL, MQPMO_WARN_IF_NO_SUBS_MATCHED, "probe");
    if (completion != MQCC_OK)
        check_outcome("publishing a probe", completion, reason, MQCC_WARNING, MQRC_NO_SUBS_MATCHED);
    return completion == MQCC_OK;
}
