/* Collects a glTF file's JSON and its buffer, and writes them as the two chunks of a .glb file. */
#include "document.h"

#include <stdlib.h>
#include <string.h>

#include "trace/writer.h"

enum { MOST_BYTES = 1 << 30 };

static const char out_of_memory[] = "out of memory";

void gltf_fail(gltf_document *self, const char *cause)
{
    if (!self->failure)
        self->failure = cause;
}

void gltf_document_init(gltf_document *self)
{
    *self = (gltf_document){
        .root = json_pack("{s:{s:s,s:s}}", "asset", "version", "2.0", "generator", "ds3d " DS3D_VERSION),
        .shared = json_object(),
    };
}

void gltf_document_free(gltf_document *self)
{
    json_decref(self->root);
    json_decref(self->shared);
    free(self->buffer.at);
}

void gltf_set(gltf_document *self, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) != 0)
        gltf_fail(self, out_of_memory);
}

void gltf_append(gltf_document *self, json_t *array, json_t *entry)
{
    if (json_array_append_new(array, entry) != 0)
        gltf_fail(self, out_of_memory);
}

/* glTF allows no empty arrays, so each is made for its first entry. */
int gltf_add(gltf_document *self, const char *array, json_t *entry)
{
    if (!json_object_get(self->root, array))
        gltf_set(self, self->root, array, json_array());
    gltf_append(self, json_object_get(self->root, array), entry);
    return (int)json_array_size(json_object_get(self->root, array)) - 1;
}

int gltf_recall(const gltf_document *self, const char *key)
{
    const json_t *index = json_object_get(self->shared, key);
    return index ? (int)json_integer_value(index) : -1;
}

int gltf_remember(gltf_document *self, const char *key, int index)
{
    gltf_set(self, self->shared, key, json_integer(index));
    return index;
}

int gltf_share(gltf_document *self, const char *array, json_t *entry)
{
    char *key = json_dumps(entry, JSON_COMPACT);
    int index = key ? gltf_recall(self, key) : -1;

    if (index < 0)
        index = gltf_remember(self, key, gltf_add(self, array, entry));
    else
        json_decref(entry);
    free(key);
    return index;
}

void gltf_add_bytes(gltf_document *self, const void *bytes, size_t size)
{
    static const uint8_t zeros[3] = {0};
    const size_t padding = (4 - size % 4) % 4;

    if (self->buffer.count + size + padding > MOST_BYTES)
        gltf_fail(self, "its meshes and textures are past the limit of 1 GiB");
    if (!self->failure &&
        !(byte_array_add(&self->buffer, bytes, size) && byte_array_add(&self->buffer, zeros, padding)))
        gltf_fail(self, out_of_memory);
}

void gltf_add_floats(gltf_document *self, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        uint8_t bytes[4];
        memcpy(&bits, &values[i], sizeof bits);
        trace_put_u32(bytes, bits);
        gltf_add_bytes(self, bytes, sizeof bytes);
    }
}

void gltf_write(gltf_document *self, FILE *out)
{
    gltf_add(self, "buffers", json_pack("{s:I}", "byteLength", (json_int_t)self->buffer.count));

    char *json = self->failure ? NULL : json_dumps(self->root, JSON_COMPACT);
    if (!json) {
        gltf_fail(self, out_of_memory);
        return;
    }

    const size_t json_size = (strlen(json) + 3) / 4 * 4;
    fputs("glTF", out);
    trace_write_u32(out, 2);
    trace_write_u32(out, (uint32_t)(12 + 8 + json_size + 8 + self->buffer.count));
    trace_write_u32(out, (uint32_t)json_size);
    fprintf(out, "JSON%-*s", (int)json_size, json);
    trace_write_u32(out, (uint32_t)self->buffer.count);
    fwrite("BIN", 1, 4, out);
    fwrite(self->buffer.at, 1, self->buffer.count, out);
    free(json);
}
