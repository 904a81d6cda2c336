/* The busiest paths, once for each back end: with that a constant, their kernels are inlined into them. */

DS3DI_FLATTEN unsigned TIER(ds3di_finish)(ds3d_geometry *gx)
{
    return ds3di_finish_unobserved(gx, TIER(ds3di_backend));
}

DS3DI_FLATTEN unsigned TIER(ds3di_vertex)(ds3d_geometry *gx, uint32_t xy, uint32_t z)
{
    return ds3di_run_vertex(gx, xy, z, TIER(ds3di_backend));
}

DS3DI_FLATTEN const uint32_t *TIER(ds3di_burst)(ds3d_geometry *gx, const uint32_t *words, const uint32_t *end)
{
    return ds3di_run_burst(gx, words, end, TIER(ds3di_backend));
}

DS3DI_FLATTEN unsigned TIER(ds3di_wake)(ds3d_geometry *gx) { return ds3di_wake_unobserved(gx, TIER(ds3di_backend)); }

DS3DI_FLATTEN void TIER(ds3di_take_common)(ds3d_geometry *gx) { ds3di_take_common_entries(gx, TIER(ds3di_backend)); }
