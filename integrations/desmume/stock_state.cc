/* DeSmuME keeps its matrices, lights and registers as ds3d does, so ds3d_restore and ds3d_set_context take those. Its
 * unfinished list is in clip space, and is sent through a scratch engine again. The list on screen is in no state. */
#include "stock_state.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "FIFO.h"
#include "MMU.h"
#include "NDSSystem.h"
#include "ds3d_g3.h"
#include "emufile.h"
#include "gfx3d.h"
#include "matrix.h"
#include "saves.h"

extern MatrixStack mtxStack[4];
extern POLYLIST *polylist;
extern VERTLIST *vertlist;

enum { IO_BASE = 0x04000000, DISP3DCNT_AT = 0x060, TABLES_AT = 0x330, TABLES_END = 0x380, GXFIFO_AT = 0x400 };
enum { GXSTAT_AT = 0x600, TOON_TABLE_AT = 0x380, CLEAR_COLOR_AT = 0x350, ALPHA_TEST_REF_AT = 0x340 };

/* ---- DeSmuME's variables, most of which only its table for states reaches ---- */

template <class T> static const T *field(const char *name)
{
    const SFORMAT *row = SF_GFX3D;

    while (strcmp(row->desc, name) != 0)
        row++;
    return (const T *)row->v;
}

static uint32_t word(const char *name) { return *field<uint32_t>(name); }

/* The end of its chunk of lists, which has the rest. */
struct list_chunk_end {
    uint32_t open_codes, open_words;
    int32_t light_directions[4][4], half_vectors[4][4]; /* 12 fraction bits */
};

static list_chunk_end read_list_chunk_end()
{
    EMUFILE_MEMORY chunk;
    list_chunk_end end;

    gfx3d_savestate(&chunk);
    memcpy(&end, chunk.buf() + chunk.size() - sizeof end, sizeof end);
    return end;
}

static uint16_t rgb555(const uint8_t *channels, int spare_bits)
{
    return DS3D_G3_RGB(channels[0] >> spare_bits, channels[1] >> spare_bits, channels[2] >> spare_bits);
}

static int32_t fixed_point(float value, float one)
{
    return (int32_t)std::fmax(-2147483520.0F, std::fmin(value * one, 2147483520.0F));
}

/* ---- Registers ---- */

static void write_registers(ds3d_geometry *engine)
{
    const auto write = [engine](uint32_t at, unsigned width, uint32_t value) {
        ds3d_write(engine, IO_BASE + at, width, value, nullptr);
    };

    for (uint32_t at = TABLES_AT; at < TABLES_END; at += 4)
        write(at, 4, T1ReadLong(MMU.ARM9_REG, at));
    for (uint32_t i = 0; i < 32; i++)
        write(TOON_TABLE_AT + 2 * i, 2, gfx3d.state.u16ToonTable[i]);
    write(DISP3DCNT_AT, 2, word("GCTL"));
    write(ALPHA_TEST_REF_AT, 1, gfx3d.state.alphaTestRef);
    write(CLEAR_COLOR_AT, 4, gfx3d.state.clearColor);
    write(CLEAR_COLOR_AT + 4, 2, gfx3d.state.clearDepth >> 9);
    write(GXSTAT_AT, 4, (uint32_t)MMU_new.gxstat.gxfifo_irq << 30);
}

/* ---- The list that is being built ---- */

static void send(ds3d_geometry *engine, std::initializer_list<uint32_t> words)
{
    ds3d_write_fifo(engine, words.begin(), words.size(), nullptr, nullptr);
}

enum { MTX_MODE = 0x10, MTX_LOAD_4X4 = 0x16, VTX_COLOR = 0x20, TEXCOORD = 0x22, VTX_16 = 0x23, POLYGON_ATTR = 0x29 };
enum { TEXIMAGE_PARAM = 0x2A, PLTT_BASE = 0x2B, BEGIN_VTXS = 0x40, SWAP_BUFFERS = 0x50, VIEWPORT = 0x60 };

/* A position matrix whose last row is the vertex takes (0, 0, 0) there. */
static void send_vertex(ds3d_geometry *engine, uint32_t index)
{
    const VERT &vertex = vertlist->list[index % VERTLIST_SIZE];
    const auto clip = [&vertex](int axis) { return (uint32_t)fixed_point(vertex.coord[axis], 4096); };
    const uint32_t s = (uint32_t)fixed_point(vertex.u, 16), t = (uint32_t)fixed_point(vertex.v, 16);

    send(engine, {MTX_LOAD_4X4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, clip(0), clip(1), clip(2), clip(3)});
    send(engine, {VTX_COLOR | TEXCOORD << 8 | VTX_16 << 16, rgb555(vertex.color, 1), (s & 0xFFFF) | t << 16, 0, 0});
}

/* Texture coordinates have been through their matrix already, so the bits that ask for it are left out. */
static void begin(ds3d_geometry *engine, uint32_t viewport, uint32_t attributes, uint32_t texture, uint32_t palette,
                  uint32_t primitive)
{
    send(engine, {VIEWPORT | POLYGON_ATTR << 8 | TEXIMAGE_PARAM << 16 | PLTT_BASE << 24, viewport, attributes,
                  texture & 0x3FFFFFFF, palette, BEGIN_VTXS, primitive});
}

/* After an odd number of a strip's triangles the next one winds the other way, and DeSmuME has its two shared vertices
 * in reverse. A triangle that is drawn from neither side brings ds3d to the same point. */
static void send_unfinished_polygon(ds3d_geometry *engine)
{
    const uint32_t *indices = field<uint32_t>("GTVM"), count = std::min(word("GTVC"), 3U);
    const bool odd = word("GVFM") == DS3D_G3_TRIANGLE_STRIP && word("GTST") && count == 2;

    begin(engine, word("GSVP"), odd ? 0 : word("GPAT"), 0, 0, word("GVFM"));
    if (odd) {
        send_vertex(engine, indices[0]);
        send_vertex(engine, indices[1]);
        send_vertex(engine, indices[0]);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        send_vertex(engine, indices[i]);
}

static void send_list(ds3d_geometry *engine)
{
    send(engine, {MTX_MODE | SWAP_BUFFERS << 8, DS3D_G3_POSITION, gfx3d.state.activeFlushCommand}); /* Z or W depth */
    ds3d_vblank(engine, nullptr);
    for (int number = 0; number < std::min(polylist->count, POLYLIST_SIZE); number++) {
        const POLY &polygon = polylist->list[number];
        const bool quad = polygon.type == POLYGON_TYPE_QUAD;
        begin(engine, polygon.viewport, polygon.polyAttr, polygon.texParam, polygon.texPalette, quad);
        for (int corner = 0; corner < 3 + quad; corner++)
            send_vertex(engine, polygon.vertIndexes[corner]);
    }
    send_unfinished_polygon(engine);
    if (isSwapBuffers)
        send(engine, {SWAP_BUFFERS, gfx3d.state.pendingFlushCommand});
}

/* ---- What commands have left behind ---- */

static void restore_settings(ds3d_geometry *engine, const list_chunk_end &rest)
{
    ds3d_inspection state = {sizeof state};
    int32_t *const matrices[] = {state.projection, state.position, state.vector, state.texture};

    ds3d_inspect(engine, &state); /* for the viewport and the primitive, which send_list has set */
    state.matrix_mode = word("GMOD");
    for (size_t i = 0; i < 4; i++) {
        memcpy(matrices[i], field<int32_t>("GMCU") + 16 * i, sizeof state.position);
        for (int axis = 0; axis < 3; axis++)
            state.lights[i].direction[axis] = (int16_t) - (rest.light_directions[i][axis] >> 3);
        state.lights[i].color = (uint16_t)field<uint32_t>("GLCO")[i];
    }
    state.diffuse = *field<uint16_t>("GMDI");
    state.ambient = *field<uint16_t>("GMAM");
    state.specular = *field<uint16_t>("GMSP");
    state.emission = *field<uint16_t>("GMEM");
    state.uses_shininess = state.specular >> 15;
    memcpy(state.shininess, gfx3d.state.shininessTable, sizeof state.shininess);
    state.polygon_attr = word("GPAT");
    state.teximage_param = word("GTFM");
    state.pltt_base = word("GTPA");
    ds3d_restore(engine, &state);
}

/* DeSmuME gathers each longer command's parameters in a place of its own, and counts how far it has got. */
static std::vector<uint32_t> gathered_parameters()
{
    const uint32_t *loaded = field<uint32_t>("GMCU") + 16 * (word("GMOD") & 3), *factor = field<uint32_t>("GMTM");
    const float *tested = field<float>("GLPC");
    std::vector<uint32_t> words;
    const auto take = [&words](const uint32_t *from, uint32_t count, uint32_t most, bool three_columns) {
        for (uint32_t i = 0; i < std::min(count, most); i++)
            if (!three_columns || i % 4 != 3)
                words.push_back(from[i]);
    };
    const auto byte = [](const char *name) { return *field<uint8_t>(name); };

    take(loaded, byte("ML4I"), 16, false);
    take(loaded, byte("ML3I"), 16, true);
    take(factor, byte("MM4I"), 16, false);
    take(factor, byte("MM3I") + byte("MMxI"), 16, true);
    take(field<uint32_t>("GTRN"), byte("GTRI"), 3, false);
    take(field<uint32_t>("GSCA"), byte("GSCI"), 3, false);
    take(field<uint32_t>("GSCO"), byte("GCOI"), 1, false);
    take(field<uint32_t>("GBTC"), word("GLBT") / 2, 3, false);
    take(field<uint32_t>("GSSU"), word("GSSI") / 4, 32, false);
    if (word("GLPT"))
        words.push_back((fixed_point(tested[0], 4096) & 0xFFFFU) | (uint32_t)fixed_point(tested[1], 4096) << 16);
    words.resize(std::min<size_t>(words.size(), 31));
    return words;
}

static void restore_context(ds3d_geometry *engine, const list_chunk_end &rest)
{
    const std::vector<uint32_t> parameters = gathered_parameters();
    ds3d_context context = {sizeof context};

    context.projection_pointer = mtxStack[0].position;
    context.position_pointer = mtxStack[1].position;
    context.texture_pointer = mtxStack[3].position;
    context.stack_error = MMU_new.gxstat.se;
    memcpy(context.projection_stack, mtxStack[0].matrix, sizeof context.projection_stack);
    memcpy(context.position_stack, mtxStack[1].matrix, sizeof context.position_stack);
    memcpy(context.vector_stack, mtxStack[2].matrix, sizeof context.vector_stack);
    memcpy(context.texture_stack, mtxStack[3].matrix, sizeof context.texture_stack);

    memcpy(context.position, field<int16_t>("GSCO"), 2 * sizeof(int16_t)); /* a state lacks z */
    context.color = rgb555(field<uint8_t>("GCOL"), 0);
    context.given_texcoord[0] = (int16_t)word("G_S_");
    context.given_texcoord[1] = (int16_t)word("G_T_");
    context.texcoord[0] = (int16_t)word("GL_S");
    context.texcoord[1] = (int16_t)word("GL_T");
    context.pending_polygon_attr = word("GPAP");
    context.open_codes = rest.open_codes;
    context.open_words = rest.open_words;
    context.parameter_count = (uint32_t)parameters.size();
    std::copy(parameters.begin(), parameters.end(), context.parameters);
    for (int axis = 0; axis < 4; axis++)
        context.position_result[axis] = fixed_point(field<float>("GLPC")[axis], 4096);
    context.box_result = MMU_new.gxstat.tr;
    ds3d_set_context(engine, &context);
}

void take_over_stock_state(ds3d_bus *bus, uint64_t now)
{
    const list_chunk_end rest = read_list_chunk_end();
    std::vector<uint64_t> memory(ds3d_geometry_size(nullptr) / 8 + 1);
    std::vector<uint8_t> state(ds3d_save(nullptr, nullptr, 0));
    ds3d_geometry *engine = ds3d_geometry_init(memory.data(), 8 * memory.size(), nullptr);

    write_registers(engine);
    send_list(engine);
    restore_settings(engine, rest);
    restore_context(engine, rest);
    ds3d_bus_load(bus, now, state.data(), ds3d_save(engine, state.data(), state.size()));

    for (uint32_t i = 0; i < std::min<uint32_t>(gxFIFO.size, HACK_GXIFO_SIZE); i++) {
        const uint32_t place = (gxFIFO.head + i) % HACK_GXIFO_SIZE;
        ds3d_bus_write(bus, now, IO_BASE + GXFIFO_AT + 4 * gxFIFO.cmd[place], 4, gxFIFO.param[place]);
    }
    ds3d_bus_set_power(bus, now, nds.power1.gfx3d_render << 2 | nds.power1.gfx3d_geometry << 3);
    gfx3d_reset();
}
