/* ds3d_compose_line: the display modes (4) and display capture (5), on top of layers.h.
 *
 * A line is made up to twice, by the same functions. Its enlarged rows go to the screen and to the shadow of a capture.
 * Its exact row goes to the guest's memory, and takes nothing from a shadow, so the guest cannot tell the scale. A
 * compositor of the console's size makes only that one. */
#ifndef DS3DI_COMPOSE_LINE_H
#define DS3DI_COMPOSE_LINE_H

#include "../base/sized.h"
#include "layers.h"

typedef struct {
    ds3d_line line;
    ds3di_capture capture;
    ds3di_display display;
    uint32_t mode; /* of the display; as if it were off when nobody looks */
} ds3di_line_job;

static void ds3di_read_sources(ds3d_compositor *self, const ds3di_line_job *job)
{
    const ds3d_line *line = &job->line;
    ds3di_line_source *bank = &self->sources[DS3DI_FROM_BANK], *fifo = &self->sources[DS3DI_FROM_FIFO];

    self->bitmap_count = 0;
    if (job->mode == DS3DI_DISPLAY_LAYERS || job->capture.takes_layers) {
        ds3di_stack_layers(self, line);
        if (self->enlarged)
            ds3di_enlarge_layers(self);
    }
    if (job->mode == DS3DI_DISPLAY_BANK || job->capture.takes_bank) {
        const uint32_t origin = ds3di_read_origin(line);
        const uint8_t *bytes = ds3di_lcdc_bank(line, origin / DS3DI_BANK_PIXELS);

        ds3di_start_source(bank, NULL);
        if (bytes) {
            ds3di_get_guest_halfwords(bank->native, bytes + 2 * (size_t)(origin % DS3DI_BANK_PIXELS), DS3D_WIDTH);
            ds3di_find_bank_row(self, line, origin);
        }
        if (self->enlarged)
            ds3di_enlarge_unshadowed(self, bank);
    }
    if (job->mode == DS3DI_DISPLAY_FIFO || job->capture.takes_fifo) {
        ds3di_start_source(fifo, line->fifo);
        if (self->enlarged)
            ds3di_enlarge_unshadowed(self, fifo);
    }
}

static void ds3di_display_row(ds3d_compositor *self, const ds3di_line_job *job, size_t row, const uint32_t *mixed,
                              uint8_t *out)
{
    const size_t width = ds3di_row_width(self, row);
    const uint32_t *shown = mixed;

    if (job->mode == DS3DI_DISPLAY_OFF) { /* white */
        memset(self->blended, 0x3F, width * sizeof *self->blended);
        shown = self->blended;
    } else if (job->mode != DS3DI_DISPLAY_LAYERS) {
        shown = ds3di_source_row(
            self, &self->sources[job->mode == DS3DI_DISPLAY_BANK ? DS3DI_FROM_BANK : DS3DI_FROM_FIFO], row);
    }
    DS3DI_FOR_ROW(self, ds3di_show_row, &job->display, shown, width, out);
}

/* Writes the captured part of a row, which starts at its column `first`. */
static void ds3di_capture_row(ds3d_compositor *self, const ds3di_line_job *job, size_t row, const uint32_t *mixed,
                              size_t first, size_t count, uint16_t *out)
{
    const ds3di_capture *capture = &job->capture;
    const ds3di_line_source *second = &self->sources[capture->takes_bank ? DS3DI_FROM_BANK : DS3DI_FROM_FIFO];

    if (!capture->takes_layers && !capture->takes_3d) {
        memcpy(out, ds3di_source_halfwords(self, second, row) + first, count * sizeof *out);
        return;
    }

    const uint32_t *taken = (capture->takes_3d ? ds3di_3d_row(self, &job->line, row) : mixed) + first;
    if (capture->blends) {
        const uint32_t *other = capture->weights.second ? ds3di_source_row(self, second, row) + first : taken;
        DS3DI_FOR_ROW(self, ds3di_blend_sources, taken, other, &capture->weights, count, self->blended);
        taken = self->blended;
    }
    DS3DI_FOR_ROW(self, ds3di_convert_pixels, taken, count, DS3D_FORMAT_RGB555, (uint8_t *)out);
}

/* `out` is null if the row is not for the screen. */
static void ds3di_make_row(ds3d_compositor *self, const ds3di_line_job *job, size_t row, uint8_t *out)
{
    const ds3di_capture *capture = &job->capture;
    const bool mixes = (out && job->mode == DS3DI_DISPLAY_LAYERS) || capture->takes_layers;
    const uint32_t *mixed = mixes ? ds3di_mixed_row(self, &job->line, row) : self->mixed;

    if (out)
        ds3di_display_row(self, job, row, mixed, out);
    if (capture->width == 0)
        return;

    if (row == DS3DI_EXACT_ROW) {
        uint16_t captured[DS3D_WIDTH];
        ds3di_capture_row(self, job, row, mixed, 0, capture->width, captured);
        ds3di_put_guest_halfwords(job->line.banks[capture->origin / DS3DI_BANK_PIXELS] +
                                      2 * (size_t)(capture->origin % DS3DI_BANK_PIXELS),
                                  captured, capture->width);
    } else if (capture->width == DS3D_WIDTH) {
        ds3di_capture_row(self, job, row, mixed, 0, self->width, ds3di_shadow_row(self, capture->origin, row));
    } else {
        ds3di_capture_row(self, job, row, mixed, ds3di_enlarged_column(self, 0), capture->width * self->scale,
                          ds3di_shadow_block(self, capture->origin, row));
    }
}

void ds3d_compose_line(ds3d_compositor *compositor, const ds3d_line *line, void *pixels, size_t pitch, unsigned format)
{
    uint8_t *out = ds3di_screen_bytes(format) ? (uint8_t *)pixels : NULL;
    ds3di_line_job job;

    ds3di_read_sized(&job.line, sizeof job.line, line);
    if (!line || job.line.y >= DS3D_HEIGHT || job.line.engine > 1 || job.line.screen > 1)
        return;
    job.capture = ds3di_read_capture(compositor, &job.line);
    job.display = ds3di_read_display(compositor, &job.line, format);
    job.mode = out ? ds3di_display_mode(&job.line) : (uint32_t)DS3DI_DISPLAY_OFF;
    if (compositor->extra_columns)
        ds3di_note_looks(compositor, &job.line);
    ds3di_read_sources(compositor, &job);

    if (!compositor->enlarged) {
        ds3di_make_row(compositor, &job, DS3DI_EXACT_ROW, out);
        return;
    }
    if (job.capture.width)
        ds3di_open_shadow(compositor, &job.capture);
    for (size_t row = 0; row < compositor->scale_y; row++)
        ds3di_make_row(compositor, &job, row, out ? out + row * pitch : NULL);
    if (job.capture.width) {
        ds3di_close_shadow(compositor, &job.capture);
        ds3di_make_row(compositor, &job, DS3DI_EXACT_ROW, NULL);
    }
}

#endif
