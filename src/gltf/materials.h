/* The glTF material, texture and vertex colour nearest to what the DS draws. */
#ifndef GLTF_MATERIALS_H
#define GLTF_MATERIALS_H

#include "document.h"
#include "inspect/inspector.h"

enum { GLTF_MODULATE, GLTF_DECAL, GLTF_TOON, GLTF_SHADOW };

/* What a texture's alpha does. A decal's mixes the texel with the vertex colour, which no glTF material can. */
typedef enum gltf_alpha_use {
    GLTF_ALPHA_SHOWS_THROUGH, /* as when modulating */
    GLTF_ALPHA_UNUSED,        /* every texel is solid */
    GLTF_ALPHA_BAKED,         /* the image is the texture mixed with `backdrop` */
    GLTF_ALPHA_OVERLAID       /* the polygon lies on an untextured copy of itself, which the caller must add */
} gltf_alpha_use;

/* What a polygon's attributes and texture parameters come to. */
typedef struct gltf_surface {
    unsigned mode, alpha;
    bool front, back;
    uint32_t teximage_param, pltt_base;
    gx_texture texture; /* its format is 0 if DISP3DCNT has textures off */
    gltf_alpha_use alpha_use;
    uint16_t backdrop; /* RGB555 */
} gltf_surface;

gltf_surface gltf_describe_surface(gltf_document *document, const inspect_frame *frame, const inspect_polygon *polygon);

/* Returns its index, having added it and its texture if they are new. */
int gltf_add_material(gltf_document *document, const inspect_frame *frame, const gltf_surface *surface);

/* In linear light, as glTF has vertex colours. */
void gltf_vertex_color(const inspect_frame *frame, const gltf_surface *surface, uint16_t color, float out[3]);

#endif
