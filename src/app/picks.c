#include "app/picks.h"

#include "base/memory.h"
#include "base/values.h"

struct cadre_pick_request {
    cadre_pick_request *next;
    cadre_picks *picks;
    int32_t x, y;
    cadre_pick_fn *receive;
    void *user;
};

// A captured pointer can be any distance outside the frame.
static int32_t pixel_at(float position) {
    return (int32_t)floorf(cadre_clamp(position, -1e9f, 1e9f));
}

cadre_status cadre_picks_add(cadre_picks *picks, cadre_vec2 pixel, cadre_pick_fn *receive,
                             void *user) {
    cadre_pick_request *request = cadre_alloc(1, sizeof *request);
    if (!request) return CADRE_ERROR_OUT_OF_MEMORY;
    *request =
        (cadre_pick_request){nullptr, picks, pixel_at(pixel.x), pixel_at(pixel.y), receive, user};
    *(picks->first ? &picks->last->next : &picks->first) = request;
    picks->last = request;
    return CADRE_OK;
}

static void answer(cadre_status status, const cadre_pick *pick, void *user) {
    const cadre_pick_request request = *(cadre_pick_request *)user;
    free(user);
    request.picks->was_answered = true;
    request.receive(status, pick, request.user);
}

cadre_status cadre_picks_record(cadre_picks *picks, cadre_app *app, cadre_frame frame) {
    for (; picks->first; picks->first = picks->first->next)
        CADRE_TRY(cadre_renderer_pick(cadre_app_renderer(app), frame, cadre_app_view(app),
                                      cadre_app_scene(app), picks->first->x, picks->first->y,
                                      answer, picks->first));
    return CADRE_OK;
}

void cadre_picks_drop(cadre_picks *picks) {
    while (picks->first) {
        cadre_pick_request *request = picks->first;
        picks->first = request->next;
        answer(CADRE_SKIPPED, nullptr, request);
    }
}
