/* The roads through a war: which battles they lead to, which can be taken, and how they branch. */
#include "rules/war/private.h"

/* ---- One road ---- */

int wo_result_on(const wo_road *road, int stage) {
    for (int result = 0; result < WO_WAR_RESULTS; result++) {
        if (wo_has_stage(road->by_result[result], stage)) {
            return result;
        }
    }
    return WO_NOT_FOUGHT;
}

static wo_stage_set entries_that_hold(const wo_stage_condition *condition, const wo_road *road) {
    wo_stage_set holding = 0;
    for (int result = 0; result < WO_WAR_RESULTS; result++) {
        holding |= road->by_result[result] & condition->accepted.by_result[result];
    }
    return holding;
}

bool wo_holds_on(const wo_stage_condition *condition, const wo_road *road) {
    return !condition->names_removed_battle &&
           entries_that_hold(condition, road) == condition->named;
}

bool wo_is_fought_on(const wo_stage *stage, const wo_road *road) {
    return wo_holds_on(&stage->only_if, road) &&
           !(wo_is_given(&stage->unless) && wo_holds_on(&stage->unless, road));
}

int wo_next_stage(const wo_schedule *schedule, const wo_road *road, int from) {
    while (from < schedule->stage_count && !wo_is_fought_on(&schedule->stages[from], road)) {
        from++;
    }
    return from;
}

/* ---- Whether any road meets a condition ---- */

enum { LONGEST_SEARCH = 5000 };

typedef struct {
    const wo_schedule *schedule;
    wo_stage_condition goal; /* with all that the `if` of the stages in it needs */
    wo_stage_set relevant;   /* the stages that bear on it */
    int end;                 /* the stage after the last that it names */
    bool stops_when_decided;
    int steps_left;
} road_search;

wo_stage_condition wo_all_fought(wo_stage_set stages) {
    return (wo_stage_condition){stages, {{stages, stages, stages}}, false};
}

static void require_also(wo_stage_condition *goal, const wo_stage_condition *more) {
    for (int result = 0; result < WO_WAR_RESULTS; result++) {
        wo_stage_set *accepted = &goal->accepted.by_result[result];
        *accepted = (*accepted | ~goal->named) & (more->accepted.by_result[result] | ~more->named) &
                    (goal->named | more->named);
    }
    goal->named |= more->named;
}

/* What a PATH has removed is no mistake of the scenario's, so such an entry is passed over. */
static bool is_fought_in_search(const wo_stage *stage, const wo_road *road) {
    wo_stage copy = *stage;
    copy.only_if.names_removed_battle = false;
    return wo_is_fought_on(&copy, road);
}

static bool search_from(road_search *s, wo_road road, int index) {
    while (index < s->end && !wo_has_stage(s->relevant, index)) {
        index++;
    }
    if (index == s->end || s->steps_left-- <= 0) {
        return true;
    }
    const wo_stage *stage = &s->schedule->stages[index];
    bool is_required = wo_has_stage(s->goal.named, index);
    if (!is_fought_in_search(stage, &road)) {
        return !is_required && search_from(s, road, index + 1);
    }
    if (s->stops_when_decided && stage->decides && index + 1 < s->end) {
        return false;
    }
    for (int result = 0; result < WO_WAR_RESULTS; result++) {
        wo_road further = road;
        wo_add_result(&further, index, result);
        if ((!is_required || wo_has_stage(s->goal.accepted.by_result[result], index)) &&
            search_from(s, further, index + 1)) {
            return true;
        }
    }
    return false;
}

bool wo_can_hold(const wo_schedule *schedule, wo_stage_condition condition,
                 bool stops_when_decided) {
    road_search s = {schedule, condition, condition.named, 0, stops_when_decided, LONGEST_SEARCH};
    for (int index = WO_MIN(schedule->stage_count, WO_MAX_WAR_BATTLES); index-- > 0;) {
        const wo_stage *stage = &schedule->stages[index];
        if (wo_has_stage(s.goal.named, index)) {
            s.end = WO_MAX(s.end, index + 1);
            require_also(&s.goal, &stage->only_if);
        }
        if (wo_has_stage(s.relevant, index) || (s.end && stops_when_decided && stage->decides)) {
            s.relevant |= wo_stage_bit(index) | stage->only_if.named | stage->unless.named;
        }
    }
    return wo_stages_fought(&s.goal.accepted) == s.goal.named && search_from(&s, (wo_road){0}, 0);
}

/* ---- The tree of roads ---- */

static wo_stage_set find_forks(const wo_schedule *schedule) {
    wo_stage_set to_come = ~(wo_stage_bit(schedule->first_stage) - 1);
    wo_stage_set named = 0;
    for (int stage = 0; stage < schedule->stage_count; stage++) {
        named |= schedule->stages[stage].only_if.named | schedule->stages[stage].unless.named;
    }
    return named & to_come ? named & to_come : to_come;
}

/* The stage count if the road has no more forks. */
static int next_fork(const wo_schedule *schedule, wo_stage_set forks, const wo_road *road,
                     int from) {
    for (int stage = from; (stage = wo_next_stage(schedule, road, stage)) < schedule->stage_count;
         stage++) {
        if (wo_has_stage(forks, stage)) {
            return stage;
        }
        if (schedule->stages[stage].decides) {
            break;
        }
    }
    return schedule->stage_count;
}

wo_road wo_road_to(const wo_schedule *schedule, const wo_road_tree *tree, int node) {
    wo_road road = schedule->past;
    for (; node > 0; node = tree->nodes[node].parent) {
        const wo_road_node *parent = &tree->nodes[tree->nodes[node].parent];
        wo_add_result(&road, parent->fork, node - parent->first_branch);
    }
    return road;
}

static void add_branches(const wo_schedule *schedule, wo_road_tree *tree, int parent,
                         wo_arena *arena) {
    int fork = tree->nodes[parent].fork;
    wo_road before = wo_road_to(schedule, tree, parent);
    size_t count = (size_t)tree->count;
    for (int result = 0; result < WO_WAR_RESULTS; result++) {
        wo_road road = before;
        wo_add_result(&road, fork, result);
        int next = schedule->stages[fork].decides
                       ? schedule->stage_count
                       : next_fork(schedule, tree->forks, &road, fork + 1);
        WO_APPEND(arena, tree->nodes, count, (wo_road_node){(int16_t)parent, (int16_t)next, 0});
    }
    tree->nodes[parent].first_branch = (int16_t)tree->count;
    tree->count = (int)count;
    tree->branching |= wo_stage_bit(fork);
}

/* Each level of the tree is added whole, or not at all. */
bool wo_grow_road_tree(const wo_schedule *schedule, wo_arena *arena, wo_road_tree *tree) {
    size_t count = 0;
    tree->forks = find_forks(schedule);
    tree->is_full = !wo_has_conditions(schedule);
    int first = next_fork(schedule, tree->forks, &schedule->past, schedule->first_stage);
    WO_APPEND(arena, tree->nodes, count, (wo_road_node){.fork = (int16_t)first});
    tree->count = (int)count;
    for (int level = 0, end; level < tree->count && !arena->failed; level = end) {
        int needed = end = tree->count;
        for (int node = level; node < end; node++) {
            needed += (tree->nodes[node].fork < schedule->stage_count) * WO_WAR_RESULTS;
        }
        for (int node = level; node < end && needed <= WO_MOST_ROAD_NODES && !arena->failed;
             node++) {
            if (tree->nodes[node].fork < schedule->stage_count) {
                add_branches(schedule, tree, node, arena);
            }
        }
    }
    return !arena->failed;
}

/* ---- Listing them ---- */

enum { MOST_LISTED = 40, ANY_RESULT = (1 << WO_WAR_RESULTS) - 1 };

typedef struct {
    const wo_schedule *schedule;
    wo_story *story;
    int count;
    uint8_t results[WO_MAX_WAR_BATTLES]; /* a bit for each that the road allows; 0 if skipped */
} road_list;

static bool tells_apart(const wo_stage_condition *condition, int stage, int a, int b) {
    return wo_has_stage(condition->accepted.by_result[a] ^ condition->accepted.by_result[b], stage);
}

/* A bit for each result of a stage that every condition takes as it does this one. */
static unsigned results_like(const wo_schedule *schedule, int stage, int result) {
    unsigned alike = ANY_RESULT;
    for (int other = 0; other < WO_WAR_RESULTS && !schedule->stages[stage].decides; other++) {
        for (int later = stage + 1; later < schedule->stage_count; later++) {
            if (tells_apart(&schedule->stages[later].only_if, stage, result, other) ||
                tells_apart(&schedule->stages[later].unless, stage, result, other)) {
                alike &= ~(1U << other);
            }
        }
    }
    return alike;
}

/* Such as "The pass (Horde or draw), The mines, The city". */
static void tell_road(const road_list *list, int end) {
    const wo_schedule *schedule = list->schedule;
    WO_TELL_LINE(list->story, 1, "%d. ", list->count);
    for (int stage = schedule->first_stage; stage < end; stage++) {
        unsigned results = list->results[stage];
        if (results) {
            WO_TELL_MORE(list->story, "%s%s", stage > schedule->first_stage ? ", " : "",
                         schedule->stages[stage].name);
        }
        for (int result = 0; result < WO_WAR_RESULTS && results != ANY_RESULT; result++) {
            if (results >> result & 1) {
                WO_TELL_MORE(list->story, "%s%s%s", results & ((1U << result) - 1) ? " or " : " (",
                             wo_result_name(schedule, result), results >> result == 1 ? ")" : "");
            }
        }
    }
}

static void list_from(road_list *list, wo_road road, int from) {
    const wo_schedule *schedule = list->schedule;
    bool is_decided = from > schedule->first_stage && schedule->stages[from - 1].decides;
    int stage = is_decided ? schedule->stage_count : wo_next_stage(schedule, &road, from);
    for (int skipped = from; skipped < stage; skipped++) {
        list->results[skipped] = 0;
    }
    if (stage == schedule->stage_count && ++list->count <= MOST_LISTED) {
        tell_road(list, stage);
    }
    unsigned told = stage == schedule->stage_count ? ANY_RESULT : 0;
    for (int result = 0; result < WO_WAR_RESULTS && list->count <= MOST_LISTED; result++) {
        if (!(told >> result & 1)) {
            wo_road further = road;
            wo_add_result(&further, stage, result);
            told |= list->results[stage] = (uint8_t)results_like(schedule, stage, result);
            list_from(list, further, stage + 1);
        }
    }
}

void wo_tell_roads(const wo_schedule *schedule, wo_story *story) {
    road_list list = {.schedule = schedule, .story = story};
    list_from(&list, schedule->past, schedule->first_stage);
    if (list.count > MOST_LISTED) {
        WO_TELL_LINE(story, 1, "There are more roads than these %d.", MOST_LISTED);
    }
}
