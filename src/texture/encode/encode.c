/* Has one of the two searches choose the palette, then gives each texel its nearest value, with dithering if that is
 * asked for; see encode.h. */
#include "encode.h"

#include "texture/search/indexed_palette.h"
#include "texture/search4x4/search.h"

/* The colours that a texel can choose from, by entry or by 4x4 code. Those from `first` up to `end` are visible. */
typedef struct candidates {
    float rgb[256][3];
    unsigned first, end;
} candidates;

bool has_transparency(const encode_job *job, size_t count)
{
    for (size_t texel = 0; texel < count; texel++)
        if (!job_keeps(job, texel) && job->pixels[texel].alpha < ALPHA_CUT)
            return true;
    return false;
}

void list_alpha_steps(const texture *self, uint8_t steps[256])
{
    const format_info *format = &formats[self->desc.format];
    unsigned step = 0;

    for (unsigned alpha = 0; alpha < 256; alpha++) {
        if (format->alpha_bits == 0)
            step = alpha >= ALPHA_CUT || (has_transparency_flag(self->desc.format) && !self->desc.zero_transparent);
        else if (step + 1 < 1U << format->alpha_bits)
            step += 2 * alpha > (unsigned)value_to_rgba(self, MODEL_HARDWARE, step * format->colors).alpha +
                                    value_to_rgba(self, MODEL_HARDWARE, (step + 1) * format->colors).alpha;
        steps[alpha] = (uint8_t)step;
    }
}

static void list_candidates(candidates *choices, const texture *self, color_model model, size_t texel)
{
    if (self->desc.format == FORMAT_4X4) {
        choices->end = mode_colors(block_index_at(self, texel).mode);
        for (unsigned code = 0; code < choices->end; code++)
            rgba_to_floats(block_code_to_rgba(self, model, texel, code), choices->rgb[code]);
        return;
    }
    choices->first = self->desc.zero_transparent;
    choices->end = (unsigned)MIN(palette_colors(self), formats[self->desc.format].colors);
    for (unsigned entry = 0; entry < choices->end; entry++)
        rgba_to_floats(color_to_rgba(model, palette_color(self, entry)), choices->rgb[entry]);
}

static unsigned choose(const candidates *choices, const float wanted[3])
{
    unsigned best = choices->first;
    float least = error_between(wanted, choices->rgb[best]);

    for (unsigned k = best + 1; k < choices->end; k++) {
        const float error = error_between(wanted, choices->rgb[k]);
        if (error < least) {
            least = error;
            best = k;
        }
    }
    return best;
}

/* Stores the visible texel that is nearest to `wanted`, and replaces `wanted` with the error that remains. */
static void store_nearest(texture *self, color_model model, const candidates *choices, size_t texel,
                          unsigned alpha_step, float wanted[3])
{
    const format_info *format = &formats[self->desc.format];
    float shown[3];

    if (self->desc.format == FORMAT_DIRECT) {
        const unsigned color = nearest_color(model, wanted);
        set_texel_value(self, texel, color | 0x8000);
        rgba_to_floats(color_to_rgba(model, color), shown);
    } else {
        const unsigned choice = choose(choices, wanted);
        set_texel_value(self, texel, choice + (format->alpha_bits ? alpha_step * format->colors : 0));
        memcpy(shown, choices->rgb[choice], sizeof shown);
    }
    for (int c = 0; c < 3; c++)
        wanted[c] -= shown[c];
}

void store_nearest_code(texture *self, color_model model, size_t texel, rgba pixel, size_t entry_limit)
{
    const block_index index = block_index_at(self, texel);
    const size_t room = entry_limit - MIN(index.first_entry, entry_limit);
    candidates choices = {.first = 0};
    float wanted[3];

    list_candidates(&choices, self, model, texel);
    if (room < (mode_mixes(index.mode) ? 2 : choices.end))
        choices.end = (unsigned)room;
    rgba_to_floats(pixel, wanted);
    if (pixel.alpha < ALPHA_CUT && mode_colors(index.mode) == 3)
        set_texel_value(self, texel, 3);
    else if (pixel.alpha >= ALPHA_CUT && choices.end > 0)
        set_texel_value(self, texel, choose(&choices, wanted));
}

/* Floyd-Steinberg dithering. The weights are seventeenths and not sixteenths, so that error fades where the palette
 * has no colour to cancel it. */
static void diffuse(float (*carried)[3], size_t width, const float error[3])
{
    for (int c = 0; c < 3; c++) {
        carried[1][c] += error[c] * (7.0f / 17);
        carried[width - 1][c] += error[c] * (3.0f / 17);
        carried[width][c] += error[c] * (5.0f / 17);
        carried[width + 1][c] += error[c] * (1.0f / 17);
    }
}

/* `carried` is the error that dithering has passed to each texel. It has a spare column on each side, and a spare
 * row. */
static void store_texels(texture *self, const encode_job *job, const uint8_t alpha_steps[256])
{
    const size_t width = self->desc.width, stride = width + 2;
    const bool has_blocks = self->desc.format == FORMAT_4X4;
    float(*carried)[3] = allocate_items(job->options.dither ? stride * (self->desc.height + 1) : 0, sizeof *carried);
    candidates choices = {.first = 0};

    for (size_t texel = 0; texel < texel_count(self->desc); texel++) {
        const unsigned alpha_step = alpha_steps[job->pixels[texel].alpha];
        const size_t position = texel / width * stride + texel % width + 1;
        float wanted[3];

        if (texel == 0 || (has_blocks && texel % 4 == 0))
            list_candidates(&choices, self, job->options.model, texel);
        if (job_keeps(job, texel))
            continue;
        if (alpha_step == 0) {
            set_texel_value(self, texel, has_blocks ? 3 : 0);
            continue;
        }
        rgba_to_floats(job->pixels[texel], wanted);
        for (int c = 0; job->options.dither && c < 3; c++)
            wanted[c] = CLAMP(wanted[c] + carried[position][c], 0, 255);
        store_nearest(self, job->options.model, &choices, texel, alpha_step, wanted);
        if (job->options.dither)
            diffuse(carried + position, stride, wanted);
    }
    free(carried);
}

void texture_encode(texture *self, const encode_job *job)
{
    uint8_t alpha_steps[256], *weights = ALLOCATE(uint8_t, texel_count(self->desc));

    list_alpha_steps(self, alpha_steps);
    for (size_t texel = 0; texel < texel_count(self->desc); texel++)
        if (!job_keeps(job, texel) && alpha_steps[job->pixels[texel].alpha] > 0)
            weights[texel] = job->pixels[texel].alpha;
    if (self->desc.format == FORMAT_4X4)
        search_4x4_palette(self, job, weights);
    else if (self->desc.format != FORMAT_DIRECT)
        search_indexed_palette(self, job, weights);
    store_texels(self, job, alpha_steps);
    free(weights);
}

bool *find_unedited(const texture *self, const rgba *pixels, color_model model)
{
    rgba *decoded = texture_decode(self, model);
    bool *same = ALLOCATE(bool, texel_count(self->desc));

    for (size_t texel = 0; texel < texel_count(self->desc); texel++)
        same[texel] = same_pixel(decoded[texel], pixels[texel]);
    free(decoded);
    return same;
}

texture_error measure_error(const texture *self, const rgba *pixels, color_model model)
{
    rgba *decoded = texture_decode(self, model);
    texture_error error = {0};
    uint64_t squares = 0, weights = 0;

    for (size_t texel = 0; texel < texel_count(self->desc); texel++) {
        const rgba shown = decoded[texel], wanted = pixels[texel];
        error.worst_alpha = MAX(error.worst_alpha, (unsigned)abs(shown.alpha - wanted.alpha));
        for (int c = 0; c < 3 && shown.alpha > 0 && wanted.alpha > 0; c++) {
            const unsigned difference = (unsigned)abs(shown.channel[c] - wanted.channel[c]);
            error.worst = MAX(error.worst, difference);
            squares += (uint64_t)wanted.alpha * difference * difference;
            weights += wanted.alpha;
        }
    }
    free(decoded);
    error.mean_square = weights ? (double)squares / (double)weights : 0;
    return error;
}
