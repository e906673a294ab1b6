/* Strings that need no freeing, and the one place where text passes between a suite and the system. */
#include "host.h"

#include <iconv.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Block {
    struct Block *previous;
    max_align_t bytes[];
} Block;

/* Chained so that a leak checker finds every block reachable. */
static _Atomic(Block *) newest;

void *allocate(size_t size) {
    Block *block = calloc(1, sizeof *block + size);
    if (!block)
        abort();
    block->previous = atomic_exchange(&newest, block);
    return block->bytes;
}

typedef struct {
    char to_host[256], from_host[256];
} Translation;

/* The system's text is treated as Latin-1, so that every byte converts and comes back unchanged. */
static void fill(Translation *translation) {
    iconv_t converter = iconv_open(host_format("IBM%03d", suite_ebcdic_page), "ISO-8859-1");
    if (converter == (iconv_t)-1)
        abort();
    for (int byte = 0; byte < 256; byte++) {
        char host = (char)byte, *in = &host, *out = &translation->from_host[byte];
        if (iconv(converter, &in, &(size_t){1}, &out, &(size_t){1}) != 0)
            abort();
        translation->to_host[(unsigned char)translation->from_host[byte]] = host;
    }
    iconv_close(converter);
}

static char *translated(const char *string, bool for_host) {
    /* The first use comes before any thread starts. */
    static Translation translation;
    char *result = strcpy(allocate(strlen(string) + 1), string);
    if (!suite_ebcdic_page)
        return result;
    if (!translation.from_host[' '])
        fill(&translation);
    for (char *each = result; *each; each++)
        *each = (for_host ? translation.to_host : translation.from_host)[(unsigned char)*each];
    return result;
}

const char *to_host(const char *suite_text) {
    return suite_ebcdic_page ? translated(suite_text, true) : suite_text;
}

char *from_host(const char *host_text) {
    return translated(host_text, false);
}

static char *formatted(const char *format, va_list arguments) {
    char *temporary;
    if (vasprintf(&temporary, format, arguments) < 0)
        abort();
    char *result = strcpy(allocate(strlen(temporary) + 1), temporary);
    free(temporary);
    return result;
}

char *host_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *result = formatted(format, arguments);
    va_end(arguments);
    return result;
}

/* One conversion such as %5d, with its text arguments moved to the system's character set. */
static const char *converted(const char *conversion, va_list *arguments) {
    char kind = conversion[strlen(conversion) - 1];
    if (kind == '%')
        return "%";
    if (strcmp(conversion, "%.*s") == 0) {
        int most = va_arg(*arguments, int);
        return to_host(host_format("%.*s", most, va_arg(*arguments, const char *)));
    }
    if (strchr(conversion, '*'))
        fail("text() does not know %s", conversion);
    if (kind == 's') {
        const char *string = va_arg(*arguments, const char *), *precision = strchr(conversion, '.');
        return host_format(conversion, to_host(host_format("%.*s", precision ? atoi(precision + 1) : -1, string)));
    }
    if (kind == 'c')
        return to_host(host_format("%c", va_arg(*arguments, int)));
    if (strpbrk(conversion, "lz"))
        return host_format(conversion, va_arg(*arguments, long));
    return host_format(conversion, va_arg(*arguments, int));
}

char *text(const char *format, ...) {
    const char *result = "";
    va_list arguments;
    va_start(arguments, format);
    for (const char *rest = to_host(format); *rest;) {
        int length = *rest == '%' ? 2 + strspn(rest + 1, "-.*0123456789lz") : strcspn(rest, "%");
        const char *piece = host_format("%.*s", length, rest);
        result = host_format("%s%s", result, *rest == '%' ? converted(piece, &arguments) : piece);
        rest += strlen(piece);
    }
    va_end(arguments);
    return from_host(result);
}

char *repeated(char character, size_t count) {
    return memset(allocate(count + 1), character, count);
}
