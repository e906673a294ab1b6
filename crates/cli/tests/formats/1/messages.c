/* `messages before|churn|after` fills the queue manager QM. `messages show` empties it, and prints what it finds. */
#include <cmqc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define MD(...) ((MQMD){MQMD_DEFAULT, .Version = 2, .Format = MQFMT_STRING, .Persistence = MQPER_PERSISTENT, __VA_ARGS__})
#define TEXT(text) ((MQCHARV){.VSPtr = (void *)(text), .VSLength = strlen(text), .VSCCSID = MQCCSI_APPL})
#define CALL(verb, ...) (verb(__VA_ARGS__, &completion, &reason), require(__LINE__))
#define UNTIL(end, verb, ...) (verb(__VA_ARGS__, &completion, &reason), reason != (end) && (require(__LINE__), 1))

static MQHCONN hconn;
static MQLONG completion, reason;

static void require(int line) {
    if (reason != MQRC_NONE) {
        fprintf(stderr, "line %d: reason %d\n", line, reason);
        exit(1);
    }
}

static MQHOBJ open_queue(const char *name, MQLONG options) {
    MQOD od = {MQOD_DEFAULT, .DynamicQName = "F.DYNAMIC"};
    MQHOBJ queue;
    strncpy(od.ObjectName, name, sizeof od.ObjectName);
    CALL(MQOPEN, hconn, &od, options, &queue);
    return queue;
}

static MQHMSG new_handle(void) {
    MQHMSG handle;
    CALL(MQCRTMH, hconn, &(MQCMHO){MQCMHO_DEFAULT}, &handle);
    return handle;
}

static MQHMSG every_type(void) {
    MQHMSG handle = new_handle();
    struct {
        const char *name;
        MQLONG type, length;
        void *value;
    } rows[] = {{"colour", MQTYPE_STRING, 3, "red"},          {"none", MQTYPE_NULL, 0, ""},
                {"yes", MQTYPE_BOOLEAN, 4, &(MQLONG){1}},     {"bytes", MQTYPE_BYTE_STRING, 3, "\1\0\2"},
                {"i8", MQTYPE_INT8, 1, &(char){-8}},          {"i16", MQTYPE_INT16, 2, &(short){-16}},
                {"i32", MQTYPE_INT32, 4, &(MQLONG){-32}},     {"i64", MQTYPE_INT64, 8, &(MQINT64){-64}},
                {"own.f32", MQTYPE_FLOAT32, 4, &(float){.5}}, {"own.f64", MQTYPE_FLOAT64, 8, &(double){.25}}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        CALL(MQSETMP, hconn, handle, &(MQSMPO){MQSMPO_DEFAULT}, &TEXT(rows[i].name),
             &(MQPD){MQPD_DEFAULT, .Context = i == 1 ? MQPD_USER_CONTEXT : MQPD_NO_CONTEXT}, rows[i].type,
             rows[i].length, rows[i].value);
    return handle;
}

/* A name with a slash is a topic. */
static void put(const char *name, MQMD md, MQLONG options, MQHMSG properties, char *body) {
    MQOD od = {MQOD_DEFAULT, .Version = 4};
    if (strchr(name, '/'))
        od.ObjectType = MQOT_TOPIC, od.ObjectString = TEXT(name);
    else
        strncpy(od.ObjectName, name, sizeof od.ObjectName);
    MQPMO pmo = {MQPMO_DEFAULT, .Version = 3, .Options = options, .OriginalMsgHandle = properties};
    CALL(MQPUT1, hconn, &od, &md, &pmo, strlen(body), body);
}

static void take(const char *name, MQLONG options) {
    MQLONG length;
    MQGMO gmo = {MQGMO_DEFAULT, .Options = options | MQGMO_ACCEPT_TRUNCATED_MSG};
    (void)UNTIL(MQRC_TRUNCATED_MSG_ACCEPTED, MQGET, hconn, open_queue(name, MQOO_INPUT_SHARED), &MD(), &gmo, 0, NULL,
                &length);
}

static MQHOBJ subscribe(const char *name, MQLONG options) {
    MQSD sd = {MQSD_DEFAULT, .Options = options | MQSO_MANAGED | MQSO_ANY_USERID, .ObjectString = TEXT("f/#"),
               .SubName = TEXT(name), .SubUserData = TEXT("theirs")};
    MQHOBJ queue = MQHO_NONE, subscription;
    CALL(MQSUB, hconn, &sd, &queue, &subscription);
    return queue;
}

static void before(void) {
    subscribe("F.MANAGED", MQSO_CREATE | MQSO_DURABLE);
    put("F.PLAIN", MD(.Priority = 9), 0, 0, "backed out twice");
    put("F.PLAIN",
        MD(.MsgType = MQMT_REQUEST, .Report = MQRO_EXCEPTION | MQRO_PASS_MSG_ID, .Feedback = MQFB_APPL_FIRST,
           .CodedCharSetId = 819, .Encoding = 273, .MsgId = "id", .CorrelId = "correlation", .ReplyToQ = "REPLIES",
           .ReplyToQMgr = "FAR", .UserIdentifier = "ann", .AccountingToken = "token", .ApplIdentityData = "identity",
           .PutApplType = MQAT_CICS, .PutApplName = "maker", .PutDate = "20010203", .PutTime = "04050607",
           .ApplOriginData = "orig"),
        MQPMO_SET_ALL_CONTEXT, every_type(), "every field");
    put("F.PLAIN", MD(.GroupId = "group", .MsgFlags = MQMF_MSG_IN_GROUP), 0, 0, "first of a group");
    put("f/kept", MD(), MQPMO_RETAIN, every_type(), "retained");
}

/* Leaves enough dead bytes in the log to call for a snapshot. */
static void churn(void) {
    enum { LENGTH = 20 << 20 };
    put("F.DEAD", MD(.Priority = 9), 0, 0, memset(calloc(LENGTH + 1, 1), 'x', LENGTH));
    /* The next segment gets ready meanwhile, so that the snapshot covers the whole of this one. */
    sleep(1);
    put("F.DEAD", MD(), 0, 0, "taken later");
    sleep(1);
    take("F.DEAD", 0);
}

static void after(void) {
    take("F.DEAD", 0);
    for (int i = 0; i < 2; i++) {
        take("F.PLAIN", MQGMO_SYNCPOINT);
        CALL(MQBACK, hconn);
    }
    MQMD last = MD(.GroupId = "group", .MsgSeqNumber = 2, .MsgFlags = MQMF_LAST_MSG_IN_GROUP | MQMF_SEGMENT);
    put("F.PLAIN", last, 0, 0, "a segment");
    last.Offset = 9, last.MsgFlags |= MQMF_LAST_SEGMENT;
    put("F.PLAIN", last, 0, 0, "the last segment");
    put("F.ALIAS", MD(.Expiry = 999999999), 0, 0, "expires in years");
    put("F.PLAIN", MD(.Expiry = 1), 0, 0, "expires at once");
    put("F.PLAIN", MD(.Persistence = MQPER_NOT_PERSISTENT), 0, 0, "lost at the stop");
    put("F.HIGH", MD(.Persistence = MQPER_NOT_PERSISTENT), 0, every_type(), "kept by NPMCLASS");
    put("F.HIGH", MD(.Priority = 8), 0, 0, "behind it");
    put("F.REMOTE", MD(.GroupId = "far", .MsgFlags = MQMF_LAST_MSG_IN_GROUP), 0, 0, "on its way");
    put("f/news", MD(), 0, every_type(), "three copies");
    open_queue("F.MODEL", MQOO_OUTPUT);
    put("F.DYNAMIC", MD(), MQPMO_SYNCPOINT, 0, "committed");
    CALL(MQCMIT, hconn);
}

static void print(const char *label, const void *field, size_t length) {
    const unsigned char *bytes = field;
    printf(" %s=", label);
    for (size_t i = 0; i < length; i++)
        printf(bytes[i] >= ' ' && bytes[i] <= '~' && bytes[i] != '%' ? "%c" : "%%%X;", bytes[i]);
}

static void print_field(const char *label, const void *field, size_t length) {
    while (length > 0 && strchr(" ", ((const char *)field)[length - 1]))
        length--;
    print(label, field, length);
}

#define NUMBER(field) printf(" " #field "=%d", md.field)
#define FIELD(field) print_field(#field, md.field, sizeof md.field)

/* One line for each message. A retained publication's new copy has ids and a time of its own. */
static void drain(const char *name, MQHOBJ queue, int is_stored) {
    for (;;) {
        MQMD md = MD();
        MQGMO gmo = {MQGMO_DEFAULT, .Version = 4, .Options = MQGMO_PROPERTIES_IN_HANDLE, .MsgHandle = new_handle()};
        char data[1024], property[64];
        MQLONG length;
        if (!UNTIL(MQRC_NO_MSG_AVAILABLE, MQGET, hconn, queue, &md, &gmo, sizeof data, data, &length))
            return;
        printf("%s:", name);
        print("body", data, length);
        if (md.Expiry != MQEI_UNLIMITED)
            printf(" expires_in_hour=%ld", (time(NULL) + md.Expiry / 10) / 3600);
        NUMBER(Report), NUMBER(MsgType), NUMBER(Feedback), NUMBER(Encoding), NUMBER(CodedCharSetId), FIELD(Format);
        NUMBER(Priority), NUMBER(Persistence), FIELD(MsgId), NUMBER(BackoutCount), FIELD(ReplyToQ), FIELD(ReplyToQMgr);
        FIELD(GroupId), NUMBER(MsgSeqNumber), NUMBER(Offset), NUMBER(MsgFlags), NUMBER(OriginalLength);
        if (is_stored) {
            FIELD(CorrelId), FIELD(UserIdentifier), FIELD(AccountingToken), FIELD(ApplIdentityData);
            NUMBER(PutApplType), FIELD(PutApplName), FIELD(PutDate), FIELD(PutTime), FIELD(ApplOriginData);
        }
        for (MQLONG step = MQIMPO_INQ_FIRST;; step = MQIMPO_INQ_NEXT) {
            MQIMPO impo = {MQIMPO_DEFAULT, .Options = step, .ReturnedName.VSPtr = property, .ReturnedName.VSBufSize = 64};
            MQPD pd = {MQPD_DEFAULT};
            MQLONG type = MQTYPE_AS_SET;
            if (!UNTIL(MQRC_PROPERTY_NOT_AVAILABLE, MQINQMP, hconn, gmo.MsgHandle, &impo, &TEXT("%"), &pd, &type,
                       sizeof data, data, &length))
                break;
            printf(" %.*s(%d,%d,%d)", impo.ReturnedName.VSLength, property, type, pd.Context, pd.CopyOptions);
            print("value", data, length);
        }
        puts("");
    }
}

static void log_in(char *password) {
    MQCSP csp = {MQCSP_DEFAULT, .AuthenticationType = MQCSP_AUTH_USER_ID_AND_PWD, .CSPUserIdPtr = "ann",
                 .CSPUserIdLength = 3, .CSPPasswordPtr = password, .CSPPasswordLength = strlen(password)};
    MQCONNX("QM", &(MQCNO){MQCNO_DEFAULT, .Version = 5, .SecurityParmsPtr = &csp}, &hconn, &completion, &reason);
    printf("ann with '%s': reason %d\n", password, reason);
}

static void show(void) {
    const char *names[] = {"F.PLAIN", "F.HIGH", "F.DEAD", "F.COPIES", "F.XMIT", "F.DYNAMIC"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        drain(names[i], open_queue(names[i], MQOO_INPUT_SHARED), 1);
    MQHOBJ managed = subscribe("F.MANAGED", MQSO_RESUME | MQSO_DURABLE);
    drain("F.MANAGED", managed, 1);
    drain("a new subscription", subscribe("NEW", MQSO_CREATE), 0);
    put("f/new", MD(.MsgId = "new"), 0, 0, "published after the restart");
    drain("F.MANAGED", managed, 0);
    drain("F.COPIES", open_queue("F.COPIES", MQOO_INPUT_SHARED), 0);
    MQOPEN(hconn, &(MQOD){MQOD_DEFAULT, .ObjectName = "F.DELETED"}, MQOO_OUTPUT, &managed, &completion, &reason);
    printf("F.DELETED: reason %d\n", reason);
    CALL(MQDISC, &hconn);
    log_in("wrong");
    log_in("secret");
}

int main(int count, char **arguments) {
    const char *step = count == 2 ? arguments[1] : "";
    CALL(MQCONN, "QM", &hconn);
    (!strcmp(step, "before") ? before : !strcmp(step, "churn") ? churn : !strcmp(step, "after") ? after : show)();
    CALL(MQDISC, &hconn);
}
