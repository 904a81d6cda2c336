#include "found.h"

#include <inttypes.h>

#include "inspect/origins.h"

static const struct {
    const char *key, *one, *many;
} kinds[SOUGHT_KINDS] = {
    [SOUGHT_TEXTURE] = {"texture", "texture", "textures"},
    [SOUGHT_INDICES] = {"indices", "indices of", "4x4 indices"},
    [SOUGHT_PALETTE] = {"palette", "palette of", "palettes"},
    [SOUGHT_LIST] = {"list", "list", "lists"},
    [SOUGHT_MATRIX] = {"matrix", "matrix", "matrices"},
};

/* ---- Text ---- */

static void print_place(const sought *wanted, found_form form, const found_place *at)
{
    if (at->within)
        printf("%s%s0x%zX", at->within, *at->within ? " + " : "", at->offset);
    if (at->in_rom >= 0)
        printf(", offset 0x%" PRIX64 " in the ROM", (uint64_t)at->in_rom);
    if (at->address)
        printf("%s%s", at->within ? ", loaded at " : "", inspect_address_phrase(at->address).text);
    if (form == FOUND_AS_BMP)
        printf(", as a BMP file of %zu bytes", at->size);
    if (form == FOUND_START)
        printf(", only the first %zu bytes", at->size);
    if (!at->within && wanted->origin.sender == GUEST_DMA && guest_ram_offset(wanted->origin.address) == at->offset)
        fputs(", where the DMA reads it", stdout);
    if (at->writer)
        printf(", rewritten by %s", inspect_writer_phrase(at->writer).text);
    putchar('\n');
}

static void print_finding(const char *title, const sought *wanted, const finding *found)
{
    printf("  %s  ", title);
    if (found->count == 0)
        puts("none");
    if (found->count > found->places.count)
        printf("%" PRIu64 " candidates, of which the first are\n", found->count);
    else if (found->count > 1)
        printf("%" PRIu64 " candidates\n", found->count);
    ARRAY_EACH (const found_place, at, found->places) {
        fputs(found->count > 1 ? "       " : "", stdout);
        print_place(wanted, found->form, at);
    }
}

static void print_sought(const sought *wanted)
{
    printf("%s %s: %s, %zu bytes", kinds[wanted->kind].one, wanted->name, wanted->description, wanted->bytes.size);
    if (wanted->vram.bank)
        printf(", in %s", inspect_bank_phrase(wanted->vram).text);
    if (wanted->origin.sender != GUEST_UNKNOWN)
        printf(", sent by %s", inspect_origin_phrase(wanted->origin).text);
    putchar('\n');
}

static void print_tally(const find_result *result, sought_kind kind, const finding *all, const char *where)
{
    size_t whole = 0, partial = 0;

    for (size_t i = 0; all && i < result->wanted.count; i++)
        if (result->wanted.at[i].kind == kind && all[i].count > 0)
            ++*(all[i].form == FOUND_START ? &partial : &whole);
    if (all)
        printf(", %zu in %s", whole, where);
    if (partial > 0)
        printf(" (and the start of %zu)", partial);
}

void print_found(const find_result *result)
{
    size_t counts[SOUGHT_KINDS] = {0};

    for (size_t i = 0; i < result->wanted.count; i++) {
        const sought *wanted = &result->wanted.at[i];

        counts[wanted->kind]++;
        print_sought(wanted);
        if (result->in_ram)
            print_finding("RAM", wanted, &result->in_ram[i]);
        if (result->in_rom)
            print_finding("ROM", wanted, &result->in_rom[i]);
    }
    puts(result->wanted.count > 0 ? "" : "There is no texture, list or matrix to look for.");
    for (sought_kind kind = 0; kind < SOUGHT_KINDS; kind++) {
        if (counts[kind] == 0)
            continue;
        printf("%s: %zu", kinds[kind].many, counts[kind]);
        print_tally(result, kind, result->in_ram, "RAM");
        print_tally(result, kind, result->in_rom, "the ROM");
        putchar('\n');
    }
}

/* ---- JSON ---- */

static void put_finding(const inspect_sink *to, const char *key, const finding *all, size_t index)
{
    static const char *const forms[FOUND_FORMS] = {"whole", "bmp", "start"};

    if (!all) {
        put_null(to, key);
        return;
    }
    put_object(to, key);
    put_integer(to, "count", (int64_t)all[index].count);
    put_text(to, "form", all[index].count > 0 ? forms[all[index].form] : NULL);
    put_array(to, "places");
    ARRAY_EACH (const found_place, at, all[index].places) {
        put_object(to, NULL);
        if (at->within) {
            put_text(to, "within", at->within);
            put_integer(to, "offset", (int64_t)at->offset);
        }
        if (at->in_rom >= 0)
            put_integer(to, "rom_offset", at->in_rom);
        if (at->address)
            put_text(to, "address", inspect_address_phrase(at->address).text);
        put_integer(to, "size", (int64_t)at->size);
        if (at->writer)
            put_text(to, "rewritten_by", inspect_writer_phrase(at->writer).text);
        put_end(to);
    }
    put_end(to);
    put_end(to);
}

void describe_found(const inspect_sink *to, const void *result)
{
    const find_result *self = result;

    put_integer(to, "frame", (int64_t)self->frame);
    put_array(to, "data");
    for (size_t i = 0; i < self->wanted.count; i++) {
        const sought *wanted = &self->wanted.at[i];

        put_object(to, NULL);
        put_text(to, "kind", kinds[wanted->kind].key);
        put_text(to, "name", wanted->name);
        put_text(to, "description", wanted->description);
        put_integer(to, "size", (int64_t)wanted->bytes.size);
        put_vram_place(to, "bank", "cpu_address", wanted->vram);
        put_origin(to, wanted->origin);
        put_finding(to, "ram", self->in_ram, i);
        put_finding(to, "rom", self->in_rom, i);
        put_end(to);
    }
    put_end(to);
}
