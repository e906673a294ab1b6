/* The audit trail of real programs, on the server and embedded. */
#include "support/suite.h"

static const char *trail(void) {
    return read_file("data/qmgrs/QM1/audit/00000001.jsonl");
}

ISOLATED_CASE(a_message_is_followed_through_an_alias_and_a_topic) {
    connect_to("QM1");
    mqsc(0, "DEFINE TOPIC(T) TOPICSTR('a/b')\nDEFINE QALIAS(A) TARGTYPE(TOPIC) TARGET(T)\n"
            "DEFINE SUB(S) TOPICSTR('a/#') DEST(DEV.QUEUE.1) PUBMSGID(NEW)\nALTER QMGR ACTVTRC(ON)\n");
    MQMD md = {MQMD_DEFAULT};
    MQPMO pmo = {MQPMO_DEFAULT};
    MQOD od = {MQOD_DEFAULT};
    od.ObjectName[0] = 'A';
    md.MsgId[0] = 0x7E;
    pmo.Options = MQPMO_SYNCPOINT;
    OK(MQPUT1(hconn, &od, &md, &pmo, 1, "m", OUTCOME));
    commit();
    run(0, "peer connect open=DEV.QUEUE.1 get");
    AWAIT(strstr(trail(), "MQGET"));
    run(0, "openmqi trace QM1 --msg-id 7E");
    const char *parts[] = {" MQPUT1 ", "object=A topic=a/b options=MQPMO_SYNCPOINT", " copied ", "subscription=S",
                           " committed ", " MQGET "};
    FOR_EACH (part, parts) {
        CONTAINS(output, *part);
    }
    LACKS(output, "body=");
}

ISOLATED_CASE(no_protected_body_is_written) {
    run(0, "peer connect");
    run(0, "openmqi key create K");
    mqsc(0, "SET TRACE(T) BODIES(YES)\nSET PROTECT(DEV.QUEUE.1) OBJTYPE(QUEUE) KEY(K)\n"
            "ALTER QLOCAL(DEV.QUEUE.2) STREAMQ(DEV.QUEUE.1)\n");
    run(0, "peer connect open=DEV.QUEUE.1 put=secret get persistent put=secret get");
    run(0, "peer connect open=DEV.QUEUE.2 put=secret get");
    run(0, "peer connect open=DEV.QUEUE.3 put=plain");
    AWAIT(strstr(trail(), "\"body\":\"plain\""));
    CONTAINS(trail(), "SET PROTECT('DEV.QUEUE.1') OBJTYPE(QUEUE) KEY('K')");
    LACKS(trail(), "secret");
}

ISOLATED_CASE(a_program_can_ask_to_be_traced) {
    run(0, "peer connect");
    mqsc(0, "ALTER QMGR ACTVCONO(ENABLED)\n");
    OK(MQCONNX("QM1", &CNO(.Options = MQCNO_ACTIVITY_TRACE_ENABLED), &hconn, OUTCOME));
    run(0, "peer connect open=DEV.QUEUE.2 put=m");
    OK(try_put1(queue_named("DEV.QUEUE.1"), PERSISTENT, 0, "m"));
    AWAIT(strstr(trail(), "MQPUT1"));
    LACKS(trail(), "DEV.QUEUE.2");
}

ISOLATED_CASE(an_embedded_queue_manager_writes_files_or_the_log) {
    write_file("setup.mqsc", "SET TRACE(T) QUEUE(DEV.*) BODIES(YES)\n");
    run(0, "OPENMQI_EMBEDDED=memory OPENMQI_LOG=errors OPENMQI_MQSC=setup.mqsc peer connect open=DEV.QUEUE.1 put=one");
    CONTAINS(errors, "\"body\":\"one\"");
    TEXT(trail(), "");
    run(0, "OPENMQI_EMBEDDED=disk OPENMQI_MQSC=setup.mqsc peer connect open=DEV.QUEUE.1 put=two");
    CONTAINS(trail(), "\"body\":\"two\"");
}
