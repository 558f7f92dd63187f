/* The tag table: how a word holds a value and how an object describes itself.
 *
 * This is the only definition. The build script turns each `#define VV_NAME NUMBER` into a Rust
 * constant for the compiler, so every line keeps that form. All of it holds for 32- and 64-bit
 * words. Objects are aligned to two words, and so have at least two. */
#ifndef VV_LAYOUT_H
#define VV_LAYOUT_H

/* The low three bits of a word. A pointer is its object's address plus the tag. */
#define VV_TAG_BITS 3
#define VV_TAG_MASK 7
#define VV_TAG_FIXNUM 0
#define VV_TAG_PAIR 1
#define VV_TAG_PROCEDURE 2
#define VV_TAG_OBJECT 3
#define VV_TAG_FLONUM 4 /* On 32-bit targets, the odd fixnums instead. */
#define VV_TAG_VECTOR 5
#define VV_TAG_IMMEDIATE 6
#define VV_TAG_HEADER 7 /* No value has it, so a first word without it is the car of a pair. */

#define VV_FIXNUM_SHIFT_32 2
#define VV_FIXNUM_SHIFT_64 3

/* A double tags itself when rotate_left(bits + (BIAS << BIAS_SHIFT), ROTATION) ends in
 * VV_TAG_FLONUM: zeros, infinities, NaNs and magnitudes from 1e-19 to 3e19 do. Only the others are
 * boxed, so each double has one form. */
#define VV_FLONUM_BIAS 9
#define VV_FLONUM_BIAS_SHIFT 58
#define VV_FLONUM_ROTATION 5

/* Immediates. A character is (code << VV_CHAR_SHIFT) | VV_CHAR_TAG. */
#define VV_FALSE 0x06
#define VV_TRUE 0x0e
#define VV_NULL 0x16
#define VV_UNSPECIFIED 0x1e
#define VV_EOF 0x26
#define VV_UNDEFINED 0x2e /* In a variable that is not yet initialized. */
#define VV_CAPTURING 0x76 /* Returned to ask each frame to save itself. */
#define VV_ESCAPING 0x7e  /* Returned to ask each frame to leave. */
#define VV_CHAR_TAG 0x3e
#define VV_CHAR_SHIFT 8

/* Every object but a pair starts with (payload << VV_PAYLOAD_SHIFT) | one of these bytes. */
#define VV_PAYLOAD_SHIFT 8
#define VV_HEADER_BYTE_MASK 0xff

/* A vector whose payload counts the bare doubles that follow, from VV_FLONUM_OFFSET. */
#define VV_HEADER_DOUBLES 0x07
#define VV_DOUBLE_BYTES 8

/* The same, and then one value: the other numbers for which holes stand among the doubles. A hole
 * is a NaN that no arithmetic gives. */
#define VV_HEADER_GUESSED_DOUBLES 0x0f
#define VV_HOLE 0x7ffc5a3c96e1d2b4

/* The payload counts the values that follow. */
#define VV_HEADER_VECTOR 0x17
#define VV_HEADER_SYMBOL 0x1f  /* name */
#define VV_HEADER_RATNUM 0x27  /* numerator, denominator */
#define VV_HEADER_COMPNUM 0x2f /* real part, imaginary part */
#define VV_HEADER_CELL 0x37    /* the value of an assigned variable */
#define VV_HEADER_VALUES 0x3f  /* the list of zero or several values */
#define VV_HEADER_CLOSURE 0x47 /* One raw word, the code address, precedes the values. */

/* The payload indexes vv_record_types, which counts the raw words and the values after them. */
#define VV_HEADER_RECORD 0x4f

/* The payload counts characters. A narrow string holds them as Latin-1 bytes. A wide string holds
 * one value, a bytevector of 32-bit codes; any string can turn wide in place. */
#define VV_HEADER_NARROW_STRING 0x57
#define VV_HEADER_WIDE_STRING 0x5f

/* The payload counts the raw words that follow: GMP limbs, least significant first. */
#define VV_HEADER_POSITIVE_BIGNUM 0x67
#define VV_HEADER_NEGATIVE_BIGNUM 0x6f

/* The payload counts the bytes that follow. */
#define VV_HEADER_BYTEVECTOR 0x77

/* Sixteen bytes, with the double in the last eight. */
#define VV_HEADER_FLONUM 0x7f
#define VV_FLONUM_BYTES 16
#define VV_FLONUM_OFFSET 8

/* A closure with bare doubles between its code and its values. The payload counts the doubles in
 * its low bits, and the values above them. */
#define VV_HEADER_DOUBLE_CLOSURE 0x87
#define VV_CLOSURE_VALUES_SHIFT 8

/* Eight bytes, as the payload says: a machine word, which compiled code keeps to itself. */
#define VV_HEADER_WORD 0x8f

/* Only during a collection: the second word is the moved value. */
#define VV_HEADER_FORWARDED 0xff

#endif
