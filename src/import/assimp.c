#include "import/assimp.h"

#include "base/memory.h"

#include <assimp/cfileio.h>
#include <assimp/postprocess.h>
#include <dlfcn.h>
#include <string.h>

#define FIND(library, name) (__extension__(typeof(name) *) dlsym((library), #name))

cadre_status cadre_assimp_open(cadre_assimp *assimp) {
    void *library = dlopen(CADRE_ASSIMP_LIBRARY, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED, "reading it needs the assimp library: %s",
                          dlerror());
    *assimp =
        (cadre_assimp){FIND(library, aiImportFileEx), FIND(library, aiApplyPostProcessing),
                       FIND(library, aiGetErrorString), FIND(library, aiGetMaterialFloatArray),
                       FIND(library, aiGetMaterialString)};
    if (assimp->import && assimp->process && assimp->error && assimp->material_numbers &&
        assimp->material_text)
        return CADRE_OK;
    return CADRE_FAIL(CADRE_ERROR_UNSUPPORTED, "%s lacks assimp's C interface",
                      CADRE_ASSIMP_LIBRARY);
}

typedef struct folder {
    struct aiFileIO io;
    const char *name;
    cadre_import_span model, materials;
} folder;

typedef struct open_file {
    struct aiFile io;
    cadre_import_span contents;
    size_t position;
} open_file;

static size_t read_items(struct aiFile *io, char *items, size_t size, size_t count) {
    open_file *file = (open_file *)io;
    count = size ? CADRE_MIN(count, (file->contents.size - file->position) / size) : 0;
    if (count) memcpy(items, file->contents.bytes + file->position, count * size);
    file->position += count * size;
    return count;
}

static size_t position_of(struct aiFile *io) { return ((open_file *)io)->position; }

static size_t size_of(struct aiFile *io) { return ((open_file *)io)->contents.size; }

static enum aiReturn seek(struct aiFile *io, size_t offset, enum aiOrigin origin) {
    if (origin != aiOrigin_SET) offset += origin == aiOrigin_CUR ? position_of(io) : size_of(io);
    if (offset > size_of(io)) return aiReturn_FAILURE;
    ((open_file *)io)->position = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_in(struct aiFileIO *io, const char *name, const char *) {
    folder *files = (folder *)io;
    const bool is_model = strcmp(name, files->name) == 0;
    const cadre_import_span contents = is_model ? files->model : files->materials;
    if (!is_model) files->materials = (cadre_import_span){}; // The first request gets them all.
    const open_file file = {{.ReadProc = read_items,
                             .TellProc = position_of,
                             .FileSizeProc = size_of,
                             .SeekProc = seek},
                            .contents = contents};
    return contents.size ? cadre_alloc_copy(&file, 1, sizeof file) : nullptr;
}

static void close_in(struct aiFileIO *, struct aiFile *file) { free(file); }

static cadre_status refuse(const cadre_assimp *assimp) {
    const char *message = assimp->error();
    if (strstr(message, "bad_alloc"))
        return CADRE_FAIL(CADRE_ERROR_LIMIT, "it needs more memory than a file of its size may");
    return CADRE_FAIL(CADRE_ERROR_MALFORMED, "%.300s", message);
}

static cadre_status check_indices(const struct aiMesh *mesh) {
    for (uint32_t f = 0; f < mesh->mNumFaces; f++) {
        const struct aiFace *face = &mesh->mFaces[f];
        for (uint32_t i = 0; i < face->mNumIndices; i++) {
            if (face->mIndices[i] < mesh->mNumVertices) continue;
            return CADRE_FAIL(CADRE_ERROR_MALFORMED, "face %u uses vertex %u, and there are %u", f,
                              face->mIndices[i], mesh->mNumVertices);
        }
    }
    return CADRE_OK;
}

cadre_status cadre_assimp_read(const cadre_assimp *assimp, const char *name,
                               cadre_import_span model, cadre_import_span materials,
                               const struct aiScene **scene) {
    folder files = {{.OpenProc = open_in, .CloseProc = close_in}, name, model, materials};
    const struct aiScene *read = assimp->import(name, 0, &files.io);
    if (!read) return refuse(assimp);
    for (uint32_t i = 0; i < read->mNumMeshes; i++) CADRE_TRY(check_indices(read->mMeshes[i]));
    *scene = assimp->process(read, aiProcess_Triangulate);
    return *scene ? CADRE_OK : refuse(assimp);
}
