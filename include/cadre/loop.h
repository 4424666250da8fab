/// A window, its context and a clock, for programs that own their loop.
///
///     cadre_loop *loop = cadre_loop_create(NULL);
///     while (cadre_loop_next(loop)) {
///         // Draw a frame with cadre_loop_context(loop), by the manual flow or the raw one.
///     }
///     return cadre_loop_finish(loop, CADRE_OK);
///
/// These environment variables override the descriptor, here and in every App:
///
/// - CADRE_HEADLESS=1 draws off screen, for one frame unless a number is given.
/// - CADRE_FRAMES=N ends the run after N frames.
/// - CADRE_SCREENSHOT=file.png saves the last frame.
/// - CADRE_RECORD=frame-%04d.png saves every frame; see `record`.
/// - CADRE_SIZE=WxH sets the size.
#ifndef CADRE_LOOP_H
#define CADRE_LOOP_H

#include <cadre/window.h>

typedef struct cadre_loop cadre_loop;

typedef struct cadre_loop_desc {
    cadre_window_desc window; ///< Its size is also that of a headless run.
    /// The loop fills in the surface and the size. A NULL `log` writes to stderr.
    cadre_context_desc context;
    bool headless;          ///< Draw off screen, and open no window.
    uint64_t frames;        ///< End after this many; 0 means when asked to.
    const char *screenshot; ///< A PNG file to save the last frame to.
    /// Where to write every frame. A .png name with a %d or a %04d in it gives files numbered from
    /// 0. A pipe, a .rgba file or "-" for standard output takes raw RGBA8 frames, which must keep
    /// one size. If the reader goes away, the run ends with CADRE_ERROR_IO.
    const char *record;
} cadre_loop_desc;

/// `desc` may be NULL. A failure is logged as well as returned.
CADRE_API cadre_loop *cadre_loop_create(const cadre_loop_desc *desc);

/// Starts a turn: gathers input, moves the clock on and polls the context. It sleeps a little if
/// the last frame was skipped. Returns false once the run is over or has failed, and for NULL.
CADRE_API bool cadre_loop_next(cadre_loop *loop);

/// Makes this turn the last, as closing the window does.
CADRE_API void cadre_loop_quit(cadre_loop *loop);

/// Saves the screenshot, then releases the context, the window and the loop. `status` is how the
/// program's own calls went. Logs and returns the first failure; for NULL, that of the creation.
CADRE_API cadre_status cadre_loop_finish(cadre_loop *loop, cadre_status status);

CADRE_API cadre_context *cadre_loop_context(const cadre_loop *loop);

/// NULL in a headless run.
CADRE_API cadre_window *cadre_loop_window(const cadre_loop *loop);

/// Never NULL. In a headless run it holds the size and nothing else.
CADRE_API const cadre_input *cadre_loop_input(const cadre_loop *loop);

/// The seconds that this turn stands for, 0.25 at most. Exactly 1/60 in a run that is headless, is
/// recorded or has a number of frames. Such a run also waits for meshes' detail levels, so that it
/// draws the same pictures every time.
CADRE_API float cadre_loop_step_seconds(const cadre_loop *loop);

/// The sum of the steps so far, this turn's included.
CADRE_API double cadre_loop_time(const cadre_loop *loop);

#endif
