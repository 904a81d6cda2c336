/* `ds3d patch`: applies a BPS patch to a ROM, or only checks that it applies. */
#include "base/report.h"
#include "commands.h"
#include "io/options.h"
#include "io/output.h"
#include "io/whole_file.h"
#include "texture/rom/bps.h"
#include "texture/rom/rom.h"

static const char *output_path;

static bool apply(const char *rom_path, blob rom, const char *patch_path, blob patch)
{
    blob result;
    failure why;
    const bool good = (bps_apply(patch, rom, (size_t)ROM_LIMIT_MIB << 20, &result, &why) ||
                       report("%s: cannot be applied to %s: %s", patch_path, rom_path, why.cause)) &&
                      (!output_path || output_save(output_path, result.data, result.size));

    if (good && output_path)
        fprintf(output_is_stdout(output_path) ? stderr : stdout, "%s: %zu bytes, with the checksum that %s states\n",
                output_path, result.size, patch_path);
    else if (good)
        printf("%s applies to %s; -o OUT writes the result\n", patch_path, rom_path);
    free(result.data);
    return good;
}

int command_patch(int argc, const char **argv)
{
    struct poptOption options[] = {
        OPTION_TEXT("output", 'o', &output_path, "OUT", "the patched ROM; without it the patch is only checked"),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d patch", "ROM PATCH", "Applies a BPS patch to a copy of a ROM, and checks both.", 2, 2, options,
    };
    const char **paths = options_parse(&syntax, argc, argv);
    mapped_file rom = {0}, patch = {0};
    const bool good =
        (!output_path || (output_spares(output_path, paths[0]) && output_spares(output_path, paths[1]))) &&
        map_whole_file(paths[0], (size_t)ROM_LIMIT_MIB << 20, &rom) &&
        map_whole_file(paths[1], (size_t)ROM_LIMIT_MIB << 20, &patch) &&
        apply(paths[0], rom.bytes, paths[1], patch.bytes);

    unmap_whole_file(&rom);
    unmap_whole_file(&patch);
    return good ? STATUS_OK : STATUS_BAD_INPUT;
}
