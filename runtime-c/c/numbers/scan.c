/* The syntax of numbers, R7RS 7.1.1. Beyond it, any radix from 2 to 36 may have a point, and the
 * exponent markers of R5RS are accepted.
 *
 * vv_scan_number checks a text and notes what it finds. numbers/parse.scm then asks for the pieces,
 * and builds the number. Nothing here collects. */
#include <float.h>
#include <math.h>

#include "../value.h"
#include "double.h"
#include "gmp_staged.h"

/* numbers/parse.scm has the same constants. */
typedef enum {
    NO_NUMBER,
    FIXNUM,
    FLONUM,
    RATIO,
    INEXACT_RATIO,
    RECTANGULAR,
    POLAR,
    EXACT_POLAR
} form;

/* A larger exponent would let a few characters of input ask for gigabytes. */
enum { MAX_EXACT_EXPONENT = 1000000 };

/* Beyond these powers of ten, a decimal rounds to zero or to infinity. */
enum { LEAST_MAGNITUDE = -330, GREATEST_MAGNITUDE = 310 };

enum { MAX_RADIX = 36, NO_DIGIT = MAX_RADIX };

/* An integer: the digits from `start` to `end`, or else 1 if there are none, and then `zeros`. */
typedef struct {
    intptr_t start, end, zeros;
    uint64_t leading; /* The value of the digits, but for the last `excess`, which overflow it. */
    intptr_t excess;
} term;

typedef struct {
    form form;
    bool is_negative;
    double magnitude; /* Of a FLONUM. */
    term terms[2];    /* The numerator and the denominator. */
} real;

typedef struct {
    const uint8_t *text;
    intptr_t at, end;
    int radix;
    char exactness; /* 'e', 'i', or 0 if there is no such prefix. */
} scanner;

static const term one = {.leading = 1};

/* The findings. They hold offsets, since the text may move. */
static real parts[2];
static int scanned_radix;

/* ---- Characters ---- */

/* The next character, in lower case if it is a letter, or 0 at the end. */
static int peek(const scanner *in) {
    int code = in->at < in->end ? in->text[in->at] : 0;
    return code >= 'A' && code <= 'Z' ? code + ('a' - 'A') : code;
}

static bool accept(scanner *in, char wanted) {
    bool is_there = peek(in) == wanted;
    in->at += is_there;
    return is_there;
}

static bool accept_word(scanner *in, const char *word) {
    scanner ahead = *in;
    while (*word != '\0' && accept(&ahead, *word))
        word++;
    if (*word == '\0')
        in->at = ahead.at;
    return *word == '\0';
}

static bool is_at_sign(const scanner *in) { return peek(in) == '+' || peek(in) == '-'; }

/* Consumes any sign, and says whether it was a minus. */
static bool accept_sign(scanner *in) { return !accept(in, '+') && accept(in, '-'); }

static unsigned digit_value(uint8_t code) {
    unsigned digit = code - '0', letter = (code | ('a' - 'A')) - 'a';
    unsigned otherwise = letter < 26 ? letter + 10 : NO_DIGIT;
    return __builtin_unpredictable(digit < 10) ? digit : otherwise;
}

/* ---- Reals ---- */

/* Appends digits to the term, and returns their count. */
static inline intptr_t scan_digits(scanner *in, term *to) {
    uint64_t leading = to->leading, radix = in->radix;
    intptr_t at = in->at, start = at, excess = to->excess;
    for (unsigned digit; at < in->end && (digit = digit_value(in->text[at])) < radix; at++) {
        if (leading < UINT64_MAX / MAX_RADIX || (excess == 0 && leading < INT64_MAX / radix))
            leading = leading * radix + digit;
        else
            excess++;
    }
    to->leading = leading;
    to->excess = excess;
    to->end = in->at = at;
    return at - start;
}

/* Consumes an exponent if there is a whole one. A huge one is cut to what no text can make up for.
 */
static int64_t scan_exponent(scanner *in) {
    int marker = peek(in);
    if (in->radix != 10 || marker == '\0' || strchr("esfdl", marker) == NULL)
        return 0;
    scanner ahead = *in;
    ahead.at++;
    bool is_negative = accept_sign(&ahead);
    term digits = {0};
    if (scan_digits(&ahead, &digits) == 0)
        return 0;
    in->at = ahead.at;
    int64_t size =
        digits.leading < INT64_MAX / 4 && digits.excess == 0 ? digits.leading : INT64_MAX / 4;
    return is_negative ? -size : size;
}

static form flonum(real *x, double magnitude) {
    x->magnitude = magnitude;
    return FLONUM;
}

static bool is_fixnum(term n) {
    return n.excess == 0 && n.zeros == 0 && n.leading <= VV_FIXNUM_MAX;
}

/* The digits that did not fit lie between `leading` and its successor, so both must round alike. */
static bool round_decimal(term digits, int power, double *result) {
    double above;
    return vv_nearest_double((vv_scaled){digits.leading, power}, result) &&
           (digits.excess == 0 ||
            (vv_nearest_double((vv_scaled){digits.leading + 1, power}, &above) &&
             above == *result));
}

/* The form of the numerator's digits times radix^power. */
static form scale(const scanner *in, real *x, int64_t power) {
    term digits = x->terms[0];
    bool is_exact = in->exactness == 'e';
    if (digits.leading == 0)
        return is_exact ? FIXNUM : flonum(x, 0.0);
    if (!is_exact && in->radix == 10) {
        int64_t place = power + digits.excess;
        if (place > GREATEST_MAGNITUDE || place + DBL_DECIMAL_DIG + 2 < LEAST_MAGNITUDE)
            return flonum(x, place > 0 ? INFINITY : 0.0);
        if (round_decimal(digits, place, &x->magnitude))
            return FLONUM;
    }
    x->terms[power < 0].zeros = power < 0 ? -power : power;
    return is_exact ? RATIO : INEXACT_RATIO;
}

static form scan_denominator(scanner *in, real *x) {
    x->terms[1] = (term){.start = in->at};
    if (scan_digits(in, &x->terms[1]) == 0)
        return NO_NUMBER;
    if (x->terms[1].leading != 0)
        return in->exactness == 'i' ? INEXACT_RATIO : RATIO;
    return in->exactness == 'i' ? flonum(x, x->terms[0].leading == 0 ? NAN : INFINITY) : NO_NUMBER;
}

static form scan_unsigned(scanner *in, real *x) {
    x->terms[0] = (term){.start = in->at};
    x->terms[1] = one;
    intptr_t whole = scan_digits(in, &x->terms[0]), whole_end = in->at;
    if (whole > 0 && accept(in, '/'))
        return scan_denominator(in, x);
    intptr_t places = accept(in, '.') ? scan_digits(in, &x->terms[0]) : 0;
    if (whole + places == 0)
        return NO_NUMBER;
    int64_t exponent = scan_exponent(in);
    if (in->at == whole_end && in->exactness != 'i')
        return is_fixnum(x->terms[0]) ? FIXNUM : RATIO;
    if (in->exactness == 'e' && x->terms[0].leading != 0 &&
        (exponent > MAX_EXACT_EXPONENT || exponent < -MAX_EXACT_EXPONENT))
        return NO_NUMBER;
    return scale(in, x, exponent - places);
}

/* Consumes the longest real that there is. */
static bool scan_real(scanner *in, real *x) {
    bool may_be_special = is_at_sign(in) && in->exactness != 'e';
    x->is_negative = accept_sign(in);
    scanner digits = *in;
    x->form = scan_unsigned(&digits, x);
    if (x->form != NO_NUMBER)
        in->at = digits.at;
    else if (may_be_special && accept_word(in, "inf.0"))
        x->form = flonum(x, INFINITY);
    else if (may_be_special && accept_word(in, "nan.0"))
        x->form = flonum(x, NAN);
    return x->form != NO_NUMBER;
}

/* ---- Complex numbers ---- */

/* Whether all that is left is a signed real, or a sign alone. */
static bool is_coefficient(scanner in, real *y) {
    if (!is_at_sign(&in))
        return false;
    if (in.at + 1 < in.end)
        return scan_real(&in, y) && in.at == in.end;
    *y = (real){in.exactness == 'i' ? FLONUM : FIXNUM, accept_sign(&in), 1.0, {one, one}};
    return true;
}

static form scan_rectangular(scanner in) {
    scanner last = in;
    last.at = --in.end;
    if (peek(&last) != 'i')
        return NO_NUMBER;
    if (is_coefficient(in, &parts[1])) {
        parts[0] = (real){.form = FIXNUM};
        return RECTANGULAR;
    }
    return scan_real(&in, &parts[0]) && is_coefficient(in, &parts[1]) ? RECTANGULAR : NO_NUMBER;
}

static bool scan_prefixes(scanner *in) {
    bool has_radix = false;
    for (; accept(in, '#'); in->at++) {
        int letter = peek(in);
        int radix = letter == 'b'   ? 2
                    : letter == 'o' ? 8
                    : letter == 'd' ? 10
                    : letter == 'x' ? 16
                                    : 0;
        if (radix != 0 && !has_radix) {
            in->radix = radix;
            has_radix = true;
        } else if ((letter == 'e' || letter == 'i') && in->exactness == 0) {
            in->exactness = letter;
        } else {
            return false;
        }
    }
    return in->at < in->end;
}

[[gnu::noinline]] static form scan_number(scanner in) {
    if (!scan_prefixes(&in))
        return NO_NUMBER;
    scanned_radix = in.radix;
    scanner rest = in;
    if (scan_real(&rest, &parts[0])) {
        if (rest.at == rest.end)
            return parts[0].form;
        if (accept(&rest, '@') && scan_real(&rest, &parts[1]) && rest.at == rest.end)
            return in.exactness == 'e' ? EXACT_POLAR : POLAR;
    }
    return scan_rectangular(in);
}

/* ---- For parse.scm. A part is 0 or 1, and so is the index of one of its terms. ---- */

intptr_t vv_scan_number(const uint8_t *text, intptr_t start, intptr_t end, intptr_t radix) {
    scanner in = {text, start, end, radix, 0}, plain = in;
    /* Most numbers are small integers. */
    bool is_negative = accept(&plain, '-');
    term digits = {0};
    if (scan_digits(&plain, &digits) == 0 || plain.at < end || !is_fixnum(digits))
        return scan_number(in);
    parts[0].is_negative = is_negative;
    parts[0].terms[0].leading = digits.leading;
    return FIXNUM;
}

intptr_t vv_scanned_form(intptr_t part) { return parts[part].form; }

bool vv_scanned_minus(intptr_t part) { return parts[part].is_negative; }

intptr_t vv_scanned_fixnum(intptr_t part) {
    intptr_t magnitude = parts[part].terms[0].leading;
    return parts[part].is_negative ? -magnitude : magnitude;
}

double vv_scanned_flonum(intptr_t part) {
    return parts[part].is_negative ? -parts[part].magnitude : parts[part].magnitude;
}

/* Returns -1 if the term has to be staged. */
intptr_t vv_scanned_term(intptr_t part, intptr_t index) {
    term n = parts[part].terms[index];
    return is_fixnum(n) ? (intptr_t)n.leading : -1;
}

intptr_t vv_stage_term(const uint8_t *text, intptr_t part, intptr_t index) {
    term n = parts[part].terms[index];
    if (n.start == n.end)
        return vv_stage_digits((const uint8_t *)"1", 1, scanned_radix, n.zeros);
    return vv_stage_digits(text + n.start, n.end - n.start, scanned_radix, n.zeros);
}
