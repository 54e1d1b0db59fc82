/* The table of options, which drives parsing, validation and help. */
#ifndef WO_CLI_OPTIONS_H
#define WO_CLI_OPTIONS_H

#include <stdbool.h>

/* In the order that help lists them. */
typedef enum {
    OPTION_VARY,
    OPTION_TARGET,
    OPTION_FOR,
    OPTION_KEEP,
    OPTION_MEASURE,
    OPTION_BATTLE,
    OPTION_BATTLES,
    OPTION_PRECISION,
    OPTION_EXACT,
    OPTION_SEED,
    OPTION_VARIANT,
    OPTION_SET,
    OPTION_APPLY,
    OPTION_SAVE,
    OPTION_NEXT,
    OPTION_OUT,
    OPTION_CSV,
    OPTION_JSON,
    OPTION_MARKDOWN,
    OPTION_THREADS,
    OPTION_KERNEL,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} wo_cli_option_id;

/* A set of options is a mask of these. */
#define OPTION_BIT(id) (1U << (id))

/* These go with any command or none, and are answered in its place. */
enum { OPTIONS_OF_PROGRAM = OPTION_BIT(OPTION_HELP) | OPTION_BIT(OPTION_VERSION) };

typedef struct {
    const char *name;
    const char *value; /* what help calls the value; NULL if the option takes none */
    const char *help;
    const char *conflict; /* why it cannot go with any of `excludes` */
    unsigned excludes;
    char letter;      /* 0 if it has no short form */
    bool is_argument; /* the library takes its value as text, and names it so in a mistake */
    bool setting;     /* wo_options_set knows it by this name; the last one given counts */
} wo_cli_option;

extern const wo_cli_option wo_cli_options[OPTION_COUNT];

/* The first option of a set that is not empty. */
static inline const wo_cli_option *wo_cli_first_option(unsigned set) {
    return &wo_cli_options[__builtin_ctz(set)];
}

/* The name of the one of these options that `typed` was meant to be, or NULL. */
const char *wo_cli_nearest_option(const char *typed, unsigned among);

#endif
