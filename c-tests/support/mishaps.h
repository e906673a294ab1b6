/* What programs/preload.c is to do to the process that preloads it. This lies in the file that TEST_MISHAPS names, so a
 * case can change it while the process runs. */
#ifndef MISHAPS_H
#define MISHAPS_H

#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <unistd.h>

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

/* Makes the file if need be. Null if that fails. */
static inline Mishaps *map_mishaps(const char *path) {
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    void *mapped = MAP_FAILED;
    if (ftruncate(file, sizeof(Mishaps)) == 0)
        mapped = mmap(NULL, sizeof(Mishaps), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return mapped == MAP_FAILED ? NULL : mapped;
}

#endif
