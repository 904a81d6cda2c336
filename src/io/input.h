/* A trace from a file or standard input, plain or Zstandard-compressed whatever its name. An emulator's save state
 * opens as a trace of one frame, and what it lacks is reported. */
#ifndef IO_INPUT_H
#define IO_INPUT_H

#include <stdio.h>

#include "base/blob.h"
#include "trace/reader.h"

/* The largest window that the zstd command makes or takes without special options. */
enum { INPUT_MAX_WINDOW_LOG = 27 };

typedef struct trace_input trace_input;

/* Returns null, after reporting why, if the file cannot be opened. The path "-" is standard input. */
trace_input *input_open(const char *path);

/* The same for a file that is open, and stays so. With `is_repeat`, a cut, or what a state lacks,
 * has been reported already. */
trace_input *input_borrow(FILE *file, const char *path, bool is_repeat);

/* Whether a file that starts with this word is Zstandard-compressed. */
bool is_zstd_magic(uint32_t magic);

/* Whether a file that starts with these bytes is an emulator's save state, plain or in RetroArch's wrapping. Four bytes
 * are enough. A Zstandard-compressed file can hold one too. */
bool input_is_state(blob first_bytes);

/* For a caller that stops before the end, and before it keeps a result. The records that it has read could be damaged
 * without showing it, so this takes a compressed trace to its checksum. Returns false if the reader has failed. */
bool input_finish(trace_input *input);

/* Returns false, after reporting the file, the offset and the cause, if the reader met an error. Of a trace that is
 * only cut short it reports the same, and the last whole frame, but returns true. */
bool input_close(trace_input *input);

/* It looks ahead, so it yields no part of a frame that is cut short. */
trace_reader *input_reader(trace_input *input);

/* The path, or "standard input". */
const char *input_name(const trace_input *input);

/* That name without its folder or its .gxtrace suffix. The caller frees it. */
char *input_short_name(const trace_input *input);

/* Shows how far the reader has come, when that is due. */
void input_show_progress(const trace_input *input, uint64_t frame);

#endif
