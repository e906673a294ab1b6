/* What a C block of the manual may take for granted, unless it is a whole program. */
#include <cmqbc.h>
#include <cmqc.h>
#include <cmqcfc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

MQHCONN hconn;
MQHOBJ hobj; /* DEV.QUEUE.1, open for input and output */
MQLONG cc, rc;

static void check(const char *verb, MQLONG completion, MQLONG reason) {
    if (completion != MQCC_OK) {
        fprintf(stderr, "%s ended with reason %d\n", verb, reason);
        exit(1);
    }
}

int main(void) {
    MQOD queue = {MQOD_DEFAULT};
    strcpy(queue.ObjectName, "DEV.QUEUE.1");
    MQCONN("QM1", &hconn, &cc, &rc);
    check("MQCONN", cc, rc);
    MQOPEN(hconn, &queue, MQOO_INPUT_SHARED | MQOO_OUTPUT, &hobj, &cc, &rc);
    check("MQOPEN", cc, rc);
    {
        /* The block. */
    }
    MQDISC(&hconn, &cc, &rc);
    return 0;
}
