/* Loads the core with dlopen, and answers its callbacks for options, folders, input and video. */
#include "frontend.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/failure.h"
#include "base/memory.h"
#include "base/report.h"
#include "cheat_file.h"
#include "core_options.h"
#include "game_files.h"
#include "io/output.h"
#include "io/whole_file.h"

/* The core's functions. */
#define CORE_FUNCTIONS(EACH)                                                                                           \
    EACH(retro_set_environment)                                                                                        \
    EACH(retro_set_video_refresh)                                                                                      \
    EACH(retro_set_audio_sample_batch)                                                                                 \
    EACH(retro_set_input_poll)                                                                                         \
    EACH(retro_set_input_state)                                                                                        \
    EACH(retro_init)                                                                                                   \
    EACH(retro_deinit)                                                                                                 \
    EACH(retro_load_game)                                                                                              \
    EACH(retro_unload_game)                                                                                            \
    EACH(retro_unserialize)                                                                                            \
    EACH(retro_cheat_set)                                                                                              \
    EACH(retro_run)                                                                                                    \
    EACH(retro_ds3d_record)                                                                                            \
    EACH(retro_ds3d_last_frame)

#define DECLARE(name) __typeof__(name) *(name);

static struct frontend {
    CORE_FUNCTIONS(DECLARE)
    void *library;
    bool has_folder, initialised, has_game;
    core_options options;
    char *folder;        /* for the core's own files, while the game starts */
    const char *subject; /* the file that the core's messages are about */
    char *crash_message;
    int real_stdout, no_stdout;

    pad_state pad;
    bool shown;
    struct {
        const uint16_t *pixels; /* RGB565 */
        unsigned width, height;
        size_t pitch;
    } video;
    rgba_image screens;
} core;

/* ---- What the core calls ---- */

static bool on_environment(unsigned request, void *data)
{
    struct retro_variable *variable = data;

    switch (request) {
    case RETRO_ENVIRONMENT_SET_VARIABLES:
        core_options_free(&core.options);
        core.options = core_options_declare(data);
        return true;
    case RETRO_ENVIRONMENT_GET_VARIABLE: return (variable->value = core_options_get(&core.options, variable->key));
    case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY:
    case RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY: *(const char **)data = core.folder; return true;
    case RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE: *(int *)data = core.shown; return true;
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT: return *(enum retro_pixel_format *)data == RETRO_PIXEL_FORMAT_RGB565;
    case RETRO_ENVIRONMENT_SET_MESSAGE: return !report("%s: %s", core.subject, ((struct retro_message *)data)->msg);
    default: return false;
    }
}

static void on_video(const void *pixels, unsigned width, unsigned height, size_t pitch)
{
    core.video.pixels = pixels;
    core.video.width = width;
    core.video.height = height;
    core.video.pitch = pitch / sizeof(uint16_t);
}

static size_t on_audio(const int16_t *samples, size_t count)
{
    (void)samples;
    return count;
}

static void on_poll(void) {}

/* The pointer runs from -32,768 to 32,767 over both screens, one above the other. This is the middle of a pixel. */
static int16_t pointer_at(int pixel, int pixels) { return (int16_t)((2 * pixel + 1) * 32768 / pixels - 32768); }

static int16_t on_input(unsigned port, unsigned device, unsigned index, unsigned id)
{
    (void)index;
    if (port == 0 && device == RETRO_DEVICE_JOYPAD)
        return (int16_t)(id < PAD_BUTTONS && core.pad.buttons >> id & 1);
    if (port != 0 || device != RETRO_DEVICE_POINTER)
        return 0;
    if (id == RETRO_DEVICE_ID_POINTER_X)
        return pointer_at(core.pad.x, DS3D_WIDTH);
    if (id == RETRO_DEVICE_ID_POINTER_Y)
        return pointer_at(DS3D_HEIGHT + core.pad.y, 2 * DS3D_HEIGHT);
    return core.pad.touches;
}

/* ---- Around calls of the core, which prints to standard output, and can crash on a damaged ROM or state ---- */

static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void remove_folder(void)
{
    if (core.has_folder)
        nftw(core.folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    core.has_folder = false;
}

/* The folder goes last, since removing it needs a sound heap. */
static void on_crash(int number)
{
    (void)number;
    output_abandon_all();
    (void)!write(STDERR_FILENO, core.crash_message, strlen(core.crash_message));
    remove_folder();
    _exit(STATUS_BAD_INPUT);
}

static void catch_crashes(void (*handler)(int))
{
    for (size_t i = 0; i < sizeof crash_signals / sizeof *crash_signals; i++)
        sigaction(crash_signals[i], &(struct sigaction){.sa_handler = handler}, NULL);
}

static void send_stdout_to(int descriptor)
{
    fflush(stdout);
    dup2(descriptor, STDOUT_FILENO);
}

/* ---- Starting and stopping ---- */

bool frontend_check_rom(const char *path)
{
    uint8_t start[ROM_HEADER_BYTES];
    struct stat status;
    failure why;

    if (stat(path, &status) != 0)
        return report_errno(path);
    if (!S_ISREG(status.st_mode))
        return report("%s: not a Nintendo DS ROM, nor any plain file. Name a .nds file", path);
    FILE *file = fopen(path, "rb");
    if (!file)
        return report_errno(path);
    const blob header = {start, fread(start, 1, sizeof start, file)};
    fclose(file);
    return rom_check(header, (uint64_t)status.st_size, &why) || report("%s: %s", path, why.cause);
}

bool frontend_read_script(const char *path, input_script *script)
{
    blob text;
    failure why;

    if (!read_whole_file(path, (size_t)SCRIPT_LIMIT_MIB << 20, &text))
        return false;
    const bool good = script_parse(text, script, &why) || report("%s: %s", path, why.cause);
    free(text.data);
    return good;
}

static bool read_state(const char *path, blob *state)
{
    failure why;

    return read_whole_file(path, (size_t)STATE_LIMIT_MIB << 20, state) &&
           (state_unwrap(state, &why) || report("%s: %s", path, why.cause));
}

static bool look_up(void *function, const char *name)
{
    void *address = dlsym(core.library, name);

    memcpy(function, (const void *)&address, sizeof address);
    return address;
}

static bool open_core(const char *path)
{
    static const char advice[] = "Build ds3d's core with scripts/core in ds3d's source folder.";
    char *whole_path = format_text("%s%s", strchr(path, '/') ? "" : "./", path); /* or dlopen would search for it */

    core.library = dlopen(whole_path, RTLD_NOW | RTLD_LOCAL);
    free(whole_path);
    if (!core.library)
        return report("the core does not load: %s\n%s", dlerror(), advice);
#define LOOK_UP(name) look_up((void *)&core.name, #name) &&
    if (!(CORE_FUNCTIONS(LOOK_UP) true))
        return report("%s: it is not a libretro core with ds3d in it\n%s", path, advice);

    core.retro_set_environment(on_environment);
    core.retro_set_video_refresh(on_video);
    core.retro_set_audio_sample_batch(on_audio);
    core.retro_set_input_poll(on_poll);
    core.retro_set_input_state(on_input);
    return true;
}

/* Touches and screenshots count on these. */
static bool is_reserved(const char *option)
{
    static const char *const keys[] = {"desmume_pointer_", "desmume_screens_", "desmume_frameskip",
                                       "ds3d_record=", "ds3d_texture_pack"};

    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        if (strncmp(option, keys[i], strlen(keys[i])) == 0)
            return true;
    return false;
}

static bool set_options(const char *const *options)
{
    bool good = core_options_set(&core.options, "desmume_pointer_type=touch") &&
                core_options_set(&core.options, "ds3d_clock=fixed");

    for (; good && *options; options++)
        good = is_reserved(*options) ? report("%s: this option is only for playing in a window", *options)
                                     : core_options_set(&core.options, *options);
    return good;
}

static bool boot(const frontend_game *game, blob state)
{
    core.retro_init();
    core.initialised = true;
    core.has_game = core.retro_load_game(&(struct retro_game_info){.path = game->rom_path});
    if (!core.has_game)
        return report("%s: the core does not take it for a Nintendo DS ROM", game->rom_path);
    core.subject = game->state_path;
    const bool good = !game->state_path || core.retro_unserialize(state.data, state.size);
    core.subject = game->rom_path;
    return good;
}

/* The core keeps its save file open, so the folder can go at once, and a run that is killed leaves nothing. */
static bool boot_in_scratch_folder(const frontend_game *game, blob state)
{
    const char *temporary = getenv("TMPDIR");

    core.folder = format_text("%s/ds3d-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    core.has_folder = mkdtemp(core.folder);
    if (!core.has_folder)
        return report_errno(core.folder);
    send_stdout_to(core.no_stdout);
    const bool good = boot(game, state);
    send_stdout_to(core.real_stdout);
    remove_folder();
    return good;
}

bool frontend_start(const frontend_game *game)
{
    blob state = {0};

    core.subject = game->rom_path;
    core.real_stdout = dup(STDOUT_FILENO);
    core.no_stdout = open("/dev/null", O_WRONLY);
    core.crash_message = format_text("ds3d: %s: the emulator has crashed; the ROM%s may be damaged\n", game->rom_path,
                                     game->state_path ? " or the state" : "");
    bool good = (!game->state_path || read_state(game->state_path, &state)) && open_core(game->core_path) &&
                set_options(game->options);
    catch_crashes(on_crash);
    good = good && boot_in_scratch_folder(game, state);
    free(state.data);
    return good;
}

void frontend_stop(void)
{
    send_stdout_to(core.no_stdout);
    if (core.has_game)
        core.retro_unload_game();
    if (core.initialised)
        core.retro_deinit();
    if (core.library)
        dlclose(core.library);
    send_stdout_to(core.real_stdout);
    catch_crashes(SIG_DFL);
    close(core.real_stdout);
    close(core.no_stdout);
    core_options_free(&core.options);
    free(core.folder);
    free(core.crash_message);
    free(core.screens.bytes);
    core = (struct frontend){0};
}

bool frontend_add_cheat(const char *path)
{
    static unsigned count;
    blob text;
    byte_array digits = {0};
    failure why;

    if (!read_whole_file(path, (size_t)CHEAT_LIMIT_MIB << 20, &text))
        return false;
    const bool good = cheat_file_parse(text, &digits, &why) || report("%s: %s", path, why.cause);
    if (good)
        core.retro_cheat_set(count++, true, (const char *)digits.at);
    free(digits.at);
    free(text.data);
    return good;
}

/* ---- Running ---- */

unsigned frontend_run(pad_state pad, bool shown)
{
    core.pad = pad;
    core.shown = shown;
    send_stdout_to(core.no_stdout);
    core.retro_run();
    send_stdout_to(core.real_stdout);
    return core.retro_ds3d_last_frame();
}

/* The console's picture has five bits in each channel, so green's sixth is left out. */
rgba_image frontend_screens(void)
{
    free(core.screens.bytes);
    core.screens = rgba_image_new(core.video.width, core.video.height);

    uint8_t *out = core.screens.bytes;
    for (size_t y = 0; y < core.video.height; y++) {
        for (size_t x = 0; x < core.video.width; x++, out += 4) {
            const unsigned pixel = core.video.pixels[y * core.video.pitch + x];
            const unsigned channels[3] = {pixel >> 11, pixel >> 6 & 31, pixel & 31};
            for (int c = 0; c < 3; c++)
                out[c] = (uint8_t)(channels[c] << 3 | channels[c] >> 2);
            out[3] = 255;
        }
    }
    return core.screens;
}

bool frontend_record(const ds3d_record_output *output) { return core.retro_ds3d_record(output); }
