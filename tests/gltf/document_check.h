// Everything that gltf/document.h promises of a document, for tests and fuzzers alike.
#ifndef TESTS_GLTF_DOCUMENT_CHECK_H
#define TESTS_GLTF_DOCUMENT_CHECK_H

#include "gltf/document.h"

// Aborts, so that it works without cmocka.
#define INSIST(condition) ((condition) ? (void)0 : insist_failed(#condition, __FILE__, __LINE__))
[[noreturn]] void insist_failed(const char *condition, const char *file, int line);

// Reads every array to its end, so that a sanitizer sees one that is too short.
void check_document(const cadre_gltf_document *document);

// A message is one line, with something in it.
void check_message(const char *message);

#endif
