/* A report as files in a folder. This is the only part of src/output that touches the disk.
 *
 * Every file is first written under a hidden name. Only when all of them are complete do the
 * tables of an earlier report go and the new files take their names, so a full disk leaves the
 * earlier report as it was. A lock on the folder keeps two writers from mixing their files. */
#define _DEFAULT_SOURCE

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output/csv_text.h"
#include "output/html/html.h"
#include "report/report.h"

#define PAGE_NAME "report.html"

enum { ROWS_AT_ONCE = 4096, MARK_WITHIN = 16 << 10 };

/* Every file that any report has, and a mark that it has at its start. A user may well have a
 * units.csv of their own, so a name alone proves nothing. */
static const struct {
    const char *name, *mark;
} OUR_FILES[] = {
    {PAGE_NAME, WO_HTML_MARK},
    {"balance.csv", "path,value,army,probability"},
    {"balance_curve.csv", "from,to,probability"},
    {"balance_steps.csv", "step,from,to,army"},
    {"casualties.csv", "army,result,loss_percent"},
    {"characters.csv", "army,name,fell,withdrew"},
    {"dead_and_wounded.csv", "army,unit,mean_dead"},
    {"endings.csv", "army,ending,battles"},
    {"fatigue.csv", "army,fatigue,battles"},
    {"ground.csv", "army,position,battles"},
    {"ratings.csv", "army,troops,leadership,experience,training,equipment,special,bfr,class,br"},
    {"rounds.csv", "rounds,battles,probability"},
    {"run.csv", "key,value\nversion"},
    {"sensitivity.csv", "path,from,to,army,change"},
    {"settings.csv", "path,value,kind,army"},
    {"sweep.csv", "ci_low,ci_high,mean_loss_percent"},
    {"token_curves.csv", "round,army,still_fighting"},
    {"units.csv", "army,unit,count,mean_lost"},
    {"war_battles.csv", "battle,fought,result,army"},
    {"win_rates.csv", "result,army,battles,probability"},
};

typedef struct {
    const wo_report *report;
    const char *path;
    int descriptor;
    wo_error *error;
} folder;

typedef struct {
    char text[64];
} file_name;

/* Does something to one of the report's files: a table's, or the page if `table` is NULL. */
typedef bool file_step(const folder *out, const char *name, const wo_table *table);

static file_name table_file(const wo_table *table) {
    file_name name;
    snprintf(name.text, sizeof name.text, "%s.csv", table->name);
    return name;
}

static file_name hidden(const char *name) {
    file_name result;
    snprintf(result.text, sizeof result.text, ".%s.part", name);
    return result;
}

static bool each_file(const folder *out, file_step *step) {
    for (const wo_table *table = out->report->tables; table; table = table->next) {
        if (!step(out, table_file(table).text, table)) {
            return false;
        }
    }
    return step(out, PAGE_NAME, NULL);
}

static bool fail_at(const folder *out, const char *verb, const char *name, const char *cause) {
    return wo_fail(out->error, WO_FAILED, "cannot %s %.700s/%s: %s", verb, out->path, name, cause);
}

/* ---- What is in the folder already ---- */

static bool is_input(const wo_report *report, const struct stat *file) {
    for (size_t i = 0; i < report->input_paths.count; i++) {
        struct stat input;
        if (!stat(report->input_paths.items[i], &input) && input.st_dev == file->st_dev &&
            input.st_ino == file->st_ino) {
            return true;
        }
    }
    return false;
}

/* Cuts text down to its first few lines, without the quotes and separators that a spreadsheet
 * changes when it saves a table again. */
static const char *bare_lines(char *text, int lines) {
    char *end = text;
    for (const char *at = text; *at && lines; at++) {
        lines -= *at == '\n';
        if (!strchr("\",;\t\r", *at)) {
            *end++ = *at;
        }
    }
    *end = '\0';
    return text;
}

static bool starts_with_mark(const folder *out, const char *name, const char *mark) {
    char start[MARK_WITHIN];
    int file = openat(out->descriptor, name, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    ssize_t length = read(file, start, sizeof start - 1);
    close(file);
    start[WO_MAX(length, 0)] = '\0';
    char wanted[128];
    snprintf(wanted, sizeof wanted, "%s", mark);
    int lines = strchr(mark, '\n') ? 2 : 1;
    return strstr(bare_lines(start, lines), bare_lines(wanted, lines)) != NULL;
}

static bool is_ours(const folder *out, const char *name) {
    for (size_t i = 0; i < WO_COUNT(OUR_FILES); i++) {
        if (!strcmp(OUR_FILES[i].name, name)) {
            return starts_with_mark(out, name, OUR_FILES[i].mark);
        }
    }
    return false;
}

static bool check_replaceable(const folder *out, const char *name, const wo_table *table) {
    (void)table;
    struct stat file;
    if (fstatat(out->descriptor, name, &file, 0)) {
        return true;
    }
    if (is_input(out->report, &file)) {
        return wo_refuse(out->error, WO_NOWHERE,
                         "%.700s/%s is an input of this scenario, and the results would overwrite "
                         "it; choose another folder for them",
                         out->path, name);
    }
    if (!S_ISREG(file.st_mode)) {
        return fail_at(out, "write", name, "something that is not a file has that name");
    }
    if (file.st_size > 0 && !is_ours(out, name)) {
        return wo_refuse(out->error, WO_NOWHERE,
                         "%.700s/%s does not look like an earlier result, and the results would "
                         "overwrite it; move it, or choose another folder for them",
                         out->path, name);
    }
    return true;
}

static bool is_in_report(const wo_report *report, const char *name) {
    for (const wo_table *table = report->tables; table; table = table->next) {
        if (!strcmp(table_file(table).text, name)) {
            return true;
        }
    }
    return !strcmp(name, PAGE_NAME);
}

static bool remove_stale_tables(const folder *out) {
    for (size_t i = 0; i < WO_COUNT(OUR_FILES); i++) {
        const char *name = OUR_FILES[i].name;
        struct stat file;
        bool stale = !is_in_report(out->report, name) &&
                     !fstatat(out->descriptor, name, &file, 0) && S_ISREG(file.st_mode) &&
                     !is_input(out->report, &file) && is_ours(out, name);
        if (stale && unlinkat(out->descriptor, name, 0)) {
            return fail_at(out, "remove the earlier table", name, strerror(errno));
        }
    }
    return true;
}

/* Those of this write, or of one that was killed. */
static void remove_hidden_files(const folder *out) {
    for (size_t i = 0; i < WO_COUNT(OUR_FILES); i++) {
        unlinkat(out->descriptor, hidden(OUR_FILES[i].name).text, 0);
    }
}

/* ---- Writing ---- */

static bool put_bytes(const folder *out, const char *name, int file, const char *bytes,
                      size_t length) {
    while (length) {
        ssize_t written = write(file, bytes, length);
        if (written < 0 && errno != EINTR) {
            return fail_at(out, "write", name, strerror(errno));
        }
        bytes += WO_MAX(written, 0);
        length -= (size_t)WO_MAX(written, 0);
    }
    return true;
}

static bool put_table(const folder *out, const char *name, int file, const wo_table *table) {
    wo_text text = {0};
    wo_csv_put_header(&text, table);
    bool ok = true;
    for (size_t row = 0; ok && row <= wo_table_rows(table); row += ROWS_AT_ONCE) {
        wo_csv_put_rows(&text, table, row, row + ROWS_AT_ONCE);
        ok = text.failed ? wo_fail_memory(out->error)
                         : put_bytes(out, name, file, text.bytes, text.length);
        text.length = 0;
    }
    wo_text_free(&text);
    return ok;
}

static bool put_page(const folder *out, const char *name, int file) {
    char *page = wo_report_render(out->report, WO_FORMAT_HTML, out->error);
    bool ok = page && put_bytes(out, name, file, page, strlen(page));
    wo_string_free(page);
    return ok;
}

static bool write_hidden(const folder *out, const char *name, const wo_table *table) {
    int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    int file = openat(out->descriptor, hidden(name).text, flags, 0666);
    if (file < 0) {
        return fail_at(out, "write", name, strerror(errno));
    }
    bool ok = table ? put_table(out, name, file, table) : put_page(out, name, file);
    return close(file) ? fail_at(out, "write", name, strerror(errno)) : ok;
}

static bool reveal(const folder *out, const char *name, const wo_table *table) {
    (void)table;
    return !renameat(out->descriptor, hidden(name).text, out->descriptor, name) ||
           fail_at(out, "write", name, strerror(errno));
}

/* Makes the folder, and those above it, and opens it. Gives -1 after an error. */
static int open_folder(const char *path, wo_error *error) {
    char *part = strdup(path);
    if (!part) {
        wo_fail_memory(error);
        return -1;
    }
    for (char *slash = strchr(part, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(part, 0777);
        *slash = '/';
    }
    free(part);
    bool exists = !mkdir(path, 0777) || errno == EEXIST;
    int descriptor = exists ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (descriptor < 0) {
        wo_fail(error, WO_FAILED, "cannot use '%.700s' as a folder for the results: %s", path,
                strerror(errno));
    }
    return descriptor;
}

bool wo_report_write(const wo_report *report, const char *directory, wo_error *error) {
    wo_error_clear(error);
    folder out = {report, directory, open_folder(directory, error), error};
    if (out.descriptor < 0) {
        return false;
    }
    flock(out.descriptor, LOCK_EX); /* a file system without locks is still worth writing to */
    remove_hidden_files(&out);
    bool ok = each_file(&out, check_replaceable) && each_file(&out, write_hidden) &&
              remove_stale_tables(&out) && each_file(&out, reveal);
    remove_hidden_files(&out);
    close(out.descriptor);
    return ok;
}
