/* Any XML as the parts of a workbook. Zeros divide the input into a sheet, the shared strings, the
 * styles, the list of sheets and another sheet; one that starts as a zip does is taken whole. */
#include "../support/workbook.h"

#include "sheets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    wo_text input = {0};
    wo_text_append(&input, (const char *)data, size);
    const char *parts[5] = {0};
    for (size_t i = 0, at = 0; i < WO_COUNT(parts) && at < size; at += strlen(parts[i++]) + 1) {
        parts[i] = input.bytes + at;
    }
    wo_text made =
        workbook_of((workbook_parts){{parts[0], parts[4]}, parts[1], parts[2], parts[3]});
    const wo_text *book = wo_is_zip(wo_text_string(&input)) ? &input : &made;
    read_as("{" BOTH_WAYS "}", &wo_token_columns, book->bytes, book->length);
    read_as("{" BOTH_WAYS ", hidden_rows: skip}", &wo_machine_columns, book->bytes, book->length);
    wo_text_free(&made);
    wo_text_free(&input);
    return 0;
}
