/* warodds-bench: how fast warodds is, mostly as ratios to baselines timed in the same run. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "parts.h"

static const char USAGE[] =
    "usage: warodds-bench [--brief] [--csv] [--older PROGRAM] [PART | CASE]...\n"
    "       warodds-bench --signature\n"
    "The parts are tokens, duels, machine, forces, wars, campaigns, threads, examples and large.\n"
    "With none named, all are run.\n";

enum { MOST_NAMES = 64 };

typedef struct {
    bench_options options;
    bool signature_only;
    const char *names[MOST_NAMES]; /* of parts and cases */
    int name_count;
} request;

static bool is_known(const char *name) {
    for (const bench_case *which = CASES; which->name; which++) {
        if (!strcmp(name, which->name) || !strcmp(name, which->part)) {
            return true;
        }
    }
    return !strcmp(name, "threads") || !strcmp(name, "examples") || !strcmp(name, "large");
}

static bool read_arguments(char **arguments, request *r) {
    for (; *arguments; arguments++) {
        if (!strcmp(*arguments, "--brief")) {
            r->options.brief = true;
        } else if (!strcmp(*arguments, "--csv")) {
            r->options.csv = true;
        } else if (!strcmp(*arguments, "--signature")) {
            r->signature_only = true;
        } else if (!strcmp(*arguments, "--older") && arguments[1]) {
            r->options.older = *++arguments;
        } else if (is_known(*arguments) && r->name_count < MOST_NAMES) {
            r->names[r->name_count++] = *arguments;
        } else {
            return false;
        }
    }
    return true;
}

static bool wants(const request *r, const char *name) {
    for (int i = 0; i < r->name_count; i++) {
        if (!strcmp(r->names[i], name)) {
            return true;
        }
    }
    return r->name_count == 0;
}

static bool kernels_agree(uint64_t expected) {
    for (wo_kernel kernel = WO_KERNEL_PORTABLE; wo_kernel_available(kernel); kernel++) {
        if (signature(kernel) != expected) {
            fprintf(stderr, "the %s kernel disagrees with the reference\n", wo_kernel_name(kernel));
            return false;
        }
    }
    return true;
}

static void print_machine(uint64_t signed_as) {
    FILE *file = fopen("/proc/cpuinfo", "r");
    char line[256];
    char cpu[128] = "unknown CPU";
    while (file && fgets(line, sizeof line, file) &&
           sscanf(line, "model name : %127[^,\n]", cpu) != 1) {
    }
    if (file) {
        fclose(file);
    }
    fprintf(stderr, "%s; %s; signature %016" PRIx64 "\n", cpu, COMPILER, signed_as);
}

static void run_speed_parts(const request *r) {
    bool begun = false;
    for (const bench_case *which = CASES; which->name; which++) {
        if (wants(r, which->part) || wants(r, which->name)) {
            if (!begun) {
                print_speed_heading(&r->options);
            }
            begun = true;
            measure_kernels(&r->options, which);
        }
    }
}

/* The first case of each part stands for it. */
static void run_threads_part(const request *r) {
    print_speed_heading(&r->options);
    for (const bench_case *which = CASES; which->name; which++) {
        if (which == CASES || strcmp(which->part, which[-1].part) != 0) {
            measure_threads(&r->options, which);
        }
    }
}

int main(int count, char **arguments) {
    request r = {0};
    if (count < 1 || !read_arguments(arguments + 1, &r)) {
        fputs(USAGE, stderr);
        return 2;
    }
    uint64_t signed_as = signature(WO_KERNEL_REFERENCE);
    if (!kernels_agree(signed_as)) {
        return 1;
    }
    if (r.signature_only) {
        printf("%016" PRIx64 "\n", signed_as);
        return 0;
    }
    print_machine(signed_as);
    run_speed_parts(&r);
    if (wants(&r, "threads")) {
        run_threads_part(&r);
    }
    if (wants(&r, "examples")) {
        measure_examples(&r.options);
    }
    if (wants(&r, "large")) {
        measure_large_inputs(&r.options);
    }
    return 0;
}
