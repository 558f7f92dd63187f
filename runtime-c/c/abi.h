/* The contract between generated code and the runtime.
 *
 * Roots are exact. Before anything that may collect, generated code stores its live values on the
 * root stack, which grows upward from vv_roots_base, and afterwards it reloads them. Every word
 * below the top is a valid value. Only vv_call_back and the two functions that take `roots_top`
 * collect, and they take no values, so no C code ever protects one. The collector ignores a pointer
 * that lies outside the heap. */
#ifndef VV_ABI_H
#define VV_ABI_H

#include "value.h"

/* ---- Defined by the runtime ---- */

/* Where the roots of the innermost callback start, or else those of the program. */
extern vv_value *vv_roots_base;

/* Generated code allocates by advancing `next` while it stays at or below `limit`. */
extern uintptr_t vv_heap_next;
extern uintptr_t vv_heap_limit;

/* A fixnum that changes at each collection and each allocation of an old object. Generated code may
 * move `next` back to where it was earlier in the same epoch, and may change the epoch too. */
extern vv_value vv_heap_epoch;

/* While this is the epoch, generated code expects to move `next` back soon, and so a large object
 * is born young if there is room. */
extern vv_value vv_scratch_epoch;

/* An address is young when `address - base < span`. Neither changes after start-up. */
extern uintptr_t vv_young_base;
extern uintptr_t vv_young_span;

/* Collects if need be, and returns with room for `bytes` between vv_heap_next and vv_heap_limit. */
void vv_collect(vv_value *roots_top, size_t bytes);

/* Returns the address of `bytes` uninitialized bytes, a multiple of two words. May collect. The
 * caller writes the header at once. A large object is born old. */
uintptr_t vv_allocate(vv_value *roots_top, size_t bytes);

/* The write barrier's slow path: called just before a word that looks young is stored in `slot`,
 * which is not young. The slot may be in static data. */
void vv_remember(vv_value *slot);

/* Gives every element of a vector fresh from vv_allocate its first value. */
void vv_vector_initialize(vv_value vector, vv_value fill);

/* Copies `count` elements as memmove would, with the barrier. The caller has checked the ranges. */
void vv_vector_move(vv_value to, intptr_t at, vv_value from, intptr_t start, intptr_t count);

/* The same two, for vectors of bare doubles. */
void vv_doubles_fill(vv_value vector, double fill);
void vv_doubles_move(vv_value to, intptr_t at, vv_value from, intptr_t start, intptr_t count);

/* Only a program that `vivace profile` has built refers to these. */
extern uint64_t *vv_counters;

/* Drops the native stack, down to the innermost callback, and calls vv_scheme_restart. */
_Noreturn void vv_restart(void);

/* Null, except during a call to C in a program with callbacks. Just below it are the buffers that
 * the call was given, and then their number as a fixnum. */
extern vv_value *vv_foreign_roots_top;

/* Runs the callback that vv_callback_slots describes. */
void vv_call_back(void);

/* Where a C integer that is too wide for a fixnum waits to be made a bignum. */
extern uint64_t vv_wide_result;

uint64_t vv_bignum_low_bits(vv_value bignum);

/* The value of a bignum, or the address of the bytes of a bytevector. */
uintptr_t vv_address_in(vv_value object);

/* #f for null, and otherwise a bytevector outside the heap, valid until the next call. */
vv_value vv_text_result(const char *text);

/* ---- Defined by each compiled program ---- */

/* Neither returns: the program ends by calling into the runtime. */
void vv_scheme_start(void);
void vv_scheme_restart(void);

void vv_scheme_callback(void);

/* A bytevector that carries a callback's number, arguments and result. */
extern uintptr_t vv_callback_slots[];

/* Top-level variables: roots of every collection, stored to without a barrier. */
extern vv_value vv_globals[];
extern const size_t vv_global_count;

/* Whether a root can point to an object on the native stack. Nothing else does, but for a later
 * object in the same frame. */
extern const size_t vv_has_stack_objects;

/* Literals and closures with no free variables, end to end. They never move or die, but a program
 * can store into one. */
extern uintptr_t vv_static_data[];
extern const size_t vv_static_words;

/* The names below are offsets into this pool of NUL-terminated UTF-8. */
extern const char vv_names[];

typedef struct {
    uint32_t name;
    uint32_t raw_words;
    uint32_t value_words;
} vv_record_type;
extern const vv_record_type vv_record_types[];

/* A place in the user's code. Site 0 is "unknown", and has line 0. */
typedef struct {
    uint32_t file;
    uint32_t line;
    uint32_t column;
} vv_site;
extern const vv_site vv_sites[];

#endif
