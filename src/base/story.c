#include "base/story.h"

#include <string.h>

void wo_story_start_line(wo_story *story, int depth) {
    const char *told = wo_text_string(story);
    bool open = story->length && told[story->length - 1] != '\n';
    bool spaced = story->length && depth == WO_CHAPTER;
    wo_text_printf(story, "%s%s%*s", open ? "\n" : "", spaced ? "\n" : "", 2 * WO_MAX(depth, 0),
                   "");
}

wo_text *wo_story_text(wo_story *story) {
    return story;
}

bool wo_story_read(const wo_story *story, wo_story_line *line) {
    const char *told = wo_text_string(story);
    const char *start = told + line->next;
    size_t breaks = strspn(start, "\n");
    size_t indent = strspn(start + breaks, " ");
    line->depth = breaks > 1 && !indent ? WO_CHAPTER : (int)(indent + 1) / 2;
    line->text = start + breaks + indent;
    line->length = strcspn(line->text, "\n");
    line->next = (size_t)(line->text - told) + line->length;
    return *line->text != '\0';
}

void wo_story_print(const wo_story *story, wo_text *text) {
    bool first = true;
    for (wo_story_line line = {0}; wo_story_read(story, &line); first = false) {
        wo_text_printf(text, "%s%*s%.*s\n", line.depth == WO_CHAPTER && !first ? "\n" : "",
                       2 * WO_MAX(line.depth, 0), "", (int)line.length, line.text);
    }
}

bool wo_story_is_empty(const wo_story *story) {
    return story->length == 0;
}

bool wo_story_failed(const wo_story *story) {
    return story->failed;
}

void wo_story_free(wo_story *story) {
    wo_text_free(story);
}
