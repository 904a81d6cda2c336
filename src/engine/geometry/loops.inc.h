/* The busiest paths, once for each back end: with that a constant, their kernels are inlined into them. */

DS3DI_FLATTEN unsigned ds3di_simd(finish)(ds3d_geometry *gx)
{
    return ds3di_finish_unobserved(gx, ds3di_simd(backend));
}

DS3DI_FLATTEN unsigned ds3di_simd(vertex)(ds3d_geometry *gx, uint32_t xy, uint32_t z)
{
    return ds3di_run_vertex(gx, xy, z, ds3di_simd(backend));
}

DS3DI_FLATTEN const uint32_t *ds3di_simd(burst)(ds3d_geometry *gx, const uint32_t *words, const uint32_t *end)
{
    return ds3di_run_burst(gx, words, end, ds3di_simd(backend));
}

DS3DI_FLATTEN unsigned ds3di_simd(wake)(ds3d_geometry *gx) { return ds3di_wake_unobserved(gx, ds3di_simd(backend)); }

DS3DI_FLATTEN void ds3di_simd(take_common)(ds3d_geometry *gx) { ds3di_take_common_entries(gx, ds3di_simd(backend)); }
