/// glTF models: loaded once, spawned many times, each instance with an animation of its own.
///
///     cadre_model *fox = cadre_model_load(context, "fox.glb", NULL);
///     cadre_entity root;
///     cadre_model_spawn(fox, scene, &(cadre_spawn_desc){.position = {2, 0, 0}}, &root);
///     cadre_instance_play(scene, root, &(cadre_play_desc){.clip = cadre_by_name("Run")});
///     cadre_model_release(fox); // Instances keep what they need.
///
/// An instance is its root entity: move, hide or destroy that as you would any other.
#ifndef CADRE_MODEL_H
#define CADRE_MODEL_H

#include <cadre/camera.h>
#include <cadre/scene.h>

/// A file that has been read and checked. It needs no GPU, and any thread may make one.
typedef struct cadre_model_file cadre_model_file;

/// A file's meshes, textures, materials and clips on a context.
typedef struct cadre_model cadre_model;

typedef struct cadre_load_desc {
    /// A model reads only files inside this folder. NULL means its own folder. A model in memory
    /// has none of its own, so it looks for its files here, and with NULL may name none.
    const char *root;
    /// A texture that is missing or cannot be decoded gives a warning and is left out, which is the
    /// same as a neutral one. False makes it a failure.
    bool allow_missing_textures;
    /// The most that the model's images, and the rest of it, may each decode to. 0 means limits
    /// that grow with the size of its files, so that a small file cannot ask for much memory.
    uint64_t max_decoded_bytes;
    cadre_log_fn *log; ///< Receives warnings from reading. NULL means the context's log, if any.
    void *log_user;
} cadre_load_desc;

/// The names of a file's things of one kind, by index. One without a name has "". They are the
/// file's own text, so they may repeat or hold control characters.
typedef struct cadre_names {
    const char *const *names;
    uint32_t count;
} cadre_names;

typedef struct cadre_model_info {
    cadre_names scenes, nodes, materials, clips, cameras, variants;
    cadre_names extensions;      ///< Those that the file says it uses.
    cadre_names files;           ///< The real paths of the buffers and images read beside it.
    const float *clip_seconds;   ///< The length of each clip.
    const float *camera_aspects; ///< The width over the height that each camera asks for, or 0.
    const char *generator, *copyright; ///< As the file states them, or "".
    uint32_t mesh_count, image_count, skin_count, light_count;

    // What the default scene draws at rest, a mesh counting each time that it is used.
    uint64_t vertex_count, triangle_count;
    cadre_box bounds;
} cadre_model_info;

/// Reads a .glb, .gltf, .obj, .stl or .ply file and the files that it names. `desc` may be NULL,
/// and is not kept. The caller owns the result. Returns NULL, with a message that starts with the
/// path, on failure.
CADRE_API cadre_model_file *cadre_model_file_load(const char *path, const cadre_load_desc *desc);

/// The same from the bytes of a file, which are not kept.
CADRE_API cadre_model_file *cadre_model_file_parse(const void *bytes, size_t size,
                                                   const cadre_load_desc *desc);
CADRE_API void cadre_model_file_release(cadre_model_file *file);

/// The summary lives as long as `file` does. Returns NULL for NULL.
CADRE_API const cadre_model_info *cadre_model_file_get_info(const cadre_model_file *file);

/// Decodes the images on several threads and uploads everything. An image that is larger than the
/// adapter allows is scaled down with a warning. `file` may be released afterwards; its
/// `allow_missing_textures` holds, and warnings go to the context's log. The caller owns the model.
CADRE_API cadre_model *cadre_model_create(cadre_context *context, const cadre_model_file *file);

/// Both stages at once, from a path or from the bytes of a file.
CADRE_API cadre_model *cadre_model_load(cadre_context *context, const char *path,
                                        const cadre_load_desc *desc);
CADRE_API cadre_model *cadre_model_parse(cadre_context *context, const void *bytes, size_t size,
                                         const cadre_load_desc *desc);
CADRE_API void cadre_model_release(cadre_model *model);

/// The summary lives as long as `model` does. Returns NULL for NULL.
CADRE_API const cadre_model_info *cadre_model_get_info(const cadre_model *model);

/// Picks one of a model's things. Zeroed, it picks the default, which is the first unless a field
/// says otherwise. A choice that fits nothing gives CADRE_ERROR_NOT_FOUND and lists what there is.
typedef struct cadre_choice {
    const char *name;
    uint32_t index;
    bool by_index;
} cadre_choice;

/// The first thing of that name. If there is none and `name` is a decimal number, as it may be from
/// a command line, it is taken as an index. NULL picks the default.
CADRE_API cadre_choice cadre_by_name(const char *name);

CADRE_API cadre_choice cadre_by_index(uint32_t index);

/// Returns a material that all instances share, borrowed from the model, or NULL on failure.
CADRE_API cadre_material *cadre_model_material(const cadre_model *model, cadre_choice material);

typedef struct cadre_spawn_desc {
    cadre_vec3 position; ///< Of the root, relative to `parent`.
    cadre_quat rotation;
    cadre_vec3 scale; ///< All 0 means 1.
    cadre_entity parent;
    uint32_t layers;      ///< For all of its entities; 0 means the first.
    cadre_choice scene;   ///< Which of the file's scenes; the default is the file's own choice.
    cadre_choice variant; ///< The default is none.
    bool no_lights;       ///< Leave the file's lights out.
    /// Dims all the file's lights alike until together they give the middle of the instance no more
    /// than this. 3 suits an exposure of 0; 0 leaves them as the file has them.
    float max_illuminance;
} cadre_spawn_desc;

/// Adds an instance at rest: a new root entity with the file's nodes beneath it. `desc` and `root`
/// may be NULL.
CADRE_API cadre_status cadre_model_spawn(cadre_model *model, cadre_scene *scene,
                                         const cadre_spawn_desc *desc, cadre_entity *root);

/// Loads a model and spawns it once, all with the defaults. `root` may be NULL.
CADRE_API cadre_status cadre_scene_load(cadre_scene *scene, const char *path, cadre_entity *root);

/// Returns the model of an instance, borrowed until the root is destroyed, or NULL on failure.
CADRE_API cadre_model *cadre_instance_model(const cadre_scene *scene, cadre_entity root);

/// Gives the entity of a node, for instance to make it the parent of something.
CADRE_API cadre_status cadre_instance_node(const cadre_scene *scene, cadre_entity root,
                                           cadre_choice node, cadre_entity *entity);

/// Gives one of the file's cameras, in world space, as its node stands now.
CADRE_API cadre_status cadre_instance_camera(const cadre_scene *scene, cadre_entity root,
                                             cadre_choice camera, cadre_camera *result);

/// Changes the instance's materials to those of a variant, or with the default back to the usual.
CADRE_API cadre_status cadre_instance_set_variant(cadre_scene *scene, cadre_entity root,
                                                  cadre_choice variant);

typedef struct cadre_play_desc {
    cadre_choice clip;
    float time;         ///< Where to start, in seconds.
    float speed;        ///< 0 means 1; below 0 plays backwards, and a `time` of 0 is then the end.
    float fade_seconds; ///< How long to blend from the present pose; 0 cuts.
    bool once;          ///< Hold the last pose at the end. False loops.
} cadre_play_desc;

/// Starts a clip, and poses the instance at once. What the clip does not move goes back to rest if
/// an earlier clip moved it, and is otherwise yours to set. `desc` may be NULL.
CADRE_API cadre_status cadre_instance_play(cadre_scene *scene, cadre_entity root,
                                           const cadre_play_desc *desc);

/// Holds the instance still at `time` of a clip; a time outside the clip gives its nearer end.
CADRE_API cadre_status cadre_instance_pose(cadre_scene *scene, cadre_entity root, cadre_choice clip,
                                           float time);

/// Goes back to the rest pose over `fade_seconds`.
CADRE_API cadre_status cadre_instance_stop(cadre_scene *scene, cadre_entity root,
                                           float fade_seconds);

/// Pausing freezes a fade too. Playing or stopping ends a pause.
CADRE_API cadre_status cadre_instance_set_paused(cadre_scene *scene, cadre_entity root,
                                                 bool paused);

/// Changes the speed of the present clip, taking the value literally.
CADRE_API cadre_status cadre_instance_set_speed(cadre_scene *scene, cadre_entity root, float speed);

typedef struct cadre_playback {
    bool has_clip; ///< False at rest, and on the way there.
    uint32_t clip;
    float time, speed;
    bool paused, fading;
    bool finished; ///< A clip that plays once has reached its end.
} cadre_playback;

CADRE_API cadre_status cadre_instance_playback(const cadre_scene *scene, cadre_entity root,
                                               cadre_playback *playback);

/// Moves every instance's animation on by `seconds`; the App calls it each frame. Returns whether
/// anything was playing, and so needs drawing again. A step that is not above 0 and finite moves
/// nothing, so 0 only asks.
CADRE_API bool cadre_scene_animate(cadre_scene *scene, float seconds);

#endif
