/// A pass and handles that need no GPU, for testing code that builds draw lists.
///
///     cadre_draw_mock *mock = cadre_draw_mock_create();
///     build_my_list(list, cadre_draw_mock_pipeline(mock, "glass"));
///     cadre_draw_pass pass = cadre_draw_mock_begin_pass(mock, 640, 480);
///     cadre_draw_record(recorder, &pass, list, NULL);
///     assert(strstr(cadre_draw_mock_log(mock), "set_pipeline glass\ndraw 3 1 0 0\n"));
///
/// A mock's handles go into any list, and the mock pass takes WebGPU's handles too. Never give a
/// mock's handle to a wgpu function; recording one into a real pass is refused.
#ifndef CADRE_DRAW_MOCK_H
#define CADRE_DRAW_MOCK_H

#include <cadre/draw_list.h>

typedef struct cadre_draw_mock cadre_draw_mock;

CADRE_API cadre_draw_mock *cadre_draw_mock_create(void);
CADRE_API void cadre_draw_mock_release(cadre_draw_mock *mock);

/// These return a handle that lives as long as the mock or a list that names it, or NULL on
/// failure. `name` is copied, and stands for the handle in logs and dumps.
CADRE_API WGPURenderPipeline cadre_draw_mock_pipeline(cadre_draw_mock *mock, const char *name);
CADRE_API WGPUBindGroup cadre_draw_mock_group(cadre_draw_mock *mock, const char *name);
CADRE_API WGPUBuffer cadre_draw_mock_buffer(cadre_draw_mock *mock, const char *name,
                                            uint64_t size_bytes, WGPUBufferUsage usage);

/// Whether some list holds a reference to `handle`, which is one of this mock's.
CADRE_API bool cadre_draw_mock_is_held(const cadre_draw_mock *mock, const void *handle);

/// Forgets the calls so far and returns a pass in which nothing is set.
CADRE_API cadre_draw_pass cadre_draw_mock_begin_pass(cadre_draw_mock *mock, uint32_t width,
                                                     uint32_t height);

/// The calls on the pass, one a line: the name from cadre_draw_calls, then the arguments in
/// WebGPU's order, as in "set_vertex_buffer 0 cube 0 whole". Valid until the next call on the pass.
/// NULL if memory ran out.
CADRE_API const char *cadre_draw_mock_log(const cadre_draw_mock *mock);

/// The number of draw calls on the pass.
CADRE_API size_t cadre_draw_mock_draw_count(const cadre_draw_mock *mock);

/// Gives draw call `index` with all the state that was in effect for it: groups and buffers by
/// rising slot, and always a scissor. `viewport` may be NULL.
CADRE_API cadre_status cadre_draw_mock_get_draw(const cadre_draw_mock *mock, size_t index,
                                                cadre_draw_entry *entry, cadre_rect *viewport);

#endif
