/* Returning to a durable subscription, as it is or with changes. */
#include "support/pubsub.h"

enum { DURABLE = MQSO_DURABLE | MQSO_MANAGED };

static void create_and_close(MQSD sd, MQHOBJ queue) {
    close_subscription(subscribe_as(sd, queue), MQCO_KEEP_SUB);
}

static void create_and_close_managed(void) {
    create_and_close(named_subscription(TOPIC, MQSO_CREATE | DURABLE), MQHO_NONE);
}

static MQSD resuming(void) {
    return SD(.Options = MQSO_RESUME, .SubName = string_in(Q), .ResObjectString = string_out(64),
              .SubUserData = string_out(64));
}

CASE(resume_keeps_the_original_topic) {
    MQLONG actions[] = {MQSO_RESUME, MQSO_CREATE | MQSO_RESUME};
    create_and_close_managed();
    FOR_EACH (action, actions) {
        create_and_close(named_subscription(below("other"), *action | DURABLE), MQHO_NONE);
        CHECK(has_subscribers(TOPIC));
        CHECK(!has_subscribers(below("other")));
    }
}

CASE(resume_returns_what_was_stored) {
    enum { STORED = DURABLE | MQSO_ANY_USERID | MQSO_WILDCARD_CHAR | MQSO_SCOPE_QMGR };
    MQSD created = named_subscription(TOPIC, MQSO_CREATE | STORED), sd = resuming();
    created.SubUserData = string_in("user data");
    created.PubPriority = 4;
    created.SubLevel = 0;
    created.SubExpiry = 60000;
    Subscription s;
    OK(s = try_subscribe(&created, MQHO_NONE));
    close_subscription(s, MQCO_KEEP_SUB);
    sd.Options |= MQSO_FIXED_USERID;
    OK(try_subscribe(&sd, MQHO_NONE));
    EQUAL(sd.Options & (STORED | MQSO_FIXED_USERID), STORED);
    TEXT(sd.ResObjectString.VSPtr, TOPIC);
    TEXT(sd.SubUserData.VSPtr, "user data");
    EQUAL(sd.SubUserData.VSLength, 9);
    BYTES(sd.SubCorrelId, created.SubCorrelId);
    EQUAL(sd.PubPriority, 4);
    EQUAL(sd.SubLevel, 0);
    EQUAL(sd.SubExpiry, 60000);
    EQUAL(sd.ObjectString.VSLength, 0);
    EQUAL(sd.SubName.VSLength, strlen(Q));
}

CASE(resume_truncates_to_a_short_buffer) {
    MQSD created = named_subscription(TOPIC, MQSO_CREATE | DURABLE), sd = resuming();
    created.SubUserData = string_in("xxxxxxxxx");
    create_and_close(created, MQHO_NONE);
    sd.SubUserData.VSBufSize = 4;
    OK(try_subscribe(&sd, MQHO_NONE));
    TEXT(sd.SubUserData.VSPtr, "xxxx");
    EQUAL(sd.SubUserData.VSLength, 9);
}

CASE(resume_opens_the_stored_queue_or_accepts_a_handle_to_it) {
    MQSD sd = resuming();
    create_and_close(named_subscription(TOPIC, MQSO_CREATE | MQSO_DURABLE), open_queue(Q));
    FAILS(MQRC_HOBJ_ERROR, try_subscribe(&sd, open_queue("DEV.QUEUE.1")));
    create_and_close(resuming(), open_queue(Q));
    publish(TOPIC, "m");
    expect_messages(subscribe_as(resuming(), MQHO_NONE).queue, "m");
}

SERVER_CASE(resume_fails_when_the_stored_queue_is_gone) {
    MQSD sd = resuming();
    create_and_close(named_subscription(TOPIC, MQSO_CREATE | MQSO_DURABLE), open_queue(Q));
    mqsc(0, text("DELETE QLOCAL(%s)", Q));
    FAILS(MQRC_INVALID_DESTINATION, try_subscribe(&sd, MQHO_NONE));
}

CASE(alter_changes_the_stored_values) {
    MQSD altered = named_subscription("", MQSO_ALTER | DURABLE | MQSO_ANY_USERID), sd = resuming();
    altered.SubUserData = string_in("new");
    altered.PubPriority = 7;
    altered.SubExpiry = 50000;
    create_and_close_managed();
    create_and_close(altered, MQHO_NONE);
    OK(try_subscribe(&sd, MQHO_NONE));
    TEXT(sd.ResObjectString.VSPtr, TOPIC);
    TEXT(sd.SubUserData.VSPtr, "new");
    EQUAL(sd.PubPriority, 7);
    EQUAL(sd.SubExpiry, 50000);
    CHECK(sd.Options & MQSO_ANY_USERID);
}

CASE(alter_changes_an_unmanaged_queue_and_correlation_id) {
    MQSD sd = named_subscription(TOPIC, MQSO_ALTER | MQSO_DURABLE | MQSO_SET_CORREL_ID);
    sd.SubCorrelId[0] = 5;
    create_and_close(named_subscription(TOPIC, MQSO_CREATE | MQSO_DURABLE), open_queue("DEV.QUEUE.2"));
    Subscription s = subscribe_as(sd, open_queue(Q));
    publish(TOPIC, "m");
    expect_get(s.queue, 0, "m");
    BYTES(got.md.CorrelId, (MQBYTE24){5});
    expect_messages(open_queue("DEV.QUEUE.2"), "");
}

CASE(alter_with_another_topic_moves_the_subscription_and_keeps_its_messages) {
    create_and_close_managed();
    publish(TOPIC, "queued");
    Subscription s = subscribe_as(named_subscription(below("new"), MQSO_ALTER | DURABLE), MQHO_NONE);
    publish(TOPIC, "old");
    publish(below("new"), "new");
    expect_messages(s.queue, "queued new");
}

CASE(alter_refuses_what_is_fixed) {
    const struct {
        MQLONG options, level, reason;
    } rows[] = {
        {MQSO_MANAGED, 1, MQRC_DURABILITY_NOT_ALTERABLE},
        {DURABLE, 0, MQRC_SUBLEVEL_NOT_ALTERABLE},
        {DURABLE | MQSO_WILDCARD_CHAR, 1, MQRC_TOPIC_NOT_ALTERABLE},
        {MQSO_DURABLE, 1, MQRC_DEST_CLASS_NOT_ALTERABLE},
    };
    create_and_close_managed();
    FOR_EACH (row, rows) {
        MQSD sd = named_subscription(TOPIC, MQSO_ALTER | row->options);
        sd.SubLevel = row->level;
        sd.PubPriority = 7;
        FAILS(row->reason, try_subscribe(&sd, row->options & MQSO_MANAGED ? MQHO_NONE : open_queue(Q)));
    }
    MQSD sd = resuming();
    OK(try_subscribe(&sd, MQHO_NONE));
    EQUAL(sd.PubPriority, MQPRI_PRIORITY_AS_PUBLISHED);
}

CASE(identity_context_applies_until_an_alter_leaves_it_out) {
    MQSD sd = SD(.Options = MQSO_CREATE | DURABLE | MQSO_SET_IDENTITY_CONTEXT, .ObjectString = string_in(TOPIC),
                 .SubName = string_in(Q), .PubAccountingToken = {7}, .PubApplIdentityData = "identity");
    create_and_close(sd, MQHO_NONE);
    publish(TOPIC, "set");
    sd.Options = MQSO_ALTER | DURABLE;
    Subscription s = subscribe_as(sd, MQHO_NONE);
    publish(TOPIC, "default");
    expect_get(s.queue, 0, "set");
    BYTES(got.md.AccountingToken, sd.PubAccountingToken);
    FIELD(got.md.ApplIdentityData, "identity");
    expect_get(s.queue, 0, "default");
    DIFFERENT(got.md.AccountingToken, sd.PubAccountingToken);
    FIELD(got.md.ApplIdentityData, "");
}

static MQSD as_user(const char *user, MQLONG options) {
    MQSD sd = named_subscription(TOPIC, options | DURABLE | MQSO_ALTERNATE_USER_AUTHORITY);
    memcpy(sd.AlternateUserId, user, strlen(user));
    return sd;
}

SERVER_CASE(fixed_user_subscription_refuses_another_user) {
    LET_SUBSCRIBE("'alice','bob'");
    MQSD resume = as_user("bob", MQSO_RESUME), alter = as_user("bob", MQSO_ALTER);
    create_and_close(as_user("alice", MQSO_CREATE), MQHO_NONE);
    FAILS(MQRC_IDENTITY_MISMATCH, try_subscribe(&resume, MQHO_NONE));
    FAILS(MQRC_IDENTITY_MISMATCH, try_subscribe(&alter, MQHO_NONE));
    create_and_close(as_user("alice", MQSO_RESUME), MQHO_NONE);
}

SERVER_CASE(any_user_subscription_passes_to_whoever_resumes_it) {
    LET_SUBSCRIBE("'alice','bob'");
    create_and_close(as_user("alice", MQSO_CREATE | MQSO_ANY_USERID), MQHO_NONE);
    Subscription s = subscribe_as(as_user("bob", MQSO_RESUME), MQHO_NONE);
    publish(TOPIC, "m");
    expect_get(s.queue, 0, "m");
    FIELD(got.md.UserIdentifier, "bob");
}
