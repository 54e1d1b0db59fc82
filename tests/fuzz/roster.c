/* Any bytes as a roster and as a bestiary, CSV or JSON, in UTF-8 and in one other encoding. */
#include "sheets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_as("{" BOTH_WAYS "}", &wo_token_columns, (const char *)data, size);
    read_as("{" BOTH_WAYS "}", &wo_machine_columns, (const char *)data, size);
    if (size > 0 && data[0] >= 0xFE) {
        read_as("{" BOTH_WAYS ", encoding: utf-16}", &wo_token_columns, (const char *)data, size);
    }
    return 0;
}
