#include "render/flags.h"

#define FLAG_NAME(name) #name,

cadre_shader_variant cadre_render_shader(const char *file, uint64_t flags) {
    static const char *const names[] = {CADRE_FOR_EACH_FLAG(FLAG_NAME) nullptr};
    return (cadre_shader_variant){.file = file, .flag_names = names, .flags = flags};
}
