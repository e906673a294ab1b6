/* MQPMO_ASYNC_RESPONSE, MQSTAT and MQBEGIN. */
#include "support/suite.h"

#define STS(...) ((MQSTS){MQSTS_DEFAULT, __VA_ARGS__})
#define BEGIN(bo) MQBEGIN(hconn, bo, OUTCOME)

CASE_WITH(status_counts_puts_and_keeps_the_first_failure, "MAXDEPTH(2)") {
    MQHOBJ q = open_queue(Q);
    for (int round = 0; round < 3; round++) OK(try_put(q, NULL, MQPMO_ASYNC_RESPONSE, "m"));
    OK(try_put1(queue_named("MISSING"), NULL, MQPMO_ASYNC_RESPONSE, "m"));
    MQSTS sts = STS();
    OK(MQSTAT(hconn, MQSTAT_TYPE_ASYNC_ERROR, &sts, OUTCOME));
    EQUAL(sts.PutSuccessCount, 2);
    EQUAL(sts.PutFailureCount, 2);
    EQUAL(sts.CompCode, MQCC_FAILED);
    EQUAL(sts.Reason, MQRC_Q_FULL);
    FIELD(sts.ObjectName, Q);
    FIELD(sts.ResolvedObjectName, Q);
    OK(MQSTAT(hconn, MQSTAT_TYPE_ASYNC_ERROR, &sts, OUTCOME));
    EQUAL(sts.PutSuccessCount + sts.PutFailureCount, 0);
    EQUAL(sts.Reason, MQRC_NONE);
    expect_messages(q, "m m");
}

CASE(a_warning_is_held_with_its_topic) {
    OK(try_publish(TOPIC, NULL, MQPMO_ASYNC_RESPONSE | MQPMO_WARN_IF_NO_SUBS_MATCHED, "m"));
    MQSTS sts = STS(.Version = MQSTS_VERSION_2, .ObjectString = string_out(200));
    OK(MQSTAT(hconn, MQSTAT_TYPE_ASYNC_ERROR, &sts, OUTCOME));
    EQUAL(sts.PutWarningCount, 1);
    EQUAL(sts.Reason, MQRC_NO_SUBS_MATCHED);
    EQUAL(sts.ObjectType, MQOT_TOPIC);
    TEXT(sts.ObjectString.VSPtr, TOPIC);
}

CASE_WITH(a_failed_put_prevents_the_commit, "MAXDEPTH(1)") {
    MQHOBJ q = open_queue(Q);
    for (int round = 0; round < 2; round++) OK(try_put(q, NULL, MQPMO_ASYNC_RESPONSE | MQPMO_SYNCPOINT, "m"));
    FAILS(MQRC_BACKED_OUT, MQCMIT(hconn, OUTCOME));
    EQUAL(depth(q), 0);
    commit();
}

CASE(faults_in_the_call_are_reported_at_once) {
    MQHOBJ q = open_queue(Q);
    FAILS(MQRC_OPTIONS_ERROR, try_put(q, NULL, MQPMO_ASYNC_RESPONSE | MQPMO_SYNC_RESPONSE, "m"));
    FAILS(MQRC_HOBJ_ERROR, try_put(q + 1000, NULL, MQPMO_ASYNC_RESPONSE, "m"));
    FAILS(MQRC_STAT_TYPE_ERROR, MQSTAT(hconn, 3, &STS(), OUTCOME));
    FAILS(MQRC_STS_ERROR, MQSTAT(hconn, MQSTAT_TYPE_ASYNC_ERROR, NULL, OUTCOME));
}

CASE(an_unbroken_connection_has_no_reconnection_error) {
    MQLONG types[] = {MQSTAT_TYPE_RECONNECTION, MQSTAT_TYPE_RECONNECTION_ERROR};
    FOR_EACH (type, types) {
        MQSTS sts = STS(.Reason = -1);
        OK(MQSTAT(hconn, *type, &sts, OUTCOME));
        EQUAL(sts.Reason, MQRC_NONE);
        FIELD(sts.ObjectQMgrName, "QM1");
    }
}

CASE(begin_warns_of_no_other_participant) {
    MQHOBJ q = open_queue(Q);
    FAILS(MQRC_BO_ERROR, BEGIN((&(MQBO){MQBO_DEFAULT, .Version = 9})));
    FAILS(MQRC_OPTIONS_ERROR, BEGIN((&(MQBO){MQBO_DEFAULT, .Options = 1})));
    WARNS(MQRC_NO_EXTERNAL_PARTICIPANTS, BEGIN(&(MQBO){MQBO_DEFAULT}));
    FAILS(MQRC_UOW_IN_PROGRESS, BEGIN(NULL));
    back_out();
    OK(try_put(q, NULL, MQPMO_SYNCPOINT, "m"));
    FAILS(MQRC_UOW_IN_PROGRESS, BEGIN(NULL));
    commit();
    WARNS(MQRC_NO_EXTERNAL_PARTICIPANTS, BEGIN(NULL));
}
