/* The C library's complex functions. Each replaces the two doubles at `parts`, and none collects.
 */
#include <complex.h>
#include <string.h>

/* On 32-bit PowerPC the C library passes a complex number in four general registers. Clang does
 * that only for an integer of the same size. */
#if defined(__powerpc__) && !defined(__powerpc64__)
typedef __int128 passed_complex;
#else
typedef double complex passed_complex;
#endif

static void apply(double complex function(double complex), void *parts) {
    /* Volatile, so that the call does not become a direct one with the declared type. */
    passed_complex (*volatile call)(passed_complex) = (passed_complex (*)(passed_complex))function;
    passed_complex z;
    memcpy(&z, parts, sizeof z);
    z = call(z);
    memcpy(parts, &z, sizeof z);
}

void vv_complex_sqrt(void *parts) { apply(csqrt, parts); }
void vv_complex_exp(void *parts) { apply(cexp, parts); }
void vv_complex_log(void *parts) { apply(clog, parts); }
void vv_complex_sin(void *parts) { apply(csin, parts); }
void vv_complex_cos(void *parts) { apply(ccos, parts); }
void vv_complex_tan(void *parts) { apply(ctan, parts); }
void vv_complex_asin(void *parts) { apply(casin, parts); }
void vv_complex_acos(void *parts) { apply(cacos, parts); }
void vv_complex_atan(void *parts) { apply(catan, parts); }
