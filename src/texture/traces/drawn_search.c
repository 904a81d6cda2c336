/* Each piece of each texture is a needle of one search, which runs beside the scan for containers. See
 * drawn_search.h. */
#include "drawn_search.h"

#include "texture/catalog/names.h"

/* A palette is compared this far to tell its copies apart, and belongs to texels that are within NEARBY bytes. */
enum { COMPARED_PALETTE = 512, NEARBY = 1024 };

void drawn_search_free(drawn_search *self)
{
    ARRAY_EACH (sought_texture, one, self->textures) {
        texture_free(&one->drawn);
        for (piece p = 0; p < PIECE_COUNT; p++)
            free(one->hits[p].at);
    }
    free(self->textures.at);
    set_clear(&self->hashes);
    search_free(self->finder);
    *self = (drawn_search){0};
}

bool drawn_search_add(drawn_search *self, const drawn_texture *drawn, failure *why)
{
    sought_texture added = {drawn->hash, .drawn.desc = drawn->desc, .texture_number = SIZE_MAX};
    blob *pieces = added.drawn.pieces;

    if (!set_add(&self->hashes, drawn->hash))
        return true;
    for (piece p = 0; p < PIECE_COUNT; p++)
        pieces[p] = location_read(&drawn->where[p], CONTENTS);
    added.palette_size = drawn_palette_size(drawn->desc, mark_used_colors(&added.drawn, NULL, NULL));
    pieces[PALETTE].size = MIN(pieces[PALETTE].size, MAX(added.palette_size, COMPARED_PALETTE));
    pieces[PALETTE].data = reallocate(pieces[PALETTE].data, pieces[PALETTE].size);
    self->finder = self->finder ? self->finder : search_new(MOST_COPIES);
    for (piece p = 0; p < PIECE_COUNT; p++) {
        const size_t size = p == PALETTE ? MAX(added.palette_size, SEARCH_SHORTEST) : pieces[p].size;
        search_add(self->finder, blob_part(pieces[p], 0, MIN(size, pieces[p].size)));
        self->size += pieces[p].size;
    }
    ARRAY_APPEND(self->textures, added);
    return (self->textures.count <= MOST_SOUGHT && self->size <= (size_t)SOUGHT_LIMIT_MIB << 20) ||
           fail_with(why, "it draws with more than the limit of %d textures or %d MiB; 'ds3d cut' makes it shorter",
                     MOST_SOUGHT, SOUGHT_LIMIT_MIB);
}

/* ---- Searching ---- */

typedef struct watching {
    drawn_search *search;
    catalog *into;
    extent stretch;
} watching;

static void take_hit(void *user, size_t number, size_t offset)
{
    const watching *self = user;
    sought_texture *one = &self->search->textures.at[number / PIECE_COUNT];
    const piece which = (piece)(number % PIECE_COUNT);
    const blob wanted = one->drawn.pieces[which];
    const blob here = blob_part(self->stretch.buffer->contents, self->stretch.at + offset, self->stretch.size - offset);
    found_piece hit = {{catalog_keep(self->into, self->stretch.buffer), self->stretch.at + offset,
                        which == PALETTE ? one->palette_size : wanted.size},
                       0};

    for (size_t i = 0; which == PALETTE && i < MIN(wanted.size, here.size) && wanted.data[i] == here.data[i]; i++)
        hit.score += wanted.data[i] != 0;
    ARRAY_APPEND(one->hits[which], hit);
}

void drawn_search_watch(void *user, catalog *into, extent bytes)
{
    watching state = {user, into, bytes};

    if (state.search->finder)
        search_run(state.search->finder, blob_part(bytes.buffer->contents, bytes.at, bytes.size), take_hit, &state);
}

/* ---- Deciding ---- */

static bool is_in_container(extent bytes) { return bytes.buffer->ordinal > 0; }

/* The bytes between two ranges, or SIZE_MAX if they are far apart. */
static size_t distance_between(extent a, extent b)
{
    const size_t start = MAX(a.at, b.at), end = MIN(a.at + a.size, b.at + b.size);
    return a.buffer == b.buffer && start >= end && start - end <= NEARBY ? start - end : SIZE_MAX;
}

/* Of a piece's hits, the one with the best score, and then the nearest to the texels. Null if that leaves several. */
static const extent *choose_hit(const sought_texture *one, piece which, uint64_t places)
{
    const found_piece *best = NULL;
    size_t least = SIZE_MAX;
    bool is_tied = false;

    ARRAY_EACH (const found_piece, hit, one->hits[which]) {
        const size_t distance = one->places == 1 ? distance_between(hit->bytes, one->hits[TEXELS].at->bytes) : SIZE_MAX;
        if (best && hit->score == best->score && distance == least) {
            is_tied = true;
        } else if (!best || hit->score > best->score || (hit->score == best->score && distance < least)) {
            best = hit;
            least = distance;
            is_tied = false;
        }
    }
    if (!best || is_tied || is_in_container(best->bytes) || (places > MOST_COPIES && least == SIZE_MAX))
        return NULL;
    return &best->bytes;
}

/* A pattern that repeats is found again a few bytes on, and then no hit is surely the texture. */
static bool are_apart(const sought_texture *one, piece which, uint64_t places)
{
    const found_piece *hits = one->hits[which].at;

    for (size_t k = 1; k < one->hits[which].count; k++)
        if (hits[k].bytes.buffer == hits[k - 1].bytes.buffer &&
            hits[k].bytes.at - hits[k - 1].bytes.at < hits[k].bytes.size)
            return false;
    return places <= MOST_COPIES;
}

const stored_texture *texture_at_hit(const catalog *in, const sought_texture *one, extent hit)
{
    const texture_range candidates = is_in_container(hit) ? textures_in(in, hit.buffer) : (texture_range){NULL, 0};

    ARRAY_EACH (const stored_texture, tex, candidates)
        if (tex->where[TEXELS].extents.at->at == hit.at && tex->desc.format == one->drawn.desc.format &&
            tex->desc.width == one->drawn.desc.width && tex->desc.height == one->drawn.desc.height)
            return tex;
    return NULL;
}

/* A palette that cannot be placed is kept as it was drawn. */
static void add_palette(const sought_texture *one, catalog *into, stored_texture *tex)
{
    const extent *found = choose_hit(one, PALETTE, one->palette_places);
    buffer *in = found ? found->buffer
                       : catalog_add_buffer(into, blob_copy(one->drawn.pieces[PALETTE].data, one->palette_size), NULL,
                                            WRAP_NONE);
    location where = {0};

    location_add(&where, in, found ? found->at : 0, one->palette_size);
    catalog_add_own_palette(into, tex, where, PAIRED_BY_TRACE);
    into->palettes.at[tex->first_palette].has_unknown_users = true;
    into->palettes.at[tex->first_palette].is_fixed = !found;
}

/* With several copies of 4x4 texels there must be as many of the indices, since an edit goes to all. */
static find_outcome add_raw(sought_texture *one, uint64_t index_places, catalog *into)
{
    const extent *pieces[PALETTE] = {&one->hits[TEXELS].at->bytes, NULL};
    stored_texture added = {.desc = one->drawn.desc};

    if (!are_apart(one, TEXELS, one->places))
        return FOUND_TOO_OFTEN;
    if (added.desc.format == FORMAT_4X4) {
        if (index_places == 0)
            return FOUND_NOWHERE;
        if (one->places == 1)
            pieces[INDICES] = choose_hit(one, INDICES, index_places);
        else if (index_places == one->places && are_apart(one, INDICES, index_places))
            pieces[INDICES] = &one->hits[INDICES].at->bytes;
        if (!pieces[INDICES])
            return FOUND_TOO_OFTEN;
    }
    for (piece p = TEXELS; p <= INDICES && pieces[p]; p++)
        location_add(&added.where[p], pieces[p]->buffer, pieces[p]->at, pieces[p]->size);
    name_by_hash(added.name, one->hash);
    one->texture_number = into->textures.count;

    stored_texture *tex = catalog_add_texture(into, added);
    if (added.desc.format != FORMAT_DIRECT)
        add_palette(one, into, tex);
    for (piece p = TEXELS; p <= INDICES && pieces[p]; p++)
        buffer_leave(pieces[p]->buffer, NULL);
    return FOUND_RAW;
}

static find_outcome decide(sought_texture *one, uint64_t index_places, catalog *into)
{
    bool is_any_contained = false;

    ARRAY_EACH (const found_piece, hit, one->hits[TEXELS]) {
        const stored_texture *tex = texture_at_hit(into, one, hit->bytes);
        if (tex && one->texture_number == SIZE_MAX)
            one->texture_number = (size_t)(tex - into->textures.at);
        is_any_contained |= is_in_container(hit->bytes);
    }
    if (one->hits[TEXELS].count == 0)
        return FOUND_NOWHERE;
    if (is_any_contained)
        return one->texture_number == SIZE_MAX && !are_apart(one, TEXELS, one->places) ? FOUND_TOO_OFTEN
                                                                                       : FOUND_IN_CONTAINER;
    return add_raw(one, index_places, into);
}

void drawn_search_finish(drawn_search *self, catalog *into)
{
    for (size_t k = 0; k < self->textures.count; k++) {
        sought_texture *one = &self->textures.at[k];
        one->places = search_count(self->finder, k * PIECE_COUNT + TEXELS);
        one->palette_places = search_count(self->finder, k * PIECE_COUNT + PALETTE);
        one->outcome = decide(one, search_count(self->finder, k * PIECE_COUNT + INDICES), into);
    }
}

const sought_texture *drawn_search_find(const drawn_search *self, const char *name)
{
    uint64_t hash;

    if (read_hash(name, &hash))
        ARRAY_EACH (const sought_texture, one, self->textures)
            if (one->hash == hash)
                return one;
    return NULL;
}

void drawn_search_spread(const sought_texture *one, const catalog *in)
{
    for (piece p = TEXELS; p <= INDICES && one->places > 1; p++) {
        const blob bytes = location_read(&in->textures.at[one->texture_number].where[p], CONTENTS);
        ARRAY_EACH (found_piece, hit, one->hits[p])
            location_write(&(location){{&hit->bytes, 1, 1}, hit->bytes.size}, CONTENTS, bytes);
        free(bytes.data);
    }
}
