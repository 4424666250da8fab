// Counts and fails the allocations of Cadre and the test, though not those of shared libraries.
#ifndef TESTS_SUPPORT_ALLOCATIONS_H
#define TESTS_SUPPORT_ALLOCATIONS_H

#include <stdint.h>

uint64_t allocation_count(void);

// Makes the `nth` allocation from now fail, counting from 1.
void fail_allocation(uint64_t nth);

// Calls that off, and tells whether it had happened.
bool stop_failing_allocations(void);

// The same for WebGPU's buffers and textures, on one thread. The call fails with CADRE_ERROR_GPU.
void fail_gpu_allocation(uint64_t nth);
bool stop_failing_gpu_allocations(void);

#endif
