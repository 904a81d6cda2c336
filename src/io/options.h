/* Command lines, through popt. */
#ifndef IO_OPTIONS_H
#define IO_OPTIONS_H

#include <popt.h>
#include <stdbool.h>
#include <stdint.h>

enum { ANY_NUMBER = -1 };

/* Rows of a popt table. A text option stores a `const char *`, which lasts until the program ends. */
#define OPTION_FLAG(name, target, help)                                                                                \
    {                                                                                                                  \
        name, '\0', POPT_ARG_NONE, target, 0, help, NULL                                                               \
    }
#define OPTION_TEXT(name, letter, target, value_name, help)                                                            \
    {                                                                                                                  \
        name, letter, POPT_ARG_STRING, target, 0, help, value_name                                                     \
    }

typedef struct command_syntax {
    const char *name;     /* as typed, such as "ds3d check" */
    const char *operands; /* for --help, such as "TRACE..." */
    const char *summary;  /* for --help */
    int least, most;      /* how many operands; `most` may be ANY_NUMBER */
    struct poptOption *options;
} command_syntax;

/* Parses what follows argv[0], and returns the operands with a null after them; they last until the program ends.
 * Exits after --help, and after reporting bad usage. */
const char **options_parse(const command_syntax *syntax, int argc, const char **argv);

/* Reads an option's value, if it was given, as a decimal number from `low` to `high`. Reports anything else. */
bool options_number(const char *option, const char *text, uint64_t low, uint64_t high, uint64_t *number);

#endif
