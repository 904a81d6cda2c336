/* Holds a native picture against a frame expectation: a PIXL, FCRC, CAPT or SPAN record. */
#ifndef TRACE_EXPECT_H
#define TRACE_EXPECT_H

#include <stdbool.h>

#include "format.h"

enum { TRACE_MESSAGE_SIZE = 200 };

/* Returns whether the expectation holds. If not, `message` says how many pixels differ and gives the first. */
bool trace_frame_meets(const trace_record *expectation, const uint32_t *pixels, char message[TRACE_MESSAGE_SIZE]);

/* Fills `expected` with the picture nearest to `pixels` that meets the expectation, so that the two differ exactly
 * where the frame is wrong. Returns false for an FCRC, which has no picture. */
bool trace_expected_picture(const trace_record *expectation, const uint32_t *pixels, uint32_t *expected);

#endif
