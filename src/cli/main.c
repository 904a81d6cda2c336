/* The `ds3d` command: it picks a subcommand by its name, and gives the help and the version. */
#include <stdio.h>
#include <string.h>

#include "base/report.h"
#include "commands.h"
#include "ds3d.h"
#include "io/output.h"

static const struct command {
    const char *name, *summary;
    int (*run)(int argc, const char **argv);
} commands[] = {
    {"record", "run a ROM in an emulator, and record a trace of its 3D", command_record},
    {"render", "draw a trace's frames as PNG files or raw pixels", command_render},
    {"check", "replay traces and compare them with their expected results", command_check},
    {"inspect", "show a frame's commands, polygons and budget, or a pixel's history", command_inspect},
    {"lint", "tell what would go wrong on a console", command_lint},
    {"cut", "cut frames out of a trace, into one that stands alone", command_cut},
    {"text", "write a trace as text for editing", command_text},
    {"assemble", "make a trace from that text", command_assemble},
    {"restamp", "copy a trace, with this version's results as its expectations", command_restamp},
    {"gltf", "export a frame's meshes and textures as glTF", command_gltf},
    {"view", "write a web page in which to play, inspect and edit a trace", command_view},
    {"demo", "list the example scenes, render one, or save it as a trace", command_demo},
    {"texture", "take textures out to PNG, encode them, and put them back", command_texture},
    {"backends", "list the back ends that run on this machine", command_backends},
};

enum { COMMAND_COUNT = sizeof commands / sizeof *commands };

static void print_usage(FILE *out)
{
    fputs("The Nintendo DS 3D engine, exact to the pixel.\n\n"
          "Usage: ds3d COMMAND [OPTION...] [ARGUMENT...]\n"
          "       ds3d --help | --version\n\n"
          "Commands:\n",
          out);
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        fprintf(out, "  %-10s%s\n", commands[i].name, commands[i].summary);
    fputs("\n'ds3d COMMAND --help' gives a command's options.\n"
          "The exit status is 0, 1 for a failed check, or 2 for bad input or usage.\n",
          out);
}

static int run(int argc, const char **argv)
{
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(argv[0], commands[i].name) == 0)
            return commands[i].run(argc, argv);

    if (strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0) {
        print_usage(stdout);
        return STATUS_OK;
    }
    if (strcmp(argv[0], "--version") == 0) {
        puts("ds3d " DS3D_VERSION);
        return STATUS_OK;
    }
    report("%s: unknown %s\nTry 'ds3d --help'.", argv[0], argv[0][0] == '-' ? "option" : "command");
    return STATUS_BAD_INPUT;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return STATUS_BAD_INPUT;
    }

    const int status = run(argc - 1, (const char **)argv + 1);
    return output_finish_stdout() ? status : STATUS_BAD_INPUT;
}
