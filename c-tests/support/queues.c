/* Opening, putting, getting and inquiring in one line each. */
#include "support.h"

_Thread_local Message got;

const char *trimmed(const MQCHAR *field, size_t width) {
    while (width > 0 && field[width - 1] == ' ')
        width--;
    char *result = allocate(width + 1);
    /* A NUL is not padding, so it must show in a comparison. */
    for (size_t i = 0; i < width; i++)
        result[i] = field[i] ? field[i] : '~';
    return result;
}

void set_name(MQCHAR48 field, const char *name) {
    memset(field, 0, sizeof(MQCHAR48));
    memcpy(field, name, strnlen(name, sizeof(MQCHAR48)));
}

MQOD queue_named(const char *name) {
    MQOD od = OD();
    set_name(od.ObjectName, name);
    return od;
}

MQHOBJ try_open_object(MQOD *od, MQLONG options) {
    MQHOBJ object = MQHO_UNUSABLE_HOBJ;
    MQOPEN(hconn, od, options, &object, OUTCOME);
    return object;
}

MQHOBJ try_open(const char *name, MQLONG options) {
    MQOD od = queue_named(name);
    return try_open_object(&od, options);
}

MQHOBJ open_for(const char *name, MQLONG options) {
    MQHOBJ queue;
    REQUIRE(queue = try_open(name, options));
    return queue;
}

MQHOBJ open_queue(const char *name) {
    return open_for(name, MQOO_INPUT_SHARED | MQOO_BROWSE | MQOO_OUTPUT | MQOO_INQUIRE | MQOO_SET);
}

MQHOBJ open_queue_manager(void) {
    MQHOBJ manager;
    REQUIRE(manager = try_open_object(&OD(.ObjectType = MQOT_Q_MGR), MQOO_INQUIRE));
    return manager;
}

void try_close(MQHOBJ object, MQLONG options) {
    MQCLOSE(hconn, &object, options, OUTCOME);
}

void close_object(MQHOBJ object) {
    REQUIRE(try_close(object, MQCO_NONE));
}

void try_put(MQHOBJ queue, MQMD *md, MQLONG options, const char *body) {
    MQPUT(hconn, queue, md ? md : &MD(), &PMO(.Options = options), strlen(body), (void *)body, OUTCOME);
}

void try_put1(MQOD od, MQMD *md, MQLONG options, const char *body) {
    MQPUT1(hconn, &od, md ? md : &MD(), &PMO(.Options = options), strlen(body), (void *)body, OUTCOME);
}

void put(MQHOBJ queue, const char *words) {
    while (*words) {
        size_t length = strcspn(words, " ");
        REQUIRE(try_put(queue, NULL, 0, trimmed(words, length)));
        words += length + (words[length] == ' ');
    }
}

void try_get(MQHOBJ queue, const MQMD *match, MQLONG options) {
    got = (Message){.md = match ? *match : MD()};
    MQGET(hconn, queue, &got.md, &GMO(.Options = options, .WaitInterval = MQWI_UNLIMITED), sizeof got.body - 1,
          got.body, &got.length, OUTCOME);
}

void expect_get(MQHOBJ queue, MQLONG options, const char *body) {
    REQUIRE(try_get(queue, NULL, options));
    check_text("the message", got.body, body);
    check_number("its length", got.length, strlen(body));
}

void expect_messages(MQHOBJ queue, const char *words) {
    enum { MOST = 100 };
    char *bodies = allocate(MOST * sizeof got.body);
    for (int count = 0; count < MOST; count++) {
        try_get(queue, NULL, MQGMO_NO_SYNCPOINT);
        if (completion != MQCC_OK)
            break;
        strcat(strcat(bodies, count > 0 ? " " : ""), got.body);
    }
    check_outcome("the last MQGET", completion, reason, MQCC_FAILED, MQRC_NO_MSG_AVAILABLE);
    check_text("the messages", bodies, words);
}

MQLONG inquire(MQHOBJ object, MQLONG selector) {
    MQLONG value;
    REQUIRE(MQINQ(hconn, object, 1, &selector, 1, &value, 0, NULL, OUTCOME));
    return value;
}

const char *inquire_name(MQHOBJ object, MQLONG selector) {
    MQCHAR value[64];
    memset(value, ' ', sizeof value);
    REQUIRE(MQINQ(hconn, object, 1, &selector, 0, NULL, sizeof value, value, OUTCOME));
    return trimmed(value, sizeof value);
}

MQLONG depth(MQHOBJ queue) {
    return inquire(queue, MQIA_CURRENT_Q_DEPTH);
}

void try_set(MQHOBJ queue, MQLONG selector, MQLONG value) {
    MQSET(hconn, queue, 1, &selector, 1, &value, 0, NULL, OUTCOME);
}
