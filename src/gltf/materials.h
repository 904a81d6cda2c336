/* The glTF material, texture and vertex colour nearest to what the DS draws. */
#ifndef GLTF_MATERIALS_H
#define GLTF_MATERIALS_H

#include "document.h"
#include "inspect/inspector.h"

enum { GLTF_MODULATE, GLTF_DECAL, GLTF_TOON, GLTF_SHADOW };

/* What a polygon's attributes and texture parameters come to. */
typedef struct gltf_surface {
    unsigned mode, alpha;
    bool front, back;
    uint32_t teximage_param, pltt_base;
    inspect_texture texture; /* its format is 0 if DISP3DCNT has textures off */
} gltf_surface;

gltf_surface gltf_describe_surface(const inspect_frame *frame, const ds3d_inspection *state);

/* Returns its index, having added it and its texture if they are new. */
int gltf_add_material(gltf_document *document, const inspect_frame *frame, const gltf_surface *surface);

/* In linear light, as glTF has vertex colours. */
void gltf_vertex_color(const inspect_frame *frame, const gltf_surface *surface, uint16_t color, float out[3]);

#endif
