/* What the text of a move means: a roll, a choice, an order, or a deed of the GM's. Whatever cannot
 * be is refused at the move's place. */
#include "game/game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "engine/position.h"

/* How a saved game has WO_LEFT_TO_THE_RULES. */
static const char BY_THE_RULES[] = "rules";

const char *wo_after_word(const char *text, const char *word) {
    size_t length = strlen(word);
    if (strncasecmp(text, word, length) != 0 || (text[length] && text[length] != ' ')) {
        return NULL;
    }
    return text + length + strspn(text + length, " ");
}

/* A name without the quotes around it, which a phone may have curled. */
static const char *unquoted(const char *name, wo_arena *arena) {
    static const char *const QUOTES[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    size_t length = strlen(name);
    for (size_t i = 0; i < WO_COUNT(QUOTES); i++) {
        size_t width = strlen(QUOTES[i][0]);
        if (length > 2 * width && !strncmp(name, QUOTES[i][0], width) &&
            !strcmp(name + length - width, QUOTES[i][1])) {
            return wo_clean_text(arena, name + width, length - 2 * width);
        }
    }
    return name;
}

/* Quotes may also be part of the name. */
static bool is_name(const char *typed, const char *name, wo_arena *arena) {
    return wo_same_word(typed, name) || wo_same_word(unquoted(typed, arena), name);
}

/* ---- Rolls and choices ---- */

/* Reads whole numbers with spaces, commas or plus signs between them. Returns how many there are,
 * or 0 if there is anything else or more than WO_MOST_REQUESTED. */
static int read_numbers(const char *text, int *numbers) {
    int count = 0;
    while (*(text += strspn(text, " ,+"))) {
        size_t digits = strspn(text, "0123456789");
        if (digits == 0 || digits > 9 || count == WO_MOST_REQUESTED) {
            return 0;
        }
        numbers[count++] = (int)strtol(text, NULL, 10);
        text += digits;
    }
    return count;
}

static bool are_dice(const int *numbers, int count, const wo_request *request) {
    for (int i = 0; i < count; i++) {
        if (numbers[i] < 1 || numbers[i] > request->sides) {
            return false;
        }
    }
    return count == request->count;
}

static bool read_sum(const wo_request *request, const wo_move *move, int *sum, wo_error *error) {
    int numbers[WO_MOST_REQUESTED];
    int count = read_numbers(move->text, numbers);
    int most = request->count * request->sides;
    if (count == 1 && request->sides == 100 && !strcmp(move->text, "00")) {
        numbers[0] = 100;
    }
    if ((count == 1 && numbers[0] >= request->count && numbers[0] <= most) ||
        are_dice(numbers, count, request)) {
        for (*sum = 0; count > 0; count--) {
            *sum += numbers[count - 1];
        }
        return true;
    }
    if (request->count == 1) {
        return wo_refuse(error, move->place,
                         "a d%d cannot show '%.40s'; give the die as it fell, from 1 to %d",
                         request->sides, move->text, most);
    }
    return wo_refuse(error, move->place,
                     "%dd%d cannot show '%.40s'; give the sum of the dice, from %d to %d",
                     request->count, request->sides, move->text, request->count, most);
}

static bool read_each(const wo_request *request, const wo_move *move, int *dice, wo_error *error) {
    int numbers[WO_MOST_REQUESTED];
    int count = read_numbers(move->text, numbers);
    if (!are_dice(numbers, count, request)) {
        return wo_refuse(error, move->place, "this takes %d number%s from 1 to %d%s, not '%.40s'",
                         request->count, wo_plural(request->count), request->sides,
                         request->count > 1 ? " with spaces between" : "", move->text);
    }
    memcpy(dice, numbers, (size_t)count * sizeof *dice);
    return true;
}

static bool read_amount(const wo_move *move, int *amount, wo_error *error) {
    int numbers[WO_MOST_REQUESTED];
    if (!strcmp(move->text, BY_THE_RULES)) {
        *amount = WO_LEFT_TO_THE_RULES;
    } else if (read_numbers(move->text, numbers) == 1 && numbers[0] <= WO_MAX_HP) {
        *amount = numbers[0];
    } else {
        return wo_refuse(error, move->place, "this takes one number from 0 to %s, not '%.40s'",
                         wo_grouped(WO_MAX_HP).text, move->text);
    }
    return true;
}

/* The start of a word will do, if no other starts so. */
static bool read_choice(const char *const *words, const char *text, wo_place place, int *choice,
                        wo_error *error) {
    int matches = 0;
    int found = 0;
    for (int i = 0; words[i] && *text; i++) {
        if (!strncasecmp(words[i], text, strlen(text))) {
            found = i;
            matches++;
        }
    }
    if (matches != 1) {
        return wo_refuse(error, place, "unknown word '%.40s'%s", text,
                         wo_words_hint(words, text).text);
    }
    *choice = found;
    return true;
}

static const char *plain_choice(const wo_request *request, const char *text) {
    for (const char *const *pair = request->synonyms; pair && *pair; pair += 2) {
        if (wo_same_word(pair[0], text)) {
            return pair[1];
        }
    }
    return text;
}

bool wo_read_values(const wo_request *request, const wo_move *move, int *values, wo_error *error) {
    switch (request->kind) {
    case WO_REQUEST_SUM:
        return read_sum(request, move, values, error);
    case WO_REQUEST_EACH:
        return read_each(request, move, values, error);
    case WO_REQUEST_CHOICE:
        return read_choice(request->choices, plain_choice(request, move->text), move->place, values,
                           error);
    default:
        return read_amount(move, values, error);
    }
}

wo_numeral wo_values_text(const wo_request *request, const int *values) {
    wo_numeral typed = {""};
    if (request->kind == WO_REQUEST_CHOICE || values[0] == WO_LEFT_TO_THE_RULES) {
        snprintf(typed.text, sizeof typed.text, "%s",
                 request->kind == WO_REQUEST_CHOICE ? request->choices[values[0]] : BY_THE_RULES);
        return typed;
    }
    for (int i = 0; i < (request->kind == WO_REQUEST_EACH ? request->count : 1); i++) {
        size_t length = strlen(typed.text);
        snprintf(typed.text + length, sizeof typed.text - length, "%s%d", i ? " " : "", values[i]);
    }
    return typed;
}

/* ---- Orders ---- */

const char *wo_order_text(const wo_order *order, wo_arena *arena) {
    return wo_arena_printf(arena, "%s%s%s", order->word, *order->object ? " " : "", order->object);
}

bool wo_read_order(const wo_request *request, const wo_move *move, wo_error *error) {
    wo_order_menu *menu = request->orders;
    wo_arena arena = {0};
    for (int i = 0; i < menu->count; i++) {
        const char *object = wo_after_word(move->text, menu->items[i].word);
        if (object && is_name(object, menu->items[i].object, &arena)) {
            menu->given = i;
            wo_arena_free(&arena);
            return true;
        }
    }
    const char *texts[WO_MOST_ORDERS + 1] = {0};
    for (int i = 0; i < menu->count; i++) {
        texts[i] = wo_order_text(&menu->items[i], &arena);
    }
    wo_refuse(error, move->place, "%.80s cannot take the order '%.80s' now%s", request->who,
              move->text, wo_words_hint(texts, move->text).text);
    if (arena.failed) {
        wo_blame_memory(error);
    }
    wo_arena_free(&arena);
    return false;
}

/* ---- The GM's deeds ---- */

typedef struct {
    wo_game *game;
    const wo_move *move;
    wo_arena *arena;
    wo_position now;
} deed;

static const wo_contest *contest_of(const deed *d) {
    return wo_contest_of(d->game->at.plan);
}

/* A deed's text is a name and then one more word. */
typedef struct {
    const char *name, *last;
} two_parts;

static two_parts split_off_last_word(const char *text, wo_arena *arena) {
    const char *space = strrchr(text, ' ');
    return (two_parts){wo_clean_text(arena, text, space ? (size_t)(space - text) : 0),
                       space ? space + 1 : text};
}

static bool read_count(const char *text, int64_t most, int64_t *count) {
    return !wo_parse_whole(text, count) && *count >= 0 && *count <= most;
}

static int find_character(const deed *d, const char *name) {
    const char *names[WO_ARMIES * WO_MAX_CHARACTERS + 1] = {0};
    for (size_t i = 0; i < d->now.character_count; i++) {
        names[i] = d->now.characters[i].name;
    }
    name = wo_word_find(names, name) < 0 ? unquoted(name, d->arena) : name;
    int who = wo_word_find(names, name);
    if (who < 0) {
        wo_refuse(d->game->error, d->move->place, "nobody called '%.80s' has any hp%s", name,
                  names[0] ? wo_words_hint(names, name).text : "");
    }
    return who;
}

static bool change_hp(deed *d, bool heals) {
    wo_game *game = d->game;
    two_parts parts = split_off_last_word(d->move->text, d->arena);
    int64_t amount = 0;
    if (!*parts.name || !read_count(parts.last, WO_MAX_HP, &amount)) {
        return wo_refuse(game->error, d->move->place,
                         "say who, and by how many hp up to %s, as in '%s %.80s 7'",
                         wo_grouped(WO_MAX_HP).text, d->move->word,
                         d->now.character_count ? d->now.characters[0].name : "NAME");
    }
    int who = find_character(d, parts.name);
    if (who < 0) {
        return false;
    }
    const wo_character_state *character = &d->now.characters[who];
    if (heals && character->died) {
        return wo_refuse(game->error, d->move->place, "%.80s is dead, and cannot be healed",
                         character->name);
    }
    amount = heals ? WO_MIN(amount, character->full_hp - character->hp) : amount;
    WO_TELL_LINE(&game->story, 1, "The GM %s %s by %d", heals ? "heals" : "wounds", character->name,
                 (int)amount);
    contest_of(d)->stepper.ops->wound(contest_of(d)->plan, game->at.plan->state, who,
                                      (int)(heals ? -amount : amount), &game->story);
    return true;
}

static bool wound(deed *d) {
    return change_hp(d, false);
}

static bool heal(deed *d) {
    return change_hp(d, true);
}

static bool refuse_army(const deed *d, const char *name) {
    const char *const armies[] = {contest_of(d)->armies[0], contest_of(d)->armies[1], NULL};
    return wo_refuse(d->game->error, d->move->place, "there is no army '%.80s'%s", name,
                     wo_words_hint(armies, name).text);
}

/* The army whose name starts the text, or -1. `rest` gets the words after its name. */
static int split_off_army(const deed *d, const char *text, const char **rest) {
    for (size_t length = strlen(text); length > 0; length--) {
        if (text[length] && text[length] != ' ') {
            continue;
        }
        const char *name = wo_clean_text(d->arena, text, length);
        for (int army = 0; army < WO_ARMIES; army++) {
            if (is_name(name, contest_of(d)->armies[army], d->arena)) {
                *rest = text + length + strspn(text + length, " ");
                return army;
            }
        }
    }
    return -1;
}

static bool end_battle(deed *d) {
    static const char *const ENDINGS[] = {"retreated", "routed", "destroyed", NULL};
    wo_game *game = d->game;
    two_parts parts = split_off_last_word(d->move->text, d->arena);
    const char *rest = "";
    int army = split_off_army(d, parts.name, &rest);
    int ending = 0;
    if (game->at.next != WO_STEP_ROUND) {
        return wo_refuse(game->error, d->move->place,
                         "the fighting is over; 'undo' goes back into the battle");
    }
    if (!*parts.name) {
        return wo_refuse(game->error, d->move->place,
                         "say who is beaten and how, as in 'end %.80s routed'",
                         contest_of(d)->armies[1]);
    }
    if (army < 0 || *rest) {
        return refuse_army(d, parts.name);
    }
    if (!read_choice(ENDINGS, parts.last, d->move->place, &ending, game->error)) {
        return false;
    }
    wo_referee referee = wo_game_referee(game);
    wo_game_after_step(
        game, contest_of(d)->stepper.ops->end(contest_of(d)->plan, game->at.plan->state, army,
                                              (wo_ending)(WO_RETREATED + ending), &referee));
    return true;
}

/* ---- Troops who join ---- */

bool wo_join_unit(wo_game *game, const wo_position *position, size_t unit, int64_t count,
                  wo_place place) {
    const wo_contest *contest = wo_contest_of(game->at.plan);
    const wo_unit_state *state = &position->units[unit];
    const char *army = contest->armies[state->army];
    size_t first = unit;
    while (first > 0 && position->units[first - 1].army == state->army) {
        first--;
    }
    int64_t troops = count;
    for (size_t i = first; i < position->unit_count && position->units[i].army == state->army;
         i++) {
        troops += position->units[i].before + position->units[i].joining;
    }
    if (troops > WO_MAX_TROOPS) {
        return wo_refuse(game->error, place, "this takes %.80s past the limit of %s troops", army,
                         wo_grouped(WO_MAX_TROOPS).text);
    }
    bool is_whole_army = state->bare && !strcmp(state->label, state->name);
    WO_TELL_LINE(&game->story, 1, "%s%s%s: %s %s", army, is_whole_army ? "" : ", ",
                 is_whole_army ? "" : state->label, wo_grouped(llabs(count)).text,
                 count < 0 ? "leave" : "join");
    contest->stepper.ops->join(contest->plan, game->at.plan->state, state->army, unit - first,
                               count, &game->story);
    return true;
}

/* An army that has one unit need not name it. */
static size_t find_unit(const wo_position *now, int army, const char *name, wo_nearest *nearest) {
    size_t only = WO_NOT_FOUND;
    size_t count = 0;
    for (size_t i = 0; i < now->unit_count; i++) {
        const wo_unit_state *unit = &now->units[i];
        if (unit->army == army && wo_same_word(unit->label, name)) {
            return i;
        }
        if (unit->army == army && (!*name || wo_same_word(unit->name, name))) {
            only = i;
            count++;
        }
    }
    for (size_t i = 0; count != 1 && i < now->unit_count; i++) {
        if (now->units[i].army == army) {
            wo_nearest_offer(nearest, now->units[i].label);
        }
    }
    return count == 1 ? only : WO_NOT_FOUND;
}

/* Lists a new unit with no troops. Without `keys`, the bestiary must know it. */
static bool add_unit(deed *d, int army, const char *name, const char *keys) {
    const wo_new_troops *troops = &d->now.new_troops[army];
    wo_move change = *d->move;
    change.text = wo_arena_printf(d->arena, "armies.%s.%s.%s={%s: 0%s%s",
                                  contest_of(d)->armies[army], troops->list, name,
                                  troops->count_key, keys ? ", " : "}", keys ? keys + 1 : "");
    return wo_game_change(d->game, &change, false, NULL) &&
           wo_describe_plan(d->game->at.plan, d->arena, &d->now, d->game->error);
}

/* A new force comes to the battle in hand, even if that lists those who are there. */
static bool bring_to_battle(deed *d, int army, const char *name) {
    wo_move change = *d->move;
    const char *path = wo_arena_printf(d->arena, "war.battles.%s.%s.with", d->now.battle_name,
                                       contest_of(d)->armies[army]);
    change.text = wo_change_text(
        d->arena, path, wo_spelt_name(d->arena, wo_arena_printf(d->arena, "add %s", name)));
    return wo_game_change(d->game, &change, false, NULL) &&
           wo_describe_plan(d->game->at.plan, d->arena, &d->now, d->game->error);
}

static bool refuse_unit(const deed *d, int army, const char *name, const wo_nearest *nearest) {
    const char *army_name = contest_of(d)->armies[army];
    const char *rating = d->now.new_troops[army].rating_key;
    wo_error_clear(d->game->error);
    if (!*name) {
        return wo_refuse(d->game->error, d->move->place,
                         "say which of the units of %.80s they join, as in 'join %.80s %.80s 100'",
                         army_name, army_name,
                         d->now.units[army ? d->now.unit_count - 1 : 0].label);
    }
    return wo_refuse(d->game->error, d->move->place, "%.80s has no unit '%.80s'%s", army_name, name,
                     nearest->word || !d->now.new_troops[army].list
                         ? wo_nearest_hint(nearest).text
                         : wo_arena_printf(d->arena,
                                           "; for a new one, put its keys last, as in "
                                           "'join %.200s {%s: 2}'",
                                           d->move->text, rating));
}

/* "ARMY UNIT 100", and for a new unit perhaps "{cr: 2}". */
static bool join(deed *d) {
    wo_game *game = d->game;
    const char *text = d->move->text;
    const char *keys = *text && text[strlen(text) - 1] == '}' ? strstr(text, " {") : NULL;
    two_parts parts = split_off_last_word(
        wo_clean_text(d->arena, text, keys ? (size_t)(keys++ - text) : strlen(text)), d->arena);
    int64_t count = 0;
    const char *name = "";
    if (!*parts.name || !read_count(parts.last, WO_MAX_TROOPS, &count)) {
        return wo_refuse(game->error, d->move->place,
                         "say which army and unit they join, and how many, as in "
                         "'join %.80s %.80s 100'",
                         contest_of(d)->armies[0], d->now.units[0].label);
    }
    int army = split_off_army(d, parts.name, &name);
    if (army < 0) {
        return refuse_army(d, wo_arena_copy(d->arena, parts.name, strcspn(parts.name, " ")));
    }
    wo_nearest nearest = {.typed = name};
    size_t unit = find_unit(&d->now, army, name, &nearest);
    const char *plain = unquoted(name, d->arena);
    if (unit == WO_NOT_FOUND && plain != name) {
        name = plain;
        nearest = (wo_nearest){.typed = name};
        unit = find_unit(&d->now, army, name, &nearest);
    }
    if (unit != WO_NOT_FOUND && keys) {
        return wo_refuse(game->error, d->move->place, "%.80s has %.80s already, so leave out %.80s",
                         contest_of(d)->armies[army], name, keys);
    }
    if (unit == WO_NOT_FOUND && *name && d->now.new_troops[army].list &&
        add_unit(d, army, name, keys)) {
        unit = find_unit(&d->now, army, name, &nearest);
        if (unit != WO_NOT_FOUND && d->now.units[unit].absent && !d->now.has_rounds &&
            !bring_to_battle(d, army, name)) {
            return false;
        }
    }
    if (!wo_ok(game->error) && (keys || game->error->status != WO_BAD_INPUT)) {
        return false;
    }
    return unit == WO_NOT_FOUND ? refuse_unit(d, army, name, &nearest)
                                : wo_join_unit(game, &d->now, unit, count, d->move->place);
}

/* ---- The list of deeds ---- */

static bool change(deed *d) {
    return wo_game_change(d->game, d->move, false, &d->game->story);
}

static bool change_for_good(deed *d) {
    return wo_game_change(d->game, d->move, true, &d->game->story);
}

static const struct {
    const char *word;
    bool is_typed; /* a line that starts with the word is this deed */
    bool (*carry_out)(deed *d);
} DEEDS[] = {
    {"wound", true, wound},    {"heal", true, heal},      {"join", true, join},
    {"end", true, end_battle}, {"change", false, change}, {"set", false, change_for_good},
};

static size_t deed_number(const char *word) {
    size_t i = 0;
    while (i < WO_COUNT(DEEDS) && strcmp(DEEDS[i].word, word) != 0) {
        i++;
    }
    return i;
}

bool wo_is_deed(const char *word) {
    return deed_number(word) < WO_COUNT(DEEDS);
}

/* A name may have '=' in it, and a PATH may start with an army called "End of days". */
wo_move wo_deed_of(const char *line) {
    const char *equals = strchr(line, '=');
    bool is_path = equals && memchr(line, '.', (size_t)(equals - line));
    for (size_t i = 0; i < WO_COUNT(DEEDS) && !is_path; i++) {
        const char *text = DEEDS[i].is_typed ? wo_after_word(line, DEEDS[i].word) : NULL;
        if (text) {
            return (wo_move){.word = DEEDS[i].word, .text = text};
        }
    }
    return (wo_move){.word = equals ? "change" : NULL, .text = line};
}

bool wo_do_deed(wo_game *game, const wo_move *move) {
    wo_arena arena = {0};
    deed d = {game, move, &arena, {0}};
    bool ok = wo_describe_plan(game->at.plan, &arena, &d.now, game->error) &&
              DEEDS[deed_number(move->word)].carry_out(&d);
    ok = arena.failed ? wo_blame_memory(game->error) : ok;
    wo_arena_free(&arena);
    return ok;
}
