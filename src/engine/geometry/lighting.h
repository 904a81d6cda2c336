/* Lights and materials (geometry.md, Colour and lighting). */

/* Programs often send the same material again, which must not cost new weights. */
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

/* From the z of the direction towards the light. */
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
        const uint32_t turned = (uint32_t)(ds3di_turn(parameter, &gx->matrices.current[DS3DI_MTX_VECTOR], c) >> 12);
        lighting->direction[light][c] = ds3di_signed(0 - turned, 11);
    }
    lighting->specular_factor[light] = ds3di_specular_factor(lighting->direction[light][2]);
}

static void ds3di_set_shininess(ds3di_lighting *lighting, const uint32_t *parameters)
{
    for (size_t i = 0; i < sizeof lighting->shininess; i++)
        lighting->shininess[i] = (uint8_t)(parameters[i / 4] >> 8 * (i % 4));
}

/* ---- Putting lighting off ----
 *
 * About half of all polygons are dropped, and the others can light their vertices in one vector. So NORMAL only keeps
 * its parameter, and the colour is worked out when a polygon needs it, or before anything that it depends on changes.
 */

DS3DI_INLINE void ds3di_light_recent(ds3d_geometry *gx, uint32_t backend)
{
    DS3DI_DISPATCH(backend, ds3di_light, gx->assembly.recent, &gx->lighting, &gx->matrices.current[DS3DI_MTX_VECTOR]);
}

/* For a polygon that was just completed. Its newest vertex has the current colour, which is thus lit too. */
DS3DI_INLINE void ds3di_light_corners(ds3d_geometry *gx, const ds3di_corner *const *corners, uint32_t backend)
{
    if ((corners[0]->color | corners[1]->color | corners[2]->color | corners[3]->color) & DS3DI_UNLIT) {
        ds3di_light_recent(gx, backend);
        gx->color = gx->assembly.recent[(gx->assembly.submitted - 1) & 3].color;
    }
}

/* The ring's oldest place is free until the next vertex, so the current colour is lit there with the others. Only a
 * quad that is complete needs all four, and it must be dealt with first. */
DS3DI_INLINE void ds3di_settle_lighting(ds3d_geometry *gx)
{
    ds3di_corner *recent = gx->assembly.recent, *spare = &recent[gx->assembly.submitted & 3];
    spare->color = gx->color;
    if ((recent[0].color | recent[1].color | recent[2].color | recent[3].color) & DS3DI_UNLIT) {
        ds3di_light_recent(gx, gx->backend);
        gx->color = spare->color;
    }
}

/* For readers, which cannot change the engine. */
static uint32_t ds3di_settled_color(const ds3d_geometry *gx, uint32_t color)
{
    return color & DS3DI_UNLIT ? ds3di_lit_color(&gx->lighting, &gx->matrices.current[DS3DI_MTX_VECTOR], color) : color;
}
