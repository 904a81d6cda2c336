/* See rom_file.h. */
#include "rom_file.h"

#include "base/report.h"

bool rom_file_open(rom_file *self, const char *path)
{
    failure why;

    self->image = (rom_image){0};
    return map_whole_file(path, (size_t)ROM_LIMIT_MIB << 20, &self->file) &&
           (rom_parse(&self->image, self->file.bytes, &why) || report("%s: %s", path, why.cause));
}

void rom_file_close(rom_file *self)
{
    rom_free(&self->image);
    unmap_whole_file(&self->file);
}
