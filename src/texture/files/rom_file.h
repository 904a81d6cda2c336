/* A ROM on disk: maps and parses one, and reports what is wrong with it. rom/walk.h goes through the result. */
#ifndef TEXTURE_FILES_ROM_FILE_H
#define TEXTURE_FILES_ROM_FILE_H

#include "io/whole_file.h"
#include "texture/rom/rom.h"

typedef struct rom_file {
    mapped_file file;
    rom_image image;
} rom_file;

/* The path "-" is standard input. The ROM is to be closed even if opening failed. */
bool rom_file_open(rom_file *self, const char *path);
void rom_file_close(rom_file *self);

#endif
