/* `ds3d find`: tells where a frame's textures, palettes, display lists and matrices lie in main RAM and in the ROM. */
#include "base/report.h"
#include "commands.h"
#include "frame_choice.h"
#include "io/options.h"
#include "print/found.h"
#include "print/json.h"
#include "texture/files/rom_file.h"

static frame_choice choice = {.seen.guest.keeps_all_writes = true};
static int as_json;

static void report_damage(void *path, const char *where, const char *cause)
{
    report("%s: %s: %s; it is searched as it is stored", (const char *)path, where, cause);
}

static bool search_rom(find_result *result, const char *path)
{
    rom_file rom = {0};
    failure why;

    if (rom_file_open(&rom, path)) {
        result->in_rom = find_in_rom(&result->wanted, &rom.image, report_damage, (void *)path, &why);
        if (!result->in_rom)
            report("%s: %s", path, why.cause);
    }
    rom_file_close(&rom);
    return result->in_rom;
}

/* Says what the trace lacks, and returns whether anything is left to do. */
static bool check_trace(const char *rom_path)
{
    const trace_guest *guest = &choice.seen.guest;
    const char *name = input_name(choice.seen.replay.input);

    if (choice.pixel_text && choice.pixel.polygon == INSPECT_NONE)
        return report("--pixel: no polygon drew %u,%u", choice.pixel.x, choice.pixel.y);
    if (!guest->ram && !rom_path)
        return report("%s: it has no main RAM, as a save state or a trace from 'ds3d record' has; name a ROM to search",
                      name);
    if (!guest->ram)
        report("%s: it has no main RAM, so only the ROM is searched", name);
    if (is_from_state(guest))
        report("%s: a save state has no commands, so lists and matrices are missing but for the last projection; "
               "'ds3d record' keeps them",
               name);
    return true;
}

static bool find(const char *rom_path)
{
    const inspection *seen = &choice.seen;
    const inspect_index polygon = choice.pixel_text ? choice.pixel.polygon : choice.polygon;
    find_result result = {.frame = seen->frame.number,
                          sought_in_frame(&seen->frame, seen->replay.player->geometry, polygon)};

    if (seen->guest.ram)
        result.in_ram = find_in_ram(&result.wanted, &seen->guest);

    const bool good = (!rom_path || search_rom(&result, rom_path)) && (!as_json || print_json(describe_found, &result));
    if (good && !as_json)
        print_found(&result);
    findings_free(result.in_ram, result.wanted.count);
    findings_free(result.in_rom, result.wanted.count);
    sought_free(&result.wanted);
    return good;
}

static bool run(const char **paths)
{
    if (choice.pixel_text && choice.polygon_text)
        return report("--pixel: it chooses a polygon, and does not go with --polygon");

    const bool good = frame_choice_open(&choice, paths[0]) && check_trace(paths[1]) && find(paths[1]);
    return inspection_close(&choice.seen) && good;
}

int command_find(int argc, const char **argv)
{
    struct poptOption options[] = {
        OPTION_TEXT("frame", '\0', &choice.frame_text, "N", "the frame, counting from 0 (default: 0)"),
        OPTION_TEXT("pixel", '\0', &choice.pixel_text, "X,Y", "only the data of the polygon that drew that pixel"),
        OPTION_TEXT("polygon", '\0', &choice.polygon_text, "I",
                    "only that of the polygon at that place in drawing order"),
        OPTION_FLAG("json", &as_json, "print one JSON object"),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d find",
        "TRACE [GAME.nds]",
        "Tells where a frame's textures, palettes, display lists and matrices lie in main RAM and\n"
        "in the ROM, packed files included. TRACE may be a save state.",
        1,
        2,
        options,
    };

    return run(options_parse(&syntax, argc, argv)) ? STATUS_OK : STATUS_BAD_INPUT;
}
