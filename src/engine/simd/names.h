/* The short names in which vector code is written. They are macros, and mean whatever the back end that is being
 * compiled makes of them (spelling.inc.h). Kernels include layer.h, which adds the functions that many stand for.
 *
 *     LANES             how many 32-bit lanes a VEC has: 4 or 8
 *     VEC, VECF         a vector of integers, and of floats
 *     QUAD, QUADF       the same with four lanes on every back end
 *     V(op), Q(op)      the x86 intrinsic _mm_op at those two widths, so V(add_epi32) adds 32-bit lanes
 *     VWHOLE(op)        an intrinsic whose name ends in the width, such as _mm_loadu_si128
 *     VFLOAT, VBITS     a VEC's bits as a VECF, and back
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

/* Bitwise operations and constants. */
#define VAND ds3di_simd(vec_and)
#define VOR ds3di_simd(vec_or)
#define VXOR ds3di_simd(vec_xor)
#define VANDNOT(unwanted, value) VWHOLE(andnot)(unwanted, value) /* ~unwanted & value */
#define VZERO VWHOLE(setzero)()
#define VSPLAT(word) V(set1_epi32)(ds3di_s32((uint32_t)(word))) /* one word in every lane */
#define VIOTA ds3di_simd(vec_iota)()                            /* 0, 1, 2 ... */

/* Memory. VALIGNED is a load from a multiple of the vector's size, which SSE folds into the instruction that uses it.
 */
#define VLOAD(from) VWHOLE(loadu)((const VEC *)(const void *)(from))
#define VALIGNED(from) VWHOLE(load)((const VEC *)(const void *)(from))
#define VSTORE(to, value) VWHOLE(storeu)((VEC *)(void *)(to), value)
#define QLOAD(from) Q(loadu_si128)((const QUAD *)(const void *)(from))
#define QSTORE(to, value) Q(storeu_si128)((QUAD *)(void *)(to), value)
#define VFIELD ds3di_simd(vec_field)               /* VSPLAT(words[index]) */
#define VGATHER ds3di_simd(vec_gather)             /* the word at base + scale * indices[lane] */
#define VLOAD_RECORDS ds3di_simd(vec_load_records) /* four words for each lane, as four vectors */
#define VBYTES ds3di_simd(vec_bytes)               /* bytes[lane] */
#define VTABLE ds3di_simd(vec_table)               /* sixteen bytes, as the table of V(shuffle_epi8) */

/* Masks. */
#define VSELECT ds3di_simd(vec_select)   /* mask ? set : clear */
#define VHAS ds3di_simd(vec_has)         /* the mask of word & bit */
#define VANY ds3di_simd(vec_any)         /* whether any lane of a mask is set */
#define VALL ds3di_simd(vec_all)         /* whether all are */
#define VNONZERO ds3di_simd(vec_nonzero) /* a bit for each of four vectors that is not all zero */

/* Pairs. */
#define VPAIR ds3di_simd(vec_pair)             /* (low, high) */
#define VTWICE ds3di_simd(vec_twice)           /* (half, half) */
#define VADD_HALVES ds3di_simd(vec_add_halves) /* low + high */

/* Across lanes. */
#define VPREFIX ds3di_simd(vec_prefix) /* the sum of the lanes up to and including each */
#define VLAST ds3di_simd(vec_last)     /* the last lane, in every lane */

/* Division of floats. Never use V(div_ps): division.inc.h says why. */
#define VDIVIDE ds3di_simd(vec_divide)     /* correctly rounded */
#define VESTIMATE ds3di_simd(vec_estimate) /* good to 2^-15 */

#endif
