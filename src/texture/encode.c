#include "encode.h"

#include "searches.h"

/* The looks that a texel can choose from. */
typedef struct menu {
    float looks[256][3];
    unsigned first, end;
} menu;

bool has_holes(const encode_job *job, size_t count)
{
    for (size_t texel = 0; texel < count; texel++)
        if (!job_keeps(job, texel) && job->picture[texel].alpha < ALPHA_CUT)
            return true;
    return false;
}

void list_alpha_steps(const texture *self, uint8_t steps[256])
{
    const format_facts *format = &formats[self->shape.format];
    unsigned step = 0;

    for (unsigned alpha = 0; alpha < 256; alpha++) {
        if (format->alpha_bits == 0)
            step = alpha >= ALPHA_CUT || (can_hide_zero(self->shape.format) && !self->shape.hides_zero);
        else if (step + 1 < 1U << format->alpha_bits)
            step += 2 * alpha > (unsigned)value_look(self, MODEL_HARDWARE, step * format->colors).alpha +
                                    value_look(self, MODEL_HARDWARE, (step + 1) * format->colors).alpha;
        steps[alpha] = (uint8_t)step;
    }
}

static void fill_menu(menu *choices, const texture *self, color_model model, size_t texel)
{
    if (self->shape.format == FORMAT_4X4) {
        choices->end = mode_colors(u16_at(self->pieces[INDICES], 2 * block_of(self->shape, texel)) >> 14);
        for (unsigned code = 0; code < choices->end; code++)
            look_to_floats(block_look(self, model, texel, code), choices->looks[code]);
        return;
    }
    choices->first = self->shape.hides_zero;
    choices->end = (unsigned)MIN(palette_colors(self), formats[self->shape.format].colors);
    for (unsigned entry = 0; entry < choices->end; entry++)
        look_to_floats(color_look(model, palette_color(self, entry)), choices->looks[entry]);
}

static unsigned choose(const menu *choices, const float wanted[3])
{
    unsigned best = choices->first;
    float least = error_between(wanted, choices->looks[best]);

    for (unsigned k = best + 1; k < choices->end; k++) {
        const float error = error_between(wanted, choices->looks[k]);
        if (error < least) {
            least = error;
            best = k;
        }
    }
    return best;
}

/* Stores the visible texel that is nearest to `wanted`, and leaves the difference there. */
static void store_nearest(texture *self, color_model model, const menu *choices, size_t texel, unsigned alpha_step,
                          float wanted[3])
{
    const format_facts *format = &formats[self->shape.format];
    float shown[3];

    if (self->shape.format == FORMAT_DIRECT) {
        const unsigned color = nearest_color(model, wanted);
        set_texel_value(self, texel, color | 0x8000);
        look_to_floats(color_look(model, color), shown);
    } else {
        const unsigned choice = choose(choices, wanted);
        set_texel_value(self, texel, choice + (format->alpha_bits ? alpha_step * format->colors : 0));
        memcpy(shown, choices->looks[choice], sizeof shown);
    }
    for (int c = 0; c < 3; c++)
        wanted[c] -= shown[c];
}

void store_nearest_code(texture *self, color_model model, size_t texel, rgba look, size_t reach)
{
    const unsigned index = u16_at(self->pieces[INDICES], 2 * block_of(self->shape, texel)), mode = index >> 14;
    const size_t first = 2 * (size_t)(index & 0x3FFF), room = reach - MIN(first, reach);
    menu choices = {.first = 0};
    float wanted[3];

    fill_menu(&choices, self, model, texel);
    if (room < (mode_mixes(mode) ? 2 : choices.end))
        choices.end = (unsigned)room;
    look_to_floats(look, wanted);
    if (look.alpha < ALPHA_CUT && mode_colors(mode) == 3)
        set_texel_value(self, texel, 3);
    else if (look.alpha >= ALPHA_CUT && choices.end > 0)
        set_texel_value(self, texel, choose(&choices, wanted));
}

/* Floyd and Steinberg's weights. They are seventeenths here, so that error fades where the palette cannot repay it. */
static void diffuse(float (*debts)[3], size_t width, const float error[3])
{
    for (int c = 0; c < 3; c++) {
        debts[1][c] += error[c] * (7.0f / 17);
        debts[width - 1][c] += error[c] * (3.0f / 17);
        debts[width][c] += error[c] * (5.0f / 17);
        debts[width + 1][c] += error[c] * (1.0f / 17);
    }
}

static void store_texels(texture *self, const encode_job *job, const uint8_t alpha_steps[256])
{
    const size_t width = self->shape.width, stride = width + 2;
    const bool has_blocks = self->shape.format == FORMAT_4X4;
    float(*debts)[3] = new_array(job->options.dither ? stride * (self->shape.height + 1) : 0, sizeof *debts);
    menu choices = {.first = 0};

    for (size_t texel = 0; texel < texel_count(self->shape); texel++) {
        const unsigned alpha_step = alpha_steps[job->picture[texel].alpha];
        const size_t place = texel / width * stride + texel % width + 1;
        float wanted[3];

        if (texel == 0 || (has_blocks && texel % 4 == 0))
            fill_menu(&choices, self, job->options.model, texel);
        if (job_keeps(job, texel))
            continue;
        if (alpha_step == 0) {
            set_texel_value(self, texel, has_blocks ? 3 : 0);
            continue;
        }
        look_to_floats(job->picture[texel], wanted);
        for (int c = 0; job->options.dither && c < 3; c++)
            wanted[c] = CLAMP(wanted[c] + debts[place][c], 0, 255);
        store_nearest(self, job->options.model, &choices, texel, alpha_step, wanted);
        if (job->options.dither)
            diffuse(debts + place, stride, wanted);
    }
    free(debts);
}

void texture_encode(texture *self, const encode_job *job)
{
    uint8_t alpha_steps[256], *weights = NEW(uint8_t, texel_count(self->shape));

    list_alpha_steps(self, alpha_steps);
    for (size_t texel = 0; texel < texel_count(self->shape); texel++)
        if (!job_keeps(job, texel) && alpha_steps[job->picture[texel].alpha] > 0)
            weights[texel] = job->picture[texel].alpha;
    if (self->shape.format == FORMAT_4X4)
        search_blocks(self, job, weights);
    else if (self->shape.format != FORMAT_DIRECT)
        search_palette(self, job, weights);
    store_texels(self, job, alpha_steps);
    free(weights);
}

bool *find_unedited(const texture *self, const rgba *picture, color_model model)
{
    rgba *looks = texture_decode(self, model);
    bool *same = NEW(bool, texel_count(self->shape));

    for (size_t texel = 0; texel < texel_count(self->shape); texel++)
        same[texel] = same_look(looks[texel], picture[texel]);
    free(looks);
    return same;
}

texture_error measure_error(const texture *self, const rgba *picture, color_model model)
{
    rgba *looks = texture_decode(self, model);
    texture_error error = {0};
    uint64_t squares = 0, weights = 0;

    for (size_t texel = 0; texel < texel_count(self->shape); texel++) {
        const rgba shown = looks[texel], wanted = picture[texel];
        error.worst_alpha = MAX(error.worst_alpha, (unsigned)abs(shown.alpha - wanted.alpha));
        for (int c = 0; c < 3 && shown.alpha > 0 && wanted.alpha > 0; c++) {
            const unsigned difference = (unsigned)abs(shown.channel[c] - wanted.channel[c]);
            error.worst = MAX(error.worst, difference);
            squares += (uint64_t)wanted.alpha * difference * difference;
            weights += wanted.alpha;
        }
    }
    free(looks);
    error.mean_square = weights ? (double)squares / (double)weights : 0;
    return error;
}
