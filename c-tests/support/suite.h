/* The one header that a suite includes: how to declare cases and state expectations. */
#ifndef SUITE_H
#define SUITE_H

#include "support.h"

#define DECLARE_CASE(name, placement, queue_attributes)                                                                \
    static void name(void);                                                                                            \
    __attribute__((constructor)) static void add_##name(void) {                                                        \
        add_case(#name, name, placement, queue_attributes);                                                            \
    }                                                                                                                  \
    static void name(void)

#define CASE(name) DECLARE_CASE(name, ANYWHERE, "")
/* The case's queue is defined with these MQSC attributes. */
#define CASE_WITH(name, queue_attributes) DECLARE_CASE(name, ANYWHERE, queue_attributes)
#define SERVER_CASE(name) DECLARE_CASE(name, SERVER_ONLY, "")
#define ISOLATED_CASE(name) DECLARE_CASE(name, ISOLATED, "")

/* MQSC lines that are applied before any case that is not isolated. */
#define OBJECTS(script)                                                                                                \
    __attribute__((constructor)) static void add_suite_objects(void) {                                                 \
        add_objects(script);                                                                                           \
    }                                                                                                                  \
    struct swallow_semicolon

#define COUNT(array) (sizeof(array) / sizeof *(array))
/* A failure in the loop names its row. */
#define FOR_EACH(row, rows)                                                                                            \
    for (__typeof__(&(rows)[0]) row = (rows);                                                                          \
         row < (rows) + COUNT(rows) ? (set_table_row(row - (rows)), 1) : (set_table_row(-1), 0); row++)

#define HERE(expression) (at(__FILE__, __LINE__), expression)

#define OK(call) HERE(EXPECT_OUTCOME(#call, call, MQCC_OK, MQRC_NONE))
#define WARNS(expected, call) HERE(EXPECT_OUTCOME(#call, call, MQCC_WARNING, expected))
#define FAILS(expected, call) HERE(EXPECT_OUTCOME(#call, call, MQCC_FAILED, expected))
/* For tables in which MQRC_NONE stands for success. */
#define GIVES(expected, call)                                                                                          \
    HERE(EXPECT_OUTCOME(#call, call, (expected) != MQRC_NONE ? MQCC_FAILED : MQCC_OK, expected))

#define CHECK(condition) HERE(check(#condition, condition))
#define EQUAL(actual, expected) HERE(check_number(#actual, actual, expected))
#define BETWEEN(actual, least, most) HERE(check_between(#actual, actual, least, most))
#define TEXT(actual, expected) HERE(check_text(#actual, actual, expected))
/* The field holds this text, padded with blanks. */
#define FIELD(field, expected) HERE(check_text(#field, trimmed(field, sizeof(field)), expected))
#define BYTES(field, expected) HERE(check_bytes(#field, field, expected, sizeof(field)))
#define DIFFERENT(field, other) HERE(check(#field " to differ from " #other, memcmp(field, other, sizeof(field)) != 0))
#define CONTAINS(actual, part) HERE(check_contains(actual, part, true))
#define LACKS(actual, part) HERE(check_contains(actual, part, false))
#define AWAIT(condition)                                                                                               \
    for (long started = now_ms(); !(condition);)                                                                       \
    HERE(keep_waiting(#condition, started))

/* Makes the calls on another connection. */
#define ON(connection, ...)                                                                                            \
    do {                                                                                                               \
        MQHCONN usual = hconn;                                                                                         \
        hconn = (connection);                                                                                          \
        __VA_ARGS__;                                                                                                   \
        hconn = usual;                                                                                                 \
    } while (0)

/* A failure inside one of these functions is reported at the suite's line. */
#define another_connection(...) HERE(another_connection(__VA_ARGS__))
#define await_output(...) HERE(await_output(__VA_ARGS__))
#define back_out(...) HERE(back_out(__VA_ARGS__))
#define close_object(...) HERE(close_object(__VA_ARGS__))
#define close_subscription(...) HERE(close_subscription(__VA_ARGS__))
#define commit(...) HERE(commit(__VA_ARGS__))
#define connect_to(...) HERE(connect_to(__VA_ARGS__))
#define depth(...) HERE(depth(__VA_ARGS__))
#define disconnect(...) HERE(disconnect(__VA_ARGS__))
#define expect_get(...) HERE(expect_get(__VA_ARGS__))
#define expect_messages(...) HERE(expect_messages(__VA_ARGS__))
#define expect_woken(...) HERE(expect_woken(__VA_ARGS__))
#define has_subscribers(...) HERE(has_subscribers(__VA_ARGS__))
#define inquire(...) HERE(inquire(__VA_ARGS__))
#define inquire_name(...) HERE(inquire_name(__VA_ARGS__))
#define kill_and_await(...) HERE(kill_and_await(__VA_ARGS__))
#define kill_queue_manager(...) HERE(kill_queue_manager(__VA_ARGS__))
#define mqsc(...) HERE(mqsc(__VA_ARGS__))
#define open_for(...) HERE(open_for(__VA_ARGS__))
#define open_queue(...) HERE(open_queue(__VA_ARGS__))
#define open_queue_manager(...) HERE(open_queue_manager(__VA_ARGS__))
#define publish(...) HERE(publish(__VA_ARGS__))
#define put(...) HERE(put(__VA_ARGS__))
#define queue_manager_pid(...) HERE(queue_manager_pid(__VA_ARGS__))
#define retain(...) HERE(retain(__VA_ARGS__))
#define run(...) HERE(run(__VA_ARGS__))
#define send_signal(...) HERE(send_signal(__VA_ARGS__))
#define start_waiter(...) HERE(start_waiter(__VA_ARGS__))
#define subscribe(...) HERE(subscribe(__VA_ARGS__))
#define subscribe_as(...) HERE(subscribe_as(__VA_ARGS__))

#endif
