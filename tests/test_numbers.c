/* Numbers as people write them. */
#include <stdio.h>

#include "base/base.h"
#include "support/testing.h"

typedef const char *parser(const char *text, wo_fraction *result);

typedef struct {
    const char *text;
    int64_t numerator, denominator;
} reading;

typedef struct {
    const char *text, *cause;
} refusal;

static const char *parse_whole(const char *text, wo_fraction *result) {
    result->denominator = 1;
    return wo_parse_whole(text, &result->numerator);
}

static void check_readings(parser *parse, const reading *cases, size_t count) {
    for (const reading *c = cases; c < cases + count; c++) {
        wo_fraction got = {0};
        const char *cause = parse(c->text, &got);
        if (cause || got.numerator != c->numerator || got.denominator != c->denominator) {
            fail_msg("'%s' %s", c->text, cause ? cause : wo_fraction_text(got).text);
        }
    }
}

static void check_refusals(parser *parse, const refusal *cases, size_t count) {
    for (const refusal *c = cases; c < cases + count; c++) {
        wo_fraction got = {0};
        const char *cause = parse(c->text, &got);
        char said[400];
        snprintf(said, sizeof said, "'%s' %s", c->text, cause ? cause : "was accepted");
        assert_contains(said, c->cause);
    }
}

TEST(fractions_are_exact) {
    static const reading CASES[] = {
        {"0", 0, 1},        {"+3", 3, 1},         {"-3", -3, 1},        {"−3", -3, 1},
        {" 7 ", 7, 1},      {"0.5", 1, 2},        {".125", 1, 8},       {"0,5", 1, 2},
        {"0,125", 1, 8},    {"1,25", 5, 4},       {"2.0", 2, 1},        {"1.500", 3, 2},
        {"0.33", 33, 100},  {"2/4", 1, 2},        {"1 / 3", 1, 3},      {"1⁄8", 1, 8},
        {"1 1/2", 3, 2},    {"-1 1/2", -3, 2},    {"½", 1, 2},          {"2¾", 11, 4},
        {"⅓", 1, 3},        {"1e3", 1000, 1},     {"2.5E-1", 1, 4},     {"1 100/200", 3, 2},
        {"1,500", 1500, 1}, {"1,000.5", 2001, 2}, {"1.000,5", 2001, 2}, {"1 000,5", 2001, 2},
    };
    check_readings(wo_parse_fraction, CASES, WO_COUNT(CASES));
}

TEST(what_is_no_number_is_refused) {
    static const refusal CASES[] = {
        {"", "not a number"},
        {"-", "not a number"},
        {".", "not a number"},
        {"many", "not a number"},
        {"1/0", "not a number"},
        {"1/", "not a number"},
        {"1.2.3", "not a number"},
        {"1,000,5", "not a number"},
        {"1,000 000", "not a number"},
        {"3 4", "not a number"},
        {"0x10", "not a number"},
        {"nan", "not a number"},
        {"1e", "not a number"},
        {"--1", "not a number"},
        {"1e19", "too large"},
        {"1e-19", "too large"},
        {"1e99999999999", "too large"},
        {"123456789012345678901234567890123456789012345", "too large"},
    };
    check_refusals(wo_parse_fraction, CASES, WO_COUNT(CASES));
}

TEST(thousands_are_grouped_in_any_locale) {
    static const reading CASES[] = {
        {"30,000", 30000, 1},
        {"30 000", 30000, 1},
        {"30\u00A0000", 30000, 1},
        {"30\u202F000", 30000, 1},
        {"30'000", 30000, 1},
        {"30’000", 30000, 1},
        {"30_000", 30000, 1},
        {"1.000.000", 1000000, 1},
        {"12,34,567", 1234567, 1},
        {"1,800.00", 1800, 1},
        {"1,800.000", 1800, 1},
        {"1.8E+03", 1800, 1},
        {"20.0", 20, 1},
        {"007", 7, 1},
        {"9223372036854775807", INT64_MAX, 1},
    };
    check_readings(parse_whole, CASES, WO_COUNT(CASES));
}

TEST(a_doubtful_whole_number_is_refused) {
    static const refusal CASES[] = {
        {"1.000", "decimals or thousands"},   {"1.800", "decimals or thousands"},
        {"10,00", "each three digits"},       {"1,0000", "each three digits"},
        {"1800,000", "each three digits"},    {"1.5", "not a whole number"},
        {"1/2", "not a whole number"},        {"20 orcs", "not a whole number"},
        {"9223372036854775808", "too large"},
    };
    check_refusals(parse_whole, CASES, WO_COUNT(CASES));
}

TEST(challenge_ratings_as_lists_print_them) {
    static const reading CASES[] = {
        {"0", 0, 1},
        {"1000", 1000, 1},
        {"CR 1/2", 1, 2},
        {"13/MR 5", 13, 1},
        {"1/2 / mr1 (200 XP)", 1, 2},
        {"1/4 (50 XP)", 1, 4},
        {"5 (1,800 XP)", 5, 1},
        {"5 (1", 5, 1},
        {"3(700)", 3, 1},
        {"2 [a (b)] (c)", 2, 1},
        {"0 (0 or 10 XP)", 0, 1},
        {"0 1/2", 1, 2},
        {"01/08", 1, 8},
        {"2.00", 2, 1},
    };
    check_readings(wo_parse_cr, CASES, WO_COUNT(CASES));
}

TEST(only_roundings_become_fractions) {
    static const reading CASES[] = {
        {"0.33", 1, 3},      {"0,33", 1, 3},       {"0.333", 1, 3},
        {"0.330", 1, 3},     {"0.17", 1, 6},       {"0.167", 1, 6},
        {"0.13", 1, 8},      {"0.1300", 1, 8},     {"0.333333333333333", 1, 3},
        {"0.666667", 2, 3},  {"0.33333334", 1, 3}, {"0.33333333333333331", 1, 3},
        {"0.3", 3, 10},      {"0.30", 3, 10},      {"0.1", 1, 10},
        {"0.2", 1, 5},       {"0.34", 17, 50},     {"33/100", 33, 100},
        {"0.015625", 1, 64}, {"1.33", 133, 100},
    };
    check_readings(wo_parse_cr, CASES, WO_COUNT(CASES));
}

TEST(a_bad_challenge_rating_gets_its_cause) {
    static const refusal CASES[] = {
        {"", "is empty"},
        {"NA", "is not a CR"},
        {"—", "is not a CR"},
        {"1/0", "is not a CR"},
        {"13/MR 5 or 9", "mythic rank"},
        {"-1", "is negative"},
        {"1000.5", "over the limit"},
        {"1-2", "two values"},
        {"3 or 5", "two values"},
        {"3 (700 XP) or 5 (1,800 XP)", "two values"},
        {"3 in lair", "put notes in brackets"},
        {"2-Jan", "into a date"},
        {"Jan-02", "into a date"},
        {"44563", "into a date"},
        {"1/2/2024", "into a date"},
        {"2024-01-02", "into a date"},
        {"01. Mär", "into a date"},
        {"01-févr", "into a date"},
        {"01.фев", "into a date"},
        {"01.02", "into a date"},
        {"1.2.", "into a date"},
        {"1月2日", "into a date"},
    };
    check_refusals(wo_parse_cr, CASES, WO_COUNT(CASES));
}

TEST(a_percent_sign_is_reported_and_not_applied) {
    wo_fraction got;
    bool percent;
    assert_null(wo_parse_percent("0,05 %", &got, &percent));
    assert_true(percent && got.numerator == 1 && got.denominator == 20);
    assert_null(wo_parse_percent("0.6", &got, &percent));
    assert_true(!percent && got.numerator == 3 && got.denominator == 5);
    assert_non_null(wo_parse_percent("60%%", &got, &percent));
    assert_non_null(wo_parse_percent("%", &got, &percent));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fractions_are_exact),
        cmocka_unit_test(what_is_no_number_is_refused),
        cmocka_unit_test(thousands_are_grouped_in_any_locale),
        cmocka_unit_test(a_doubtful_whole_number_is_refused),
        cmocka_unit_test(challenge_ratings_as_lists_print_them),
        cmocka_unit_test(only_roundings_become_fractions),
        cmocka_unit_test(a_bad_challenge_rating_gets_its_cause),
        cmocka_unit_test(a_percent_sign_is_reported_and_not_applied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
