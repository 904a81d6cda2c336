/* composer COUNT: runs the compositor's trial for so many seeds on every back end. It needs only libc, so it also runs
 * on the other platforms. */
#include <stdio.h>
#include <stdlib.h>

#include "ds3d.h"
#include "trial.h"

int main(int argc, char **argv)
{
    const unsigned count = argc == 2 ? (unsigned)strtoul(argv[1], NULL, 10) : 0;
    unsigned sharp_lines = 0, trials = 0;

    for (unsigned rank = 0; ds3d_usable_backend(rank); rank++) {
        for (unsigned seed = rank * count; seed < (rank + 1) * count; seed++, trials++) {
            choices from = choices_from_seed(seed);
            const char *difference = compose_trial(&from, ds3d_usable_backend(rank), &sharp_lines);

            if (difference) {
                printf("seed %u, %s: %s\n", seed, ds3d_backend_name(ds3d_usable_backend(rank)), difference);
                return 1;
            }
        }
    }
    printf("%u trials agree; %u of their lines showed a shadow\n", trials, sharp_lines);
    /* A few seeds need not reach a shadow. */
    return count > 0 && (count < 100 || 2 * sharp_lines > trials) ? 0 : 1;
}
