/* An account in lines, under headings: what `check`, `replay` and `play` tell.
 *
 * A line has no indent and no line break of its own: it ends where the next one starts. A very long
 * story keeps only its start and its end, with a line between them that says how much is missing.
 */
#ifndef WO_BASE_STORY_H
#define WO_BASE_STORY_H

#include "base/text.h"

/* Starts as {0}. Use it only through this header. */
typedef struct {
    wo_text lines;
    size_t gap; /* where in `lines` the others were left out */
    int64_t left_out;
    char gap_text[128];
} wo_story;

/* The bytes that are always kept of a story's start, and of its end. It never holds much more than
 * three times as many. */
enum { WO_STORY_KEPT = 4 << 20 };

/* A line's depth. Those from 1 to WO_DEEPEST are plain lines, each a detail of the last above it
 * that is less deep. A chapter, such as one battle of a war, has headings under it. */
enum { WO_CHAPTER = -1, WO_HEADING = 0, WO_DEEPEST = 6 };

void wo_story_start_line(wo_story *story, int depth);

/* The line in hand, for a function that adds to a wo_text. NULL for a NULL story. */
wo_text *wo_story_text(wo_story *story);

/* These take printf's arguments. If the story is NULL, the arguments are not even evaluated. */
#define WO_TELL_CHAPTER(story, ...) WO_TELL_LINE(story, WO_CHAPTER, __VA_ARGS__)
#define WO_TELL_HEADING(story, ...) WO_TELL_LINE(story, WO_HEADING, __VA_ARGS__)
#define WO_TELL_LINE(story, depth, ...)                                                            \
    ((story) != NULL                                                                               \
         ? (wo_story_start_line(story, depth), wo_text_printf(wo_story_text(story), __VA_ARGS__))  \
         : (void)0)
#define WO_TELL_MORE(story, ...)                                                                   \
    ((story) != NULL ? wo_text_printf(wo_story_text(story), __VA_ARGS__) : (void)0)

/* Returns `value`, as one term of a sum. If it is not 0, the line in hand gets " + 2 what". */
static inline int wo_tell_term(wo_story *story, int value, const char *what) {
    if (value) {
        WO_TELL_MORE(story, " %c %d %s", value < 0 ? '-' : '+', value < 0 ? -value : value, what);
    }
    return value;
}

/* A line as it is read back. `text` lasts until the story is added to. */
typedef struct {
    int depth;
    const char *text;
    size_t length;
    size_t next; /* where the following line starts */
} wo_story_line;

/* Moves `line`, which starts as {0}, to the next line. False past the last. */
bool wo_story_read(const wo_story *story, wo_story_line *line);

/* Adds the whole story to `text`, with two spaces of indent for each level of depth. */
void wo_story_print(const wo_story *story, wo_text *text);

bool wo_story_is_empty(const wo_story *story);
bool wo_story_failed(const wo_story *story); /* memory ran out */
void wo_story_free(wo_story *story);         /* leaves it empty, and fit for use */

#endif
