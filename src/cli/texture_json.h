/* --json for `ds3d texture`: one object on a line. A ROM can have too many textures to hold them all as JSON values, so
 * the outer objects and lists are printed as they go, and jansson writes each item. docs/textures.md has the fields. */
#ifndef CLI_TEXTURE_JSON_H
#define CLI_TEXTURE_JSON_H

#include <jansson.h>

#include "io/options.h"
#include "texture/encode/encode.h"
#include "texture/files/source.h"

extern struct poptOption json_options[];
bool wants_json(void);

/* Without --json these print nothing. A key is null for an item of a list, and `brackets` is "{}" or "[]". */
void json_start(FILE *out);
void json_open(const char *key, const char *brackets);
void json_put(const char *key, json_t *value); /* takes the value over */
void json_close(void);
void json_finish(void); /* closes whatever is open */

/* A path as a string. Bytes outside ASCII become %XX if it is not UTF-8. */
json_t *json_path(const char *path);

json_t *json_of_texture(const catalog *from, const stored_texture *tex);
json_t *json_of_error(texture_error error);

#endif
