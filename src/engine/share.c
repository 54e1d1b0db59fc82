#include "engine/survey.h"

#include <stdlib.h>
#include <string.h>

/* A worker's bytes are a heading and then its counters that are not 0, contest by contest. */
typedef struct {
    uint64_t survey, worker_count, counter_count;
} heading;

typedef struct {
    uint64_t contest, position, value;
} counter;

static const uint64_t TOTAL = UINT64_MAX; /* the position of a tally's `total` */

typedef struct {
    heading heading;
    const counter *next, *end;
} part;

struct wo_share {
    wo_arena arena;
    size_t index, count;
    part *parts;
    size_t part_count;
    uint64_t survey; /* the one in hand, from 1 */
    wo_text bytes;
};

static bool refuse_bytes(wo_error *error) {
    return wo_refuse(error, WO_NOWHERE, "these are not the bytes of this question's shares");
}

static bool add_part(wo_share *share, const char **bytes, const char *end, wo_error *error) {
    heading read;
    if ((size_t)(end - *bytes) < sizeof read) {
        return refuse_bytes(error);
    }
    memcpy(&read, *bytes, sizeof read);
    *bytes += sizeof read;
    if (read.counter_count > (size_t)(end - *bytes) / sizeof(counter)) {
        return refuse_bytes(error);
    }
    size_t count = (size_t)read.counter_count;
    counter *counters = WO_NEW(&share->arena, counter, count + 1);
    part *parts = wo_arena_grow(&share->arena, share->parts, share->part_count, sizeof *parts);
    if (!counters || !parts) {
        return wo_fail_memory(error);
    }
    memcpy(counters, *bytes, count * sizeof *counters);
    *bytes += count * sizeof *counters;
    parts[share->part_count++] = (part){read, counters, counters + count};
    share->parts = parts;
    return true;
}

wo_share *wo_share_new(int index, int count, const void *known, size_t known_size,
                       wo_error *error) {
    wo_error_clear(error);
    if (index < 0 || index >= count) {
        wo_refuse(error, WO_NOWHERE, "a worker's index is from 0 to one under their count");
        return NULL;
    }
    wo_share *share = calloc(1, sizeof *share);
    if (!share) {
        wo_fail_memory(error);
        return NULL;
    }
    *share = (wo_share){.index = (size_t)index, .count = (size_t)count};
    const char *end = known_size ? (const char *)known + known_size : known;
    for (const char *bytes = known; bytes != end;) {
        if (!add_part(share, &bytes, end, error)) {
            wo_share_free(share);
            return NULL;
        }
    }
    return share;
}

const void *wo_share_bytes(const wo_share *share, size_t *size) {
    *size = share->bytes.length;
    return wo_text_string(&share->bytes);
}

void wo_share_free(wo_share *share) {
    if (share) {
        wo_text_free(&share->bytes);
        wo_arena_free(&share->arena);
        free(share);
    }
}

size_t wo_share_index(const wo_share *share) {
    return share->index;
}

size_t wo_share_count(const wo_share *share) {
    return share->count;
}

bool wo_share_next_survey(wo_share *share) {
    share->survey++;
    uint64_t found = 0;
    uint64_t needed = 1;
    for (const part *p = share->parts; p < share->parts + share->part_count; p++) {
        if (p->heading.survey == share->survey) {
            found++;
            needed = p->heading.worker_count;
        }
    }
    return found == needed;
}

bool wo_share_recall(wo_share *share, size_t contest, wo_tally *tally, wo_error *error) {
    for (size_t i = 0; i < share->part_count; i++) {
        part *p = &share->parts[i];
        for (;
             p->heading.survey == share->survey && p->next < p->end && p->next->contest == contest;
             p->next++) {
            if (p->next->position == TOTAL) {
                tally->total += p->next->value;
            } else if (p->next->position < tally->size) {
                wo_sum_add(&tally->counts[p->next->position], p->next->value);
            } else {
                return refuse_bytes(error);
            }
        }
    }
    return tally->total > 0 || refuse_bytes(error);
}

static void leave_room_for_heading(wo_share *share) {
    if (share->bytes.length == 0) {
        wo_text_append(&share->bytes, (const char *)&(heading){0}, sizeof(heading));
    }
}

static void put_counter(wo_share *share, counter value) {
    if (value.value) {
        wo_text_append(&share->bytes, (const char *)&value, sizeof value);
    }
}

void wo_share_record(wo_share *share, size_t contest, const wo_tally *tally) {
    leave_room_for_heading(share);
    put_counter(share, (counter){contest, TOTAL, tally->total});
    for (size_t i = 0; i < tally->size; i++) {
        put_counter(share, (counter){contest, i, tally->counts[i]});
    }
}

bool wo_share_hand_back(wo_share *share, wo_error *error) {
    leave_room_for_heading(share);
    if (share->bytes.failed) {
        return wo_blame_memory(error);
    }
    heading mine = {share->survey, share->count,
                    (share->bytes.length - sizeof mine) / sizeof(counter)};
    memcpy(share->bytes.bytes, &mine, sizeof mine);
    return wo_fail(error, WO_SHARED, "this worker has done its share; the others' are needed");
}
