#include "finding.h"

#include "base/minmax.h"
#include "base/search.h"
#include "bmp.h"

/* The start of anything shorter says too little. */
enum { SHORTEST_START = 32 };

/* Each thing has a finding for each form, and two needles: the whole, and its start. */
typedef struct finder {
    const sought_list *wanted;
    search *search;
    finding *findings;
    const rom_stretch *stretch;
    const trace_guest *guest; /* null for a ROM */
    void (*damage)(void *user, const char *where, const char *cause);
    void *user;
} finder;

static finder finder_new(const sought_list *wanted)
{
    const finder self = {
        .wanted = wanted, search_new(FINDING_MOST_PLACES), ALLOCATE(finding, FOUND_FORMS * wanted->count)};

    ARRAY_EACH (const sought, one, *wanted) {
        const blob start = blob_part(one->bytes, 0, one->bytes.size / 4);
        const bool tells = start.size >= SHORTEST_START && memcmp(start.data, start.data + 4, start.size - 4) != 0;

        search_add(self.search, one->bytes);
        search_add(self.search, tells ? start : (blob){0});
    }
    return self;
}

static void free_places(finding *self)
{
    ARRAY_EACH (found_place, one, self->places)
        free(one->within);
    free(self->places.at);
}

static finding *finder_finish(finder *self)
{
    for (size_t i = 0; i < self->wanted->count; i++) {
        finding *forms = self->findings + FOUND_FORMS * i;
        found_form best = FOUND_WHOLE;

        forms[FOUND_WHOLE].count = search_count(self->search, 2 * i);
        forms[FOUND_START].count = search_count(self->search, 2 * i + 1);
        while (best < FOUND_START && forms[best].count == 0)
            best++;
        for (found_form form = 0; form < FOUND_FORMS; form++)
            if (form != best)
                free_places(&forms[form]);
        self->findings[i] = forms[best];
        self->findings[i].form = best;
    }
    search_free(self->search);
    return self->findings;
}

static void add_place(const finder *self, finding *to, size_t offset, size_t size)
{
    const rom_stretch *in = self->stretch;
    found_place added = {.within = self->guest ? NULL : format_text("%s", in->place.text),
                         .offset = in->offset + offset,
                         .size = size,
                         .in_rom = in->is_plain ? (int64_t)(in->rom_offset + offset) : -1,
                         .address = in->address ? in->address + (uint32_t)offset : 0};

    for (size_t at = 0; self->guest && at < size && !added.writer; at += 4)
        added.writer = guest_writer(self->guest, (uint32_t)(offset + at));
    ARRAY_APPEND(to->places, added);
}

static void note_hit(void *user, size_t number, size_t offset)
{
    const finder *self = user;
    const blob wanted = self->wanted->at[number / 2].bytes, there = blob_from(self->stretch->bytes, offset);
    const size_t size = common_length(wanted.data, there.data, MIN(wanted.size, there.size));

    add_place(self, &self->findings[number / 2 * FOUND_FORMS + (number % 2 ? FOUND_START : FOUND_WHOLE)], offset, size);
}

static void note_bmp(const finder *self, const bmp *found)
{
    for (size_t i = 0; i < self->wanted->count; i++) {
        const sought *one = &self->wanted->at[i];
        finding *to = &self->findings[i * FOUND_FORMS + FOUND_AS_BMP];

        if (one->kind == SOUGHT_TEXTURE && bmp_makes(found, &(texture){one->desc, {one->bytes}}) &&
            to->count++ < FINDING_MOST_PLACES)
            add_place(self, to, found->at, found->size);
    }
}

static bool search_stretch(void *user, const rom_stretch *stretch)
{
    finder *self = user;

    self->stretch = stretch;
    search_run(self->search, stretch->bytes, note_hit, self);
    for (bmp found = {0}; bmp_next(&found, stretch->bytes);)
        note_bmp(self, &found);
    return true;
}

static void pass_damage(void *user, const char *where, const char *cause)
{
    const finder *self = user;
    self->damage(self->user, where, cause);
}

finding *find_in_ram(const sought_list *wanted, const trace_guest *guest)
{
    finder self = finder_new(wanted);

    self.guest = guest;
    search_stretch(&self, &(rom_stretch){.bytes = {guest->ram, GUEST_RAM_BYTES}, .address = GUEST_RAM_ADDRESS});
    return finder_finish(&self);
}

finding *find_in_rom(const sought_list *wanted, const rom_image *rom,
                     void (*damage)(void *user, const char *where, const char *cause), void *user, failure *why)
{
    finder self = finder_new(wanted);

    self.damage = damage;
    self.user = user;

    const bool is_whole = rom_walk(rom, &(rom_visitor){search_stretch, pass_damage, &self}, why);
    finding *all = finder_finish(&self);
    if (is_whole)
        return all;
    findings_free(all, wanted->count);
    return NULL;
}

void findings_free(finding *all, size_t count)
{
    for (size_t i = 0; all && i < count; i++)
        free_places(&all[i]);
    free(all);
}
