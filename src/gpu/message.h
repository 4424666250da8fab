// Turning wgpu's reports, which run over many lines, into one line.
#ifndef CADRE_GPU_MESSAGE_H
#define CADRE_GPU_MESSAGE_H

#include <stddef.h>
#include <webgpu.h>

// Writes the causes from the outermost inward, joined by ": ". A fault in a shader keeps its place
// as "wgsl:LINE:COLUMN" and its line of code in backquotes. `name_call` keeps the name of the
// WebGPU function, for a reader who cannot tell which one failed.
void cadre_message_condense(char *line, size_t capacity, WGPUStringView report, bool name_call);

#endif
