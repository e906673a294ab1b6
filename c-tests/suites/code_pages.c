/* Every code page, in both directions, against ICU's `ibm-N` converters, which carry IBM's tables. */
#include "support/suite.h"

#include <unicode/ucnv.h>

static const MQLONG SINGLE_BYTE[] = {37,   273,  277,  278,  280,  284,  285,  297,  500,  871,  1047,
                                     1140, 1141, 1142, 1143, 1144, 1145, 1146, 1147, 1148, 1149, 367,
                                     437,  819,  850,  858,  923,  1250, 1251, 1252, 5346, 5347, 5348};
static const MQLONG MIXED_EBCDIC[] = {930, 933, 935, 937, 939, 1390, 1399}, MIXED_ASCII[] = {943, 1386};

enum { UTF_16 = 1200, SHIFT_OUT = 0x0E, SHIFT_IN = 0x0F, NEXT_LINE = 0x85 };

/* A length of 0 means that there is no equivalent. */
typedef struct {
    int length;
    union {
        char bytes[32];
        UChar units[16];
    };
} Converted;

static MQLONG ccsid;
static UConverter *icu;
static bool is_ebcdic;

static Converted by_openmqi(MQLONG from, const void *source, int length, MQLONG to) {
    Converted result = {0};
    MQXCNVC(MQHC_DEF_HCONN, MQDCC_SOURCE_ENC_NATIVE | MQDCC_TARGET_ENC_NATIVE, from, length, (MQCHAR *)source, to,
            sizeof result.bytes, result.bytes, &result.length, OUTCOME);
    CHECK(reason == MQRC_NONE || reason == MQRC_NOT_CONVERTED);
    return reason == MQRC_NONE ? result : (Converted){0};
}

static void expect_same(const char *direction, long input, Converted ours, Converted icus) {
    if (ours.length == icus.length && memcmp(ours.bytes, icus.bytes, ours.length) == 0)
        return;
    const char *what = text("%lX %s CCSID %d", input, direction, ccsid);
    check_number(text("the length of %s", what), ours.length, icus.length);
    check_bytes(what, ours.bytes, icus.bytes, ours.length);
}

static void compare_encoding(long input, const UChar *units, int count) {
    Converted icus = {0};
    UErrorCode status = U_ZERO_ERROR;
    int length = ucnv_fromUChars(icu, icus.bytes, sizeof icus.bytes, units, count, &status);
    /* For private-use characters ICU always offers a look-alike, which does not come back and so is no equivalent. */
    UChar back[8];
    bool comes_back = ucnv_toUChars(icu, back, COUNT(back), icus.bytes, length, &status) == count;
    icus.length = U_SUCCESS(status) && comes_back && memcmp(back, units, 2 * count) == 0 ? length : 0;
    expect_same("to", input, by_openmqi(UTF_16, units, 2 * count, ccsid), icus);
}

/* Gives the number of UTF-16 units that the bytes stand for. */
static int compare_decoding(long input, const char *bytes, int length) {
    Converted icus = {0};
    UErrorCode status = U_ZERO_ERROR;
    int count = ucnv_toUChars(icu, icus.units, COUNT(icus.units), bytes, length, &status);
    icus.length = U_SUCCESS(status) ? 2 * count : 0;
    if (icus.length > 2)
        compare_encoding(input, icus.units, count);
    /* Like IBM MQ, and unlike ICU, openmqi makes a line feed of EBCDIC's NL. */
    if (is_ebcdic && icus.units[0] == NEXT_LINE)
        icus.units[0] = '\n';
    expect_same("from", input, by_openmqi(ccsid, bytes, length, UTF_16), icus);
    return icus.length / 2;
}

/* Characters beyond the first plane are compared where a code stands for one. */
static void compare_page(MQLONG page, bool has_double_bytes) {
    UErrorCode status = U_ZERO_ERROR;
    icu = ucnv_open(text("ibm-%d", ccsid = page), &status);
    ucnv_setFromUCallBack(icu, UCNV_FROM_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    ucnv_setToUCallBack(icu, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    CHECK(U_SUCCESS(status));
    is_ebcdic = by_openmqi(1208, " ", 1, ccsid).bytes[0] == 0x40;

    int characters = 0;
    for (int first = 0; first <= 0xFF; first++) {
        bool stands_alone = compare_decoding(first, (char[]){first}, 1) > 0;
        characters += stands_alone;
        for (int second = 0x20; has_double_bytes && first >= 0x20 && second <= 0xFF; second++) {
            if (is_ebcdic)
                characters += compare_decoding(first << 8 | second, (char[]){SHIFT_OUT, first, second, SHIFT_IN}, 4) > 0;
            else if (!stands_alone)
                characters += compare_decoding(first << 8 | second, (char[]){first, second}, 2) > 0;
        }
    }
    CHECK(characters >= (has_double_bytes ? 9000 : 128));
    for (long unit = 0; unit <= 0xFFFF; unit++)
        compare_encoding(unit, (UChar[]){unit}, 1);
    ucnv_close(icu);
}

ISOLATED_CASE(single_byte_pages) {
    FOR_EACH (page, SINGLE_BYTE)
        compare_page(*page, false);
}

ISOLATED_CASE(mixed_ebcdic_pages) {
    FOR_EACH (page, MIXED_EBCDIC)
        compare_page(*page, true);
}

ISOLATED_CASE(mixed_ascii_pages) {
    FOR_EACH (page, MIXED_ASCII)
        compare_page(*page, true);
}
