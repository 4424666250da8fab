// Writes every frame of a run: into numbered PNG files, or raw into one stream.
#ifndef CADRE_APP_FILM_H
#define CADRE_APP_FILM_H

#include <cadre/image.h>

typedef struct cadre_film cadre_film;

// `destination` is as cadre_loop_desc.record. A named pipe waits here for its reader.
cadre_film *cadre_film_open(const char *destination);

// Accepts NULL. Some file systems report a full disk only now.
cadre_status cadre_film_close(cadre_film *film);

// Whether all frames must have one size. False for NULL.
bool cadre_film_is_raw(const cadre_film *film);

cadre_status cadre_film_add(cadre_film *film, const cadre_image *frame);

#endif
