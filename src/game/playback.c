#include "game/playback.h"

#include <string.h>

#include "game/answers.h"

/* The referee of a playback. The rules cannot pause within a step, so once he has to stop he keeps
 * the state and the story as they are, and lets the step run out. */
typedef struct {
    wo_playback *p;
    wo_course *course;
    wo_story story;
    size_t first;        /* move of the step in hand */
    size_t next;         /* the first move that is not used */
    size_t heard;        /* moves before this one were used before a change, and may not fit now */
    const char **askers; /* for each such move, who was asked for it */
    bool has_rolled;     /* for the answer in hand */
    bool stopped;
} referee;

enum { AT_START, AT_STOP };

static void keep_state(const wo_course *course, int copy) {
    memcpy(course->leg->copies[copy], course->leg->state,
           wo_course_contest(course)->stepper.state_size);
}

static void restore_state(const wo_course *course, int copy) {
    memcpy(course->leg->state, course->leg->copies[copy],
           wo_course_contest(course)->stepper.state_size);
}

static const char *keep_text(const referee *r, const char *text) {
    return text ? wo_arena_copy(r->course->arena, text, strlen(text)) : "";
}

/* Moves what has been told into the playback's lines. */
static void take_down_story(referee *r) {
    wo_playback *p = r->p;
    wo_arena *arena = r->course->arena;
    for (wo_story_line line = {0}; !r->stopped && wo_story_read(&r->story, &line);) {
        wo_told_line *lines = wo_arena_grow(arena, p->lines, p->line_count, sizeof *lines);
        if (lines) {
            p->lines = lines;
            lines[p->line_count++] =
                (wo_told_line){line.depth, wo_arena_copy(arena, line.text, line.length)};
        }
    }
    arena->failed |= wo_story_failed(&r->story);
    wo_story_free(&r->story);
}

static void stop(referee *r, const wo_request *request) {
    wo_playback *p = r->p;
    take_down_story(r);
    keep_state(r->course, AT_STOP);
    p->request = *request;
    p->request.who = keep_text(r, request->who);
    p->request.what = keep_text(r, request->what);
    p->request.terms = keep_text(r, request->terms);
    if (request->orders) {
        p->orders = *request->orders;
        p->request.orders = &p->orders;
    }
    r->stopped = true;
}

/* ---- Answering a request ---- */

static bool fits(const wo_move *move, const wo_request *request) {
    return move->kind == (int)request->purpose || (move->kind == WO_MOVE_ORDER && request->orders);
}

/* The round is fought again after a change, with its moves as far as they still fit. */
static const wo_move *next_move(referee *r, const wo_request *request) {
    const wo_log *log = r->p->log;
    while (r->next < r->heard && log->moves[r->next].kind == WO_MOVE_CHANGE) {
        r->next++;
    }
    if (r->next < r->heard) {
        const wo_move *move = &log->moves[r->next];
        int values[WO_MOST_REQUESTED];
        wo_error problem = {0};
        bool is_good =
            fits(move, request) && r->askers[r->next] &&
            !strcmp(r->askers[r->next], request->who) &&
            (move->kind == WO_MOVE_ORDER || wo_read_values(request, move, values, &problem));
        r->next = is_good ? r->next : r->heard;
    }
    return r->next < log->count ? &log->moves[r->next] : NULL;
}

/* Rolls for the player, if he asked for that or is never asked. */
static bool roll_for_him(referee *r, const wo_request *request, const int *values) {
    wo_playback *p = r->p;
    bool is_unasked = wo_is_rolled_unasked((int)request->purpose);
    if (!is_unasked &&
        (p->rolling == WO_ROLL_NOTHING || (p->rolling == WO_ROLL_ONE && r->has_rolled))) {
        return false;
    }
    wo_numeral text = wo_values_text(request, values);
    wo_move move = {(int)request->purpose, text.text, !is_unasked && !r->has_rolled, WO_NOWHERE};
    if (request->orders && request->orders->spends_point) {
        move.kind = WO_MOVE_ORDER;
        move.text = "point";
    }
    r->has_rolled |= !is_unasked;
    r->next++;
    return wo_log_add(p->log, move, r->course->error);
}

/* False if the order leaves him with the same roll still to make. */
static bool give_order(referee *r, const wo_request *request, const wo_move *move) {
    wo_hero_orders before = *request->orders;
    const wo_hero_orders *after = request->orders;
    if (!wo_read_order(wo_course_contest(r->course), request, move, r->course->error)) {
        *request->orders = before;
        return true;
    }
    return after->rests || after->spends_point || before.spends_point ||
           after->attack != before.attack || after->challenge != before.challenge;
}

/* False if the request still wants an answer. */
static bool use_move(referee *r, const wo_request *request, const wo_move *move, int *values) {
    if (!fits(move, request)) {
        wo_refuse(r->course->error, move->place,
                  "the saved game has '%s %.40s' here, but the rules ask %.80s for '%s'; was its "
                  "scenario changed?",
                  wo_move_word(move->kind), move->text, request->who, request->what);
        return true;
    }
    r->askers[r->next++] = keep_text(r, request->who);
    if (move->kind == WO_MOVE_ORDER) {
        return give_order(r, request, move);
    }
    wo_read_values(request, move, values, r->course->error);
    return true;
}

static void ask(void *context, const wo_request *request, int *values) {
    referee *r = context;
    for (bool answered = r->stopped; !answered;) {
        const wo_move *move = next_move(r, request);
        bool is_the_gms = move && (move->kind == WO_MOVE_CHANGE || move->kind == WO_MOVE_END);
        answered = !move || is_the_gms || use_move(r, request, move, values);
        if (is_the_gms || (!move && !roll_for_him(r, request, values))) {
            stop(r, request);
        }
    }
    r->stopped |= !wo_ok(r->course->error);
}

/* ---- Steps ---- */

/* Takes the state back to where the step stopped or, if the rules allow no more, to its start. */
static void go_back_to_stop(const referee *r) {
    wo_position position;
    restore_state(r->course, AT_START);
    if (r->next > r->first && wo_course_position(r->course, &position) &&
        position.starting_tokens[0] > 0) {
        restore_state(r->course, AT_STOP);
    }
}

/* The GM ends the battle as it stands, with the wounds and the tokens of a round that is begun. */
static wo_step end_battle(referee *r, const wo_move *move, const wo_referee *asker) {
    const wo_contest *contest = wo_course_contest(r->course);
    int army = 0;
    wo_ending ending = WO_ROUTED;
    if (!wo_read_ending(contest, move, &army, &ending, r->course->error)) {
        return WO_STEP_NONE;
    }
    go_back_to_stop(r);
    wo_story_free(&r->story);
    r->p->line_count = r->next > r->first ? r->p->line_count : r->p->step_line;
    r->next++;
    r->stopped = false;
    return contest->stepper.ops->end(contest->plan, r->course->leg->state, army, ending, asker);
}

/* The move that stopped the step, if it is one of the GM's and may be made now. */
static const wo_move *intervention(referee *r, int kind) {
    const wo_log *log = r->p->log;
    const wo_move *move = r->stopped && r->next < log->count ? &log->moves[r->next] : NULL;
    if (!move || move->kind != kind || !wo_ok(r->course->error)) {
        return NULL;
    }
    if (r->course->next != WO_STEP_ROUND) {
        wo_refuse(r->course->error, move->place,
                  "the fighting is over; 'undo' goes back into the battle");
        return NULL;
    }
    return move;
}

static wo_step try_step(referee *r) {
    const wo_contest *contest = wo_course_contest(r->course);
    bool is_replay = r->p->rolling == WO_ROLL_ALL;
    wo_referee asker = {is_replay ? NULL : ask, r, is_replay ? NULL : &r->story};
    keep_state(r->course, AT_START);
    wo_step next = contest->stepper.ops->step(contest->plan, r->course->leg->state, &asker);
    for (const wo_move *end; (end = intervention(r, WO_MOVE_END));) {
        next = end_battle(r, end, &asker);
    }
    take_down_story(r);
    return next;
}

/* Takes one step, starting it again after each change. */
static wo_step take_step(referee *r) {
    wo_playback *p = r->p;
    r->first = r->next;
    while (!wo_playback_is_over(p)) {
        if (r->course->next == WO_STEP_ROUND && p->visit && !p->visit(p->context, p)) {
            return WO_STEP_NONE;
        }
        p->step_line = p->line_count;
        wo_step next = try_step(r);
        const wo_move *change = intervention(r, WO_MOVE_CHANGE);
        if (!change) {
            r->next = WO_MAX(r->next, r->heard);
            return next;
        }
        restore_state(r->course, AT_START);
        p->line_count = p->step_line;
        p->changes++;
        r->heard = r->next + 1;
        r->next = r->first;
        r->stopped = false;
        if (!wo_course_change(r->course, change, &r->story)) {
            return WO_STEP_NONE;
        }
        take_down_story(r);
    }
    r->next = r->heard; /* a change has decided the battle */
    return WO_STEP_NONE;
}

static bool finish_step(referee *r, wo_step next) {
    wo_playback *p = r->p;
    bool ends_battle = next == WO_STEP_REST || next == WO_STEP_NONE;
    p->rounds += r->course->next == WO_STEP_ROUND;
    r->course->next = next;
    if (r->has_rolled &&
        (p->rolling == WO_ROLL_ROUND || (p->rolling == WO_ROLL_BATTLE && ends_battle))) {
        p->rolling = WO_ROLL_NOTHING;
    }
    if (!ends_battle) {
        return true;
    }
    p->sequel_leg = r->course->leg;
    return wo_course_sequel(r->course, &p->sequel) && wo_course_take_in_joiners(r->course);
}

static bool describe_stop(const referee *r) {
    wo_playback *p = r->p;
    const wo_log *log = p->log;
    if (!r->stopped && r->next < log->count) {
        return wo_refuse(r->course->error, log->moves[r->next].place,
                         "the game is over before this; was its scenario changed?");
    }
    if (!r->stopped) {
        return wo_course_position(r->course, &p->now);
    }
    go_back_to_stop(r);
    bool ok = wo_course_position(r->course, &p->now);
    restore_state(r->course, AT_START);
    return ok;
}

bool wo_play_back(wo_playback *p) {
    wo_course *course = &p->course;
    referee r = {.p = p, .course = course};
    r.askers = WO_NEW(course->arena, const char *, p->log->count + 1);
    bool ok = r.askers && wo_course_begin(course, p->start, p->seed, p->number, &r.story);
    take_down_story(&r);
    if (ok && wo_playback_is_over(p)) {
        ok = finish_step(&r, WO_STEP_NONE);
    }
    while (ok && !r.stopped && !wo_playback_is_over(p)) {
        wo_step next = take_step(&r);
        ok = wo_ok(course->error) && (r.stopped || finish_step(&r, next));
    }
    wo_story_free(&r.story);
    ok = ok && describe_stop(&r);
    return course->arena->failed ? wo_fail_memory(course->error) : ok;
}
