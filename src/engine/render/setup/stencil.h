/* Finds which rows depend on the stencil that rows above them leave (rendering.md, 14.4), as the plan's DS3DI_ROW_
 * bits. That follows from the polygons' kinds and row ranges alone, so bands know it before anything is drawn.
 * plan.h calls ds3di_plan_stencil. */
#ifndef DS3DI_RENDER_SETUP_STENCIL_H
#define DS3DI_RENDER_SETUP_STENCIL_H

#include "../common/renderer.h"

/* What has happened so far on 32 rows, going through the list, with a bit for each row. */
typedef struct {
    uint32_t touched;     /* some polygon is active */
    uint32_t masked;      /* some mask is */
    uint32_t starts_mask; /* the first polygon is a mask, so whether it clears depends on the row before */
    uint32_t ends_mask;   /* the last one so far is */
    uint32_t clears;      /* a mask has followed another kind of polygon */
    uint32_t dependent;   /* a shadow came before that */
} ds3di_row_group;

static void ds3di_note_polygon(ds3di_row_group *group, uint32_t rows, uint32_t kind)
{
    if (kind == DS3DI_KIND_MASK) {
        group->clears |= rows & group->touched & ~group->ends_mask;
        group->starts_mask |= rows & ~group->touched;
        group->masked |= rows;
        group->ends_mask |= rows;
    } else {
        group->dependent |= kind == DS3DI_KIND_SHADOW ? rows & ~group->clears : 0;
        group->ends_mask &= ~rows;
    }
    group->touched |= rows;
}

static void ds3di_group_rows(const ds3di_plan *plan, ds3di_row_group *groups)
{
    for (uint32_t number = 0; number < plan->setup_count; number++) {
        const int32_t first = plan->first_row[number], end = plan->end_row[number];
        const uint32_t kind = plan->materials[plan->setups[number].material].kind;
        for (int32_t base = first / 32 * 32; base < end; base += 32)
            ds3di_note_polygon(&groups[base / 32], ds3di_row_bits(first - base, end - base), kind);
    }
}

static void ds3di_plan_stencil(ds3di_plan *plan, int32_t height)
{
    ds3di_row_group groups[DS3DI_TALLEST / 32];
    bool in_mask = false, masked[2] = {false, false};

    memset(plan->rows, 0, (size_t)height + 2);
    if (!plan->has_shadows)
        return;
    memset(groups, 0, sizeof groups);
    ds3di_group_rows(plan, groups);

    for (int32_t y = 0; y < height; y++) {
        const ds3di_row_group *group = &groups[y / 32];
        const uint32_t row = 1U << y % 32;
        const bool clears_first = group->starts_mask & row && !in_mask;
        plan->rows[y] =
            (uint8_t)((in_mask ? DS3DI_ROW_IN_MASK : 0) | (clears_first || group->clears & row ? DS3DI_ROW_CLEARS : 0) |
                      (!clears_first && group->dependent & row ? DS3DI_ROW_DEPENDENT : 0) |
                      (masked[y % 2] ? DS3DI_ROW_MASKED_ABOVE : 0));
        in_mask = group->touched & row ? (group->ends_mask & row) != 0 : in_mask;
        masked[y % 2] |= (group->masked & row) != 0;
    }

    /* A row that never clears passes on what it was given. */
    for (int32_t y = height - 1; y >= 0; y--)
        if (plan->rows[y] & DS3DI_ROW_DEPENDENT ||
            (!(plan->rows[y] & DS3DI_ROW_CLEARS) && plan->rows[y + 2] & DS3DI_ROW_INHERITS))
            plan->rows[y] |=
                (uint8_t)(plan->rows[y] & DS3DI_ROW_MASKED_ABOVE ? DS3DI_ROW_INHERITS : DS3DI_ROW_ZERO_STENCIL);
}

#endif
