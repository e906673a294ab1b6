/* open_topics [ARGUMENT]: an EBCDIC program that publishes on topics from several sources, and prints what each
 * resolved to. Its literals are ASCII, and it spells its EBCDIC in bytes, so that one build serves every code page. */
#include <cmqc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static MQHCONN hconn;

static void open_topic(const char *source, const char *topic) {
    MQOD od = {MQOD_DEFAULT};
    MQHOBJ hobj;
    MQLONG completion, reason;
    char copy[64] = "", resolved[64] = "";
    memcpy(od.StrucId, "\xD6\xC4\x40\x40", 4);
    od.Version = MQOD_VERSION_4;
    od.ObjectType = MQOT_TOPIC;
    od.ObjectString.VSPtr = strncat(copy, topic, sizeof copy - 1);
    od.ObjectString.VSLength = MQVS_NULL_TERMINATED;
    od.ResObjectString = (MQCHARV){.VSPtr = resolved, .VSBufSize = sizeof resolved - 1, .VSCCSID = 1208};
    MQOPEN(hconn, &od, MQOO_OUTPUT, &hobj, &completion, &reason);
    printf("%s: %s (%d)\n", source, resolved, reason);
}

int main(int argc, char **argv) {
    MQLONG completion, reason;
    MQCONN("\xD8\xD4\xF1", &hconn, &completion, &reason);
    /* In ASCII these bytes are "DaQ" and "efbtawxfv". */
    open_topic("short literal", "\x44\x61\x51");
    open_topic("long literal", "\x65\x66\x62\x74\x61\x77\x78\x66\x76");
    open_topic("ascii", "from/a/file");
    if (argc > 1)
        open_topic("argument", argv[1]);
    if (getenv("TOPIC"))
        open_topic("variable", getenv("TOPIC"));
    MQDISC(&hconn, &completion, &reason);
    return completion;
}
