#include "subcommands.h"

#include <stdio.h>
#include <string.h>

#include "base/report.h"

static int print_help(const subcommand_menu *menu, FILE *out, int status)
{
    fprintf(out, "%s\nCommands:\n", menu->preface);
    for (const subcommand *entry = menu->entries; entry->name; entry++)
        fprintf(out, "  %-*s%s\n", menu->name_width, entry->name, entry->summary);
    fprintf(out, "\n'ds3d %sCOMMAND --help' gives a command's options.\n%s", menu->parent, menu->closing);
    return status;
}

int subcommand_run(const subcommand_menu *menu, int argc, const char **argv)
{
    if (argc < 2)
        return print_help(menu, stderr, STATUS_BAD_INPUT);
    for (const subcommand *entry = menu->entries; entry->name; entry++)
        if (strcmp(argv[1], entry->name) == 0)
            return entry->run(argc - 1, argv + 1);
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)
        return print_help(menu, stdout, STATUS_OK);
    report("%s%s: unknown %s\nTry 'ds3d %s--help'.", menu->parent, argv[1], argv[1][0] == '-' ? "option" : "command",
           menu->parent);
    return STATUS_BAD_INPUT;
}
