#include "cheat.h"

#include <inttypes.h>
#include <stdio.h>

#include "sources.h"

/* The first digit of a line of Action Replay code, in its place. */
#define WRITE_WORD 0x00000000U
#define IF_EQUAL 0x50000000U
#define END_ALL 0xD2000000U

typedef struct cheat_word {
    inspect_index command;
    uint32_t old_value, new_value;
    word_source source;
    size_t unedited; /* the frame's other words that come from the same place, and so change too */
} cheat_word;

typedef ARRAY(cheat_word) cheat_words;

static const char *name_of(const inspect_command *command)
{
    const char *name = gx_command_layout(command->code)->name;
    return name ? name : "an invalid code";
}

/* ---- What a code needs ---- */

bool cheat_choose(cheat_choices *chosen, const char *text, failure *why)
{
    char *end;
    const unsigned long long address = strtoull(text, &end, 16);

    if (*end || address > UINT32_MAX || !guest_is_ram((uint32_t)address) || address % 4)
        return fail_with(why, "--at: '%s' is not the address of a word in main RAM, such as 0x02012340", text);
    if (!ARRAY_RESERVE(*chosen, 1))
        return fail_for_memory(why);
    chosen->at[chosen->count++] = (uint32_t)address;
    return true;
}

bool cheat_can_use(const trace_guest *guest, failure *why)
{
    return (guest->ram && guest->has_origins) ||
           fail_with(why, "it does not say where the game's commands come from; record the frame with 'ds3d record'");
}

/* ---- What a code cannot do ---- */

static bool has_same_commands(const inspect_list *old, const inspect_list *edited, failure *why)
{
    size_t at = 0;

    while (at < old->commands.count && at < edited->commands.count &&
           old->commands.at[at].code == edited->commands.at[at].code)
        at++;
    if (at == old->commands.count && at == edited->commands.count)
        return true;
    if (at == old->commands.count)
        return fail_with(why, "the edit adds commands at the end, and a code can only change values");
    return fail_with(
        why, "the edit adds, removes or replaces commands, from %s @%" PRIu64 " on, and a code can only change values",
        name_of(&old->commands.at[at]), old->commands.at[at].offset);
}

static bool has_same_registers(const inspect_frame *original, const inspect_frame *edited, failure *why)
{
    for (const gx_register *which = gx_registers; which < gx_registers + GX_REGISTERS; which++) {
        for (unsigned entry = 0; entry < which->count; entry++) {
            if (inspect_register_value(&original->drawn.registers, which, entry) ==
                inspect_register_value(&edited->drawn.registers, which, entry))
                continue;

            const guest_origin origin =
                guest_origin_at(original->guest, inspect_register_place(original->registers, which, entry).value);
            return fail_with(why, "the edit changes %s, and a code cannot reach a register; it is written %s%s",
                             which->layout.name, origin.sender ? "by " : "before the recording starts",
                             inspect_origin_phrase(origin).text);
        }
    }
    return true;
}

static bool has_same_vram(const ds3d_vram *old, const ds3d_vram *edited, failure *why)
{
    bool same = true;

    for (size_t slot = 0; slot < 4; slot++)
        same = same && memcmp(old->texture[slot], edited->texture[slot], DS3D_TEXTURE_SLOT_SIZE) == 0;
    for (size_t slot = 0; slot < 8; slot++)
        same = same && memcmp(old->palette[slot], edited->palette[slot], DS3D_PALETTE_SLOT_SIZE) == 0;
    return same || fail_with(why, "the edit changes a texture or a palette, which a code cannot reach: "
                                  "'ds3d texture replace' makes a patch of that");
}

/* ---- Planning ---- */

/* A list or a constant can serve several times in a frame. Such words have the same origin and the same value. */
static size_t count_unedited(const source_query *query, const inspect_list *edited, const cheat_word *word)
{
    const inspect_list *list = query->list;
    const size_t own = list->inherited < list->commands.count ? list->commands.at[list->inherited].first : SIZE_MAX;
    size_t count = 0;

    for (size_t at = own; at < list->words.count && word->source.kind <= SOURCE_CONSTANT; at++) {
        if (list->words.at[at] != word->old_value || edited->words.at[at] != word->old_value)
            continue;

        const guest_origin origin = guest_origin_at(query->guest, list->word_offsets.at[at]);
        count += origin.sender == word->source.origin.sender && origin.address == word->source.origin.address;
    }
    return count;
}

/* Leaves out a word that is there already, and fails if it is to have another value. */
static bool add_word(cheat_words *out, const cheat_word *word, failure *why)
{
    ARRAY_EACH (const cheat_word, other, *out) {
        if (!source_can_be_held(&word->source) || !source_can_be_held(&other->source) ||
            other->source.address != word->source.address)
            continue;
        return other->new_value == word->new_value ||
               fail_with(why, "the edit gives two values to what is one word in the game's memory, at 0x%08" PRIX32,
                         word->source.address);
    }
    if (!ARRAY_RESERVE(*out, 1))
        return fail_for_memory(why);
    out->at[out->count++] = *word;
    return true;
}

static bool is_within_limit(const inspect_list *old, const inspect_list *edited, failure *why)
{
    size_t changed = 0;

    for (size_t at = 0; at < old->words.count; at++)
        changed += old->words.at[at] != edited->words.at[at];
    if (changed == 0)
        return fail_with(why, "the edit changes none of this frame's commands");
    return changed <= CHEAT_MOST_WORDS ||
           fail_with(why, "the edit changes %zu words, past the limit of %d", changed, CHEAT_MOST_WORDS);
}

static bool plan(const inspect_frame *original, const inspect_frame *edited, const source_query *query,
                 cheat_words *out, failure *why)
{
    const inspect_list *list = original->list;

    if (!has_same_commands(list, edited->list, why) || !has_same_registers(original, edited, why) ||
        !has_same_vram(original->vram, edited->vram, why) || !is_within_limit(list, edited->list, why))
        return false;
    /* The frame's own commands come before those that were still in force, which mostly repeat them. */
    for (size_t step = 0; step < list->commands.count; step++) {
        const inspect_index index = (inspect_index)((list->inherited + step) % list->commands.count);
        const inspect_command *command = &list->commands.at[index];

        for (size_t i = 0; i < command->parameter_count; i++) {
            cheat_word word = {.command = index,
                               .old_value = list->words.at[command->first + i],
                               .new_value = edited->list->words.at[command->first + i]};
            if (word.old_value == word.new_value)
                continue;
            word.source = find_word_source(query, index, i);
            word.unedited = count_unedited(query, edited->list, &word);
            if (!add_word(out, &word, why))
                return false;
        }
    }
    return true;
}

/* ---- Telling ---- */

static void list_copies(const word_source *source, failure *sentence)
{
    for (size_t i = 0; i < source->copy_count && i < SOURCE_MOST_COPIES; i++)
        fail_with(sentence, "%s%s 0x%08" PRIX32, sentence->cause, i ? "," : "; a copy stays at", source->copies[i]);
    if (source->copy_count > SOURCE_MOST_COPIES)
        fail_with(sentence, "%s and %zu more", sentence->cause, source->copy_count - SOURCE_MOST_COPIES);
    if (source->copy_count > 0)
        fail_with(sentence, "%s: try %s with --at", sentence->cause, source->copy_count > 1 ? "one" : "it");
}

static void explain_source(const word_source *source, failure *out)
{
    const inspect_phrase at = inspect_address_phrase(source->address), sender = inspect_origin_phrase(source->origin);

    switch (source->kind) {
    case SOURCE_DMA: fail_with(out, "a DMA reads it from %s", at.text); break;
    case SOURCE_CONSTANT: fail_with(out, "it is the constant at %s, before %s", at.text, sender.text); break;
    case SOURCE_COPY: fail_with(out, "its one likely copy in RAM is at %s", at.text); break;
    case SOURCE_CHOSEN: fail_with(out, "it is at %s, as chosen", at.text); break;
    case SOURCE_SEVERAL: fail_with(out, "it is not clear which copy in RAM the game sends"); break;
    case SOURCE_REWRITTEN:
        fail_with(out, "the game computes it anew in each frame, so no code can hold it: %s writes it to %s",
                  source->writer ? inspect_writer_phrase(source->writer).text : "something", at.text);
        break;
    case SOURCE_NOWHERE:
        fail_with(out, "it is nowhere in main RAM: the game computes it anew in each frame, so no code can hold it");
        break;
    }
    if (!source_can_be_held(source) && source->origin.sender == GUEST_CPU)
        fail_with(out, "%s; %s sends it", out->cause, sender.text);
    if (!source_can_be_held(source))
        list_copies(source, out);
}

static void explain_word(const inspect_list *list, const cheat_word *word, failure *sentence)
{
    const inspect_command *command = &list->commands.at[word->command];

    explain_source(&word->source, sentence);
    fail_with(sentence, "%s @%" PRIu64 ": %s", name_of(command), command->offset, sentence->cause);
    if (word->unedited)
        fail_with(sentence, "%s; %zu more in this frame will change with it", sentence->cause, word->unedited);
}

/* A command's words mostly have one story, so it tells the first, and any that differs in kind. */
static bool explain(const inspect_list *list, const cheat_words *words, cheat_code *out)
{
    ARRAY_EACH (const cheat_word, word, *words) {
        if (word > words->at && word[-1].command == word->command && word[-1].source.kind == word->source.kind)
            continue;
        if (!ARRAY_RESERVE(out->sentences, 1))
            return false;
        explain_word(list, word, &out->sentences.at[out->sentences.count++]);
    }
    return true;
}

/* ---- The code ---- */

static bool add_line(byte_array *text, uint32_t first, uint32_t second)
{
    char line[24];

    return byte_array_add(text, line,
                          (size_t)snprintf(line, sizeof line, "%08" PRIX32 " %08" PRIX32 "\n", first, second));
}

/* A command's words change together, and only while all have their old values. Conditions nest 32 deep, which is the
 * most words that a command has. */
static bool write_code(const cheat_words *words, byte_array *text)
{
    bool good = true;

    ARRAY_EACH (const cheat_word, word, *words)
        if (!source_can_be_held(&word->source))
            return true;
    for (size_t first = 0, end = 0; first < words->count; first = end) {
        while (end < words->count && words->at[end].command == words->at[first].command)
            end++;
        for (size_t i = first; i < end; i++)
            good = good && add_line(text, IF_EQUAL | words->at[i].source.address, words->at[i].old_value);
        for (size_t i = first; i < end; i++)
            good = good && add_line(text, WRITE_WORD | words->at[i].source.address, words->at[i].new_value);
        good = good && add_line(text, END_ALL, 0);
    }
    return good;
}

bool cheat_make(const inspect_frame *original, const inspect_frame *edited, const cheat_choices *chosen,
                cheat_code *out, failure *why)
{
    const source_query query = {original->guest, original->list, chosen->at, chosen->count};
    cheat_words words = {0};
    const bool good = plan(original, edited, &query, &words, why) &&
                      ((explain(query.list, &words, out) && write_code(&words, &out->text)) || fail_for_memory(why));

    free(words.at);
    return good;
}

void cheat_free(cheat_code *code)
{
    free(code->sentences.at);
    free(code->text.at);
}
