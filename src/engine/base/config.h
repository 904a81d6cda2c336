/* Takes a host's ds3d_config, and gives a whole one with its defaults filled in, or the reason to refuse it. The size
 * and init functions of both the geometry engine and the renderer call it. */
#ifndef DS3DI_BASE_CONFIG_H
#define DS3DI_BASE_CONFIG_H

#include "backends.h"
#include "sized.h"

/* Fills in `config` from `given`, which may be null. Returns why it is refused, or null. */
static const char *ds3di_check_config(ds3d_config *config, const ds3d_config *given)
{
    const uint32_t known_flags = DS3D_TIMED | DS3D_REPORTS_DIRTY | DS3D_KEEP_PLANES | DS3D_WHOLE_PIXELS |
                                 DS3D_DRAW_OVERLOAD | DS3D_FILTER_TEXTURES | DS3D_PACK_LEVELS;

    ds3di_read_sized(config, sizeof *config, given);
    if (config->backend == DS3D_BACKEND_BEST)
        config->backend = ds3d_usable_backend(0);
    if (config->bands == 0)
        config->bands = 1;
    if (config->scale == 0)
        config->scale = 1;
    if (config->scale_y == 0)
        config->scale_y = config->scale;

    if (config->scale > DS3D_MAX_SCALE || config->scale_y > DS3D_MAX_SCALE)
        return "the scale is above " DS3DI_TEXT_OF(DS3D_MAX_SCALE);
    if (config->outline > DS3D_MAX_SCALE)
        return "the outline is thicker than " DS3DI_TEXT_OF(DS3D_MAX_SCALE) " pixels";
    if (config->extra_columns > DS3D_MAX_EXTRA_COLUMNS)
        return "there are more than " DS3DI_TEXT_OF(DS3D_MAX_EXTRA_COLUMNS) " extra columns";
    if (config->bands > DS3D_MAX_BANDS)
        return "there are more than " DS3DI_TEXT_OF(DS3D_MAX_BANDS) " bands";
    if (config->flags & ~known_flags)
        return "a flag is unknown to this version";
    return ds3di_backend_usable(config->backend) ? NULL : "this build or this processor lacks the back end";
}

/* The same, but returns whether it is accepted. */
static bool ds3di_read_config(ds3d_config *config, const ds3d_config *given)
{
    return !ds3di_check_config(config, given);
}

const char *ds3d_config_error(const ds3d_config *config)
{
    ds3d_config whole;
    return ds3di_check_config(&whole, config);
}

#endif
