/* Turns commands into records: packed or through the ports, and with time for them to run in a timed trace. */
#include "builder.h"

void send_words(builder *self, trace_kind kind, const uint32_t *words, size_t count)
{
    static const uint8_t no_bytes[1];
    const trace_record record = {.kind = kind, .words = words, .word_count = count, .bytes = no_bytes};

    self->sink(self->user, &record);
}

void send_write(builder *self, uint32_t address, unsigned width, uint32_t value)
{
    send_words(self, TRACE_WRIT, (const uint32_t[]){trace_access(address, width), value}, 2);
}

static void let_time_pass(builder *self, size_t words)
{
    if (self->timed)
        send_words(self, TRACE_TICK, (const uint32_t[]){(uint32_t)words * 37}, 1);
}

/* In bursts of uneven length, which end in the middle of commands. */
void flush_commands(builder *self)
{
    for (size_t at = 0; at < self->list.count;) {
        const size_t burst = 1 + (self->list.words[at] + at) % (self->timed ? 112 : 700);
        const size_t count = burst < self->list.count - at ? burst : self->list.count - at;

        send_words(self, TRACE_FIFO, self->list.words + at, count);
        let_time_pass(self, count);
        at += count;
    }
    list_clear(&self->list);
}

void send_command_words(builder *self, unsigned code, const uint32_t *parameters)
{
    if (self->uses_ports || self->list.count > LIST_CAPACITY / 2)
        flush_commands(self);
    if (!self->uses_ports) {
        list_add_words(&self->list, code, parameters);
        return;
    }

    const unsigned writes = parameter_count(code) ? parameter_count(code) : 1;
    for (unsigned i = 0; i < writes; i++)
        send_write(self, GXFIFO + 4 * code, 4, parameters[i]);
    let_time_pass(self, writes);
}

void send_command(builder *self, unsigned code, uint32_t parameter)
{
    send_command_words(self, code, (const uint32_t[MOST_PARAMETERS]){parameter});
}

void send_vertex(builder *self, point at)
{
    send_command_words(self, VTX_16, (const uint32_t[MOST_PARAMETERS]){two_halves(at.x, at.y), two_halves(at.z, 0)});
}
