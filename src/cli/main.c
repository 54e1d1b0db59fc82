/* The warodds program. It knows the library only through the public headers and front_ends.h. */
#include <locale.h>
#include <signal.h>
#include <string.h>

#include "cli.h"

static wo_cli_status carry_out(const wo_cli_request *request) {
    const wo_cli_command *command = request->command;
    if (!(request->given & OPTIONS_OF_PROGRAM)) {
        return command->carry_out(request);
    }
    if (wo_cli_given(request, OPTION_VERSION)) {
        wo_cli_print_version();
    } else if (command) {
        wo_cli_print_help(command);
    } else {
        wo_cli_print_overview(stdout);
    }
    return wo_cli_flush();
}

/* A mistake may come before --json on the command line, which is then read no further. */
static bool asks_for_json(const wo_cli_request *request, int argc, char **argv) {
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (!strcmp(argv[i], "--json")) {
            return true;
        }
    }
    return wo_cli_given(request, OPTION_JSON);
}

int main(int argc, char **argv) {
    /* All text is UTF-8, and numbers keep their point, whatever the user's locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    /* A limit on file size should fail the write, which cleans up, rather than end the program. */
    signal(SIGXFSZ, SIG_IGN);

    if (argc < 2) {
        wo_cli_print_overview(stderr);
        return STATUS_MISTAKE;
    }
    wo_cli_request request;
    wo_cli_status status = wo_cli_request_read(&request, argc, argv);
    if (status == STATUS_DONE) {
        status = carry_out(&request);
    }
    if (status != STATUS_DONE && asks_for_json(&request, argc, argv)) {
        wo_cli_print_mistake_as_json();
    }
    wo_cli_request_free(&request);
    return (int)status;
}
