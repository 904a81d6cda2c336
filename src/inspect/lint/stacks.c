/* Follows the depth of each matrix stack (stacks.h). The rules are in geometry.md, Stacks. */
#include "stacks.h"

static unsigned stack_of_mode(uint32_t mode)
{
    static const unsigned stacks[] = {LINT_STACK_PROJECTION, LINT_STACK_POSITION, LINT_STACK_POSITION,
                                      LINT_STACK_TEXTURE};
    return stacks[mode & 3];
}

/* A pointer that a state has far past the end is taken to have wrapped below 0. */
void lint_stacks_start(lint_stacks *stacks, const ds3d_geometry *geometry)
{
    ds3d_inspection state = {.size = sizeof state};
    ds3d_context context = {.size = sizeof context};

    ds3d_inspect(geometry, &state);
    ds3d_get_context(geometry, &context);

    const int64_t position = context.position_pointer;
    *stacks = (lint_stacks){
        {context.projection_pointer, position >= 48 ? position - 64 : position, context.texture_pointer},
        stack_of_mode(state.matrix_mode),
    };
}

void lint_stacks_acknowledge(lint_stacks *stacks)
{
    stacks->depths[LINT_STACK_PROJECTION] = stacks->depths[LINT_STACK_TEXTURE] = 0;
}

static void move_pointer(lint_stacks *stacks, lint_command command, uint32_t word, bool is_error, lint_sightings *seen)
{
    const bool is_deep = stacks->chosen == LINT_STACK_POSITION, pushes = command.code == GX_MTX_PUSH;
    const int64_t popped = is_deep ? (int64_t)(word & 31) - (word & 32) : 1; /* six bits, signed */
    const int64_t before = stacks->depths[stacks->chosen], after = pushes ? before + 1 : before - popped;
    const int64_t slot = pushes ? before : after;

    stacks->depths[stacks->chosen] = after;
    if (is_error)
        lint_note(seen, slot < 0 ? LINT_STACK_UNDERFLOW : LINT_STACK_OVERFLOW, stacks->chosen, command, 0, 0);
}

void lint_stacks_follow(lint_stacks *stacks, lint_command command, uint32_t word, bool is_error, lint_sightings *seen)
{
    if (command.code == GX_MTX_MODE)
        stacks->chosen = stack_of_mode(word);
    else if (command.code == GX_MTX_PUSH || command.code == GX_MTX_POP)
        move_pointer(stacks, command, word, is_error, seen);
    else if (is_error)
        lint_note(seen, LINT_STACK_OVERFLOW, LINT_STACK_SLOT_31, command, 0, 0);
}
