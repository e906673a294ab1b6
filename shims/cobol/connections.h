/* The byte order last seen on each open connection, for calls that show none of their own. */
#pragma once

#include "mqi.h"
#include "order.h"

/* Records the connection's byte order. If memory runs out, later calls must each determine their own. */
void remember_connection(MQHCONN handle, enum order order);
void forget_connection(MQHCONN handle);

/* Reads a handle in whichever order names an open connection, trying `*order` first. A known `*order` is noted for
 * that connection, and an UNKNOWN one is replaced by what was noted. */
MQHCONN recognise_connection(const void *address, enum order *order);
