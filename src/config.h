/* Checks a host's configuration and fills in its defaults. */
static bool ds3di_read_config(ds3d_config *config, const ds3d_config *given)
{
    const uint32_t known_flags = DS3D_TIMED | DS3D_REPORTS_DIRTY | DS3D_KEEP_PLANES | DS3D_WHOLE_PIXELS;

    ds3di_read_sized(config, sizeof *config, given);
    if (config->backend == DS3D_BACKEND_BEST)
        config->backend = ds3d_usable_backend(0);
    if (config->bands == 0)
        config->bands = 1;
    if (config->scale == 0)
        config->scale = 1;
    return config->scale <= DS3D_MAX_SCALE && ds3di_backend_usable(config->backend) &&
           !(config->flags & ~known_flags) && config->bands <= DS3D_MAX_BANDS &&
           config->extra_columns <= DS3D_MAX_EXTRA_COLUMNS;
}
