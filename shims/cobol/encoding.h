/* What MQENC_NATIVE means in a big-endian program's MQMD: that program's own order, which is MQENC_NORMAL.
 *
 * The copybooks serve both kinds of program, so the constant cannot say it. Each MQMD here is in native order.
 */
#pragma once

#include <stdbool.h>

#include "mqi.h"

/* Returns whether it changed Encoding. */
bool encoding_to_own(void *md);
void encoding_to_native(void *md);

/* Notes data that libmqm has delivered. If it is little-endian, then its label is meant literally when the program
 * passes it on: `is_as_delivered` tells, for a buffer that starts with it. */
void note_delivery(const void *md, const void *data, MQLONG length);
bool is_as_delivered(const void *data, MQLONG length);
