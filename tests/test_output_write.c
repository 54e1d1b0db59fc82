/* Reports as files. Each test runs in a new, empty folder. */
#define _XOPEN_SOURCE 700

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <warodds/files.h>

#include "front_ends.h"
#include "support/reports.h"
#include "support/testing.h"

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

/* In order, with any hidden ones but the manifest. */
static void assert_files(const char *expected) {
    struct dirent **entries;
    int count = scandir("out", &entries, NULL, alphasort);
    assert_true(count >= 2);
    wo_text names = {0};
    for (int i = 0; i < count; i++) {
        if (i >= 2 && strcmp(entries[i]->d_name, ".warodds-manifest") != 0) {
            wo_text_printf(&names, "%s%s", names.length ? " " : "", entries[i]->d_name);
        }
        free(entries[i]);
    }
    free(entries);
    assert_string_equal(wo_text_string(&names), expected);
    wo_text_free(&names);
}

/* A report whose tables, named in a list such as "units sweep", each hold one word. */
static wo_report *report_of(const char *tables, const char *word) {
    wo_report *report = made_report("run", 100);
    report->title = word;
    for (size_t length; (length = strcspn(tables, " ")); tables += length + (tables[length] != 0)) {
        wo_table_spec spec = {wo_arena_copy(&report->arena, tables, length), "",
                              .columns = {{"word", WO_TEXT}}};
        wo_put_text(wo_add_table(report, &spec), word);
    }
    return report;
}

static char renames[1024];

static void note_rename(void *context, const char *from, const char *to) {
    (void)context;
    size_t length = strlen(renames);
    snprintf(renames + length, sizeof renames - length, "%s > %s;", from, to);
}

/* Frees the report. */
static wo_error written(wo_report *report, const char *directory) {
    wo_error error;
    renames[0] = '\0';
    bool ok = wo_report_write_noting(report, directory, note_rename, NULL, &error);
    assert_int_equal(ok, error.status == WO_OK);
    wo_report_free(report);
    return error;
}

static void write_out(const char *tables, const char *word) {
    assert_int_equal(written(report_of(tables, word), "out").status, WO_OK);
}

TEST(files_hold_what_the_strings_do) {
    wo_error error;
    wo_report *report = made_run(100, 0.75, 0.25);
    wo_table *table =
        wo_add_table(report, &(wo_table_spec){"big", "", .columns = {{"n", WO_WHOLE}}});
    for (int i = 0; i < 8192; i++) {
        wo_put_number(table, i);
    }
    char *csv = wo_table_csv(table, &error);
    char *svg = wo_report_svg(report, "odds", &error);
    assert_true(wo_report_write(report, "out/new/deep/", &error));
    assert_string_equal(file_text("out/new/deep/big.csv"), csv);
    assert_string_equal(file_text("out/new/deep/odds.svg"), svg);
    assert_string_equal(file_text("out/new/deep/report.html"), rendered(report, WO_FORMAT_HTML));
    wo_string_free(csv);
    wo_string_free(svg);
}

TEST(an_earlier_report_goes_and_other_files_stay) {
    write_out("units rounds", "old");
    put_file("out/sweep.csv", "word\nold\n");
    put_file("out/.warodds-part-7", "left by a run that was killed");
    write_out("units", "new");
    assert_files("report.html sweep.csv units.csv");
    assert_string_equal(file_text("out/units.csv"), "word\nnew\n");
    assert_string_equal(renames, "");
}

TEST(a_result_that_was_changed_is_renamed_whether_or_not_its_name_is_needed) {
    write_out("units rounds", "old");
    put_file("out/units.csv", "word\nOld\n");
    put_file("out/rounds.csv", "word\nold\nmy note\n");
    write_out("units", "new");
    assert_files("report.html rounds.kept.csv units.csv units.kept.csv");
    assert_string_equal(file_text("out/units.kept.csv"), "word\nOld\n");
    assert_string_equal(renames,
                        "out/units.csv > out/units.kept.csv;out/rounds.csv > out/rounds.kept.csv;");
}

TEST(a_users_file_in_the_way_is_renamed_and_never_onto_another) {
    put_file("out/units.csv", "mine");
    put_file("out/units.kept.csv", "mine too");
    put_file("elsewhere", "linked");
    assert_int_equal(symlink("../elsewhere", "out/report.html"), 0);
    write_out("units", "new");
    assert_string_equal(file_text("out/units.kept-2.csv"), "mine");
    assert_string_equal(file_text("out/units.kept.csv"), "mine too");
    assert_string_equal(file_text("out/report.kept.html"), "linked");
}

TEST(a_damaged_manifest_reaches_nothing_outside_its_folder) {
    put_file("empty", "");
    put_file("out/.warodds-manifest", "cbf29ce484222325 0 ../empty\n1 1 ..\n1 1 \nnonsense\n7");
    write_out("units", "new");
    assert_string_equal(file_text("empty"), "");
    assert_files("report.html units.csv");
}

TEST(an_input_is_known_by_any_name_and_even_if_it_was_a_result) {
    write_out("units", "old");
    assert_int_equal(symlink("out/units.csv", "roster.csv"), 0);

    wo_report *report = report_of("units", "new");
    wo_report_say(report, &report->input_paths, "roster.csv");
    wo_error error = written(report, "out");
    assert_int_equal(error.status, WO_BAD_INPUT);
    assert_contains(error.message, "out/units.csv is an input");

    report = report_of("rounds", "new");
    wo_report_say(report, &report->input_paths, "roster.csv");
    assert_int_equal(written(report, "out").status, WO_OK);
    assert_string_equal(file_text("roster.csv"), "word\nold\n");
}

/* A limit on the size of files fails a write part of the way through, as a full disk does. */
TEST(a_failed_write_leaves_what_was_there_whole) {
    static const char LARGE[2000] = "";
    write_out("units", "old");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max}), 0);
    wo_error of_report = written(report_of("rounds", "new"), "out");
    wo_error of_file;
    wo_write_file("out/units.csv", LARGE, sizeof LARGE, &of_file);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(of_report.status, WO_FAILED);
    assert_contains(of_report.message, "cannot write out/report.html: ");
    assert_int_equal(of_file.status, WO_FAILED);
    assert_files("report.html units.csv");
    assert_string_equal(file_text("out/units.csv"), "word\nold\n");
}

TEST(something_in_the_way_that_is_no_file_is_a_failure) {
    put_file("plain", "");
    assert_int_equal(written(report_of("units", "new"), "plain").status, WO_FAILED);
    assert_int_equal(written(report_of("units", "new"), "plain/below").status, WO_FAILED);
    assert_int_equal(mkdir("out/units.csv", 0777), 0);
    assert_int_equal(written(report_of("units", "new"), "out").status, WO_FAILED);
    assert_files("units.csv");
}

/* ---- A kill ---- */

/* The library calls the two functions below in place of the C library's. When this count runs
 * out, the process dies there. */
static int steps_left = -1;

static int take_step(int folder, const char *from, const char *to) {
    if (steps_left-- == 0) {
        raise(SIGKILL);
    }
    int here = open(".", O_RDONLY);
    int failed = fchdir(folder) || (to ? rename(from, to) : unlink(from));
    failed |= fchdir(here) || close(here);
    return -failed;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int renameat(int folder, const char *from, int same_folder, const char *to) {
    (void)same_folder;
    return take_step(folder, from, to);
}

int unlinkat(int folder, const char *name, int flags) {
    (void)flags;
    return take_step(folder, name, NULL);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static bool killed_at_step(int step) {
    pid_t child = fork();
    if (child == 0) {
        steps_left = step;
        write_out("units sweep", "second run");
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status);
}

static bool some_file_has(const char *word) {
    static const char *const PATHS[] = {"out/report.html", "out/units.csv", "out/rounds.csv",
                                        "out/sweep.csv"};
    bool found = false;
    for (size_t i = 0; i < WO_COUNT(PATHS); i++) {
        found |= !access(PATHS[i], F_OK) && strstr(file_text(PATHS[i]), word);
    }
    return found;
}

TEST(a_kill_at_any_step_mixes_no_runs_and_leaves_a_folder_that_can_be_used) {
    write_out("units rounds", "first run");
    int step = 0;
    for (; killed_at_step(step); step++) {
        assert_false(some_file_has("first run") && some_file_has("second run"));
        write_out("units rounds", "first run");
        assert_files("report.html rounds.csv units.csv");
    }
    assert_in_range(step, 6, 20);
}

/* ---- Other files ---- */

TEST(one_file_keeps_its_permissions_and_its_link) {
    wo_error error;
    assert_true(wo_write_file("out/game.yaml", "one", 3, &error));
    assert_int_equal(chmod("out/game.yaml", 0600) || symlink("out/game.yaml", "link"), 0);
    assert_true(wo_write_file("link", "two", 3, &error));
    assert_string_equal(file_text("out/game.yaml"), "two");
    struct stat file;
    assert_int_equal(stat("out/game.yaml", &file), 0);
    assert_int_equal(file.st_mode & 0777, 0600);
    assert_files("game.yaml");
    assert_false(wo_write_file("nowhere/game.yaml", "", 0, &error));
    assert_contains(error.message, "cannot write nowhere/game.yaml: ");
}

TEST(a_set_of_files_loses_nothing_and_spares_its_inputs) {
    const wo_file files[] = {{"keep.yaml", "new", 3}, {"lists/levy.csv", "same", 4}};
    wo_error error;
    assert_true(wo_write_files("out", files + 1, 1, NULL, &error));
    put_file("out/keep.yaml", "old");
    wo_write_options options = {(const char *[]){"out/keep.yaml"}, .input_count = 1};
    assert_false(wo_write_files("out", files, 2, &options, &error));
    assert_files("keep.yaml lists");
    assert_true(wo_write_files("out", files, 2, NULL, &error));
    assert_files("keep.kept.yaml keep.yaml lists");
    assert_string_equal(file_text("out/keep.kept.yaml"), "old");
    assert_int_not_equal(access("out/lists/levy.kept.csv", F_OK), 0);
    assert_false(wo_write_files("out", &(wo_file){"../x", "", 0}, 1, NULL, &error));
}

#define IN_NEW_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_new_folder, remove_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_NEW_FOLDER(files_hold_what_the_strings_do),
        IN_NEW_FOLDER(an_earlier_report_goes_and_other_files_stay),
        IN_NEW_FOLDER(a_result_that_was_changed_is_renamed_whether_or_not_its_name_is_needed),
        IN_NEW_FOLDER(a_users_file_in_the_way_is_renamed_and_never_onto_another),
        IN_NEW_FOLDER(a_damaged_manifest_reaches_nothing_outside_its_folder),
        IN_NEW_FOLDER(an_input_is_known_by_any_name_and_even_if_it_was_a_result),
        IN_NEW_FOLDER(a_failed_write_leaves_what_was_there_whole),
        IN_NEW_FOLDER(something_in_the_way_that_is_no_file_is_a_failure),
        IN_NEW_FOLDER(a_kill_at_any_step_mixes_no_runs_and_leaves_a_folder_that_can_be_used),
        IN_NEW_FOLDER(one_file_keeps_its_permissions_and_its_link),
        IN_NEW_FOLDER(a_set_of_files_loses_nothing_and_spares_its_inputs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
