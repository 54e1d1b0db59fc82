/* Any text as a number of each kind. What is accepted must read back from its own printing. */
#include "base/base.h"
#include "base/limits.h"
#include "fuzz.h"

static void require_sound(wo_fraction number) {
    wo_fraction again;
    REQUIRE(number.denominator > 0);
    REQUIRE(wo_gcd((wo_u128)llabs(number.numerator), (wo_u128)number.denominator) == 1);
    REQUIRE(!wo_parse_fraction(wo_fraction_text(number).text, &again));
    REQUIRE(again.numerator == number.numerator && again.denominator == number.denominator);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = terminated(data, size);
    wo_fraction number = {0};
    bool is_number = !wo_parse_fraction(text, &number);
    if (is_number) {
        require_sound(number);
    }
    int64_t whole;
    if (!wo_parse_whole(text, &whole)) {
        REQUIRE(is_number && number.denominator == 1 && number.numerator == whole);
        REQUIRE(!wo_parse_whole(wo_grouped(whole).text, &whole) && number.numerator == whole);
    }
    wo_fraction other;
    if (!wo_parse_cr(text, &other)) {
        require_sound(other);
        REQUIRE(other.numerator >= 0 && wo_fraction_compare(other, wo_whole(WO_MAX_CR)) <= 0);
        double rounding = is_number ? wo_fraction_value(other) - wo_fraction_value(number) : 0;
        REQUIRE(rounding < 0.0051 && rounding > -0.0051);
    }
    bool percent;
    if (!wo_parse_percent(text, &other, &percent)) {
        require_sound(other);
        REQUIRE(percent != is_number);
    }
    if (!wo_parse_small(text, &other, &percent) || !wo_parse_large(text, &other)) {
        require_sound(other);
    }
    free(text);
    return 0;
}
