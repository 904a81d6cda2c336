/* Runs popt over a subcommand's arguments, prints its help, and checks operands and numbers. */
#include "options.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/report.h"
#include "output.h"

/* It owns the operands, so it is never freed. */
static poptContext context;

static _Noreturn void refuse(const command_syntax *syntax, const char *subject, const char *cause)
{
    report("%s: %s\nTry '%s --help'.", subject, cause, syntax->name);
    exit(STATUS_BAD_INPUT);
}

static _Noreturn void show_help(const command_syntax *syntax)
{
    printf("%s\n\n", syntax->summary);
    poptPrintHelp(context, stdout, 0);
    exit(output_finish_stdout() ? STATUS_OK : STATUS_BAD_INPUT);
}

static const char **take_operands(const command_syntax *syntax)
{
    static const char *none[] = {NULL};
    const char **operands = poptPeekArg(context) ? poptGetArgs(context) : none;
    int count = 0;

    while (operands[count])
        count++;
    if (count < syntax->least)
        refuse(syntax, "missing argument", syntax->operands);
    if (syntax->most != ANY_NUMBER && count > syntax->most)
        refuse(syntax, operands[syntax->most], "unexpected argument");
    return operands;
}

const char **options_parse(const command_syntax *syntax, int argc, const char **argv)
{
    static char usage[160];
    int help = 0;
    const struct poptOption table[] = {
        {NULL, '\0', POPT_ARG_INCLUDE_TABLE, syntax->options, 0, NULL, NULL},
        {"help", 'h', POPT_ARG_NONE, &help, 0, "show this help", NULL},
        POPT_TABLEEND,
    };

    snprintf(usage, sizeof usage, "%s [OPTION...] %s", syntax->name, syntax->operands);
    context = poptGetContext("ds3d", argc - 1, argv + 1, table, POPT_CONTEXT_KEEP_FIRST | POPT_CONTEXT_NO_EXEC);
    poptSetOtherOptionHelp(context, usage);

    const int result = poptGetNextOpt(context);
    if (result < -1)
        refuse(syntax, poptBadOption(context, POPT_BADOPTION_NOALIAS), poptStrerror(result));
    if (help)
        show_help(syntax);
    return take_operands(syntax);
}

/* popt's own numbers would take 010 for eight. */
bool options_number(const char *option, const char *text, uint64_t low, uint64_t high, uint64_t *number)
{
    char *end;

    if (!text)
        return true;
    errno = 0;
    const uint64_t value = strtoull(text, &end, 10);
    if (text[0] < '0' || text[0] > '9' || *end || errno || value < low || value > high)
        return report("%s: '%s' is not a whole number from %" PRIu64 " to %" PRIu64, option, text, low, high);
    *number = value;
    return true;
}
