/* A glTF file that is being built: its JSON, and its one buffer. */
#ifndef GLTF_DOCUMENT_H
#define GLTF_DOCUMENT_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "base/array.h"

typedef struct gltf_document {
    json_t *root;
    json_t *shared; /* the index of each entry that gltf_share has added, by its key */
    byte_array buffer;
    const char *failure; /* the first; nothing is written after one */
} gltf_document;

void gltf_document_init(gltf_document *self);
void gltf_document_free(gltf_document *self);

/* Appends to one of the top-level arrays, and returns the index. Like the rest, it takes the caller's reference. */
int gltf_add(gltf_document *self, const char *array, json_t *entry);

/* Likewise, unless an equal entry is there already. */
int gltf_share(gltf_document *self, const char *array, json_t *entry);

/* The index that was remembered under a key, or -1. */
int gltf_recall(const gltf_document *self, const char *key);
int gltf_remember(gltf_document *self, const char *key, int index);

void gltf_set(gltf_document *self, json_t *object, const char *key, json_t *value);
void gltf_append(gltf_document *self, json_t *array, json_t *entry);

/* Adds to the buffer, and pads it to a multiple of four bytes. */
void gltf_add_bytes(gltf_document *self, const void *bytes, size_t size);
void gltf_add_floats(gltf_document *self, const float *values, size_t count);

void gltf_fail(gltf_document *self, const char *cause);
void gltf_write(gltf_document *self, FILE *out);

#endif
