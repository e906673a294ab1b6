/* The steps of format 1, and more: `messages STEP` fills the queue manager QM, and `messages show` empties it. */
#define main run_step_of_format_1
#include "../1/messages.c"
#undef main

#define NOT_PERSISTENT MD(.Persistence = MQPER_NOT_PERSISTENT)
#define ASKING(reports, id, ...) \
    MD(.Report = (reports) | MQRO_PASS_MSG_ID, .MsgId = id, .ReplyToQ = "F.REPLIES", __VA_ARGS__)

static void under_first_key(void) {
    put("F.SECRET", MD(), 0, every_type(), "sealed under version 1");
    put("secret/kept", MD(.MsgId = "sealed"), MQPMO_RETAIN, 0, "sealed and retained");
    put("F.REPORTED", ASKING(MQRO_COA | MQRO_COD_WITH_FULL_DATA, "early"), 0, 0, "asks for two reports");
}

static void under_second_key(void) {
    put("F.SECRET", ASKING(MQRO_COD_WITH_DATA, "sealed"), 0, 0, "sealed under version 2");
    put("F.SECRET", NOT_PERSISTENT, 0, 0, "sealed and kept by NPMCLASS");
    put("F.REPORTED", ASKING(MQRO_COD, "late"), 0, 0, "asks for a report of its delivery");
    /* This is "Hello [x]" in code page 500. One is read converted, and one as it is. */
    for (int i = 0; i < 2; i++)
        put("F.EBCDIC", MD(.CodedCharSetId = 500, .Encoding = 785), 0, 0, "\xC8\x85\x93\x93\x96\x40\x4A\xA7\x5A");
    put("F.THERE", MD(), 0, 0, "behind the batch");
    put("F.REPORTED", ASKING(MQRO_EXPIRATION_WITH_DATA, "expiring", .Expiry = 300), 0, 0, "expires while it is stored");
}

/* The unit of work is open until the queue manager ends. */
static void hold(void) {
    take("F.REPORTED", MQGMO_SYNCPOINT);
    put("F.PLAIN", MD(), MQPMO_SYNCPOINT, 0, "never committed");
    puts("holding");
    fflush(stdout);
    pause();
}

/* An embedded queue manager keeps all that is not persistent when it stops. */
static void embedded(void) {
    put("F.IN", NOT_PERSISTENT, 0, 0, "kept on two queues");
    put("secret/passing", MD(.MsgId = "passing", .Persistence = MQPER_NOT_PERSISTENT), MQPMO_RETAIN, 0, "sealed too");
}

static void show_more(void) {
    char data[64];
    MQLONG length;
    MQHOBJ ebcdic = open_queue("F.EBCDIC", MQOO_INPUT_SHARED);
    CALL(MQGET, hconn, ebcdic, &MD(), &(MQGMO){MQGMO_DEFAULT, .Options = MQGMO_CONVERT}, sizeof data, data, &length);
    printf("F.EBCDIC, converted: %.*s\n", length, data);
    drain("F.EBCDIC", ebcdic, 1);
    const char *names[] = {"F.REPLIES", "F.SECRET", "F.REPORTED", "F.IN", "F.STREAMED"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        drain(names[i], open_queue(names[i], MQOO_INPUT_SHARED), 1);
    /* The gets above caused these reports, which are found by their ids since their order is not stored. */
    MQHOBJ replies = open_queue("F.REPLIES", MQOO_INPUT_SHARED);
    MQMD reports[] = {MD(.MsgId = "early"), MD(.MsgId = "late"), MD(.MsgId = "sealed"), MD(.MsgId = "expiring")};
    for (MQMD *md = reports; md < reports + sizeof reports / sizeof *reports; md++) {
        MQGMO gmo = {MQGMO_DEFAULT, .Options = MQGMO_WAIT, .WaitInterval = 30000};
        CALL(MQGET, hconn, replies, md, &gmo, sizeof data, data, &length);
        printf("report on %s: Feedback=%d body=%.*s\n", md->MsgId, md->Feedback, length, data);
    }
    drain("a report too many", replies, 0);
    MQSD sd = {MQSD_DEFAULT, .Options = MQSO_CREATE | MQSO_MANAGED, .ObjectString = TEXT("secret/#")};
    MQHOBJ queue = MQHO_NONE, subscription;
    CALL(MQSUB, hconn, &sd, &queue, &subscription);
    drain("secret/#", queue, 0);
}

int main(int count, char **arguments) {
    const struct {
        const char *name;
        void (*run)(void);
    } steps[] = {{"first-key", under_first_key}, {"second-key", under_second_key}, {"hold", hold},
                 {"embedded", embedded},         {"show", show_more}};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        if (count != 2 || strcmp(arguments[1], steps[i].name))
            continue;
        CALL(MQCONN, "QM", &hconn);
        steps[i].run();
        CALL(MQDISC, &hconn);
        if (steps[i].run != show_more)
            return 0;
    }
    return run_step_of_format_1(count, arguments);
}
