// The App's picks, which are asked for at any time and recorded into its next frame.
#ifndef CADRE_APP_PICKS_H
#define CADRE_APP_PICKS_H

#include <cadre/app.h>

typedef struct cadre_pick_request cadre_pick_request;

// Zeroed, it is empty. It must stay where it is until every answer has come.
typedef struct cadre_picks {
    cadre_pick_request *first, *last; // Not yet recorded.
    bool was_answered;                // Set by each answer, for the App to reset.
} cadre_picks;

cadre_status cadre_picks_add(cadre_picks *picks, cadre_vec2 pixel, cadre_pick_fn *receive,
                             void *user);

// Records them all with the App's view and scene. Those that a failure leaves over stay.
cadre_status cadre_picks_record(cadre_picks *picks, cadre_app *app, cadre_frame frame);

// Answers those that were never recorded with CADRE_SKIPPED.
void cadre_picks_drop(cadre_picks *picks);

#endif
