/* Rosters and monster lists, from CSV, workbooks and JSON. docs/rosters.md has the rules.
 *
 * A file's bytes become a wo_sheet_text, a wo_sheet reads that row by row under its headings, and
 * a roster or a monster list is made from the rows. */
#ifndef WO_SHEETS_SHEETS_H
#define WO_SHEETS_SHEETS_H

#include <csv.h>

#include "base/base.h"
#include "sheets/columns.h"

/* ---- Encodings (convert.c). The page has its own version of these two. ---- */

typedef enum {
    WO_CONVERTED,
    WO_UNKNOWN_ENCODING,
    WO_BAD_BYTES, /* what came before them has been converted */
} wo_conversion;

/* Both append to their last argument, and set its `failed` if there is no memory. */
wo_conversion wo_convert_to_utf8(const char *encoding, const char *bytes, size_t size,
                                 wo_text *utf8);
wo_conversion wo_convert_from_utf8(const char *encoding, const char *utf8, size_t size,
                                   wo_text *bytes);

/* ---- A zip of XML parts, which is what a workbook is (package.c) ---- */

typedef struct {
    const char *bytes; /* NULL while writing */
    size_t size, at;
    wo_text *written;
} wo_zip_memory;

/* Must not move while it is open. */
typedef struct {
    const char *file;
    wo_zip_memory memory;
    void *zip;
    size_t unpacked; /* bytes so far, which are limited */
    wo_error *error;
} wo_package;

/* It must be closed even if this fails. */
bool wo_package_open(wo_package *package, const char *file, const char *bytes, size_t size,
                     wo_error *error);
void wo_package_close(wo_package *package);
bool wo_package_has(const wo_package *package, const char *part);
bool wo_package_refuse(const wo_package *package); /* as damaged, or as no workbook */

typedef struct {
    const char *name;        /* without its prefix */
    const char **attributes; /* of a start tag */
    const char *text;        /* of an end tag: what stands before it, since the last tag */
    size_t start, end;       /* the tag's own bytes in the part; none for the end of <a/> */
} wo_xml_tag;

/* By its name without a prefix; "" if it is absent. */
const char *wo_xml_attribute(const wo_xml_tag *tag, const char *name);

/* Either function may be NULL. An error that one of them sets ends the reading. */
typedef struct {
    void (*start)(void *context, const wo_xml_tag *tag);
    void (*end)(void *context, const wo_xml_tag *tag);
    void *context;
} wo_xml_handler;

/* Unpacks a part into `xml`, which must be empty, and goes through its tags. */
bool wo_package_read(wo_package *package, const char *part, wo_text *xml, wo_xml_handler handler);

typedef struct {
    const char *name;
    const wo_text *xml; /* NULL to leave the part out */
} wo_new_part;

/* Writes the package into `bytes`, which must be empty, with these parts replaced. */
bool wo_package_write(wo_package *package, const wo_new_part *parts, size_t count, wo_text *bytes);

/* ---- A sheet as text (text.c) ---- */

/* A workbook's sheet becomes a line for each row, with tabs between the cells. */
typedef struct {
    const char *file; /* for messages */
    const char *text; /* valid UTF-8, without a byte-order mark */
    bool has_mark;

    const char *title; /* of a workbook's sheet; NULL for any other file */
    wo_text marks;     /* of its hidden rows and merged cells */
    wo_text room;      /* holds the text, unless that is the file's own bytes */
} wo_sheet_text;

/* What a workbook's formula with no stored value reads as. */
#define WO_NO_VALUE "#FORMULA!"

typedef struct {
    const char *file;
    const char *bytes; /* followed by a 0 */
    size_t size;
    const wo_node *encoding; /* the scenario's key, or NULL */
    const wo_node *name;     /* as the scenario has it, perhaps with a sheet: army.xlsx#Orcs */
} wo_sheet_file;

/* The length of a name without the '#' and the sheet that may follow a workbook's. */
size_t wo_length_without_sheet(const char *name);

typedef struct wo_headings wo_headings;

/* Unless the name gives a workbook's sheet, takes the one with the `wanted` headings; of several,
 * the one whose title comes first in `titles`, which ends with NULL. The text's `file` and `title`
 * go in the arena. It must be freed even if this fails. */
bool wo_sheet_text_read(wo_sheet_text *text, const wo_sheet_file *file, const wo_headings *wanted,
                        const char *const *titles, wo_arena *arena, wo_error *error);
void wo_sheet_text_free(wo_sheet_text *text);

/* The titles of the sheets that a user would choose from. None if the file is no workbook. */
wo_lines wo_sheet_choices(const wo_sheet_file *file, const wo_headings *wanted, wo_arena *arena,
                          wo_error *error);

/* Appends the text in the encoding that the file was read in. */
bool wo_sheet_text_encode(const wo_text *text, const wo_sheet_file *file, wo_text *bytes,
                          wo_error *error);

/* ---- Workbooks (workbook.c) ---- */

typedef struct {
    const char *title, *part;
    bool is_hidden;
} wo_worksheet;

/* Must not move while it is open. */
typedef struct {
    wo_package package;
    wo_arena arena;
    wo_worksheet *sheets; /* without those that are only a chart */
    size_t sheet_count;
    const char *main_part, *formula_order_part; /* the second may be NULL */
    wo_lines strings;                           /* that cells share */
    wo_text date_styles;                        /* for each style, 1 if it shows a date */
    size_t text_size;                           /* of the sheets read so far */
    bool counts_from_1904;
    bool is_unworked; /* a program wrote it, and left its formulas to be worked out */
} wo_workbook;

bool wo_is_zip(const char *bytes);

/* It must be closed even if this fails. */
bool wo_workbook_open(wo_workbook *book, const wo_sheet_file *file, wo_error *error);
void wo_workbook_close(wo_workbook *book);

/* Fills in the `text`, `marks` and `room`. A merged cell is repeated in each row that it spans. */
bool wo_workbook_read(wo_workbook *book, const wo_worksheet *sheet, wo_sheet_text *text);

bool wo_row_is_hidden(const wo_sheet_text *text, int line);
bool wo_cell_is_merged(const wo_sheet_text *text, int line, size_t column); /* with one above */

/* A cell's row and column, from 1. */
typedef struct {
    int row, column;
} wo_address;

/* Moves `at` to a <row> or a <c>, which may give its place or just follow the last. */
void wo_address_follow(wo_address *at, const wo_xml_tag *tag);
int wo_address_compare(const void *first, const void *second); /* in reading order */

/* ---- CSV row by row, with the places that libcsv does not keep (csv.c) ---- */

typedef struct {
    char *text;          /* without its quotes or the spaces around it; not sanitized */
    uint32_t start, end; /* where it is written, as offsets in the file's text */
    bool bare;           /* it has no quotes and no space before it */
    bool stray_quote;    /* it starts with a quote that does not enclose it, kept as text */
} wo_csv_cell;

typedef struct {
    struct csv_parser parser;
    char separator;
    const char *text;
    const char *row, *next; /* where the row that was last read starts, and where it ends */
    wo_place place;         /* of `row` */
    wo_csv_cell *cells;     /* of that row, until the next is read */
    size_t count;
    wo_text cell_room, text_room;
} wo_csv;

/* `text` is valid UTF-8, and must outlive the reader. */
void wo_csv_open(wo_csv *csv, const char *file, const char *text, char separator);
void wo_csv_close(wo_csv *csv);

/* Reads the next row that has more than separators and spaces. False at the end, and after a
 * failure. */
bool wo_csv_next(wo_csv *csv, wo_error *error);

/* The place of `to`, given that of `from`. Columns count characters. */
wo_place wo_place_after(wo_place place, const char *from, const char *to);

/* The start of a long text, sanitized, by value so that it can be an argument of printf. */
typedef struct {
    char text[168];
} wo_excerpt;

wo_excerpt wo_excerpt_of(const char *text, size_t length);

/* ---- Which column holds what (headings.c) ---- */

typedef enum { WO_ROSTER, WO_BESTIARY } wo_sheet_kind;

typedef enum {
    WO_ROLE_NAME,
    WO_ROLE_COUNT,
    WO_ROLE_RATING,
    WO_ROLE_LIST,
    WO_ROLE_MORE, /* the first of WO_MORE_COLUMNS */
    WO_ROLE_ARMY =
        WO_ROLE_MORE + WO_MORE_COLUMNS, /* this and the rest may say whose troops a row holds */
    WO_ROLE_SIDE,
    WO_ROLE_FORCE,
    WO_ROLES, /* also: a column that is not used */
} wo_role;

/* Starts as {.kind = ..., .wanted = ...}. Columns are numbered from 1, and 0 is none. */
struct wo_headings {
    wo_sheet_kind kind;
    const wo_columns *wanted;
    size_t width;
    size_t columns[WO_ROLES];
    size_t rivals[WO_ROLES]; /* another column with as good a claim */
    int ranks[WO_ROLES];     /* of the column's heading; the lower is preferred */
};

/* Takes the heading of the next column. */
void wo_headings_add(wo_headings *headings, const char *text);

/* The first role that this kind of sheet needs and has no column for, or WO_ROLES. */
wo_role wo_headings_missing(const wo_headings *headings);

wo_role wo_headings_role(const wo_headings *headings, size_t column);

/* The role's key, noun and headings. Its key is NULL if this sheet has no use for the role. */
const wo_wanted_column *wo_headings_wanted(const wo_headings *headings, wo_role role);

/* Is this heading one of the list, whatever its punctuation, plural or note in brackets? */
bool wo_heading_is(const char *text, const char *const *headings);

/* A row that may be the headings. */
typedef struct {
    wo_headings headings;
    const char *start; /* in the text; NULL if that has no rows */
    char separator;
    bool is_complete;
    int roles;
} wo_heading_row;

wo_heading_row wo_row_as_headings(const wo_csv *csv, const wo_headings *wanted);

/* The first complete row under any separator, or else the one that comes nearest. */
wo_heading_row wo_find_headings(const wo_sheet_text *text, const wo_headings *wanted,
                                wo_error *error);

/* ---- Numbers in cells (numbers.c) ----
 *
 * 1.800 is a thousand and more in Germany, and under two in Britain. A file shows which it means by
 * the numbers in it that can be read only one way (0,33), or failing that by its separator. */

/* What a file has shown of its decimal mark. */
typedef struct {
    bool point, comma;
    bool semicolons;
} wo_decimals;

/* Does it start as a number does? */
bool wo_is_number(const char *text);

/* The whole number that it is, from 0 to the most troops, or -1. */
int64_t wo_count_in(const char *text);

/* Chinese and Japanese keyboards type １８００, in a wide copy of ASCII. This undoes that in place.
 */
void wo_make_narrow(char *text);

/* In place, takes off what keeps a spreadsheet from making a date of '1/2 or ="1/2". Notes the
 * decimal mark that the number shows. */
char *wo_unwrap_number(char *text, wo_decimals *decimals);

/* Once every number of the file has been unwrapped: rewrites one in place, as a scenario would have
 * it. False if it is ambiguous. */
bool wo_settle_number(char *text, bool is_count, wo_decimals decimals);

/* Do two settled ratings mean the same, as 1/2 and 0.5 do? */
bool wo_same_rating(const wo_columns *wanted, const char *a, const char *b);

/* Is it a number, but not a rating that published monsters have? */
bool wo_is_odd_rating(const wo_columns *wanted, const char *text);

/* ---- The cells of each row, by role (sheet.c) ---- */

/* Whether a comma has cut a number in two, as in Goblins,1,800. */
typedef enum {
    WO_UNSPLIT,
    WO_SPLIT_UNLESS_NUMBERS, /* unless the column that it would spill into is one of numbers */
    WO_SPLIT,
} wo_split;

typedef struct {
    char *text; /* sanitized; "" where the row has no such cell */
    int line, column;
    uint32_t start, end; /* where it is written, as offsets in the sheet's text */
    wo_split split;
    bool stray_quote;
    bool ambiguous; /* it could have decimals or thousands */
} wo_sheet_cell;

typedef enum { WO_ABOVE_HEADINGS, WO_HEADINGS, WO_BELOW_HEADINGS } wo_row_position;

/* Its texts last until the next row is read, and so do all of its cells, in the sheet's `csv`. */
typedef struct {
    wo_row_position position; /* WO_HEADINGS also where they are repeated */
    wo_sheet_cell cells[WO_ROLES];
} wo_sheet_row;

/* The column that a count or a rating would spill into, if a comma cut it in two. */
typedef struct {
    size_t column;
    bool has_own_number; /* one that cannot have spilt */
    bool has_other_cell; /* words or nothing, beside a count or a rating */
} wo_spill;

typedef struct {
    wo_csv csv;
    bool is_workbook; /* so a place has the cell's column, not the character's */
    wo_headings headings;
    wo_sheet_cell *titles; /* the headings as written, one for each column; in the arena */
    const char *heading_row;
    wo_decimals decimals;
    wo_decimals other_decimals; /* as other columns show them, such as another rule set's */
    wo_spill spills[WO_ROLE_RATING + 1];
    wo_text list; /* the last row's, where it runs on past the headings */
} wo_sheet;

/* Finds the headings, and refuses a sheet with none for the name or, in a roster, the count. The
 * sheet must be closed even then. What it has learnt of its rows outlasts closing. */
bool wo_sheet_open(wo_sheet *sheet, const wo_sheet_text *text, wo_headings wanted, wo_arena *arena,
                   wo_error *error);
void wo_sheet_close(wo_sheet *sheet);

/* Reads the next row, starting at the top. False at the end, and after a mistake. */
bool wo_sheet_next(wo_sheet *sheet, wo_sheet_row *row, wo_error *error);

/* After the last row: rewrites a count or a rating as a scenario would have it. */
void wo_sheet_settle(const wo_sheet *sheet, wo_role role, wo_sheet_cell *cell);

/* Refuses one, once settled, that a comma has split or that could have decimals or thousands. */
bool wo_sheet_check_number(const wo_sheet *sheet, wo_role role, const wo_sheet_cell *cell,
                           wo_error *error);

/* Is it a spreadsheet's error, such as #REF!, or a formula with no value? */
bool wo_is_error_cell(const char *text);

/* Refuses such a cell. */
bool wo_sheet_check_value(const wo_sheet *sheet, wo_role role, const wo_sheet_cell *cell,
                          wo_error *error);

/* Refuses the sheet for lack of a column, and shows the headings that it has. */
bool wo_sheet_refuse_missing(const wo_sheet *sheet, wo_role role, wo_error *error);

/* For `check`: which columns are used and which are not, a line each. */
void wo_sheet_tell_columns(const wo_sheet *sheet, wo_text *lines);

static inline wo_place wo_sheet_place(const wo_sheet *sheet, const wo_sheet_cell *cell) {
    return (wo_place){sheet->csv.place.file, cell->line, cell->column};
}

/* ---- Monster lists (bestiary.c, json.c) ----
 *
 * Only the rows that are asked for have to be right. Once read a list never changes, so threads
 * may share it. */

typedef enum {
    WO_MONSTER_NAME,
    WO_MONSTER_RATING,
    WO_MONSTER_LIST,
    WO_MONSTER_BOOK, /* this and the rest are 5etools' `source` and `_copy` */
    WO_MONSTER_ORIGINAL,
    WO_MONSTER_ORIGINAL_BOOK,
    WO_MONSTER_TEXTS,
} wo_monster_text;

/* Small, since a file may have millions. */
typedef struct {
    uint32_t hash;    /* of its name */
    uint32_t texts;   /* the offset of the first of them; each is ended by a 0 */
    int line, column; /* of its rating */
    wo_split split;
} wo_monster;

typedef struct {
    wo_sheet sheet; /* closed. For JSON it has only the file's name and what is wanted */
    wo_text texts, monster_room;
    wo_monster *monsters; /* by hash, and then in the file's order */
    size_t count;
} wo_monster_list;

/* Keeps the file's name, but not its text. The list must be freed even if this fails. */
bool wo_monster_list_read(wo_monster_list *list, const wo_sheet_text *text,
                          const wo_columns *wanted, wo_arena *arena, wo_error *error);
void wo_monster_list_free(wo_monster_list *list);

/* Only while it is being read. A text may be NULL. */
void wo_monster_list_add(wo_monster_list *list, const char *const texts[WO_MONSTER_TEXTS],
                         const wo_sheet_cell *rating);

/* The name on the row after that of `previous`, or on the first if that is NULL; NULL at the end.
 */
const char *wo_monster_list_next(const wo_monster_list *list, const char *previous);

/* Does the text start as a JSON list or object does? */
bool wo_is_json(const char *text);
void wo_read_json_monsters(wo_monster_list *list, const char *text, wo_error *error);

enum { WO_MAX_BESTIARIES = 16 };

/* A scenario's lists, in its order. The first that says something of a monster is followed. */
typedef struct {
    const wo_monster_list *lists[WO_MAX_BESTIARIES];
    size_t count;
} wo_bestiary;

/* The monster's rating or list, as a new node in the arena. NULL with no error for a list with no
 * word that the rule set knows. If a later file says otherwise, `*disagreement` is a sentence. */
const wo_node *wo_bestiary_find(const wo_bestiary *bestiary, const wo_node *name, wo_role role,
                                const char **disagreement, wo_arena *arena, wo_error *error);

/* The name as the first monster of that name spells it, or NULL. */
const char *wo_bestiary_spelling(const wo_bestiary *bestiary, const char *name);

/* The monster's name that is at most a slip or two from this one, or NULL. */
const char *wo_bestiary_near(const wo_bestiary *bestiary, const char *name);

/* ---- Rosters (roster.c). Every row is a unit, is plainly not one, or is refused. ---- */

/* An army or a force of the scenario, which a column may name. */
typedef struct {
    const char *name;
    bool is_ours;     /* the roster is being read for it */
    bool shares_file; /* it takes its own rows from the same file */
} wo_owner;

/* The scenario's `hidden_rows`, in the order of its words. */
typedef enum { WO_HIDDEN_REFUSED = -1, WO_HIDDEN_COUNTED, WO_HIDDEN_SKIPPED } wo_hidden_rows;

typedef struct {
    wo_sheet_text text;
    const wo_columns *wanted;
    wo_bestiary bestiary;
    wo_hidden_rows hidden_rows;
    wo_owner *owners;
    size_t owner_count;
    const wo_node
        *known_units; /* from an earlier reading, so that they are not made again; or NULL */
} wo_roster_source;

/* The force that it is read for, or else the army. */
const char *wo_roster_owner(const wo_roster_source *source);

typedef enum {
    WO_ROW_OTHER,
    WO_ROW_UNIT,
    WO_ROW_FOREIGN, /* another army's unit, or a hidden one that is skipped */
    WO_ROW_TOTAL,
} wo_row_kind;

typedef struct {
    wo_sheet_cell *cells[WO_ROLES]; /* the roles that have no column share one empty cell */
    wo_row_position position;
    wo_row_kind kind;
    const char *written; /* the start of the row, for messages */
    const char *first;   /* its first cell that is not empty */
    bool is_lone;        /* there is no other */
    int numbers;         /* how many cells other than the name have one */
    bool has_digit;
    int64_t count;      /* -1 if that cell is not one */
    const char *remark; /* for `check`: what the row "is", such as "not counted"; or NULL */
    bool is_noted;      /* every summary makes that remark */
    size_t unit;        /* of a WO_ROW_UNIT: its place in `units` */
} wo_roster_row;

/* A roster as it was read. */
typedef struct {
    const wo_roster_source *source;
    wo_sheet sheet; /* closed */
    wo_roster_row **rows;
    size_t row_count;
    size_t *numbers; /* for each column, how many rows with a count have a number there */
    size_t counted_rows;

    wo_node *units;  /* as a scenario's `units:` would hold them */
    wo_node *notes;  /* a list of the remarks that every summary must make */
    wo_text remarks; /* all of them, a line each for `check` */

    wo_arena *arena; /* the caller's, for `units` and `notes` */
    wo_arena scratch;
    wo_error *error;
} wo_roster_sheet;

static inline wo_place wo_row_place(const wo_roster_sheet *roster, const wo_roster_row *row,
                                    wo_role role) {
    return wo_sheet_place(&roster->sheet, row->cells[role]);
}

static inline int wo_row_line(const wo_roster_row *row) {
    return row->cells[WO_ROLE_NAME]->line;
}

/* The roster must be freed even if this fails. Its units and notes outlast it and the source, but
 * for the file's name. */
bool wo_roster_read(wo_roster_sheet *roster, const wo_roster_source *source, wo_arena *arena,
                    wo_error *error);
void wo_roster_free(wo_roster_sheet *roster);

/* ---- What each row of a roster is (rows.c, totals.c) ---- */

/* Gives each row its `kind` and any `remark`, or refuses it. */
bool wo_classify_rows(wo_roster_sheet *roster);

/* Whether it is hidden and skipped, or only the lower part of a merged row. */
bool wo_row_is_left_out(const wo_roster_sheet *roster, const wo_roster_row *row);

/* Whether the row's cell for this role is merged with the one above. */
bool wo_row_is_merged(const wo_roster_sheet *roster, const wo_roster_row *row, wo_role role);

typedef struct {
    int64_t troops, rows;
} wo_row_sum;

typedef struct {
    const wo_roster_sheet *roster;
    wo_index vocabulary;
    wo_row_sum all, since_total, since_heading; /* of the rows so far */
    bool after_total;
} wo_totals;

typedef enum {
    WO_NO_TOTAL,
    WO_NAMED_LIKE_TOTAL, /* a unit all the same */
    WO_DOUBTFUL_TOTAL,
    WO_TOTAL,
} wo_total_verdict;

wo_totals wo_totals_start(const wo_roster_sheet *roster, wo_arena *arena);

/* Takes each row below the headings in turn, but for comments. */
wo_total_verdict wo_totals_judge(wo_totals *totals, const wo_roster_row *row);

/* ---- A roster's file with new figures, and nothing else changed (rewrite.c) ---- */

/* Writes the file into `bytes`, which must be empty, so that it gives `units` in place of its own.
 * A unit's rows share its troops in proportion to what they had, and a total that was true is kept
 * true. False with no error if more than a roster's counts or a force's figures have changed, or if
 * a cell that changes is merged or missing. */
bool wo_roster_rewrite(const wo_roster_sheet *roster, const wo_node *units,
                       const wo_sheet_file *file, wo_text *bytes);

#endif
