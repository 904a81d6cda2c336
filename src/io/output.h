/* Output files that appear whole or not at all, whether the disk fills up or a signal ends the program. */
#ifndef IO_OUTPUT_H
#define IO_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

enum { OUTPUT_MOST_OPEN = 4 };

typedef struct output_file {
    FILE *stream;
    const char *path;
    char *target; /* what the temporary file replaces; null for a device, a pipe or standard output */
    struct temporary_file *temporary;
} output_file;

/* All of these report their own errors. The path "-" is standard output, and so is any that leads there. */
bool output_open(output_file *file, const char *path);
bool output_write(output_file *file, const void *bytes, size_t size);

/* Closes the file. If `keep` is set and every write worked, the file takes its name and the result is true. */
bool output_close(output_file *file, bool keep);

/* The same for files that belong together. None takes its name unless all are whole. */
bool output_close_all(output_file *files, size_t count, bool keep);

/* Whether a path, which may be null, leads to standard output. A summary must then go to standard error. */
bool output_is_stdout(const char *path);

/* Open, write and close in one. */
bool output_save(const char *path, const void *bytes, size_t size);

/* A file of a set. One with a null path is left out. */
typedef struct output_item {
    const char *path;
    const void *bytes;
    size_t size;
} output_item;

/* Up to OUTPUT_MOST_OPEN files that belong together. None takes its name until all are written. */
bool output_save_all(const output_item *items, size_t count);

/* Returns false, after reporting it, if writing to `path` would replace the input's own file. */
bool output_spares(const char *path, const char *input_path);

/* Refuses two outputs that name one file, whether it exists yet or not. */
bool output_differ(const char *path, const char *other_path);
bool output_all_differ(const char *const *paths, size_t count); /* null ones are left out */

/* Removes what has been written of every open file, for a program that is about to end. Safe in a signal handler. */
void output_abandon_all(void);

/* Makes a folder, unless it is there already. */
bool output_folder(const char *path);

/* Flushes standard output, and returns whether all that was printed to it arrived. */
bool output_finish_stdout(void);

#endif
