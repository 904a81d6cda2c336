/* ds3d texture: picks a subcommand by the first argument. docs/textures.md is the manual. */
#include "texture.h"

#include <stdio.h>

#include "base/report.h"
#include "commands.h"

static const struct subcommand {
    const char *name, *summary;
    int (*run)(int argc, const char **argv);
} subcommands[] = {
    {"list", "show the textures and palettes in a container, a trace or raw data", command_texture_list},
    {"export", "write them as PNG files", command_texture_export},
    {"replace", "put an edited PNG back in place of one", command_texture_replace},
    {"export-palette", "write one palette as a GIMP, JASC, Photoshop, NCLR or raw file",
     command_texture_export_palette},
    {"replace-palette", "put such a file in place of one palette", command_texture_replace_palette},
    {"encode", "turn a PNG into raw texels and a palette", command_texture_encode},
};

enum { SUBCOMMAND_COUNT = sizeof subcommands / sizeof *subcommands };

static int print_usage(FILE *out, int status)
{
    fputs("Takes textures out to PNG and puts them back in.\n\n"
          "Usage: ds3d texture COMMAND [OPTION...] [ARGUMENT...]\n\n"
          "Commands:\n",
          out);
    for (size_t i = 0; i < SUBCOMMAND_COUNT; i++)
        fprintf(out, "  %-17s%s\n", subcommands[i].name, subcommands[i].summary);
    fputs("\n'ds3d texture COMMAND --help' gives a command's options.\n", out);
    return status;
}

int command_texture(int argc, const char **argv)
{
    if (argc < 2)
        return print_usage(stderr, STATUS_BAD_INPUT);
    for (size_t i = 0; i < SUBCOMMAND_COUNT; i++)
        if (strcmp(argv[1], subcommands[i].name) == 0)
            return subcommands[i].run(argc - 1, argv + 1);
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)
        return print_usage(stdout, STATUS_OK);
    report("texture %s: unknown command\nTry 'ds3d texture --help'.", argv[1]);
    return STATUS_BAD_INPUT;
}
