/* ds3d texture: picks a subcommand by the first argument. docs/textures.md is the manual. */
#include "texture.h"

#include "commands.h"
#include "subcommands.h"

static const subcommand subcommands[] = {
    {"list", "show the textures and palettes in a ROM, a container, a trace or raw data", command_texture_list},
    {"export", "write them as PNG files", command_texture_export},
    {"replace", "put an edited PNG back in place of one", command_texture_replace},
    {"import", "put back all the edited PNGs of a folder", command_texture_import},
    {"export-palette", "write one palette as a GIMP, JASC, Photoshop, NCLR or raw file",
     command_texture_export_palette},
    {"replace-palette", "put such a file in place of one palette", command_texture_replace_palette},
    {"encode", "turn a PNG into raw texels and a palette", command_texture_encode},
    {0},
};

static const subcommand_menu menu = {
    .parent = "texture ",
    .preface = "Takes textures out to PNG and puts them back in.\n\n"
               "Usage: ds3d texture COMMAND [OPTION...] [ARGUMENT...]\n",
    .closing = "",
    .name_width = 17,
    .entries = subcommands,
};

int command_texture(int argc, const char **argv) { return subcommand_run(&menu, argc, argv); }
