/* What the files of the scene generator share. C leaves the order of arguments and operands open, so no expression
 * in them makes two choices. */
#ifndef RANDOM_BUILDER_H
#define RANDOM_BUILDER_H

#include "sink.h"
#include "support/choices.h"
#include "support/command_list.h"

enum { MOST_POINTS = 16, TEXTURE_COUNT = 6, UPLOAD_BYTES = 0x10000 };

typedef struct point {
    int32_t x, y, z;
} point;

typedef struct shape {
    unsigned primitive, count;
    point points[MOST_POINTS];
} shape;

typedef struct builder {
    choices *from;
    record_sink *sink;
    void *user;
    bool timed, uses_ports;
    bool large_textures;                                       /* so that no cache holds them all */
    uint32_t textures[TEXTURE_COUNT], palettes[TEXTURE_COUNT]; /* a few, so that caches are hit */
    shape last;
    command_list list;
    uint8_t upload[UPLOAD_BYTES];
} builder;

/* builder.c */
void send_words(builder *self, trace_kind kind, const uint32_t *words, size_t count);
void send_write(builder *self, uint32_t address, unsigned width, uint32_t value);
void send_command(builder *self, unsigned code, uint32_t parameter);
void send_command_words(builder *self, unsigned code, const uint32_t *parameters);
void send_vertex(builder *self, point at);
void flush_commands(builder *self);

/* surroundings.c */
void fill_memory(builder *self);
void change_memory(builder *self);
void choose_texture(builder *self, unsigned index);
void set_registers(builder *self);
void set_lights(builder *self);
void set_camera(builder *self);
void set_flat_camera(builder *self);

/* shapes.c */
void draw_something(builder *self);

#endif
