/* Who put a message, and when: default, set and passed context. */
#include "support/suite.h"

OBJECTS("DEFINE QLOCAL(SOURCE)\n");

static MQMD caller_context(void) {
    return MD(.UserIdentifier = "somebody", .AccountingToken = {7, 7}, .ApplIdentityData = "identity",
              .PutApplType = MQAT_CICS, .PutApplName = "elsewhere", .PutDate = "19990102", .PutTime = "03040506",
              .ApplOriginData = "orig");
}

static void expect_callers_identity(const MQMD *md) {
    FIELD(md->UserIdentifier, "somebody");
    BYTES(md->AccountingToken, caller_context().AccountingToken);
    FIELD(md->ApplIdentityData, "identity");
}

static void expect_callers_origin(const MQMD *md) {
    EQUAL(md->PutApplType, MQAT_CICS);
    FIELD(md->PutApplName, "elsewhere");
    FIELD(md->PutDate, "19990102");
    FIELD(md->PutTime, "03040506");
    FIELD(md->ApplOriginData, "orig");
}

static void expect_own_identity(const MQMD *md) {
    MQBYTE32 token = {strlen(user_id()), [31] = 6};
    for (int i = 0; i < token[0]; i++)
        token[1 + i] = 0x30 + (user_id()[i] - '0');
    FIELD(md->UserIdentifier, user_name());
    BYTES(md->AccountingToken, token);
    FIELD(md->ApplIdentityData, "");
}

static void expect_own_origin(const MQMD *md, const char *since) {
    EQUAL(md->PutApplType, MQAT_UNIX);
    FIELD(md->PutApplName, program_name());
    FIELD(md->ApplOriginData, "");
    char tag[17] = {0};
    memcpy(tag, md->PutDate, 8);
    memcpy(tag + 8, md->PutTime, 8);
    CHECK(strcmp(since, tag) <= 0 && strcmp(tag, utc_now()) <= 0);
}

static void put_with_context(MQLONG open_option, MQLONG put_option) {
    MQMD md = caller_context();
    OK(try_put(open_for(Q, MQOO_OUTPUT | open_option), &md, put_option, "m"));
    expect_get(open_queue(Q), 0, "m");
}

CASE(default_context_overwrites_the_callers_fields) {
    MQLONG options[] = {MQPMO_NONE, MQPMO_DEFAULT_CONTEXT};
    MQHOBJ q = open_queue(Q);
    FOR_EACH (option, options) {
        const char *since = utc_now();
        MQMD md = caller_context();
        OK(try_put(q, &md, *option, "m"));
        expect_own_identity(&md);
        expect_own_origin(&md, since);
        expect_get(q, 0, "m");
        expect_own_identity(&got.md);
        expect_own_origin(&got.md, since);
    }
}

CASE(no_context_blanks_the_fields) {
    put_with_context(0, MQPMO_NO_CONTEXT);
    FIELD(got.md.UserIdentifier, "");
    BYTES(got.md.AccountingToken, MQACT_NONE);
    FIELD(got.md.ApplIdentityData, "");
    EQUAL(got.md.PutApplType, MQAT_NO_CONTEXT);
    FIELD(got.md.PutApplName, "");
    FIELD(got.md.PutDate, "");
    FIELD(got.md.PutTime, "");
    FIELD(got.md.ApplOriginData, "");
}

CASE(set_all_keeps_every_field) {
    put_with_context(MQOO_SET_ALL_CONTEXT, MQPMO_SET_ALL_CONTEXT);
    expect_callers_identity(&got.md);
    expect_callers_origin(&got.md);
}

CASE(set_identity_keeps_only_the_identity) {
    const char *since = utc_now();
    put_with_context(MQOO_SET_IDENTITY_CONTEXT, MQPMO_SET_IDENTITY_CONTEXT);
    expect_callers_identity(&got.md);
    expect_own_origin(&got.md, since);
}

static MQHOBJ source_with_saved_context(void) {
    MQMD md = caller_context();
    MQHOBJ source = open_for("SOURCE", MQOO_INPUT_SHARED | MQOO_BROWSE | MQOO_SAVE_ALL_CONTEXT);
    OK(try_put1(queue_named("SOURCE"), &md, MQPMO_SET_ALL_CONTEXT, "m"));
    expect_get(source, 0, "m");
    return source;
}

static void try_pass(MQLONG open_option, MQLONG put_option, MQHOBJ source) {
    MQHOBJ q = open_for(Q, MQOO_OUTPUT | open_option);
    MQPUT(hconn, q, &MD(), &PMO(.Options = put_option, .Context = source), 1, "m", OUTCOME);
}

CASE(pass_all_copies_every_field) {
    OK(try_pass(MQOO_PASS_ALL_CONTEXT, MQPMO_PASS_ALL_CONTEXT, source_with_saved_context()));
    expect_get(open_queue(Q), 0, "m");
    expect_callers_identity(&got.md);
    expect_callers_origin(&got.md);
}

CASE(pass_identity_copies_only_the_identity) {
    const char *since = utc_now();
    OK(try_pass(MQOO_PASS_IDENTITY_CONTEXT, MQPMO_PASS_IDENTITY_CONTEXT, source_with_saved_context()));
    expect_get(open_queue(Q), 0, "m");
    expect_callers_identity(&got.md);
    expect_own_origin(&got.md, since);
}

CASE(context_option_needs_its_open_option_or_a_stronger_one) {
    const struct {
        MQLONG open, put, reason;
    } rows[] = {
        {0, MQPMO_PASS_IDENTITY_CONTEXT, MQRC_NOT_OPEN_FOR_PASS_IDENT},
        {MQOO_PASS_IDENTITY_CONTEXT, MQPMO_PASS_ALL_CONTEXT, MQRC_NOT_OPEN_FOR_PASS_ALL},
        {MQOO_PASS_ALL_CONTEXT, MQPMO_SET_IDENTITY_CONTEXT, MQRC_NOT_OPEN_FOR_SET_IDENT},
        {MQOO_SET_IDENTITY_CONTEXT, MQPMO_SET_ALL_CONTEXT, MQRC_NOT_OPEN_FOR_SET_ALL},
        {MQOO_PASS_ALL_CONTEXT, MQPMO_PASS_IDENTITY_CONTEXT, MQRC_NONE},
        {MQOO_SET_IDENTITY_CONTEXT, MQPMO_PASS_IDENTITY_CONTEXT, MQRC_NONE},
        {MQOO_SET_ALL_CONTEXT, MQPMO_PASS_ALL_CONTEXT, MQRC_NONE},
        {MQOO_SET_ALL_CONTEXT, MQPMO_SET_IDENTITY_CONTEXT, MQRC_NONE},
    };
    MQHOBJ source = source_with_saved_context();
    FOR_EACH (row, rows) {
        GIVES(row->reason, try_pass(row->open, row->put, source));
    }
}

CASE(passing_needs_a_handle_that_saves_context) {
    FAILS(MQRC_CONTEXT_HANDLE_ERROR, try_pass(MQOO_PASS_ALL_CONTEXT, MQPMO_PASS_ALL_CONTEXT, MQHO_NONE));
    FAILS(MQRC_CONTEXT_HANDLE_ERROR, try_pass(MQOO_PASS_ALL_CONTEXT, MQPMO_PASS_ALL_CONTEXT, open_queue("SOURCE")));
}

CASE(passing_needs_the_last_get_to_have_been_destructive) {
    MQHOBJ source = open_for(Q, MQOO_INPUT_SHARED | MQOO_BROWSE | MQOO_SAVE_ALL_CONTEXT);
    FAILS(MQRC_CONTEXT_NOT_AVAILABLE, try_pass(MQOO_PASS_ALL_CONTEXT, MQPMO_PASS_ALL_CONTEXT, source));
    put(open_queue(Q), "one two");
    expect_get(source, 0, "one");
    expect_get(source, MQGMO_BROWSE_FIRST, "two");
    FAILS(MQRC_CONTEXT_NOT_AVAILABLE, try_pass(MQOO_PASS_ALL_CONTEXT, MQPMO_PASS_ALL_CONTEXT, source));
}
