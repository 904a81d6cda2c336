/* A palette file is refused with a cause, or its colours survive being written and read in every kind of file. The
 * last byte chooses the file's name. */
#include "fuzz.h"
#include "texture/containers/palette_file.h"

static const char *const names[] = {"p.bin", "p.gpl", "p.pal", "p.act", "p.aco", "p.nclr", "p"};

enum { NAME_COUNT = sizeof names / sizeof *names };

static void check_round_trip(blob colors, const char *name, color_model model)
{
    palette_file again = {.kind = KIND_RAW};
    blob file;
    failure why;

    if (palette_file_write(palette_kind_of_name(name, KIND_RIFF), colors, model, &file, &why)) {
        REQUIRE(palette_file_read(file, name, model, &again, &why) && again.colors.size == colors.size);
        for (size_t at = 0; at < colors.size; at += 2)
            REQUIRE(((u16_at(again.colors, at) ^ u16_at(colors, at)) & 0x7FFF) == 0);
    }
    free(again.colors.data);
    free(file.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;

    const blob file = blob_copy(data, size - 1);
    const color_model model = data[size - 1] & 0x80 ? MODEL_NOMINAL : MODEL_HARDWARE;
    palette_file found;
    failure why = {""};

    if (palette_file_read(file, names[data[size - 1] % NAME_COUNT], model, &found, &why))
        for (size_t k = 1; k < NAME_COUNT; k++) /* raw colours could spell another kind's header */
            check_round_trip(found.colors, names[k], model);
    else
        REQUIRE(why.cause[0]);
    free(found.colors.data);
    free(file.data);
    return 0;
}
