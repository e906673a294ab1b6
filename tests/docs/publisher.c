/* For docs/troubleshooting.md: publishes on `news` with no syncpoint option, says so, and never commits. */
#include <cmqc.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
    MQHCONN hconn;
    MQLONG cc, rc;
    MQOD od = {MQOD_DEFAULT};
    MQMD md = {MQMD_DEFAULT};
    MQPMO pmo = {MQPMO_DEFAULT};

    od.Version = MQOD_VERSION_4;
    od.ObjectType = MQOT_TOPIC;
    od.ObjectString.VSPtr = "news";
    od.ObjectString.VSLength = MQVS_NULL_TERMINATED;
    MQCONN("QM1", &hconn, &cc, &rc);
    MQPUT1(hconn, &od, &md, &pmo, 0, "", &cc, &rc);
    if (cc != MQCC_OK)
        return 1;
    puts("published");
    fflush(stdout);
    return pause();
}
