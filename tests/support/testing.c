#include "support/testing.h"

#include <math.h>
#include <string.h>

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%.12g is not within %g of %.12g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, int wanted, const char *file, int line) {
    if (!text || (strstr(text, part) != NULL) != wanted) {
        print_error("\"%s\" is %s:\n%s\n", part, wanted ? "missing from" : "in", text ? text : "");
        _fail(file, line);
    }
}
