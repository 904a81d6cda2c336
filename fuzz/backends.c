/* A vector back end, with the bands and flags that the input chooses, must agree with the scalar engine on the scene
 * that the input describes. */
#include <stdio.h>
#include <stdlib.h>

#include "random/rivals.h"
#include "random/scene.h"

static unsigned choose_vector_backend(choices *from)
{
    unsigned count = 0;

    while (ds3d_usable_backend(count) != DS3D_BACKEND_SCALAR)
        count++;
    return ds3d_usable_backend(count ? choose_up_to(from, count - 1) : 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    choices from = choices_from_bytes(data, size);
    rivals engines = {.splits = choices_from_seed(choose_up_to(&from, 255))};
    const unsigned backend = choose_vector_backend(&from), bands = 1 + choose_up_to(&from, 2);

    rivals_add(&engines, DS3D_BACKEND_SCALAR, 1, DS3D_KEEP_PLANES);
    rivals_add(&engines, backend, bands, choose_up_to(&from, 255) & (DS3D_REPORTS_DIRTY | DS3D_KEEP_PLANES));
    random_scene(&from, 3, rivals_apply, &engines);
    rivals_free(&engines);
    if (engines.disagreement[0]) {
        fprintf(stderr, "%s\n", engines.disagreement);
        abort();
    }
    return 0;
}
