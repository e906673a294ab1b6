/* Makes the library read past a block on the heap: the name has neither its full width nor a terminator. The library
 * reads it a byte at a time and not through memcpy, so only a sanitizer inside the Rust code can tell. */
#include <cmqc.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    char *name = memcpy(malloc(3), "QM1", 3);
    MQHCONN hconn;
    MQLONG completion, reason;
    MQCONN(name, &hconn, &completion, &reason);
    free(name);
    return 0;
}
