/* Parses a core's declarations of options, and checks the user's values against them. */
#include "core_options.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/report.h"

/* A declaration is "Title; one|two|three". */
core_options core_options_declare(const struct retro_variable *variables)
{
    core_options self = {0};

    for (; variables->key; variables++) {
        const char *title_end = strstr(variables->value, "; "), *choices = title_end ? title_end + 2 : "";
        char *first = format_text("%.*s", (int)strcspn(choices, "|"), choices);
        ARRAY_APPEND(self, (core_option){variables->key, choices, first});
    }
    return self;
}

void core_options_free(core_options *self)
{
    for (size_t i = 0; i < self->count; i++)
        free(self->at[i].value);
    free(self->at);
    *self = (core_options){0};
}

static core_option *find(const core_options *self, const char *key, size_t length)
{
    for (size_t i = 0; i < self->count; i++)
        if (strlen(self->at[i].key) == length && memcmp(self->at[i].key, key, length) == 0)
            return &self->at[i];
    return NULL;
}

const char *core_options_get(const core_options *self, const char *key)
{
    const core_option *option = find(self, key, strlen(key));

    return option ? option->value : NULL;
}

static bool offers(const core_option *option, const char *value)
{
    for (const char *choice = option->choices; *choice; choice += *choice == '|') {
        const size_t length = strcspn(choice, "|");
        if (strlen(value) == length && memcmp(choice, value, length) == 0)
            return true;
        choice += length;
    }
    return false;
}

bool core_options_set(core_options *self, const char *assignment)
{
    const size_t key_length = strcspn(assignment, "=");
    core_option *option = find(self, assignment, key_length);

    if (!option)
        return report("%s: the core has no such option", assignment);
    if (!assignment[key_length] || !offers(option, assignment + key_length + 1))
        return report("%s: the values of %s are %s", assignment, option->key, option->choices);
    free(option->value);
    option->value = format_text("%s", assignment + key_length + 1);
    return true;
}
