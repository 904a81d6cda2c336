/* Goes from the innermost buffers outwards. Nothing moves unless something has outgrown its room.
 * See repack.h. */
#include "repack.h"

#include "narc.h"
#include "packing.h"

static void set_contents(buffer *self, blob contents)
{
    free(self->contents.data);
    self->contents = contents;
}

static bool take_members(buffer *self, failure *why)
{
    ARRAY(narc_change) changes = {0};
    blob made = {NULL, 0};
    narc archive;

    for (const buffer *child = self->changed_child; child; child = child->next_changed)
        ARRAY_APPEND(changes, (narc_change){child->member, child->contents});

    const bool good =
        narc_open(&archive, buffer_view(self), why) && narc_replace(&archive, changes.at, changes.count, &made, why);
    if (good)
        set_contents(self, made);
    free(changes.at);
    return good;
}

/* Whether a buffer is in a ROM or embedded. Packed data there keeps its length if it shrinks, so no table changes. */
static bool is_amid_others(const buffer *self)
{
    while (self && self->wrapping != WRAP_ROM && self->wrapping != WRAP_EMBEDDED)
        self = self->parent;
    return self != NULL;
}

static bool take_packed(buffer *self, const buffer *child, failure *why)
{
    if (child->contents.size > PACKED_MAX_SIZE)
        return fail_with(why, "it has grown past the 16 MiB that packed data can hold");

    blob packed = pack_like(buffer_view(self), child->contents);
    if (is_amid_others(self) && packed.size < self->contents.size) {
        packed.data = reallocate(packed.data, self->contents.size);
        memset(packed.data + packed.size, 0, self->contents.size - packed.size);
        packed.size = self->contents.size;
    }
    set_contents(self, packed);
    return true;
}

static bool take_embedded(buffer *self, failure *why)
{
    for (const buffer *child = self->changed_child; child; child = child->next_changed) {
        if (child->contents.size > child->stored_size)
            return fail_with(why,
                             "what lies at 0x%zX has grown from %zu to %zu bytes, and nothing says how to make room "
                             "amid the data around it",
                             child->at, child->stored_size, child->contents.size);
        memcpy(buffer_hold(self).data + child->at, child->contents.data, child->contents.size);
    }
    return true;
}

/* A buffer's children are all wrapped in the same way. */
static bool take_children(buffer *self, failure *why)
{
    if (!self->changed_child || self->changed_child->wrapping == WRAP_ROM)
        return true;
    self->changed = true;
    if (self->changed_child->wrapping == WRAP_PACKED)
        return take_packed(self, self->changed_child, why);
    return (self->changed_child->wrapping == WRAP_NARC ? take_members : take_embedded)(self, why);
}

bool catalog_repack(catalog *self, failure *why)
{
    for (size_t k = self->buffers.count; k-- > 0;) {
        buffer *one = self->buffers.at[k];
        if (!take_children(one, why))
            return one->parent && fail_with(why, "%s: %s", buffer_place(one).text, why->cause);
        if (one->changed && one->parent) {
            one->next_changed = one->parent->changed_child;
            one->parent->changed_child = one;
        }
    }
    return true;
}
