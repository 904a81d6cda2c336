/* compose/BACKEND/CASE/scale:N: the 192 lines of one screen through ds3d_compose.h, into RGB565. The 3D layer and the
 * 2D layers are noise, so no pixel's work can be skipped or predicted. */
#include "base/memory.h"
#include "ds3d_compose.h"
#include "suites.h"
#include "support/choices.h"

typedef struct compose_case {
    const char *name;
    uint32_t dispcnt, dispcapcnt;
    uint16_t bldcnt;
    int16_t turn;    /* of BG2 */
    uint8_t vramcnt; /* of bank A, which has been captured */
} compose_case;

static const compose_case cases[] = {
    {"3d", 0x11308, 0, 0, 0, 0x80},                   /* with a background and sprites */
    {"effects", 0x11F08, 0, 0x3F7F, 0, 0x80},         /* with all layers, and each blends */
    {"capture", 0x11308, 0x80300000, 0, 0, 0x80},     /* the first, captured */
    {"motion-blur", 0x21308, 0xC0300808, 0, 0, 0x80}, /* and blended with the last capture */
    {"shadow", 0x10405, 0, 0, 0, 0x81},               /* a capture as a background */
    {"turned-shadow", 0x10405, 0, 0, 16, 0x81},
};

typedef struct compose_job {
    const compose_case *kind;
    ds3d_config config;
} compose_job;

typedef struct noisy_layer {
    void *memory;
    uint32_t *pixels;
    ds3d_renderer *renderer;
} noisy_layer;

static noisy_layer new_layer(const ds3d_config *config, choices *from)
{
    const size_t size = ds3d_renderer_size(config),
                 count = (size_t)DS3D_WIDTH * DS3D_HEIGHT * config->scale * config->scale;
    noisy_layer layer = {allocate(size), allocate_items(count, sizeof(uint32_t)), NULL};

    for (size_t i = 0; i < count; i++)
        layer.pixels[i] = choose_word(from) & 0x1F3F3F3F;
    layer.renderer = ds3d_renderer_init(layer.memory, size, config);
    ds3d_set_output(layer.renderer, layer.pixels, (size_t)DS3D_WIDTH * config->scale);
    return layer;
}

/* BG2's lines are `background`'s. */
static void compose_frame(ds3d_compositor *compositor, ds3d_line *line, const uint16_t *background, size_t scale,
                          uint16_t *screen)
{
    for (line->y = 0; line->y < DS3D_HEIGHT; line->y++) {
        line->layers[DS3D_BG2] = background + (size_t)line->y * DS3D_WIDTH;
        line->affine[0].x = line->affine[0].pb * (int32_t)line->y;
        line->affine[0].y = 256 * (int32_t)line->y;
        ds3d_compose_line(compositor, line, screen + line->y * scale * scale * DS3D_WIDTH,
                          scale * DS3D_WIDTH * sizeof *screen, DS3D_FORMAT_RGB565);
    }
}

static void compose(bench_state *state, const void *argument)
{
    static uint16_t noise[DS3D_LAYERS][DS3D_WIDTH], bank[DS3D_BANK_SIZE / 2], background[DS3D_HEIGHT * DS3D_WIDTH];
    const compose_job *job = argument;
    const size_t size = ds3d_compositor_size(&job->config), scale = job->config.scale;
    const size_t pixels = scale * scale * DS3D_WIDTH * DS3D_HEIGHT;
    void *memory = allocate(size);
    ds3d_compositor *compositor = ds3d_compositor_init(memory, size, &job->config, 0);
    uint16_t *screen = allocate_items(pixels, sizeof *screen);
    choices from = choices_from_seed(1);
    noisy_layer layers[2] = {new_layer(&job->config, &from), new_layer(&(ds3d_config){.scale = 1}, &from)};
    const int16_t turn = job->kind->turn;
    ds3d_line line = {.dispcnt = cases[0].dispcnt,
                      .dispcapcnt = 0x80300000,
                      .bgcnt = {1, 0, 0x6086, 3},
                      .bldcnt = job->kind->bldcnt,
                      .bldalpha = 0x808,
                      .affine = {{0, 0, 256, (int16_t)-turn, turn, 256}},
                      .layers = {noise[0], noise[1], noise[2], noise[3], noise[4]},
                      .renderer = layers[0].renderer,
                      .exact = layers[1].renderer,
                      .banks = {(uint8_t *)bank},
                      .vramcnt = {0x80}};

    choose_bytes(&from, (uint8_t *)noise, sizeof noise);
    compose_frame(compositor, &line, background, scale, screen);
    for (int32_t at = 0; at < DS3D_HEIGHT * DS3D_WIDTH; at++) {
        const int32_t x = at % DS3D_WIDTH, y = at / DS3D_WIDTH;
        background[at] = bank[((uint32_t)(256 * y + turn * x) & 0xFF00) | ((uint32_t)(256 * x - turn * y) >> 8 & 0xFF)];
    }
    line.dispcnt = job->kind->dispcnt;
    line.dispcapcnt = job->kind->dispcapcnt;
    line.vramcnt[0] = job->kind->vramcnt;
    while (bench_keep_running(state))
        compose_frame(compositor, &line, background, scale, screen);
    bench_report_each(state, "pixel", (double)pixels);

    for (size_t k = 0; k < 2; k++) {
        free(layers[k].memory);
        free(layers[k].pixels);
    }
    free(screen);
    free(memory);
}

void add_composing_benchmarks(unsigned backend)
{
    enum { KINDS = sizeof cases / sizeof *cases };
    static const unsigned scales[] = {1, 4};
    static compose_job jobs[DS3D_BACKEND_AVX512 + 1][KINDS][2];

    for (size_t kind = 0; kind < KINDS; kind++) {
        for (size_t k = 0; k < 2; k++) {
            compose_job *job = &jobs[backend][kind][k];
            *job = (compose_job){&cases[kind], {.backend = backend, .scale = scales[k]}};
            bench_add(compose, job, "compose/%s/%s/scale:%u", ds3d_backend_name(backend), cases[kind].name, scales[k]);
        }
    }
}
