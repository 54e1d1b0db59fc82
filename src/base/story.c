#include "base/base.h"

#include <stdio.h>
#include <string.h>

/* Each line is a letter that gives its depth, its text and a 0. */
enum { HEADING_LETTER = 'B' };

static size_t line_after(const wo_text *lines, size_t at) {
    return at + strlen(lines->bytes + at) + 1;
}

/* Drops whole lines from the middle, so that about WO_STORY_KEPT bytes are left at either end. */
static void drop_middle(wo_story *story) {
    wo_text *lines = &story->lines;
    if (!story->left_out) {
        story->gap = line_after(lines, WO_STORY_KEPT);
    }
    size_t end = story->gap;
    for (; end + WO_STORY_KEPT < lines->length; end = line_after(lines, end)) {
        story->left_out++;
    }
    memmove(lines->bytes + story->gap, lines->bytes + end, lines->length - end);
    lines->length -= end - story->gap;
    snprintf(story->gap_text, sizeof story->gap_text,
             "[This is too long to tell in full: %s lines are left out here.]",
             wo_grouped(story->left_out).text);
}

void wo_story_start_line(wo_story *story, int depth) {
    wo_text *lines = &story->lines;
    if (lines->length) {
        wo_text_append(lines, "", 1);
    }
    if (!lines->failed && lines->length > (size_t)3 * WO_STORY_KEPT) {
        drop_middle(story);
    }
    char letter = (char)(HEADING_LETTER + WO_MIN(depth, WO_DEEPEST));
    wo_text_append(lines, &letter, 1);
}

wo_text *wo_story_text(wo_story *story) {
    if (story && wo_story_is_empty(story)) {
        wo_story_start_line(story, 1);
    }
    return story ? &story->lines : NULL;
}

bool wo_story_read(const wo_story *story, wo_story_line *line) {
    if (line->next >= story->lines.length) {
        return false;
    }
    if (story->left_out && line->next == story->gap && line->text != story->gap_text) {
        *line = (wo_story_line){WO_HEADING, story->gap_text, strlen(story->gap_text), story->gap};
        return true;
    }
    const char *start = story->lines.bytes + line->next;
    *line = (wo_story_line){start[0] - HEADING_LETTER, start + 1, strlen(start + 1),
                            line_after(&story->lines, line->next)};
    return true;
}

void wo_story_print(const wo_story *story, wo_text *text) {
    bool first = true;
    for (wo_story_line line = {0}; wo_story_read(story, &line); first = false) {
        wo_text_printf(text, "%s%*s%s\n", line.depth == WO_CHAPTER && !first ? "\n" : "",
                       2 * WO_MAX(line.depth, 0), "", line.text);
    }
}

bool wo_story_is_empty(const wo_story *story) {
    return story->lines.length == 0;
}

bool wo_story_failed(const wo_story *story) {
    return story->lines.failed;
}

void wo_story_free(wo_story *story) {
    wo_text_free(&story->lines);
    *story = (wo_story){0};
}
