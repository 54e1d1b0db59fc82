/* Each limit on a CSV file from both sides, with no more memory than it should need. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/limits.h"
#include "support/sheets.h"
#include "support/testing.h"

/* A sanitizer reserves terabytes for itself. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

#ifdef SANITIZED
static const bool CAN_CAP = false;
#else
static const bool CAN_CAP = true;
#endif

typedef struct {
    char path[32];
    FILE *stream;
    sheets sheets;
    struct rlimit usual;
} fixture;

static int make_file(void **state) {
    fixture *f = *state = calloc(1, sizeof *f);
    assert_non_null(f);
    *f = (fixture){.path = "/tmp/warodds-XXXXXX"};
    f->stream = fdopen(mkstemp(f->path), "w");
    assert_non_null(f->stream);
    char top[64];
    snprintf(top, sizeof top, "bestiary: %s", f->path);
    open_sheets(&f->sheets, top, "");
    return getrlimit(RLIMIT_AS, &f->usual);
}

static int remove_file(void **state) {
    fixture *f = *state;
    int result = setrlimit(RLIMIT_AS, &f->usual) | fclose(f->stream) | remove(f->path);
    close_sheets(&f->sheets);
    free(f);
    return result;
}

static void finish_and_cap(fixture *f, rlim_t megabytes) {
    assert_int_equal(fflush(f->stream), 0);
    struct rlimit cap = {WO_MIN(megabytes << 20, f->usual.rlim_cur), f->usual.rlim_max};
    assert_true(!CAN_CAP || setrlimit(RLIMIT_AS, &cap) == 0);
}

static void write_units(fixture *f, int count) {
    fputs("unit,count,cr\n", f->stream);
    for (int i = 1; i <= count; i++) {
        fprintf(f->stream, "Company %d,10,1\n", i);
    }
    fputs("Total,,\n", f->stream);
}

/* Monsters with long descriptions, and then "Last,1,7" to make up exactly the limit. */
static void write_largest_file(fixture *f) {
    static const char LAST[] = "Last,1,7";
    enum { ROW = 1 << 16 };
    long left = WO_MAX_CSV_BYTES - (long)strlen(LAST) - fprintf(f->stream, "name,qty,cr,notes\n");
    for (int i = 0; left > 0; i++) {
        int width = (int)WO_MIN(left, ROW) - fprintf(f->stream, "M%d,1,1,", i) - 1;
        fprintf(f->stream, "x%*s\n", width - 1, "x");
        left -= ROW;
    }
    fputs(LAST, f->stream);
    assert_int_equal(ftell(f->stream), WO_MAX_CSV_BYTES);
}

static void the_most_units_are_read(void **state) {
    fixture *f = *state;
    write_units(f, WO_MAX_UNITS);
    finish_and_cap(f, 128);
    assert_contains(roster_says(&f->sheets, f->path), "; Company 100000 count=10 cr=1");
}

static void one_unit_more_is_refused(void **state) {
    fixture *f = *state;
    write_units(f, WO_MAX_UNITS + 1);
    finish_and_cap(f, 128);
    assert_contains(roster_says(&f->sheets, f->path), ":100002:1: this roster is over the limit");
}

static void many_more_cost_no_more_memory(void **state) {
    fixture *f = *state;
    write_units(f, 4 * WO_MAX_UNITS);
    finish_and_cap(f, 200);
    assert_contains(roster_says(&f->sheets, f->path), "over the limit of 100,000 units");
}

static void the_largest_file_is_read(void **state) {
    fixture *f = *state;
    write_largest_file(f);
    finish_and_cap(f, 384);
    assert_string_equal(bestiary_says(&f->sheets, "Last", "cr"), "7");
}

static void one_byte_more_is_refused_unread(void **state) {
    fixture *f = *state;
    assert_int_equal(ftruncate(fileno(f->stream), WO_MAX_CSV_BYTES + 1), 0);
    finish_and_cap(f, 128);
    assert_contains(roster_says(&f->sheets, f->path), "is over the limit of 256 MB");
    assert_contains(bestiary_says(&f->sheets, "Last", "cr"), "is over the limit of 256 MB");
    wo_error error = {0};
    assert_false(wo_files_attach(&f->sheets.files, "r.csv", "", WO_MAX_CSV_BYTES + 1, &error));
    assert_string_equal(error.message, "'r.csv' is over the limit of 256 MB");
}

static void an_endless_stream_is_refused(void **state) {
    finish_and_cap(*state, 128);
    wo_error error = {0};
    wo_text contents = {0};
    assert_false(wo_read_file("/dev/zero", WO_MAX_SCENARIO_BYTES, WO_NOWHERE, &contents, &error));
    assert_string_equal(error.message, "'/dev/zero' is over the limit of 4 MB");
    wo_text_free(&contents);
}

#define WITH_FILE(test) cmocka_unit_test_setup_teardown(test, make_file, remove_file)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FILE(the_most_units_are_read),         WITH_FILE(one_unit_more_is_refused),
        WITH_FILE(many_more_cost_no_more_memory),   WITH_FILE(the_largest_file_is_read),
        WITH_FILE(one_byte_more_is_refused_unread), WITH_FILE(an_endless_stream_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
