/* The decoder follows the stored tree bit by bit. The encoder builds a tree, and lays it out so that every node's
 * children lie within the reach of its 6-bit offset. See huffman.h. */
#include "huffman.h"

/* The tree is stored in pairs of bytes from TREE_AT on. The first pair has the tree's size and the root. A node's
 * byte has the number of pairs between it and its children in bits 0-5; bit 7 says that child 0 is a symbol, and
 * bit 6 says so of child 1. */
enum { TREE_AT = 4, ROOT_AT = 5, REACH = 64, MOST_SYMBOLS = 256 };

size_t huffman_unpack(blob packed, size_t size, blob *out, failure *why)
{
    const unsigned bits = packed.data[0] & 0xF;
    const size_t tree_end = TREE_AT + 2 * ((u16_at(packed, TREE_AT) & 0xFF) + 1);
    size_t at = tree_end, node = ROOT_AT;
    unsigned byte = 0, filled = 0;

    for (; out->size < size; at += 4) {
        if (!blob_holds(packed, at, 4))
            return fail_with(why, "truncated: the Huffman data ends after %zu of %zu bytes", out->size, size);

        const uint32_t word = u32_at(packed, at);
        for (unsigned shift = 32; shift-- > 0 && out->size < size;) {
            const unsigned bit = word >> shift & 1, value = packed.data[node];
            node = (node & ~(size_t)1) + 2 * (value % REACH) + 2 + bit;
            if (node >= tree_end)
                return fail_with(why, "damaged Huffman data: a node's children lie outside the tree");
            if (!(value << bit & 0x80))
                continue;
            byte |= (packed.data[node] & ((1U << bits) - 1)) << filled;
            node = ROOT_AT;
            filled += bits;
            if (filled == 8) {
                out->data[out->size++] = (uint8_t)byte;
                byte = filled = 0;
            }
        }
    }
    return at;
}

/* ---- Packing ---- */

/* Those below MOST_SYMBOLS are the symbols. Fewer than 2^25 symbols are coded, so no code has more than 37 bits. */
typedef struct tree_node {
    size_t weight; /* 0 if it is unused, or has a parent */
    unsigned leaves, children[2];
    unsigned at; /* of its byte in the output */
    uint64_t code;
    unsigned code_length;
} tree_node;

static unsigned symbol_at(blob plain, unsigned bits, size_t number)
{
    return bits == 8 ? plain.data[number] : plain.data[number / 2] >> 4 * (number % 2) & 0xF;
}

static unsigned take_lightest(tree_node *nodes, unsigned count, size_t *sum)
{
    unsigned best = 0;

    for (unsigned k = 1; k < count; k++)
        if (nodes[k].weight > 0 && (nodes[best].weight == 0 || nodes[k].weight < nodes[best].weight))
            best = k;
    *sum += nodes[best].weight;
    nodes[best].weight = 0;
    return best;
}

/* Joins the weighted symbols, of which there are two at least, and returns the root. */
static unsigned build_tree(tree_node *nodes)
{
    unsigned count = MOST_SYMBOLS, symbols = 0;

    for (unsigned k = 0; k < MOST_SYMBOLS; k++)
        symbols += nodes[k].leaves = nodes[k].weight > 0;
    for (; count < MOST_SYMBOLS + symbols - 1; count++) {
        for (unsigned bit = 0; bit < 2; bit++) {
            nodes[count].children[bit] = take_lightest(nodes, count, &nodes[count].weight);
            nodes[count].leaves += nodes[nodes[count].children[bit]].leaves;
        }
    }
    return count - 1;
}

static unsigned pair_of(const tree_node *node) { return (node->at - TREE_AT) / 2; }

/* Of the nodes whose children are not yet placed, oldest first, the one to serve with this pair. A small subtree is
 * soon finished, which keeps the queue short; but each node that is passed over must be able to wait a turn. */
static unsigned choose_waiting(const tree_node *nodes, const unsigned *waiting, unsigned count, unsigned pair)
{
    unsigned best = 0;

    for (unsigned k = 1; k < count && pair + k <= pair_of(&nodes[waiting[k - 1]]) + REACH; k++)
        if (nodes[waiting[k]].leaves < nodes[waiting[best]].leaves)
            best = k;
    return best;
}

/* Writes the tree, gives each node its code, and returns where the bit stream starts. */
static size_t write_tree(tree_node *nodes, unsigned root, uint8_t *out)
{
    unsigned waiting[MOST_SYMBOLS] = {root}, count = 1, pair = 1;

    for (nodes[root].at = ROOT_AT; count > 0; pair++) {
        const unsigned chosen = choose_waiting(nodes, waiting, count, pair);
        const tree_node *parent = &nodes[waiting[chosen]];
        memmove(waiting + chosen, waiting + chosen + 1, (--count - chosen) * sizeof *waiting);
        out[parent->at] = (uint8_t)(pair - pair_of(parent) - 1);
        for (unsigned bit = 0; bit < 2; bit++) {
            const unsigned number = parent->children[bit];
            nodes[number].at = TREE_AT + 2 * pair + bit;
            nodes[number].code = parent->code << 1 | bit;
            nodes[number].code_length = parent->code_length + 1;
            if (number < MOST_SYMBOLS) {
                out[nodes[number].at] = (uint8_t)number;
                out[parent->at] |= (uint8_t)(0x80 >> bit);
            } else {
                waiting[count++] = number;
            }
        }
    }
    pair += pair % 2; /* the stream is read in aligned words */
    out[TREE_AT] = (uint8_t)(pair - 1);
    return TREE_AT + 2 * pair;
}

blob huffman_pack(blob plain, unsigned type)
{
    const unsigned bits = type & 0xF;
    const size_t symbols = plain.size * 8 / bits;
    tree_node *nodes = ALLOCATE(tree_node, 2 * MOST_SYMBOLS);
    blob out = {ALLOCATE(uint8_t, plain.size + 2 * MOST_SYMBOLS + 16), 0}; /* no code is worse than the plain one */
    size_t written = 0;                                                    /* bits */

    for (size_t k = 0; k < symbols; k++)
        nodes[symbol_at(plain, bits, k)].weight++;
    if (nodes[symbol_at(plain, bits, 0)].weight == symbols)
        nodes[symbol_at(plain, bits, 0) ^ 1].weight = 1;
    put_number(out.data, plain.size << 8 | type, 4);
    out.size = write_tree(nodes, build_tree(nodes), out.data);
    for (size_t k = 0; k < symbols; k++) {
        const tree_node *leaf = &nodes[symbol_at(plain, bits, k)];
        /* Little-endian words are filled from the top, so the bytes of each come in the order 3, 2, 1, 0. */
        for (unsigned shift = leaf->code_length; shift-- > 0; written++)
            out.data[out.size + (written / 8 ^ 3)] |= (uint8_t)((leaf->code >> shift & 1) << (7 - written % 8));
    }
    out.size += (written + 31) / 32 * 4;
    free(nodes);
    return out;
}
