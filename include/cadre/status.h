/// Results, error messages and logging.
///
/// Cadre never aborts, exits or prints on its own. A constructor returns NULL and any other
/// fallible call a cadre_status; a call that fails changes nothing.
#ifndef CADRE_STATUS_H
#define CADRE_STATUS_H

#ifdef __cplusplus
#define CADRE_API extern "C" __attribute__((visibility("default")))
#else
#define CADRE_API __attribute__((visibility("default")))
#endif

/// In a descriptor, 0 picks a field's default. Where that default is not 0, this value asks for a
/// real zero: `.roughness = CADRE_ZERO` is a mirror.
#define CADRE_ZERO 1e-30f

typedef enum cadre_status {
    CADRE_OK = 0,
    CADRE_SKIPPED, ///< Not an error: there was nothing to do, such as no window to draw into.
    CADRE_ERROR_INVALID_ARGUMENT,
    CADRE_ERROR_STALE_HANDLE, ///< The entity was destroyed, or belongs to another scene.
    CADRE_ERROR_OUT_OF_ORDER, ///< Another call has to come first; the message names it.
    CADRE_ERROR_NOT_FOUND,
    CADRE_ERROR_OUT_OF_MEMORY,
    CADRE_ERROR_LIMIT, ///< Past a limit of Cadre or of the adapter; the message gives both figures.
    CADRE_ERROR_IO,
    CADRE_ERROR_MALFORMED, ///< A file breaks the rules of its format.
    CADRE_ERROR_UNSUPPORTED,
    CADRE_ERROR_NO_DISPLAY,
    CADRE_ERROR_NO_ADAPTER,
    CADRE_ERROR_GPU, ///< WebGPU refused a command. Later frames still draw.
    CADRE_ERROR_DEVICE_LOST,
} cadre_status;

/// Returns from the calling function with the status of `call`, unless that is CADRE_OK.
#define CADRE_TRY(call)                                                                            \
    do {                                                                                           \
        const cadre_status cadre_tried = (call);                                                   \
        if (cadre_tried != CADRE_OK) return cadre_tried;                                           \
    } while (0)

/// Returns the message of the last call that failed on this thread, or "" if none has.
/// It is valid until the thread's next failing call.
CADRE_API const char *cadre_last_error(void);

/// Returns the status that goes with cadre_last_error(), which tells why a constructor gave NULL.
CADRE_API cadre_status cadre_last_status(void);

/// Returns the library's version as "major.minor.patch".
CADRE_API const char *cadre_version(void);

typedef enum cadre_log_level {
    CADRE_LOG_WARNING,
    CADRE_LOG_ERROR,
} cadre_log_level;

/// Receives warnings, and errors that no call could return. `message` lives for the call only.
typedef void cadre_log_fn(cadre_log_level level, const char *message, void *user);

/// A cadre_log_fn that writes each message to stderr, with control characters replaced.
CADRE_API void cadre_log_to_stderr(cadre_log_level level, const char *message, void *user);

#endif
