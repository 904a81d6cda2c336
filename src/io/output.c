/* Writes each file under a temporary name, and renames it once it is whole. A signal removes the temporary files. */
#include "output.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/report.h"

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};

static struct temporary_file {
    char path[PATH_MAX];
    volatile sig_atomic_t exists;
} temporaries[OUTPUT_MOST_OPEN];

static void remove_temporary(struct temporary_file *temporary)
{
    if (!temporary || !temporary->exists)
        return;
    unlink(temporary->path);
    temporary->exists = 0;
}

void output_abandon_all(void)
{
    for (size_t i = 0; i < OUTPUT_MOST_OPEN; i++)
        remove_temporary(&temporaries[i]);
}

/* Returns the mask to restore. */
static sigset_t hold_signals(void)
{
    sigset_t all, before;

    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}

static void die_cleanly(int number)
{
    output_abandon_all();
    signal(number, SIG_DFL);
    raise(number);
}

static void guard_temporary(void)
{
    static bool guarded;

    if (guarded)
        return;
    guarded = true;
    atexit(output_abandon_all);
    signal(SIGXFSZ, SIG_IGN); /* so that a write past the file size limit fails like any other */
    for (size_t i = 0; i < sizeof fatal_signals / sizeof *fatal_signals; i++) {
        struct sigaction action;
        if (sigaction(fatal_signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action.sa_handler = die_cleanly;
            sigaction(fatal_signals[i], &action, NULL);
        }
    }
}

/* In the target's folder, since rename works only within a file system. */
static int create_temporary(output_file *file)
{
    const char *target = file->target;
    const int folder_length = (int)(path_file_name(target) - target);
    struct temporary_file *temporary = temporaries;

    while (temporary->exists)
        if (++temporary == temporaries + OUTPUT_MOST_OPEN)
            abort();
    if (snprintf(temporary->path, PATH_MAX, "%.*s.ds3d-XXXXXX", folder_length, target) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return -1;
    }
    guard_temporary();
    const sigset_t before = hold_signals();
    const int descriptor = mkstemp(temporary->path);
    temporary->exists = descriptor >= 0;
    file->temporary = temporary;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return descriptor;
}

static mode_t new_file_mode(void)
{
    const mode_t mask = umask(0);

    umask(mask);
    return 0666 & ~mask;
}

/* A file that is there already keeps its permissions, and a link goes on pointing to it. */
static FILE *open_replacement(output_file *file, const struct stat *old)
{
    if (old && access(file->path, W_OK) != 0)
        return NULL;
    file->target = old ? realpath(file->path, NULL) : strdup(file->path);
    const int descriptor = file->target ? create_temporary(file) : -1;
    if (descriptor < 0)
        return NULL;
    fchmod(descriptor, old ? old->st_mode & 0777 : new_file_mode());
    return fdopen(descriptor, "wb");
}

/* One of the two streams that the program was started with, if the path leads to it; or null. A name such as
 * /dev/stdout can lead to a file that the shell opened for appending, which must be neither replaced nor opened afresh.
 */
static FILE *own_stream(const char *path)
{
    FILE *const streams[] = {stdout, stderr};
    struct stat named, open;

    if (strcmp(path, "-") == 0)
        return stdout;
    if (stat(path, &named) != 0 || strcmp(path, "/dev/null") == 0)
        return NULL;
    for (size_t i = 0; i < 2; i++)
        if (fstat(fileno(streams[i]), &open) == 0 && open.st_dev == named.st_dev && open.st_ino == named.st_ino)
            return streams[i];
    return NULL;
}

bool output_is_stdout(const char *path) { return path && own_stream(path) == stdout; }

/* /dev/fd/3 and its like name a descriptor that the shell has opened. Returns its number, or -1. */
static int named_descriptor(const char *path)
{
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};

    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) {
        const char *number = strncmp(path, folders[i], strlen(folders[i])) == 0 ? path + strlen(folders[i]) : "";
        if (*number && strlen(number) < 8 && !number[strspn(number, "0123456789")])
            return (int)strtol(number, NULL, 10);
    }
    return -1;
}

bool output_open(output_file *file, const char *path)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    const int descriptor = own_stream(path) == stderr ? STDERR_FILENO : named_descriptor(path);

    *file = (output_file){.path = path};
    if (output_is_stdout(path)) {
        *file = (output_file){.stream = stdout, .path = "standard output"};
        return !isatty(STDOUT_FILENO) || report("standard output is a terminal: redirect it, or name a file with -o");
    }
    if (descriptor >= 0)
        return (file->stream = fdopen(dup(descriptor), "wb")) || report_errno(path);
    file->stream = exists && !S_ISREG(old.st_mode) ? fopen(path, "wb") : open_replacement(file, exists ? &old : NULL);
    if (file->stream)
        return true;
    report_errno(path);
    remove_temporary(file->temporary);
    free(file->target);
    return false;
}

bool output_write(output_file *file, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, file->stream) == size || report_errno(file->path);
}

static bool close_stream(output_file *file, bool keep)
{
    keep = keep && ((fflush(file->stream) == 0 && !ferror(file->stream)) || report_errno(file->path));
    if (file->stream == stdout)
        clearerr(stdout); /* it has been reported */
    else if (fclose(file->stream) != 0 && keep)
        keep = report_errno(file->path);
    return keep;
}

static bool take_name(output_file *file, bool keep)
{
    if (keep && file->target && rename(file->temporary->path, file->target) != 0)
        keep = report_errno(file->path);
    remove_temporary(file->temporary);
    free(file->target);
    return keep;
}

bool output_close(output_file *file, bool keep) { return take_name(file, close_stream(file, keep)); }

bool output_save(const char *path, const void *bytes, size_t size)
{
    return output_save_all(&(output_item){path, bytes, size}, 1);
}

bool output_close_all(output_file *files, size_t count, bool keep)
{
    for (size_t i = 0; i < count; i++)
        keep = close_stream(&files[i], keep);

    const sigset_t before = hold_signals();
    for (size_t i = 0; i < count; i++)
        keep = take_name(&files[i], keep);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return keep;
}

bool output_all_differ(const char *const *paths, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < i; k++)
            if (paths[i] && paths[k] && !output_differ(paths[k], paths[i]))
                return false;
    return true;
}

bool output_save_all(const output_item *items, size_t count)
{
    output_file files[OUTPUT_MOST_OPEN];
    const char *paths[OUTPUT_MOST_OPEN] = {NULL};
    const output_item *written[OUTPUT_MOST_OPEN];
    size_t opened = 0;

    for (size_t i = 0; i < count; i++)
        paths[i] = items[i].path;
    bool good = output_all_differ(paths, count);
    for (const output_item *item = items; good && item < items + count; item++)
        if (item->path && (good = output_open(&files[opened], item->path)))
            written[opened++] = item;
    for (size_t i = 0; good && i < opened; i++)
        good = output_write(&files[i], written[i]->bytes, written[i]->size);
    return output_close_all(files, opened, good);
}

bool output_spares(const char *path, const char *input_path)
{
    struct stat output, input;
    const bool has_input = (strcmp(input_path, "-") == 0 ? fstat(STDIN_FILENO, &input) : stat(input_path, &input)) == 0;

    if (has_input && stat(path, &output) == 0 && output.st_dev == input.st_dev && output.st_ino == input.st_ino)
        return report("%s: the output would overwrite the input", path);
    return true;
}

/* Where a file of this name would be, with links followed; for the caller to free. */
static char *resolve_path(const char *path)
{
    char *resolved = realpath(path, NULL);
    if (resolved)
        return resolved;

    const char *name = path_file_name(path);
    char *folder = format_text("%.*s.", (int)(name - path), path), *real_folder = realpath(folder, NULL);
    resolved = format_text("%s/%s", real_folder ? real_folder : folder, name);
    free(folder);
    free(real_folder);
    return resolved;
}

bool output_differ(const char *path, const char *other_path)
{
    char *resolved = resolve_path(path), *other_resolved = resolve_path(other_path);
    const bool differ = (strcmp(resolved, other_resolved) != 0 || strcmp(resolved, "/dev/null") == 0) &&
                        !(output_is_stdout(path) && output_is_stdout(other_path));

    free(resolved);
    free(other_resolved);
    return differ || report("%s: two outputs would go to this one file", other_path);
}

bool output_folder(const char *path)
{
    struct stat status;

    if (stat(path, &status) == 0)
        return S_ISDIR(status.st_mode) || report("%s: not a folder", path);
    return mkdir(path, 0777) == 0 || report_errno(path);
}

bool output_finish_stdout(void) { return (fflush(stdout) == 0 && !ferror(stdout)) || report_errno("standard output"); }
