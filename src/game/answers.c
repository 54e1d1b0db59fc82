#include "game/answers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/base.h"

/* Stands for a duel, or a margin, that was left to the rules. */
static const char BY_THE_RULES[] = "rules";

const char *wo_after_word(const char *text, const char *word) {
    size_t length = strlen(word);
    if (strncasecmp(text, word, length) != 0 || (text[length] && text[length] != ' ')) {
        return NULL;
    }
    return text + length + strspn(text + length, " ");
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

/* ---- A hero's orders ---- */

bool wo_is_order(const char *text) {
    return wo_after_word(text, "point") || wo_after_word(text, "roll") ||
           wo_after_word(text, "rest") || wo_after_word(text, "attack") ||
           wo_after_word(text, "challenge");
}

static bool choose_attack(const wo_request *request, const char *text, wo_place place,
                          wo_error *error) {
    int numbers[WO_MOST_REQUESTED];
    if (read_numbers(text, numbers) != 1 || numbers[0] < 1) {
        return wo_refuse(error, place, "say which attack by its number, as in 'attack 2'");
    }
    if (numbers[0] > WO_MAX_ATTACKS || !(request->orders->usable_attacks >> (numbers[0] - 1) & 1)) {
        return wo_refuse(error, place, "%s has no attack %d with any supply left", request->who,
                         numbers[0]);
    }
    request->orders->attack = numbers[0] - 1;
    return true;
}

static bool choose_challenge(const wo_contest *contest, const wo_request *request, const char *name,
                             wo_place place, wo_error *error) {
    const char *names[WO_ARMIES * WO_MAX_CHARACTERS + 1] = {0};
    int count = 0;
    if (!*name) {
        request->orders->challenge = WO_NO_CHALLENGE;
        return true;
    }
    for (int who = 0; who < contest->character_count; who++) {
        if (!(request->orders->challengeable >> who & 1)) {
            continue;
        }
        names[count++] = contest->characters[who].name;
        if (wo_same_word(contest->characters[who].name, name)) {
            request->orders->challenge = who;
            return true;
        }
    }
    return wo_refuse(error, place, "%s cannot challenge '%.80s'%s", request->who, name,
                     count ? wo_words_hint(names, name).text
                           : "; both need 'duel', and must still be in the fight");
}

bool wo_read_order(const wo_contest *contest, const wo_request *request, const wo_move *move,
                   wo_error *error) {
    wo_hero_orders *orders = request->orders;
    const char *attack = wo_after_word(move->text, "attack");
    const char *foe = wo_after_word(move->text, "challenge");
    if (!orders) {
        return wo_refuse(error, move->place, "'%.40s' is for a hero's attack", move->text);
    }
    if (attack) {
        return choose_attack(request, attack, move->place, error);
    }
    if (foe) {
        return choose_challenge(contest, request, foe, move->place, error);
    }
    orders->rests = wo_same_word(move->text, "rest");
    orders->spends_point = wo_same_word(move->text, "point");
    if (!orders->rests && !orders->spends_point && !wo_same_word(move->text, "roll")) {
        return wo_refuse(error, move->place, "'%.40s' is not an order", move->text);
    }
    return !orders->spends_point || orders->has_point ||
           wo_refuse(error, move->place, "%s has no hero point left", request->who);
}

/* ---- The GM's ending ---- */

bool wo_read_ending(const wo_contest *contest, const wo_move *move, int *army, wo_ending *ending,
                    wo_error *error) {
    static const char *const ENDINGS[] = {"retreated", "routed", "destroyed", NULL};
    const char *const armies[] = {contest->armies[0], contest->armies[1], NULL};
    const char *space = strrchr(move->text, ' ');
    char name[256];
    int index = 0;
    if (!space) {
        return wo_refuse(error, move->place, "say who is beaten and how, as in 'end %.80s routed'",
                         armies[1]);
    }
    snprintf(name, sizeof name, "%.*s", (int)(space - move->text), move->text);
    if ((*army = wo_word_find(armies, name)) < 0) {
        return wo_refuse(error, move->place, "there is no army '%.80s'%s", name,
                         wo_words_hint(armies, name).text);
    }
    bool ok = read_choice(ENDINGS, space + 1, move->place, &index, error);
    *ending = (wo_ending)(WO_RETREATED + index);
    return ok;
}
