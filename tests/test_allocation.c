/* The linker sends this program's allocations through the functions below (see CMakeLists.txt). */
#include <stdlib.h>

#include "engine/survey.h"
#include "support/generate.h"
#include "support/scripted.h"

static int allocations;

#define COUNTED(name, parameters, arguments)                                                       \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters;                                                                \
    void *__wrap_##name parameters {                                                               \
        allocations++;                                                                             \
        return __real_##name arguments;                                                            \
    }

COUNTED(malloc, (size_t size), (size))
COUNTED(calloc, (size_t count, size_t size), (count, size))
COUNTED(realloc, (void *old, size_t size), (old, size))
COUNTED(aligned_alloc, (size_t alignment, size_t size), (alignment, size))

static void assert_no_allocation(const char *scenario) {
    const wo_contest *contest = plan_contest(scenario, NULL);
    for (wo_kernel kernel = WO_KERNEL_REFERENCE; wo_kernel_available(kernel); kernel++) {
        allocations = 0;
        wo_tally tally = fight_battles(contest, kernel, 0, 1500, NULL);
        assert_int_equal(allocations, 2); /* the tally and the scratch, beforehand */
        wo_tally_free(&tally);
    }
}

TEST(fighting_allocates_nothing) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        assert_no_allocation(
            generate_token_scenario(seed, seed % 2 ? WITH_HEROES : WITH_HEROES | WITH_WAR));
        assert_no_allocation(generate_machine_scenario(seed, seed % 2 ? PLAIN : WITH_WAR));
        assert_no_allocation(
            generate_machine_scenario(seed, seed % 2 ? WITH_FORCES : WITH_EVERYTHING));
    }
}

/* Both counts have as many digits, so that even the text of the tables is the same size. */
TEST(a_longer_run_allocates_no_more) {
    int counts[2];
    for (int i = 0; i < 2; i++) {
        allocations = 0;
        wo_report_free(
            ask_run("stalemate", NULL, (wo_options){.battles = i ? 99000 : 11000, .threads = 1}));
        counts[i] = allocations;
    }
    assert_int_equal(counts[0], counts[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fighting_allocates_nothing),
        cmocka_unit_test(a_longer_run_allocates_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
