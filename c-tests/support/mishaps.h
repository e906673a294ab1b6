/* What programs/preload.c is to do to the process that preloads it. This lies in the file that TEST_MISHAPS names, so a
 * case can change it while the process runs. */
#ifndef MISHAPS_H
#define MISHAPS_H

#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    /* Counts down, and the call that takes it to 0 fails with EIO. */
    atomic_int countdown;
    atomic_int failures;
} Fuse;

typedef struct {
    /* The wall clock stands still at this second, unless it is 0. */
    atomic_long stopped_at;
    atomic_long seconds_back;
    /* Writes to a file opened with O_DSYNC; fsync and fdatasync. */
    Fuse appends, syncs;
    /* Whether the bytes of a failed write reach the file all the same. */
    atomic_bool lands;
    /* How much longer each of those writes takes. */
    atomic_int append_ms;
} Mishaps;

#endif
