/* Lights and materials (geometry.md, Colour and lighting). The parameters of DIF_AMB, SPE_EMI, LIGHT_VECTOR,
 * LIGHT_COLOR and SHININESS go in, from commands.h. Vertex colours come out, when polygons.h asks for them. */
#ifndef DS3DI_GEOMETRY_LIGHTING_H
#define DS3DI_GEOMETRY_LIGHTING_H

#include "kernels.h"

/* Sets a value that the derived weights depend on. Programs often send the same material again, which must not make
 * them stale. */
DS3DI_INLINE void ds3di_set_lighting_input(ds3di_lighting *lighting, uint32_t *input, uint32_t value)
{
    lighting->weights_stale |= *input != value;
    *input = value;
}

static void ds3di_set_diffuse_ambient(ds3d_geometry *gx, uint32_t parameter)
{
    ds3di_lighting *lighting = &gx->lighting;
    ds3di_set_lighting_input(lighting, &lighting->diffuse, ds3di_bits(parameter, 0, 15));
    ds3di_set_lighting_input(lighting, &lighting->ambient, ds3di_bits(parameter, 16, 15));
    if (ds3di_bits(parameter, 15, 1))
        gx->color = lighting->diffuse;
}

static void ds3di_set_specular_emission(ds3di_lighting *lighting, uint32_t parameter)
{
    ds3di_set_lighting_input(lighting, &lighting->specular, ds3di_bits(parameter, 0, 15));
    ds3di_set_lighting_input(lighting, &lighting->emission, ds3di_bits(parameter, 16, 15));
    lighting->uses_shininess = ds3di_bits(parameter, 15, 1);
}

static void ds3di_set_light_color(ds3di_lighting *lighting, uint32_t parameter)
{
    ds3di_set_lighting_input(lighting, &lighting->color[parameter >> 30], ds3di_bits(parameter, 0, 15));
}

/* R in geometry.md, LIGHT_VECTOR, from the z of the direction towards the light. */
static int32_t ds3di_specular_factor(int32_t towards_z)
{
    const int32_t divisor = 512 - ds3di_signed(0 - (uint32_t)towards_z, 11);
    return divisor ? (1 << 18) / divisor : 0;
}

static void ds3di_set_light_vector(ds3d_geometry *gx, uint32_t parameter)
{
    ds3di_lighting *lighting = &gx->lighting;
    const uint32_t light = parameter >> 30;
    for (int c = 0; c < 3; c++) {
        const uint32_t turned =
            (uint32_t)(ds3di_direction_product(parameter, &gx->matrices.current[DS3DI_MTX_VECTOR], c) >> 12);
        lighting->direction[light][c] = ds3di_signed(0 - turned, 11);
    }
    lighting->specular_factor[light] = ds3di_specular_factor(lighting->direction[light][2]);
}

static void ds3di_set_shininess(ds3di_lighting *lighting, const uint32_t *parameters)
{
    for (size_t i = 0; i < sizeof lighting->shininess; i++)
        lighting->shininess[i] = (uint8_t)(parameters[i / 4] >> 8 * (i % 4));
}

/* ---- Deferred lighting ----
 *
 * About half of all polygons are dropped, and the others can light their vertices in one vector. So NORMAL only keeps
 * its parameter, and the colour is worked out when a polygon needs it, or before anything that it depends on changes.
 */

DS3DI_INLINE void ds3di_light_recent(ds3d_geometry *gx, uint32_t backend)
{
    DS3DI_DISPATCH(backend, ds3di_light, gx->assembly.recent, &gx->lighting, &gx->matrices.current[DS3DI_MTX_VECTOR]);
}

/* For a polygon that was just completed. Its newest vertex has the current colour, which is thus lit too. */
DS3DI_INLINE void ds3di_light_polygon(ds3d_geometry *gx, const ds3di_clip_vertex *const *vertices, uint32_t backend)
{
    if ((vertices[0]->color | vertices[1]->color | vertices[2]->color | vertices[3]->color) & DS3DI_UNLIT) {
        ds3di_light_recent(gx, backend);
        gx->color = gx->assembly.recent[(gx->assembly.submitted - 1) & 3].color;
    }
}

/* Lights the current colour and the vertices that wait. It must come before any change to a light, a material or the
 * vector matrix. The ring's oldest vertex is free until the next one comes, so the current colour is lit there with
 * the others. Only a complete quad needs all four, and that has been dealt with by then. */
DS3DI_INLINE void ds3di_resolve_lighting(ds3d_geometry *gx)
{
    ds3di_clip_vertex *recent = gx->assembly.recent, *spare = &recent[gx->assembly.submitted & 3];
    spare->color = gx->color;
    if ((recent[0].color | recent[1].color | recent[2].color | recent[3].color) & DS3DI_UNLIT) {
        ds3di_light_recent(gx, gx->backend);
        gx->color = spare->color;
    }
}

DS3DI_NOINLINE void ds3di_switch_lights(ds3d_geometry *gx, uint32_t enabled)
{
    ds3di_resolve_lighting(gx);
    ds3di_set_lighting_input(&gx->lighting, &gx->lighting.enabled, enabled);
}

/* A colour as RGB555, for readers, which cannot change the engine. */
static uint32_t ds3di_resolved_color(const ds3d_geometry *gx, uint32_t color)
{
    return color & DS3DI_UNLIT ? ds3di_lit_color(&gx->lighting, &gx->matrices.current[DS3DI_MTX_VECTOR], color) : color;
}

#endif
