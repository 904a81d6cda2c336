/* Draws the line of progress after half a second of work, and then at most ten times a second. */
#include "progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "base/report.h"
#include "clock.h"

static bool started, on_terminal, shown;
static double next_time;

bool progress_due(void)
{
    if (!started) {
        started = true;
        on_terminal = isatty(STDERR_FILENO);
        next_time = clock_seconds() + 0.5;
    }
    return on_terminal && clock_seconds() >= next_time;
}

void progress_show(const char *format, ...)
{
    char line[80]; /* a line that wrapped could not be wiped */
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\r%s\033[K", line);
    report_clears_line_with(progress_clear);
    shown = true;
    next_time = clock_seconds() + 0.1;
}

void progress_clear(void)
{
    if (shown)
        fputs("\r\033[K", stderr);
    shown = false;
}
