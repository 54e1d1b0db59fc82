/* What the libFuzzer targets share. Beyond the sanitizers' findings, a target aborts when one of
 * the library's promises is broken. */
#ifndef WO_TESTS_FUZZ_H
#define WO_TESTS_FUZZ_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : (fprintf(stderr, "broken: %s\n", #condition), abort()))

/* The input with a 0 after it, for the caller to free. */
static inline char *terminated(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    REQUIRE(text);
    return memcpy(text, data, size);
}

/* Valid UTF-8 with no control code but the line break. */
static inline bool is_safe_to_show(const char *text) {
    for (uint32_t character; (character = wo_utf8_next(&text)) != 0;) {
        if ((character < ' ' && character != '\n') || (character >= 0x7F && character <= 0x9F) ||
            character == WO_UTF8_INVALID) {
            return false;
        }
    }
    return true;
}

/* There is a result or a refusal with a cause, never both and never neither. */
static inline void require_outcome(bool succeeded, const wo_error *error) {
    REQUIRE(error->status == (succeeded ? WO_OK : WO_BAD_INPUT));
    REQUIRE(succeeded || (*error->cause && is_safe_to_show(error->message)));
}

#endif
