/* The `ds3d` command: it picks a subcommand by its name, and gives the help and the version. */
#include <stdio.h>
#include <string.h>

#include "base/report.h"
#include "commands.h"
#include "ds3d.h"
#include "io/output.h"
#include "subcommands.h"

static const subcommand commands[] = {
    {"record", "run a ROM in an emulator, and record a trace of its 3D", command_record},
    {"render", "draw a trace's frames as PNG files or raw pixels", command_render},
    {"check", "replay traces and compare them with their expected results", command_check},
    {"inspect", "show a frame's commands, polygons and budget, or a pixel's history", command_inspect},
    {"lint", "tell what would go wrong on a console", command_lint},
    {"cut", "cut frames out of a trace, into one that stands alone", command_cut},
    {"text", "write a trace as text for editing", command_text},
    {"assemble", "make a trace from that text", command_assemble},
    {"find", "tell where a frame's data lies in main RAM and in the ROM", command_find},
    {"cheat", "write the Action Replay code for an edit of a recorded frame", command_cheat},
    {"restamp", "copy a trace, with this version's results as its expectations", command_restamp},
    {"gltf", "export a frame's meshes and textures as glTF", command_gltf},
    {"view", "write a web page in which to play, inspect and edit a trace", command_view},
    {"demo", "list the example scenes, render one, or save it as a trace", command_demo},
    {"texture", "take textures out to PNG, encode them, and put them back", command_texture},
    {"patch", "apply a BPS patch to a ROM, and check both", command_patch},
    {"backends", "list the back ends that run on this machine", command_backends},
    {0},
};

static const subcommand_menu menu = {
    .parent = "",
    .preface = "The Nintendo DS 3D engine, exact to the pixel.\n\n"
               "Usage: ds3d COMMAND [OPTION...] [ARGUMENT...]\n"
               "       ds3d --help | --version\n",
    .closing = "The exit status is 0, 1 for a failed check, or 2 for bad input or usage.\n",
    .name_width = 10,
    .entries = commands,
};

int main(int argc, char **argv)
{
    int status = STATUS_OK;

    if (argc > 1 && strcmp(argv[1], "--version") == 0)
        puts("ds3d " DS3D_VERSION);
    else
        status = subcommand_run(&menu, argc, (const char **)argv);
    return output_finish_stdout() ? status : STATUS_BAD_INPUT;
}
