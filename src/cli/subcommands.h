/* Picks a subcommand by its name, for `ds3d` and for `ds3d texture`. */
#ifndef CLI_SUBCOMMANDS_H
#define CLI_SUBCOMMANDS_H

typedef struct subcommand {
    const char *name, *summary;
    int (*run)(int argc, const char **argv);
} subcommand;

typedef struct subcommand_menu {
    const char *parent;            /* the words between `ds3d` and the subcommand, each with a space after it */
    const char *preface, *closing; /* of the help */
    int name_width;
    const subcommand *entries; /* they end with one that has no name */
} subcommand_menu;

/* Runs the one that argv[1] names, or prints the help, or reports an error. Returns the exit status. */
int subcommand_run(const subcommand_menu *menu, int argc, const char **argv);

#endif
