/* Single-byte conversion, through MQXCNVC and through the system's iconv, of the same text. */
#include <cmqc.h>
#include <cmqxc.h>
#include <iconv.h>
#include <string.h>

#include "mqi.h"
#include "system.h"

typedef struct {
    MQLONG ccsid;
    const char *name;
} Page;

typedef struct {
    size_t length;
    char bytes[2 * MESSAGE_SIZE];
} Text;

static const Page EBCDIC = {1047, "IBM1047"}, LATIN_1 = {819, "ISO-8859-1"}, UTF_8 = {1208, "UTF-8"};

/* In Latin-1. The second has one accent in 32 characters. */
static const char PLAIN[] = "Order 10442: 3 crates of tea to 17 Harbour Road, paid in GBP at 0.8571. ";
static const char ACCENTED[] = "Commande 10442 : 3 caisses de th\xE9, livraison \xE0 Lyon, en EUR net. ";

static iconv_t open_iconv(Page from, Page to) {
    iconv_t converter = iconv_open(to.name, from.name);
    if (converter == (iconv_t)-1) fail("iconv cannot convert %s to %s", from.name, to.name);
    return converter;
}

static void by_iconv(iconv_t converter, Text *source, Text *target) {
    char *next = source->bytes, *end = target->bytes;
    size_t left = source->length, room = sizeof target->bytes;
    if (iconv(converter, &next, &left, &end, &room) != 0) fail("iconv failed");
    target->length = sizeof target->bytes - room;
}

static void by_mqi(Page from, Page to, Text *source, Text *target) {
    MQLONG length;
    MQXCNVC(MQHC_DEF_HCONN, MQDCC_NONE, from.ccsid, (MQLONG)source->length, source->bytes, to.ccsid,
            sizeof target->bytes, target->bytes, &length, &completion, &reason);
    check("MQXCNVC");
    target->length = (size_t)length;
}

static void write_in(Page page, const char *sentence, Text *text) {
    Text latin = {.length = MESSAGE_SIZE};
    for (size_t at = 0; at < MESSAGE_SIZE; at++) latin.bytes[at] = sentence[at % strlen(sentence)];
    if (page.ccsid == LATIN_1.ccsid) {
        *text = latin;
        return;
    }
    iconv_t converter = open_iconv(LATIN_1, page);
    by_iconv(converter, &latin, text);
    iconv_close(converter);
}

/* Millions of characters a second; with no broker, iconv's. */
static Result rate(const Variant *variant, Page from, Page to, const char *sentence) {
    Text source, target, expected;
    iconv_t converter = open_iconv(from, to);
    long count = 0;

    write_in(from, sentence, &source);
    write_in(to, sentence, &expected);
    double start = now();
    do {
        if (variant->broker) by_mqi(from, to, &source, &target);
        else by_iconv(converter, &source, &target);
    } while (++count % BATCH != 0 || now() - start < settings.seconds / 4);
    double elapsed = now() - start;
    iconv_close(converter);
    if (target.length != expected.length || memcmp(target.bytes, expected.bytes, target.length) != 0)
        fail("the converted text is wrong");
    return (Result){.figures = {(double)count * MESSAGE_SIZE / elapsed / 1e6}};
}

Result to_latin(const Variant *variant) { return rate(variant, EBCDIC, LATIN_1, ACCENTED); }

Result to_utf8(const Variant *variant) { return rate(variant, EBCDIC, UTF_8, PLAIN); }

Result from_utf8(const Variant *variant) { return rate(variant, UTF_8, EBCDIC, PLAIN); }

Result accents_to_utf8(const Variant *variant) { return rate(variant, EBCDIC, UTF_8, ACCENTED); }

Result accents_from_utf8(const Variant *variant) { return rate(variant, UTF_8, EBCDIC, ACCENTED); }
