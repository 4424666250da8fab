// What the fuzzers call. Each takes any bytes, and aborts if Cadre breaks a promise.
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include <stddef.h>
#include <stdint.h>

// These tell whether the input was accepted.

// A .glb or a .gltf file.
bool fuzz_model(const uint8_t *bytes, size_t size);

// A fuzzed_accessor and then its buffer. The result must agree with a plain reading of the spec.
bool fuzz_accessor(const uint8_t *bytes, size_t size);

// What follows "data:".
bool fuzz_data_uri(const uint8_t *bytes, size_t size);

// An .hdr file.
bool fuzz_hdr(const uint8_t *bytes, size_t size);

// Bytes, so that mutations often hit the bounds exactly.
typedef struct fuzzed_accessor {
    uint8_t component, normalized, has_view, count, offset;
    uint8_t view_offset, view_length, stride;
    uint8_t sparse_count, sparse_component, sparse_indices_offset, sparse_values_offset;
} fuzzed_accessor;

// Puts a telling value in the place of a number of the JSON, in a .gltf or a .glb, which flipping
// bits seldom does without breaking the syntax. Returns the new size, which is at most `capacity`.
size_t mutate_number(uint8_t *bytes, size_t size, size_t capacity, uint64_t *seed);

// libFuzzer's side.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

#endif
