/* Checks the header, finds the sections, and reads all but the polygons, which melonds_list.c does. */
#include "melonds.h"

#include "melonds_list.h"

enum { HEADER_BYTES = 16, OLDEST_MAJOR = 9, NEWEST_MAJOR = 14 };

/* GPUG has the banks at this distance from its end, and VRAMCNT straight after them. It grew in version 14. */
enum { VRAM_FROM_END = 672110, GPUG_BYTES = 676222, GPUG_BYTES_FROM_14 = 676778 };

enum { CONSOLE_IS_DSI = 1, MAIN_RAM_AT = 4 }; /* in NDSG */
enum { TAIL_FRAME_IS_BLANKED = 203 };

static const melonds_layout layout_of_9 = {.size = 1466288,
                                           .filling_bank = 7337,
                                           .swap_parameter = 7357,
                                           .vertices = 7361,
                                           .vertex_bytes = 56,
                                           .polygons = 695489,
                                           .tail = 1466081};
static const melonds_layout layout_from_12 = {.size = 1572848,
                                              .filling_bank = 7369,
                                              .swap_parameter = 7389,
                                              .vertices = 7393,
                                              .vertex_bytes = 64,
                                              .polygons = 793825,
                                              .tail = 1572613,
                                              .shown_count = 1564417};

typedef struct melonds_state {
    unsigned major, minor;
    blob system, video; /* NDSG and GPUG */
    melonds_ram ram;    /* GP3D */
} melonds_state;

/* ---- Sections ---- */

/* Each has a header of 16 bytes: a tag, and a length that includes the header. */
static bool find_section(blob state, const char *tag, blob *found, failure *why)
{
    *found = (blob){NULL, 0};
    for (size_t at = HEADER_BYTES, length; at < state.size; at += length) {
        length = u32_at(state, at + 4);
        if (length < HEADER_BYTES || !blob_holds(state, at, length))
            return fail_with(why, "the melonDS state is damaged: the section at byte %zu has a wrong length", at);
        if (memcmp(state.data + at, tag, 4) == 0)
            *found = blob_slice(state, at + HEADER_BYTES, length - HEADER_BYTES);
    }
    return found->data || fail_with(why, "the melonDS state is damaged: it has no %s section", tag);
}

static bool refuse_layout(const melonds_state *self, const char *tag, blob section, failure *why)
{
    return fail_with(why,
                     "the melonDS state is damaged, or its version, %u.%u, has an unknown layout: its %s section has "
                     "%zu bytes",
                     self->major, self->minor, tag, section.size);
}

static bool check_sizes(const melonds_state *self, failure *why)
{
    if (self->system.size < MAIN_RAM_AT + GUEST_RAM_BYTES)
        return refuse_layout(self, "NDSG", self->system, why);
    if (self->video.size != GPUG_BYTES && self->video.size != GPUG_BYTES_FROM_14)
        return refuse_layout(self, "GPUG", self->video, why);
    return self->ram.section.size == self->ram.layout->size || refuse_layout(self, "GP3D", self->ram.section, why);
}

/* A libretro core's buffer can go on after the state. */
static bool open_state(melonds_state *self, blob file, failure *why)
{
    const size_t length = u32_at(file, 8);

    *self = (melonds_state){.major = u16_at(file, 4), .minor = u16_at(file, 6)};
    self->ram.layout = self->major == OLDEST_MAJOR ? &layout_of_9 : &layout_from_12;
    if (file.size < HEADER_BYTES)
        return fail_with(why, "the melonDS state is cut short inside its header");
    if (self->major < OLDEST_MAJOR || self->major > NEWEST_MAJOR)
        return fail_with(why, "the melonDS state has version %u.%u, and only %d (melonDS 0.9.5) to %d are known",
                         self->major, self->minor, OLDEST_MAJOR, NEWEST_MAJOR);
    if (length > file.size)
        return fail_with(why, "the melonDS state is cut short: it has %zu of its %zu bytes", file.size, length);

    const blob state = blob_slice(file, 0, length);
    return find_section(state, "NDSG", &self->system, why) && find_section(state, "GPUG", &self->video, why) &&
           find_section(state, "GP3D", &self->ram.section, why) && check_sizes(self, why);
}

/* ---- Contents ---- */

static state_memory read_memory(const melonds_state *self)
{
    const size_t banks = self->video.size - VRAM_FROM_END;
    state_memory memory = {.main_ram = self->system.data + MAIN_RAM_AT, .vram = self->video.data + banks};

    for (size_t bank = 0; bank < GUEST_BANKS; bank++)
        memory.vramcnt[bank] = u8_at(self->video, banks + STATE_VRAM_BYTES + bank);
    return memory;
}

/* The copies that the renderer has latched. */
static ds3d_registers read_registers(blob gp3d)
{
    ds3d_registers registers = {
        .disp3dcnt = (uint16_t)u16_at(gp3d, 2262),
        .alpha_test_ref = u8_at(gp3d, 2266),
        .fog_color = u32_at(gp3d, 2347),
        .fog_offset = (uint16_t)(u32_at(gp3d, 2351) >> 9),
        .clear_color = u32_at(gp3d, 2393),
        .clear_depth = (uint16_t)u16_at(gp3d, 2397),
        .clrimage_offset = (uint16_t)u16_at(gp3d, 2399),
    };

    for (size_t i = 0; i < 32; i++) {
        registers.toon_table[i] = (uint16_t)u16_at(gp3d, 2267 + 2 * i);
        registers.fog_table[i] = u8_at(gp3d, 2360 + i);
    }
    for (size_t i = 0; i < 8; i++)
        registers.edge_color[i] = (uint16_t)u16_at(gp3d, 2331 + 2 * i);
    return registers;
}

/* The last projection and the one on its stack, which are the only hint of the list's own (stand_in.h). */
static void restore_projections(ds3d_geometry *engine, blob gp3d)
{
    ds3d_inspection settings = {.size = sizeof settings};
    ds3d_context context = {.size = sizeof context};

    ds3d_inspect(engine, &settings);
    for (size_t i = 0; i < 16; i++) {
        settings.projection[i] = s32_at(gp3d, 2559 + 4 * i);
        context.projection_stack[i] = s32_at(gp3d, 2815 + 4 * i);
    }
    ds3d_restore(engine, &settings);
    ds3d_set_context(engine, &context);
}

static void write_notes(const melonds_state *self, const shown_list *list, state_trace *trace)
{
    state_trace_note(trace, "a melonDS state has the finished polygons on screen, but not the commands that made them, "
                            "nor what was culled or clipped away");
    if (self->major == OLDEST_MAJOR)
        state_trace_note(trace,
                         "melonDS 0.9.5 does not save where the list ends: its length, %u, is worked out, and "
                         "can take in polygons left over from an earlier frame",
                         (unsigned)list->polygon_count);
    else if (self->major < 12 || (self->major == 12 && self->minor == 0))
        state_trace_note(trace, "its version, %u.%u, is of no release of melonDS, and is read as 12.1", self->major,
                         self->minor);
    if (u32_at(self->ram.section, self->ram.layout->tail + TAIL_FRAME_IS_BLANKED))
        state_trace_note(trace, "the game wrote VCOUNT in this frame, so melonDS itself shows no 3D for it");
    if (u32_at(self->system, 0) & CONSOLE_IS_DSI)
        state_trace_note(trace, "it is a DSi's state, and only the first 4 MiB of main RAM are read");
}

static bool convert(const melonds_state *self, shown_list *list, ds3d_geometry *engine, state_trace *trace,
                    failure *why)
{
    char name[64];

    if (!melonds_read_list(&self->ram, list, why))
        return false;
    list->registers = read_registers(self->ram.section);
    trace->memory = read_memory(self);
    restore_projections(engine, self->ram.section);
    write_notes(self, list, trace);
    snprintf(name, sizeof name, "melonDS state %u.%u, without commands", self->major, self->minor);
    return shown_list_write_state(list, engine, trace, why) && shown_list_finish(list, trace, name, why);
}

bool melonds_convert(blob state, state_trace *trace, failure *why)
{
    melonds_state self;

    if (!open_state(&self, state, why))
        return false;

    shown_list *list = calloc(1, sizeof *list);
    ds3d_geometry *engine = state_new_engine();
    const bool converted = list && engine ? convert(&self, list, engine, trace, why) : fail_for_memory(why);
    free(list);
    free(engine);
    return converted;
}
