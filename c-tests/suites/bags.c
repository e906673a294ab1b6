/* The MQAI: what a bag holds, what it is as a message, and commands sent with it. */
#include "support/suite.h"

#include <cmqbc.h>
#include <cmqcfc.h>

#define ADMIN_MD (&MD(.Format = MQFMT_ADMIN))

static MQHBAG new_bag(MQLONG options) {
    MQHBAG bag;
    REQUIRE(mqCreateBag(options, &bag, OUTCOME));
    return bag;
}

static void add_integer(MQHBAG bag, MQLONG selector, MQLONG value) {
    REQUIRE(mqAddInteger(bag, selector, value, OUTCOME));
}

static void add_string(MQHBAG bag, MQLONG selector, const char *value) {
    REQUIRE(mqAddString(bag, selector, MQBL_NULL_TERMINATED, (char *)value, OUTCOME));
}

static MQLONG integer_at(MQHBAG bag, MQLONG selector, MQLONG index) {
    MQLONG value;
    REQUIRE(mqInquireInteger(bag, selector, index, &value, OUTCOME));
    return value;
}

static const char *string_at(MQHBAG bag, MQLONG selector, MQLONG index) {
    char value[64];
    REQUIRE(mqInquireString(bag, selector, index, sizeof value, value, NULL, NULL, OUTCOME));
    return trimmed(value, sizeof value);
}

static MQHBAG bag_at(MQHBAG bag, MQLONG selector, MQLONG index) {
    MQHBAG nested;
    REQUIRE(mqInquireBag(bag, selector, index, &nested, OUTCOME));
    return nested;
}

static MQLONG count_of(MQHBAG bag, MQLONG selector) {
    MQLONG count;
    REQUIRE(mqCountItems(bag, selector, &count, OUTCOME));
    return count;
}

/* The last bag that `try_flatten` turned into PCF. */
static struct {
    MQLONG length;
    union {
        MQCFH header;
        MQBYTE bytes[1024];
    };
} pcf;

static void try_flatten(MQHBAG bag) {
    mqBagToBuffer(MQHB_NONE, bag, sizeof pcf.bytes, pcf.bytes, &pcf.length, OUTCOME);
}

/* The bag's parameters in a message, each as "selector:type". */
static const char *layout_of(MQHBAG bag) {
    const char *layout = "";
    REQUIRE(try_flatten(bag));
    for (MQLONG offset = sizeof(MQCFH); offset < pcf.length;) {
        MQCFIN *parameter = (MQCFIN *)(pcf.bytes + offset);
        layout = text("%s%s%d:%d", layout, *layout ? " " : "", parameter->Parameter, parameter->Type);
        offset += parameter->StrucLength;
    }
    return layout;
}

static MQHBAG through_a_buffer(MQHBAG bag) {
    MQHBAG copy = new_bag(MQCBO_NONE);
    REQUIRE(try_flatten(bag));
    REQUIRE(mqBufferToBag(MQHB_NONE, pcf.length, pcf.bytes, copy, OUTCOME));
    return copy;
}

CASE(options_decide_the_kind_of_bag) {
    static const MQLONG refused[] = {MQCBO_SYSTEM_BAG, MQCBO_ADMIN_BAG | MQCBO_COMMAND_BAG,
                                     MQCBO_ADMIN_BAG | MQCBO_GROUP_BAG, 0x1000};
    MQHBAG bag;
    FOR_EACH(options, refused) {
        FAILS(MQRC_OPTIONS_ERROR, mqCreateBag(*options, &bag, OUTCOME));
        EQUAL(bag, MQHB_UNUSABLE_HBAG);
    }
    EQUAL(integer_at(new_bag(MQCBO_USER_BAG), MQIASY_TYPE, 0), MQCFT_USER);
    EQUAL(integer_at(new_bag(MQCBO_COMMAND_BAG), MQIASY_TYPE, 0), MQCFT_COMMAND);
    FAILS(MQRC_SELECTOR_OUT_OF_RANGE, mqAddInteger(new_bag(MQCBO_CHECK_SELECTORS), MQCA_Q_NAME, 1, OUTCOME));
    FAILS(MQRC_SELECTOR_OUT_OF_RANGE, mqAddString(new_bag(MQCBO_ADMIN_BAG), MQIA_Q_TYPE, 1, "x", OUTCOME));
    FAILS(MQRC_BAG_WRONG_TYPE, mqAddInquiry(new_bag(MQCBO_USER_BAG), MQIA_Q_TYPE, OUTCOME));
}

CASE(a_deleted_bag_is_unusable) {
    MQHBAG bag = new_bag(MQCBO_NONE), stale = bag;
    OK(mqDeleteBag(&bag, OUTCOME));
    EQUAL(bag, MQHB_UNUSABLE_HBAG);
    FAILS(MQRC_HBAG_ERROR, mqAddInteger(stale, 1, 1, OUTCOME));
    FAILS(MQRC_HBAG_ERROR, mqDeleteBag(NULL, OUTCOME));
}

CASE(a_selector_and_an_index_find_an_item) {
    MQHBAG bag = new_bag(MQCBO_NONE);
    add_integer(bag, 1, 10);
    add_string(bag, 2, "two");
    add_integer(bag, 1, 11);
    EQUAL(integer_at(bag, 1, 1), 11);
    EQUAL(integer_at(bag, MQSEL_ANY_USER_SELECTOR, 2), 11);
    EQUAL(count_of(bag, MQSEL_ALL_SELECTORS), 3 + count_of(bag, MQSEL_ALL_SYSTEM_SELECTORS));
    MQLONG selector, type, value;
    OK(mqInquireItemInfo(bag, MQSEL_ANY_USER_SELECTOR, 1, &selector, &type, OUTCOME));
    EQUAL(selector, 2);
    EQUAL(type, MQITEM_STRING);
    static const struct {
        MQLONG selector, index, reason;
    } rows[] = {
        {1, MQIND_NONE, MQRC_SELECTOR_NOT_UNIQUE}, {1, 2, MQRC_INDEX_NOT_PRESENT},
        {1, MQIND_ALL, MQRC_INDEX_ERROR},          {2, 0, MQRC_SELECTOR_WRONG_TYPE},
        {3, 0, MQRC_SELECTOR_NOT_PRESENT},         {-50, 0, MQRC_SELECTOR_NOT_SUPPORTED},
    };
    FOR_EACH(row, rows) {
        FAILS(row->reason, mqInquireInteger(bag, row->selector, row->index, &value, OUTCOME));
    }
    FAILS(MQRC_ITEM_VALUE_ERROR, mqInquireInteger(bag, 1, 0, NULL, OUTCOME));
    FAILS(MQRC_INCONSISTENT_ITEM_TYPE, mqAddInteger(bag, 2, 0, OUTCOME));
}

CASE(items_are_set_deleted_and_truncated) {
    MQHBAG bag = new_bag(MQCBO_NONE);
    for (MQLONG value = 0; value < 6; value++)
        add_integer(bag, value % 3, value);
    OK(mqSetInteger(bag, 0, 1, 30, OUTCOME));
    EQUAL(integer_at(bag, 0, 1), 30);
    FAILS(MQRC_SELECTOR_WRONG_TYPE, mqSetString(bag, 0, 0, 1, "x", OUTCOME));
    OK(mqSetString(bag, 0, MQIND_ALL, 1, "x", OUTCOME));
    TEXT(layout_of(bag), "1:3 2:3 1:3 2:3 0:4");
    OK(mqDeleteItem(bag, 1, 1, OUTCOME));
    OK(mqDeleteItem(bag, 2, MQIND_ALL, OUTCOME));
    TEXT(layout_of(bag), "1:3 0:4");
    FAILS(MQRC_ITEM_COUNT_ERROR, mqTruncateBag(bag, 3, OUTCOME));
    OK(mqTruncateBag(bag, 1, OUTCOME));
    TEXT(layout_of(bag), "1:3");
}

CASE(system_items_are_set_but_not_added_or_deleted) {
    MQHBAG bag = new_bag(MQCBO_NONE);
    OK(mqSetInteger(bag, MQIASY_COMMAND, MQIND_NONE, 7, OUTCOME));
    EQUAL(integer_at(through_a_buffer(bag), MQIASY_COMMAND, 0), 7);
    FAILS(MQRC_SELECTOR_OUT_OF_RANGE, mqAddInteger(bag, MQIASY_COMMAND, 1, OUTCOME));
    FAILS(MQRC_MULTIPLE_INSTANCE_ERROR, mqSetInteger(bag, MQIASY_COMMAND, 1, 1, OUTCOME));
    FAILS(MQRC_SYSTEM_ITEM_NOT_ALTERABLE, mqSetInteger(bag, MQIASY_BAG_OPTIONS, 0, 1, OUTCOME));
    FAILS(MQRC_SYSTEM_ITEM_NOT_DELETABLE, mqDeleteItem(bag, MQIASY_COMMAND, 0, OUTCOME));
    OK(mqClearBag(bag, OUTCOME));
    EQUAL(integer_at(bag, MQIASY_COMMAND, 0), MQCMD_NONE);
}

CASE(a_string_is_padded_in_its_own_code_page_or_cut) {
    MQHBAG bag = new_bag(MQCBO_NONE);
    OK(mqSetInteger(bag, MQIASY_CODED_CHAR_SET_ID, MQIND_NONE, 37, OUTCOME));
    add_string(bag, 1, "\xC1\xC2");
    char buffer[4];
    MQLONG length, ccsid;
    OK(mqInquireString(through_a_buffer(bag), 1, 0, 4, buffer, &length, &ccsid, OUTCOME));
    BYTES(buffer, "\xC1\xC2\x40\x40");
    EQUAL(ccsid, 37);
    WARNS(MQRC_STRING_TRUNCATED, mqInquireString(bag, 1, 0, 0, NULL, &length, NULL, OUTCOME));
    EQUAL(length, 2);
    FAILS(MQRC_BUFFER_ERROR, mqInquireString(bag, 1, 0, 1, NULL, &length, NULL, OUTCOME));
    FAILS(MQRC_BUFFER_LENGTH_ERROR, mqAddString(bag, 1, -2, "x", OUTCOME));
}

CASE(every_type_survives_a_message) {
    MQHBAG bag = new_bag(MQCBO_NONE);
    OK(mqAddInteger64(bag, 1, 0, OUTCOME));
    OK(mqSetInteger64(bag, 1, 0, 1LL << 40, OUTCOME));
    OK(mqAddByteString(bag, 2, 0, NULL, OUTCOME));
    OK(mqSetByteString(bag, 2, 0, 3, (PMQBYTE) "a\0b", OUTCOME));
    OK(mqAddIntegerFilter(bag, 3, 0, MQCFOP_LESS, OUTCOME));
    OK(mqSetIntegerFilter(bag, 3, 0, 5, MQCFOP_GREATER, OUTCOME));
    OK(mqAddStringFilter(bag, 4, 1, "x", MQCFOP_EQUAL, OUTCOME));
    OK(mqSetStringFilter(bag, 4, 0, 2, "A*", MQCFOP_LIKE, OUTCOME));
    OK(mqAddByteStringFilter(bag, 5, 0, NULL, MQCFOP_EQUAL, OUTCOME));
    OK(mqSetByteStringFilter(bag, 5, 0, 1, (PMQBYTE) "z", MQCFOP_NOT_EQUAL, OUTCOME));
    FAILS(MQRC_FILTER_OPERATOR_ERROR, mqAddIntegerFilter(bag, 3, 0, MQCFOP_LIKE, OUTCOME));

    MQHBAG copy = through_a_buffer(bag);
    EQUAL(pcf.header.Version, MQCFH_VERSION_3);
    MQINT64 wide;
    MQLONG value, length, comparison;
    MQBYTE buffer[4];
    OK(mqInquireInteger64(copy, 1, 0, &wide, OUTCOME));
    CHECK(wide == 1LL << 40);
    OK(mqInquireByteString(copy, 2, 0, 4, buffer, &length, OUTCOME));
    BYTES(buffer, "a\0b\0");
    EQUAL(length, 3);
    OK(mqInquireIntegerFilter(copy, 3, 0, &value, &comparison, OUTCOME));
    CHECK(value == 5 && comparison == MQCFOP_GREATER);
    OK(mqInquireStringFilter(copy, 4, 0, 4, (char *)buffer, &length, NULL, &comparison, OUTCOME));
    BYTES(buffer, "A*  ");
    EQUAL(comparison, MQCFOP_LIKE);
    OK(mqInquireByteStringFilter(copy, 5, 0, 4, buffer, &length, &comparison, OUTCOME));
    CHECK(buffer[0] == (MQBYTE)'z' && length == 1 && comparison == MQCFOP_NOT_EQUAL);
}

CASE(lists_are_made_as_the_options_allow) {
    static const struct {
        MQLONG options;
        const char *layout;
    } rows[] = {
        {MQCBO_NONE, "1:3 1:3 2:4 2:4 1:3"},
        {MQCBO_LIST_FORM_ALLOWED, "1:5 2:6 1:3"},
        {MQCBO_LIST_FORM_ALLOWED | MQCBO_REORDER_AS_REQUIRED, "1:5 2:6"},
    };
    FOR_EACH(row, rows) {
        MQHBAG bag = new_bag(row->options);
        add_integer(bag, 1, 10);
        add_integer(bag, 1, 11);
        add_string(bag, 2, "a");
        add_string(bag, 2, "longer");
        add_integer(bag, 1, 12);
        TEXT(layout_of(bag), row->layout);
        MQHBAG copy = through_a_buffer(bag);
        EQUAL(integer_at(copy, 1, 2), 12);
        TEXT(string_at(copy, 2, 0), "a");
        TEXT(string_at(copy, 2, 1), "longer");
    }
}

CASE(a_command_leads_with_what_it_requires) {
    MQHBAG bag = new_bag(MQCBO_ADMIN_BAG);
    OK(mqAddInquiry(bag, MQIA_CURRENT_Q_DEPTH, OUTCOME));
    FAILS(MQRC_INQUIRY_COMMAND_ERROR, try_flatten(bag));
    OK(mqSetInteger(bag, MQIASY_COMMAND, MQIND_NONE, MQCMD_INQUIRE_Q, OUTCOME));
    FAILS(MQRC_PARAMETER_MISSING, try_flatten(bag));
    add_string(bag, MQCA_Q_NAME, "*");
    TEXT(layout_of(bag), text("%d:%d %d:%d", MQCA_Q_NAME, MQCFT_STRING, MQIACF_Q_ATTRS, MQCFT_INTEGER_LIST));
}

CASE(a_group_is_nested_by_reference_and_arrives_as_a_system_bag) {
    MQHBAG bag = new_bag(MQCBO_NONE), group = new_bag(MQCBO_GROUP_BAG), inner = new_bag(MQCBO_GROUP_BAG);
    OK(mqAddBag(bag, 1, group, OUTCOME));
    OK(mqAddBag(group, 2, inner, OUTCOME));
    add_integer(inner, MQCA_Q_NAME, 99);
    FAILS(MQRC_HBAG_ERROR, mqAddBag(inner, 1, group, OUTCOME));
    FAILS(MQRC_BAG_WRONG_TYPE, mqAddBag(bag, 1, new_bag(MQCBO_NONE), OUTCOME));
    FAILS(MQRC_NESTED_SELECTOR_ERROR, mqAddBag(new_bag(MQCBO_CHECK_SELECTORS), MQGA_FIRST, inner, OUTCOME));
    FAILS(MQRC_BAG_WRONG_TYPE, try_flatten(group));

    MQHBAG copy = through_a_buffer(bag), system = bag_at(bag_at(copy, 1, 0), 2, 0);
    EQUAL(integer_at(system, MQCA_Q_NAME, 0), 99);
    FAILS(MQRC_SYSTEM_BAG_NOT_ALTERABLE, mqClearBag(system, OUTCOME));
    FAILS(MQRC_SYSTEM_BAG_NOT_DELETABLE, mqDeleteBag(&system, OUTCOME));
    OK(mqDeleteBag(&copy, OUTCOME));
    FAILS(MQRC_HBAG_ERROR, mqClearBag(system, OUTCOME));
    OK(mqDeleteBag(&inner, OUTCOME));
    FAILS(MQRC_HBAG_ERROR, try_flatten(bag));
}

CASE(a_short_buffer_is_refused_both_ways) {
    MQHBAG bag = new_bag(MQCBO_NONE);
    add_integer(bag, 1, 1);
    MQLONG needed;
    FAILS(MQRC_BUFFER_LENGTH_ERROR, mqBagToBuffer(MQHB_NONE, bag, 0, NULL, &needed, OUTCOME));
    EQUAL(needed, sizeof(MQCFH) + sizeof(MQCFIN));
    OK(try_flatten(bag));
    for (MQLONG length = 0; length < needed; length++)
        FAILS(MQRC_BAG_CONVERSION_ERROR, mqBufferToBag(MQHB_NONE, length, pcf.bytes, bag, OUTCOME));
}

CASE(a_bag_crosses_a_queue) {
    MQHOBJ q = open_queue(Q);
    MQHBAG sent = new_bag(MQCBO_NONE), received = new_bag(MQCBO_NONE);
    add_string(sent, 1, "hello");
    add_integer(received, 9, 9);
    FAILS(MQRC_FORMAT_NOT_SUPPORTED, mqPutBag(hconn, q, &MD(), &PMO(), sent, OUTCOME));
    OK(mqPutBag(hconn, q, ADMIN_MD, &PMO(), sent, OUTCOME));
    put(q, "discarded text");
    OK(mqGetBag(hconn, q, &MD(), &GMO(), received, OUTCOME));
    TEXT(string_at(received, 1, 0), "hello");
    EQUAL(count_of(received, MQSEL_ALL_USER_SELECTORS), 1);
    OK(mqGetBag(hconn, q, &MD(), &GMO(), MQHB_NONE, OUTCOME));
    FAILS(MQRC_FORMAT_NOT_SUPPORTED, mqGetBag(hconn, q, &MD(), &GMO(), received, OUTCOME));
    FAILS(MQRC_NO_MSG_AVAILABLE, mqGetBag(hconn, q, &MD(), &GMO(), received, OUTCOME));
}

CASE(execute_gives_up_when_nothing_serves_the_queue) {
    MQHOBJ q = open_queue(Q);
    MQHBAG options = new_bag(MQCBO_NONE), request = new_bag(MQCBO_ADMIN_BAG), response = new_bag(MQCBO_ADMIN_BAG);
    add_integer(options, MQIACF_WAIT_INTERVAL, 0);
    FAILS(MQRC_NO_MSG_AVAILABLE, mqExecute(hconn, MQCMD_PING_Q_MGR, options, request, response, q, MQHO_NONE, OUTCOME));
    OK(try_get(q, NULL, 0));
    FAILS(MQRC_UNKNOWN_OBJECT_NAME, try_open(trimmed(got.md.ReplyToQ, MQ_Q_NAME_LENGTH), MQOO_OUTPUT));
    FAILS(MQRC_COMMAND_TYPE_ERROR,
          mqExecute(hconn, MQCMD_PING_Q_MGR, MQHB_NONE, options, response, q, MQHO_NONE, OUTCOME));
    add_integer(options, MQIACF_WAIT_INTERVAL, 0);
    FAILS(MQRC_WAIT_INTERVAL_ERROR,
          mqExecute(hconn, MQCMD_PING_Q_MGR, options, request, response, q, MQHO_NONE, OUTCOME));
}

static MQHBAG request_for(const char *queue) {
    MQHBAG request = new_bag(MQCBO_ADMIN_BAG);
    add_integer(request, MQIA_Q_TYPE, MQQT_LOCAL);
    add_string(request, MQCA_Q_NAME, queue);
    return request;
}

static void try_execute(MQLONG command, MQHBAG request, MQHBAG response) {
    mqExecute(hconn, command, MQHB_NONE, request, response, MQHO_NONE, MQHO_NONE, OUTCOME);
}

CASE(execute_gives_a_bag_for_each_reply) {
    MQHBAG response = new_bag(MQCBO_ADMIN_BAG), inquiry = request_for("BAGS.*");
    OK(try_execute(MQCMD_CREATE_Q, request_for("BAGS.A"), response));
    OK(try_execute(MQCMD_CREATE_Q, request_for("BAGS.B"), response));
    put(open_queue("BAGS.B"), "one two");
    OK(mqAddInquiry(inquiry, MQIA_CURRENT_Q_DEPTH, OUTCOME));
    OK(try_execute(MQCMD_INQUIRE_Q, inquiry, response));
    EQUAL(count_of(response, MQHA_BAG_HANDLE), 2);
    MQHBAG reply = bag_at(response, MQHA_BAG_HANDLE, 1);
    TEXT(string_at(reply, MQCA_Q_NAME, MQIND_NONE), "BAGS.B");
    EQUAL(integer_at(reply, MQIA_CURRENT_Q_DEPTH, MQIND_NONE), 2);
    EQUAL(count_of(reply, MQIA_MAX_Q_DEPTH), 0);
    FAILS(MQRC_NESTED_BAG_NOT_SUPPORTED, try_flatten(response));

    OK(mqAddIntegerFilter(inquiry, MQIA_CURRENT_Q_DEPTH, 0, MQCFOP_GREATER, OUTCOME));
    OK(try_execute(MQCMD_INQUIRE_Q, inquiry, response));
    EQUAL(count_of(response, MQHA_BAG_HANDLE), 1);
    FAILS(MQRC_HBAG_ERROR, mqClearBag(reply, OUTCOME));
}

CASE(a_failed_command_leaves_its_reason_in_the_reply) {
    MQHBAG response = new_bag(MQCBO_ADMIN_BAG);
    FAILS(MQRCCF_COMMAND_FAILED, try_execute(MQCMD_CREATE_Q, request_for(Q), response));
    EQUAL(integer_at(bag_at(response, MQHA_BAG_HANDLE, 0), MQIASY_REASON, MQIND_NONE), MQRCCF_OBJECT_ALREADY_EXISTS);
}

CASE(execute_takes_only_its_own_replies_from_a_given_queue) {
    MQHOBJ commands = open_for("SYSTEM.ADMIN.COMMAND.QUEUE", MQOO_OUTPUT), replies = open_queue(Q);
    MQHBAG response = new_bag(MQCBO_ADMIN_BAG);
    put(replies, "other");
    OK(mqExecute(hconn, MQCMD_INQUIRE_Q, MQHB_NONE, request_for(Q), response, commands, replies, OUTCOME));
    TEXT(string_at(bag_at(response, MQHA_BAG_HANDLE, 0), MQCA_Q_NAME, MQIND_NONE), Q);
    expect_messages(replies, "other");
}

CASE(execute_gathers_more_replies_than_the_reply_queue_holds) {
    enum { QUEUES = 6000 };
    MQOD model = queue_named("SYSTEM.DEFAULT.MODEL.QUEUE");
    MQHBAG response = new_bag(MQCBO_ADMIN_BAG), limit = new_bag(MQCBO_ADMIN_BAG);
    add_integer(limit, MQIA_MAX_HANDLES, 2 * QUEUES);
    OK(try_execute(MQCMD_CHANGE_Q_MGR, limit, response));
    set_name(model.DynamicQName, "MANY.*");
    for (int number = 0; number < QUEUES; number++) {
        MQOD od = model;
        OK(try_open_object(&od, MQOO_OUTPUT));
    }
    OK(try_execute(MQCMD_INQUIRE_Q, request_for("MANY.*"), response));
    EQUAL(count_of(response, MQHA_BAG_HANDLE), QUEUES);
}

CASE(padding_and_trimming_work_in_place) {
    char field[6] = "abc";
    OK(mqPad(field, sizeof field, field, OUTCOME));
    BYTES(field, "abc   ");
    OK(mqTrim(sizeof field, field, field, OUTCOME));
    TEXT(field, "abc");
    WARNS(MQRC_STRING_TRUNCATED, mqPad("too long", sizeof field, field, OUTCOME));
    BYTES(field, "too lo");
    FAILS(MQRC_STRING_ERROR, mqPad(NULL, sizeof field, field, OUTCOME));
}
