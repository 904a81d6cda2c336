/* The input makes the choices of a random scene, most of which reaches the rasteriser. A vector back end with bands,
 * warm caches and restored states must give the registers, polygons and pixels of an undisturbed scalar engine. */
#include "fuzz.h"
#include "random/scene.h"
#include "rig/engines.h"
#include "rig/screens.h"

enum { MOST_FRAMES = 4 };

typedef struct console {
    engines engines;
    screens screens;
    choices engine_choices;
} console;

static void reset_engines(console *self, bool timed)
{
    choices from = self->engine_choices;
    engines_reset(&self->engines, &from, timed, self->screens.config.extra_columns);
}

/* A scene has no CPU to stall, so the words that a burst leaves are written all the same. */
static void write_fifo(engines *to, const trace_record *record)
{
    for (size_t i = engines_write_fifo(to, record->words, record->word_count); i < record->word_count; i++)
        engines_write(to, GX_GXFIFO, 4, record->words[i]);
}

static void apply(void *user, const trace_record *record)
{
    console *self = user;
    const uint32_t *words = record->words;

    switch (record->kind) {
    case TRACE_CLCK: reset_engines(self, true); break;
    case TRACE_WRIT:
        engines_write(&self->engines, trace_access_address(words[0]), trace_access_width(words[0]), words[1]);
        break;
    case TRACE_FIFO: write_fifo(&self->engines, record); break;
    case TRACE_TICK: engines_run(&self->engines, words[0]); break;
    case TRACE_TEXM:
        screens_upload(&self->screens, DS3D_TEXTURE_SPACE, words[0], record->bytes, record->byte_count);
        break;
    case TRACE_PALM:
        screens_upload(&self->screens, DS3D_PALETTE_SPACE, words[0], record->bytes, record->byte_count);
        break;
    default:
        REQUIRE(record->kind == TRACE_VBLK);
        engines_vblank(&self->engines);
        screens_show_latched(&self->screens, self->engines.plain);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static console pair;
    choices from = choices_from_bytes(data, size);

    screens_reset(&pair.screens, &from, DS3D_HEIGHT);
    pair.engine_choices = choices_take(&from, 4);
    reset_engines(&pair, false);
    random_scene(&from, MOST_FRAMES, apply, &pair);
    return 0;
}
