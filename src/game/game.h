/* A game at the table: a scenario, and the moves that have been made in it.
 *
 * The game knows no rule. It feeds its moves to a rule set's stepper (engine/stepping.h) until that
 * asks for one that has not been made, and there the battle stays paused until the next answer. */
#ifndef WO_GAME_GAME_H
#define WO_GAME_GAME_H

#include <warodds/play.h>

#include "edit/edit.h"
#include "engine/survey.h"
#include "scenario/scenario.h"

/* A roll or a decision that the rules asked for, an order, or a deed of the GM's. */
typedef struct {
    const char *word;  /* the request's `purpose`, "order", or the deed's word */
    const char *text;  /* as a player would type it: "14", "point", "Horde.plan=2" */
    bool opens_answer; /* `undo` takes back this and the moves after it */
    wo_place place;    /* in a saved game */
} wo_move;

typedef struct {
    wo_move *items;
    size_t count;
} wo_move_list;

/* The scenario as it was planned at the start or after one of the GM's changes, and the battle or
 * war that is being fought under it. */
typedef struct wo_game_plan {
    const wo_node *root;
    wo_planned planned;
    void *state;
    uint64_t number;       /* of the battle whose dice warodds rolls */
    int64_t *lost_earlier; /* by unit, under the plans before it; NULL for the first */
    struct wo_game_plan *earlier;
} wo_game_plan;

/* How far a game has come. */
typedef struct {
    wo_game_plan *plan;
    wo_step next;
    size_t moves, lines;    /* that have been used, and told */
    size_t rounds, battles; /* that are finished */
    size_t deeds;
} wo_game_point;

typedef struct {
    bool is_known;
    uint64_t battles, seed; /* that were asked for */
    bool has_parts;         /* the losses of units and forces were asked for too */
    char stage[200];
    wo_odds odds;
    bool is_played_out; /* it has only the measures that a wo_outcome gives */
} wo_game_odds;

/* The start of a round, to which the game can go back. */
typedef struct {
    wo_game_point point;
    void *state;
    wo_game_odds odds;
} wo_checkpoint;

typedef struct {
    int depth; /* as in a wo_story */
    const char *text;
} wo_told_line;

/* How much warodds rolls once the moves have run out. */
typedef enum { WO_ROLL_NOTHING, WO_ROLL_ONE, WO_ROLL_ROUND, WO_ROLL_BATTLE } wo_rolling;

/* Gives the move for a request once the game's own have run out, or NULL. */
typedef const wo_move *wo_move_source(void *context, const wo_request *request);

/* All of the saved game but its answers, as it was last written. */
typedef struct {
    wo_text text;
    size_t scenario_length; /* of the text before `game` */
    size_t file_count;
} wo_saved_head;

enum { WO_MOST_CHECKPOINTS = 44 };

struct wo_game {
    wo_scenario *scenario;
    const wo_node *start; /* the scenario's tree as the game began */
    const char *variant;  /* that is worked into it, or NULL */
    const char *origin;   /* the name of the scenario's file, or NULL if that is not known */
    uint64_t seed;
    bool is_replay;  /* warodds rolls everything, and keeps neither moves nor story */
    wo_error *error; /* of the call in hand */

    wo_arena arena;
    wo_arena *trees; /* for changed scenarios: `arena`, unless they are to outlive the game */
    wo_move_list moves;
    wo_told_line *lines;
    wo_checkpoint *checkpoints[WO_MOST_CHECKPOINTS + 1];
    size_t checkpoint_count;
    wo_game_point at;

    /* While moves are being made. */
    wo_story story; /* what has been told, and is not yet among the `lines` */
    wo_rolling rolling;
    bool has_rolled, opens_answer;
    wo_move_source *source; /* may be NULL */
    void *source_context;

    /* What the rules wait for. */
    bool is_paused;
    wo_request request;
    wo_order_menu orders;
    wo_arena request_arena;

    /* What the last answer led to. */
    struct {
        wo_arena arena;
        wo_position position;
        const char *prompt, *news;
        size_t first_line; /* that is news */
        bool odds_moved;
        wo_game_odds *odds; /* NULL until they are asked for */
        wo_lines notes;     /* on next week's armies */
    } now;

    wo_saved_head saved_head;
    wo_saved_head *saved; /* to that, so that writing a `const` game can keep it up to date */
};

static inline const wo_contest *wo_contest_of(const wo_game_plan *plan) {
    return &plan->planned.contest;
}

static inline bool wo_game_is_over(const wo_game *game) {
    return game->at.next == WO_STEP_NONE;
}

static inline wo_router wo_game_router(const wo_game *game, wo_arena *arena, const wo_node *root) {
    return (wo_router){arena, &game->scenario->files, root, {.file = "the game"}, game->error};
}

/* Functions that return false or NULL have set the game's `error`. */

/* ---- game.c: opening a game, and its answers ---- */

/* A game that has no plan yet. `trees` may be NULL. */
wo_game *wo_game_new(wo_scenario *scenario, uint64_t seed, wo_arena *trees, wo_error *error);

/* Another game, as this one stood at the start of the round in hand, but with the GM's deeds since.
 * Its position can be written as keys. */
wo_game *wo_game_at_start_of_round(const wo_game *game, wo_arena *trees);

/* Keeps the first `count` moves, and makes these after them. */
bool wo_game_replace_moves(wo_game *game, size_t count, const wo_move_list *moves);

bool wo_game_can_undo(const wo_game *game);

/* "Mira, spell: d20 +9 against AC 17, needing 8" */
const char *wo_prompt_of(const wo_request *request, wo_arena *arena);

/* ---- referee.c: making the moves, and taking them back ---- */

/* Plans the game's `start`, and stands before its first step. */
bool wo_game_begin(wo_game *game, uint64_t number);

/* Copies the move's text. */
bool wo_game_add_move(wo_game *game, wo_move move);

/* Makes the moves that have been added, and then any that warodds is to roll. */
bool wo_game_go_on(wo_game *game, wo_rolling rolling);

/* Takes back all but the first `count` moves. */
bool wo_game_go_back(wo_game *game, size_t count);

/* Takes what a step or a deed says comes next. */
void wo_game_after_step(wo_game *game, wo_step next);

wo_referee wo_game_referee(wo_game *game);
void wo_game_free_progress(wo_game *game);

/* The start of the round in hand, or of the last. There is none if no round was ever begun. */
static inline wo_checkpoint *wo_last_checkpoint(const wo_game *game) {
    return game->checkpoint_count ? game->checkpoints[game->checkpoint_count - 1] : NULL;
}

/* ---- moves.c: what a move's text means ---- */

/* What follows `word` at the start of the text, in any letter case; NULL if it is not there. */
const char *wo_after_word(const char *text, const char *word);

/* Reads the values that a request asks for, or refuses them at the move's place. */
bool wo_read_values(const wo_request *request, const wo_move *move, int *values, wo_error *error);
wo_numeral wo_values_text(const wo_request *request, const int *values);

/* Gives the order in the request's menu. */
bool wo_read_order(const wo_request *request, const wo_move *move, wo_error *error);
const char *wo_order_text(const wo_order *order, wo_arena *arena);

bool wo_is_deed(const char *word);

/* The deed that a typed line stands for; its `word` is NULL if it is none. */
wo_move wo_deed_of(const char *line);

bool wo_do_deed(wo_game *game, const wo_move *deed);

/* Has troops join one of a position's units, and tells of it. */
bool wo_join_unit(wo_game *game, const wo_position *position, size_t unit, int64_t count,
                  wo_place place);

/* ---- changes.c: plans, and the GM's changes to the scenario ---- */

/* Plans `root`, and begins its battle or war. `earlier` may be NULL. */
wo_game_plan *wo_game_plan_new(const wo_game *game, wo_router router, wo_game_plan *earlier,
                               uint64_t number, wo_story *story);
void wo_game_plan_free(wo_game_plan *plan);

/* How things stand under a plan, with each unit's losses in the whole game. */
bool wo_describe_plan(const wo_game_plan *plan, wo_arena *arena, wo_position *position,
                      wo_error *error);

/* The troops that a unit has in the field now. */
static inline int64_t wo_troops_now(const wo_unit_state *unit) {
    return unit->after - unit->casualties;
}

/* A plan of the scenario that starts from a position of `plan`, paused at the same roll. */
wo_game_plan *wo_plan_from_here(const wo_game *game, wo_router router, wo_game_plan *plan,
                                const wo_position *position);

/* Makes the GM's "PATH=VALUE". A key that a war's battle may replace is changed for the battle in
 * hand alone, unless the change is `for_good`. */
bool wo_game_change(wo_game *game, const wo_move *change, bool for_good, wo_story *story);

/* ---- position.c: a position as a scenario ----
 *
 * The first three return the router's root, changed. */

/* With the position's keys and counts. It must be a position of the contest that the root plans. */
const wo_node *wo_tree_at(wo_router router, const wo_position *position);

/* With `value` at a PATH; a NULL value takes out whatever is there. */
const wo_node *wo_tree_with(wo_router router, const char *path, const wo_node *value);

/* What stands at a PATH, or NULL. */
const wo_node *wo_tree_value(wo_router router, const char *path);

/* How many of the position's units, from `first` on, belong to the same army or force. */
size_t wo_count_fellow_units(const wo_position *position, size_t first);

/* Finds the units of one position among those of another. Starts as {position, {.arena = ...}}. */
typedef struct {
    const wo_position *position;
    wo_index index;
} wo_unit_finder;

/* NULL if it is not there. It is most likely to be number `guess`. */
const wo_unit_state *wo_find_same_unit(wo_unit_finder *finder, const wo_unit_state *unit,
                                       size_t guess);

/* ---- odds.c ---- */

/* The odds at a checkpoint or, if that is NULL, as the game stands. They are kept until the game
 * leaves that point, and finer ones will do unless the method watches parts. With `has_effort`,
 * even odds that are slow to find take all of the method's battles. */
const wo_game_odds *wo_find_game_odds(wo_game *game, wo_checkpoint *checkpoint,
                                      const wo_method *method, bool has_effort);

/* The contest, with only the measures that these odds of it have. */
wo_contest wo_contest_for_odds(const wo_contest *contest, const wo_game_odds *odds);

/* ---- report.c ---- */

/* "Round 3", "The ford, round 1", "The aftermath" or "The end". */
const char *wo_stage_of(const wo_position *position, wo_arena *arena);

/* "dead", "fallen", "withdrawn", or NULL. */
const char *wo_fate_of(const wo_character_state *character);

int64_t wo_troops_of(const wo_position *position, int army);

/* ---- next_variants.c ---- */

/* The router's root, which is next week's scenario, without the variants, events and expectations
 * that are no longer true of it. Each adds to the game's `notes`. NULL if it cannot be fought. */
const wo_node *wo_keep_what_holds(wo_game *game, wo_router router);

/* ---- saved.c and version_1.c ---- */

/* Starts a new game, or makes the moves of a saved one. */
bool wo_game_take_up(wo_game *game);

/* Brings a game that was saved in version 1 of the format to the same position. */
bool wo_take_up_version_1(wo_game *game, const wo_move_list *moves);

#endif
