/* cmocka, and the assertions that it lacks. Tests run in the project's top folder. */
#ifndef WO_TESTS_TESTING_H
#define WO_TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* cmocka 1.1 does not mark its failures as final, so the analyser would look past them. */
#ifdef __clang_analyzer__
#include <stdlib.h>
#undef assert_true
#undef assert_non_null
#undef fail
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define fail() abort()
#endif

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, 1, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, 0, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, int wanted, const char *file, int line);

#endif
