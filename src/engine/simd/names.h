/* The short names in which vector code is written. They are macros, and mean whatever the back end that is being
 * compiled makes of them (spelling.inc.h). Kernels include layer.h, which adds the functions that many stand for.
 *
 *     LANES             how many 32-bit lanes a VEC has: 4, 8 or 16
 *     TAIL_LANES        half of that where a VEC is two registers, and otherwise 0: see VSTORE_TAIL
 *     VEC, VECF         a vector of integers, and of floats
 *     QUAD, QUADF       the same with four lanes on every back end
 *     V(op), Q(op)      the x86 intrinsic _mm_op at those two widths, so V(add_epi32) adds 32-bit lanes
 *     VWHOLE(op)        an intrinsic whose name ends in the width, such as _mm_loadu_si128
 *     VFLOAT, VBITS     a VEC's bits as a VECF, and back
 *     VOP(op)           the best form of one of the operations below, which operations.inc.h defines
 *     QOP(op)           the same on a QUAD, for the operations of quads.inc.h
 *     ds3di_simd(name)  this back end's copy of a function or type, such as ds3di_name_avx2
 *
 * A *mask* has every bit of a lane set or clear, so adding one subtracts 1. A *pair* is a lane used as two 16-bit
 * halves, and is written (low, high).
 *
 * An intrinsic's immediate, such as the count of slli, must be a constant expression: on NEON, clang refuses even the
 * parameter of an inlined function. */
#ifndef DS3DI_SIMD_NAMES_H
#define DS3DI_SIMD_NAMES_H

#include "../base/backends.h"
#include "hide_names.h"
#include "spelling.inc.h"

#if defined(DS3DI_HAS_NATIVE_FORMS)
#define QOP(op) DS3DI_NATIVE_OR(DS3DI_NATIVE_##op, ds3di_quad_##op##_simde)
#else
#define QOP(op) ds3di_simd(quad_##op)
#endif

/* Bitwise operations and constants. */
#define VAND VOP(bit_and)
#define VOR VOP(bit_or)
#define VXOR VOP(bit_xor)
#define VANDNOT(unwanted, value) VWHOLE(andnot)(unwanted, value) /* ~unwanted & value */
#define VZERO VWHOLE(setzero)()
#define VSPLAT(word) V(set1_epi32)(ds3di_s32((uint32_t)(word))) /* one word in every lane */
#define VIOTA VOP(iota)()                                       /* 0, 1, 2 ... */

/* Memory. VALIGNED is a load from a multiple of the vector's size, which SSE folds into the instruction that uses it.
 */
#define VLOAD(from) VWHOLE(loadu)((const VEC *)(const void *)(from))
#define VALIGNED(from) VWHOLE(load)((const VEC *)(const void *)(from))
#define VSTORE(to, value) VWHOLE(storeu)((VEC *)(void *)(to), value)
#define QLOAD(from) Q(loadu_si128)((const QUAD *)(const void *)(from))
#define QSTORE(to, value) Q(storeu_si128)((QUAD *)(void *)(to), value)
#define VFIELD VOP(field)               /* VSPLAT(words[index]) */
#define VGATHER VOP(gather)             /* the word at base + scale * indices[lane] */
#define VLOAD_RECORDS VOP(load_records) /* four words for each lane, as four vectors */
#define VTRANSPOSE VOP(transpose)       /* of four vectors, within each QUAD */
#define VBYTES VOP(bytes)               /* bytes[lane] */
#define VHALFWORDS VOP(halfwords)       /* halfwords[lane] */
#define VTABLE VOP(table)               /* sixteen bytes, as the table of V(shuffle_epi8) */
#define VNARROW VOP(narrow)             /* the lanes of two vectors, as halfwords */

/* Most spans are short. So where a VEC is two registers, a span's last TAIL_LANES pixels or fewer take a second copy of
 * the loop's body, in which the constant `tail` is true. That stores only the first register, and loads a mask with
 * the second one clear, so the compiler drops half of the work. */
#define VSTORE_TAIL VOP(store_tail) /* (to, value, tail) */
#define VLOAD_TAIL VOP(load_tail)   /* (from, tail) */

/* Masks. */
#define VSELECT VOP(select)     /* mask ? set : clear */
#define VMIX_BITS VOP(mix_bits) /* the same for each bit, with any word as the mask */
#define VHAS VOP(has)           /* the mask of word & bit */
#define VANY VOP(any)           /* whether any lane of a mask is set */
#define VALL VOP(all)           /* whether all are */
#define VNONZERO VOP(nonzero)   /* a bit for each of four vectors that is not all zero */

/* Pairs. */
#define VPAIR VOP(pair)             /* (the low half of a, that of b) */
#define VHIGHS VOP(highs)           /* (the high half of a, that of b) */
#define VTWICE VOP(twice)           /* (the low half, the same again) */
#define VHIGH_TWICE VOP(high_twice) /* (the high half, the same again) */
#define VADD_HALVES VOP(add_halves) /* low + high */

/* Products that keep their high bits. */
#define VHIGH_PRODUCT VOP(high_product) /* a * b >> 30, signed, for an a and a result within 2^30 and 2^31 */
#define VWEIGHT VOP(weight)             /* a number f below 256, made ready for VWEIGHTED */
#define VWEIGHTED VOP(weighted)         /* half * f >> 9 in each half, for even, signed halves */
#define VCARRY VOP(carry)               /* a * b >> 16 in each half, unsigned, for a up to 256 */
#define VCARRY_LOW VOP(carry_low)       /* a * (b & 0xFFFF) >> 16 in each lane, for a below 32768 */
#define VMODULATE VOP(modulate) /* ((byte + 1) * k - 1) >> 6, or >> 5 in byte 3; k is pairs for bytes 0, 2 and 1, 3 */
#define VSCALE_SIGNED VOP(scale_signed) /* (signed byte * k) >> 8, likewise */

/* Across lanes. */
#define VPREFIX VOP(prefix) /* the sum of the lanes up to and including each */
#define VLAST VOP(last)     /* the last lane, in every lane */

/* Division of floats. Never use V(div_ps): division.inc.h says why. */
#define VDIVIDE VOP(divide)     /* correctly rounded */
#define VESTIMATE VOP(estimate) /* good to 2^-15 */
#define VQUOTIENT VOP(quotient) /* such an estimate as an integer: truncated, or rounded */
#define VFLOOR VOP(floor_of)    /* a float rounded down, as an integer */

#endif
