/* A frame's polygons as binary glTF 2.0 (docs/editing.md). */
#ifndef GLTF_GLTF_H
#define GLTF_GLTF_H

#include <stdio.h>

#include "inspect/inspector.h"

/* Returns null, or why it wrote nothing. The caller looks for errors on the stream. */
const char *gltf_export(const inspect_frame *frame, FILE *out);

#endif
