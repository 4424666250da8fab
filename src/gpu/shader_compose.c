#include "gpu/shader.h"
#include "gpu/shader_files.h"

#include <stdio.h>
#include <string.h>

enum { MAX_LINE = 256, MAX_ARGUMENTS = 9, MAX_NESTING = 12, MAX_FILES = 48 };

typedef struct open_file {
    const char *rest;
    char arguments[MAX_ARGUMENTS][40];
} open_file;

typedef struct composer {
    const cadre_shader_variant *shader;
    CADRE_ARRAY(char) text;
    open_file stack[MAX_NESTING];
    size_t depth;
    const char *included[MAX_FILES];
    size_t included_count;
    uint32_t false_conditions; // A bit for each open #if, the innermost lowest.
} composer;

static cadre_status append(composer *self, const char *text) {
    const size_t length = strlen(text);
    CADRE_TRY(CADRE_ARRAY_RESERVE(&self->text, self->text.count + length + 1));
    memcpy(self->text.items + self->text.count, text, length + 1);
    self->text.count += length;
    return CADRE_OK;
}

static cadre_status push_file(composer *self, const char *name, const char *arguments) {
    const cadre_shader_file *file = cadre_shader_files;
    while (file->name && strcmp(file->name, name) != 0) file++;
    if (!file->name || self->depth == MAX_NESTING || self->included_count == MAX_FILES) {
        return CADRE_FAIL(CADRE_ERROR_NOT_FOUND, "cannot include %s", name);
    }
    open_file *top = &self->stack[self->depth];
    *top = (open_file){.rest = file->text};
    size_t count = 0;
    for (int used = 0;
         count < MAX_ARGUMENTS && sscanf(arguments, "%39s%n", top->arguments[count], &used) == 1;
         arguments += used) {
        count++;
    }
    if (count == 0) {
        for (size_t i = 0; i < self->included_count; i++) {
            if (self->included[i] == file->text) return CADRE_OK;
        }
        self->included[self->included_count++] = file->text;
    }
    self->depth++;
    return CADRE_OK;
}

// Takes the next line, with its newline and with the arguments put in.
static void read_line(open_file *file, char line[MAX_LINE]) {
    size_t length = 0;
    for (char c = 0; c != '\n' && *file->rest && length + sizeof *file->arguments < MAX_LINE;) {
        c = *file->rest++;
        if (c == '$' && *file->rest >= '1' && *file->rest <= '9') {
            for (const char *a = file->arguments[*file->rest++ - '1']; *a; a++) line[length++] = *a;
        } else {
            line[length++] = c;
        }
    }
    line[length] = 0;
}

static cadre_status open_condition(composer *self, const char *flag) {
    for (size_t bit = 0; self->shader->flag_names[bit]; bit++) {
        if (strcmp(self->shader->flag_names[bit], flag) == 0) {
            self->false_conditions =
                self->false_conditions << 1 | !(self->shader->flags >> bit & 1);
            return CADRE_OK;
        }
    }
    return CADRE_FAIL(CADRE_ERROR_NOT_FOUND, "there is no flag %s", flag);
}

static cadre_status take_line(composer *self, const char *line) {
    char word[64];
    int used = 0;
    if (line[0] != '#') return self->false_conditions ? CADRE_OK : append(self, line);
    if (sscanf(line, "#if %63s", word) == 1) return open_condition(self, word);
    if (sscanf(line, "#include \"%63[^\"]\"%n", word, &used) == 1) {
        return self->false_conditions ? CADRE_OK : push_file(self, word, line + used);
    }
    if (strncmp(line, "#else", 5) == 0) {
        self->false_conditions ^= 1;
    } else if (strncmp(line, "#endif", 6) == 0) {
        self->false_conditions >>= 1;
    } else {
        return CADRE_FAIL(CADRE_ERROR_MALFORMED, "unknown directive %s", line);
    }
    return CADRE_OK;
}

static cadre_status compose(composer *self) {
    char line[MAX_LINE];
    for (size_t bit = 0; self->shader->flag_names[bit]; bit++) {
        snprintf(line, sizeof line, "const %s = %s;\n", self->shader->flag_names[bit],
                 self->shader->flags >> bit & 1 ? "true" : "false");
        CADRE_TRY(append(self, line));
    }
    CADRE_TRY(push_file(self, self->shader->file, ""));
    while (self->depth > 0) {
        read_line(&self->stack[self->depth - 1], line);
        if (line[0]) {
            CADRE_TRY(take_line(self, line));
        } else {
            self->depth--;
        }
    }
    return CADRE_OK;
}

char *cadre_shader_compose(const cadre_shader_variant *shader) {
    composer self = {.shader = shader};
    if (compose(&self) == CADRE_OK) return self.text.items;
    cadre_error_prefix("%s", shader->file);
    free(self.text.items);
    return nullptr;
}
