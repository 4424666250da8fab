/// Cadre: a 3D renderer for C programs, on WebGPU.
///
/// This header is all that most programs need, and asks for no knowledge of WebGPU. Programs that
/// record draws of their own add <cadre/wgpu.h> or <cadre/draw_list.h>.
///
/// - A zeroed descriptor is always a good default.
/// - What `cadre_x_create` makes, `cadre_x_release` lets go of, in any order, but that a window
///   must outlive its context.
/// - A constructor fails with NULL and other calls with a status; cadre_last_error() says why.
#ifndef CADRE_H
#define CADRE_H

#include <cadre/app.h>
#include <cadre/camera.h>
#include <cadre/constants.h>
#include <cadre/context.h>
#include <cadre/controls.h>
#include <cadre/image.h>
#include <cadre/input.h>
#include <cadre/loop.h>
#include <cadre/material.h>
#include <cadre/math.h>
#include <cadre/mesh.h>
#include <cadre/model.h>
#include <cadre/overlay.h>
#include <cadre/renderer.h>
#include <cadre/scene.h>
#include <cadre/shader.h>
#include <cadre/simulation.h>
#include <cadre/status.h>
#include <cadre/texture.h>
#include <cadre/window.h>

#endif
