/* What the command line asks for. */
#ifndef WO_CLI_REQUEST_H
#define WO_CLI_REQUEST_H

#include "commands.h"
#include "messages.h"
#include "options.h"

/* Words of the command line, in order. They point into argv. */
typedef struct {
    const char **items;
    size_t count;
} wo_cli_values;

struct wo_cli_request {
    const wo_cli_command *command; /* NULL only with --help or --version */
    wo_cli_values operands;
    unsigned given; /* a set of options */
    wo_cli_values values[OPTION_COUNT];
    wo_options options;
    bool random_seed; /* options.seed is yet to be picked */
    uint64_t battle;
};

/* Says what is wrong, if anything is. Free the request either way. */
wo_cli_status wo_cli_request_read(wo_cli_request *request, int argc, char **argv);
void wo_cli_request_free(wo_cli_request *request);

static inline bool wo_cli_given(const wo_cli_request *request, wo_cli_option_id option) {
    return request->given & OPTION_BIT(option);
}

/* The option's first value, or NULL. */
static inline const char *wo_cli_value(const wo_cli_request *request, wo_cli_option_id option) {
    return request->values[option].count ? request->values[option].items[0] : NULL;
}

#endif
