/* Reads the core's options and folders from the libretro front end. */
#include "settings.h"

#include <libretro.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/report.h"
#include "ds3d.h"

/* DeSmuME's own. */
extern retro_environment_t environ_cb;
extern retro_log_printf_t log_cb;

enum { MESSAGE_FRAMES = 360, VIDEO_WANTED = 1 };

static char *game_name;

static void show_message(const char *text)
{
    if (log_cb)
        log_cb(RETRO_LOG_WARN, "ds3d: %s\n", text);
    environ_cb(RETRO_ENVIRONMENT_SET_MESSAGE, &(struct retro_message){text, MESSAGE_FRAMES});
}

/* Empty if the front end has none. */
static const char *option(const char *key)
{
    struct retro_variable variable = {key, NULL};

    return environ_cb(RETRO_ENVIRONMENT_GET_VARIABLE, &variable) && variable.value ? variable.value : "";
}

/* A number from 1 to `most`, or `otherwise` for any other value. */
static unsigned number_option(const char *key, unsigned most, unsigned otherwise)
{
    const unsigned long number = strtoul(option(key), NULL, 10);

    return number >= 1 && number <= most ? (unsigned)number : otherwise;
}

/* For a shape such as 16:9: as many as bring a screen nearest to it. */
static unsigned extra_columns(const char *shape)
{
    char *rest;
    const double across = strtod(shape, &rest), down = *rest == ':' ? strtod(rest + 1, NULL) : 0;
    const double columns = down > 0 ? (DS3D_HEIGHT * across / down - DS3D_WIDTH) / 2 + 0.5 : 0;

    return columns >= 1 && columns < DS3D_MAX_EXTRA_COLUMNS + 1 ? (unsigned)columns : 0;
}

core_settings settings_read(void)
{
    return (core_settings){
        .uses_ds3d = strcmp(option("ds3d_engine"), "desmume") != 0,
        .composes = strcmp(option("ds3d_compositor"), "desmume") != 0,
        .timed = strcmp(option("ds3d_timing"), "disable") != 0,
        .filters = strcmp(option("ds3d_filter"), "enable") == 0,
        .uses_pack = strcmp(option("ds3d_texture_pack"), "enable") == 0,
        .draws_overload = strcmp(option("ds3d_draw_overload"), "enable") == 0,
        .fixed_clock = strcmp(option("ds3d_clock"), "fixed") == 0,
        .records_memory = strcmp(option("ds3d_record_memory"), "disable") != 0,
        .threads = number_option("ds3d_threads", DS3D_MAX_BANDS, 1),
        .frames_to_record = (unsigned)strtoul(option("ds3d_record"), NULL, 10),
        .scale_y = number_option("ds3d_vertical_scale", DS3D_MAX_SCALE, 0),
        .extra_columns = extra_columns(option("ds3d_widescreen")),
        .outline = number_option("ds3d_outline", DS3D_MAX_SCALE, 0),
    };
}

core_settings settings_start(void)
{
    core_settings settings = settings_read();

    report_to(show_message);
    settings_take_back_recording(&settings);
    return settings;
}

void settings_take_back_recording(core_settings *settings)
{
    if (settings->frames_to_record > 0 &&
        environ_cb(RETRO_ENVIRONMENT_SET_VARIABLE, &(struct retro_variable){"ds3d_record", "off"}))
        settings->frames_to_record = 0;
}

bool settings_hide_frame(void)
{
    int wanted = VIDEO_WANTED;

    return environ_cb(RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE, &wanted) && !(wanted & VIDEO_WANTED);
}

bool settings_state_is_shared(void)
{
    int context = RETRO_SAVESTATE_CONTEXT_NORMAL;

    return environ_cb(RETRO_ENVIRONMENT_GET_SAVESTATE_CONTEXT, &context) &&
           context == RETRO_SAVESTATE_CONTEXT_ROLLBACK_NETPLAY;
}

void settings_name_game(const char *path)
{
    free(game_name);
    game_name = NULL;
    if (!path)
        return;

    const char *name = path_file_name(path), *dot = strrchr(name, '.');
    game_name = format_text("%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

static const char *folder(unsigned request)
{
    const char *path = NULL;

    return environ_cb(request, (void *)&path) && path ? path : ".";
}

char *settings_pack_folder(void)
{
    return format_text("%s/ds3d/%s", folder(RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY), game_name);
}

char *settings_trace_path(unsigned number)
{
    return format_text("%s/%s-%03u.gxtrace", folder(RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY), game_name, number);
}
