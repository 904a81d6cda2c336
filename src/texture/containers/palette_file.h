/* Converts between a palette file's bytes and RGB555 colours of two bytes each, for files/ and `export-palette`.
 * docs/textures.md, Palette files, lists the kinds. */
#ifndef TEXTURE_CONTAINERS_PALETTE_FILE_H
#define TEXTURE_CONTAINERS_PALETTE_FILE_H

#include "base/failure.h"
#include "texture/format/color.h"

enum { MOST_PALETTE_COLORS = 65536, MOST_PALETTE_FILE_BYTES = 8 << 20 };

typedef enum palette_kind { KIND_RAW, KIND_NCLR, KIND_GIMP, KIND_JASC, KIND_ACT, KIND_ACO, KIND_RIFF } palette_kind;

typedef struct palette_file {
    palette_kind kind;
    blob colors;      /* for the caller to free */
    size_t colors_at; /* in a raw or NCLR file, which holds the colours as they are */
} palette_file;

/* The contents tell the kind. Only Photoshop's colour table, which has no header, needs the name too. */
bool palette_file_read(blob file, const char *name, color_model model, palette_file *out, failure *why);

/* The kind that a name asks for, or `otherwise` if its ending is unknown. */
palette_kind palette_kind_of_name(const char *name, palette_kind otherwise);

/* Makes a file's bytes, for the caller to free. */
bool palette_file_write(palette_kind kind, blob colors, color_model model, blob *out, failure *why);

#endif
