/* Reports as files. Each test runs in a new, empty folder. */
#define _XOPEN_SOURCE 700

#include <dirent.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/reports.h"
#include "support/testing.h"

static const char ROSTER[] = "unit,count,cr\nGrunts,500,1\n";

static int enter_new_folder(void **state) {
    char *path = strdup("/tmp/warodds-test-XXXXXX");
    *state = path;
    return !path || !mkdtemp(path) || chdir(path) || mkdir("out", 0777);
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk) {
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

static int remove_folder(void **state) {
    int failed = chdir("/") || nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failed;
}

static void put_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static const char *file_text(const char *path) {
    static char text[1 << 18];
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

/* Hidden files too, in order. */
static void assert_files(const char *expected) {
    struct dirent **entries;
    int count = scandir("out", &entries, NULL, alphasort);
    assert_true(count >= 2);
    wo_text names = {0};
    for (int i = 0; i < count; i++) {
        wo_text_printf(&names, "%s%s", i > 2 ? " " : "", i >= 2 ? entries[i]->d_name : "");
        free(entries[i]);
    }
    free(entries);
    assert_string_equal(wo_text_string(&names), expected);
    wo_text_free(&names);
}

static wo_report *run_with_units(size_t count) {
    wo_report *report = made_run(100, 0.75, 0.25);
    wo_table *units = made_table(report, "units", "army|unit|count#|mean_lost#\n");
    for (size_t i = 0; i < count; i++) {
        made_rows(units, "Orcs|U%zu|5|1\n", i);
    }
    return report;
}

/* Frees the report. */
static wo_error written(wo_report *report, const char *directory) {
    wo_error error;
    bool ok = wo_report_write(report, directory, &error);
    assert_int_equal(ok, error.status == WO_OK);
    wo_report_free(report);
    return error;
}

TEST(files_hold_what_the_strings_do) {
    wo_error error;
    wo_report *report = run_with_units(8192);
    char *csv = wo_table_csv(wo_report_table(report, "units", NULL), &error);
    assert_true(wo_report_write(report, "out/new/deep/", &error));
    assert_string_equal(file_text("out/new/deep/units.csv"), csv);
    assert_string_equal(file_text("out/new/deep/report.html"), rendered(report, WO_FORMAT_HTML));
    wo_string_free(csv);
}

TEST(an_earlier_report_goes_and_other_files_stay) {
    assert_int_equal(written(run_with_units(1), "out").status, WO_OK);
    assert_files("report.html units.csv win_rates.csv");
    put_file("out/characters.csv", "name,class\nMira,wizard\n");
    put_file("out/notes.csv", "army,unit,count,mean_lost\n");
    put_file("out/.sweep.csv.part", "left by a run that was killed");
    assert_int_equal(written(made_run(100, 0.5, 0.5), "out").status, WO_OK);
    assert_files("characters.csv notes.csv report.html win_rates.csv");
    assert_contains(file_text("out/win_rates.csv"), "win,Elves,,0.50");
}

TEST(a_table_that_a_spreadsheet_saved_again_is_still_an_earlier_table) {
    put_file("out/units.csv", "\xEF\xBB\xBF\"army\";\"unit\";\"count\";\"mean_lost\"\r\n");
    assert_int_equal(written(made_run(100, 0.5, 0.5), "out").status, WO_OK);
    assert_files("report.html win_rates.csv");
}

TEST(a_users_file_is_not_overwritten) {
    static const char *const PATHS[] = {"out/units.csv", "out/report.html"};
    for (size_t i = 0; i < WO_COUNT(PATHS); i++) {
        put_file(PATHS[i], ROSTER);
        wo_error error = written(run_with_units(1), "out");
        assert_int_equal(error.status, WO_BAD_INPUT);
        assert_contains(error.message, PATHS[i]);
        assert_files(PATHS[i] + strlen("out/"));
        assert_string_equal(file_text(PATHS[i]), ROSTER);
        remove(PATHS[i]);
    }
}

TEST(an_input_is_known_by_any_name_and_even_if_it_was_a_result) {
    assert_int_equal(written(run_with_units(1), "out").status, WO_OK);
    assert_int_equal(symlink("out/units.csv", "roster.csv"), 0);

    wo_report *report = run_with_units(2);
    wo_report_say(report, &report->input_paths, "roster.csv");
    wo_error error = written(report, "out");
    assert_int_equal(error.status, WO_BAD_INPUT);
    assert_contains(error.message, "out/units.csv is an input");

    report = made_run(100, 0.5, 0.5);
    wo_report_say(report, &report->input_paths, "roster.csv");
    assert_int_equal(written(report, "out").status, WO_OK);
    assert_string_equal(file_text("roster.csv"), "army,unit,count,mean_lost\nOrcs,U0,5.00,1.00\n");
}

/* A limit on the size of files fails a write part of the way through, as a full disk does. */
TEST(a_failed_write_leaves_the_earlier_report_whole) {
    assert_int_equal(written(made_run(100, 0.5, 0.5), "out").status, WO_OK);
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max}), 0);
    wo_error error = written(run_with_units(100), "out");
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(error.status, WO_FAILED);
    assert_contains(error.message, "cannot write out/units.csv: ");
    assert_files("report.html win_rates.csv");
    assert_contains(file_text("out/win_rates.csv"), "win,Elves,,0.50");
}

TEST(something_in_the_way_is_a_failure) {
    put_file("plain", "");
    assert_int_equal(written(run_with_units(1), "plain").status, WO_FAILED);
    assert_int_equal(written(run_with_units(1), "plain/below").status, WO_FAILED);
    assert_int_equal(mkdir("out/report.html", 0777), 0);
    assert_int_equal(written(run_with_units(1), "out").status, WO_FAILED);
    assert_files("report.html");
}

#define IN_NEW_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_new_folder, remove_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_NEW_FOLDER(files_hold_what_the_strings_do),
        IN_NEW_FOLDER(an_earlier_report_goes_and_other_files_stay),
        IN_NEW_FOLDER(a_table_that_a_spreadsheet_saved_again_is_still_an_earlier_table),
        IN_NEW_FOLDER(a_users_file_is_not_overwritten),
        IN_NEW_FOLDER(an_input_is_known_by_any_name_and_even_if_it_was_a_result),
        IN_NEW_FOLDER(a_failed_write_leaves_the_earlier_report_whole),
        IN_NEW_FOLDER(something_in_the_way_is_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
