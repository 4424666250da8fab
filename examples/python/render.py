#!/usr/bin/env python3
"""Renders a model into a PNG through ctypes: render.py LIBRARY MODEL OUT.png

LIBRARY is the path of libcadre.so. A zeroed struct is always a good default, so the view needs only
its size, and no list of its fields.
"""

import ctypes
import os
import sys
from contextlib import ExitStack
from ctypes import byref, c_char_p, c_double, c_float, c_int, c_uint32, c_uint64, c_void_p
from typing import Any


class Box(ctypes.Structure):
    _fields_ = [("min", c_float * 3), ("max", c_float * 3)]


class Frame(ctypes.Structure):
    _fields_ = [("context", c_void_p), ("number", c_uint64),
                ("width", c_uint32), ("height", c_uint32)]


class Image(ctypes.Structure):
    _fields_ = [("width", c_uint32), ("height", c_uint32), ("format", c_int), ("pixels", c_void_p)]


class Cadre:
    """Calls cadre_NAME, and raises Cadre's message if that fails."""

    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(path)

    def call(self, result: Any, name: str, *arguments: object) -> Any:
        function = getattr(self.library, "cadre_" + name)
        function.restype = result
        return function(*arguments)

    def constant(self, name: str) -> int:
        return int(self.call(c_double, "constant", name.encode()))

    def error(self) -> RuntimeError:
        return RuntimeError(self.call(c_char_p, "last_error").decode(errors="replace"))

    def check(self, name: str, *arguments: object) -> None:
        if self.call(c_int, name, *arguments) != self.constant("CADRE_OK"):
            raise self.error()

    def create(self, owner: ExitStack, kind: str, *arguments: object) -> c_void_p:
        handle = c_void_p(self.call(c_void_p, kind + "_create", *arguments))
        if not handle:
            raise self.error()
        owner.callback(self.call, None, kind + "_release", handle)
        return handle


def render(cadre: Cadre, model: str, output: str) -> None:
    with ExitStack() as owner:
        context = cadre.create(owner, "context", None)
        renderer = cadre.create(owner, "renderer", context)
        scene = cadre.create(owner, "scene", context)
        cadre.check("scene_load", scene, os.fsencode(model), None)

        frame, image = Frame(), Image()
        cadre.check("context_next_frame", context, byref(frame))
        view = ctypes.create_string_buffer(cadre.constant("sizeof(cadre_view)"))
        bounds = cadre.call(Box, "scene_bounds", scene)
        aspect = c_float(frame.width / frame.height)
        camera = view  # The first field of a view.
        cadre.call(None, "controls_fit", None, camera, bounds, aspect)
        cadre.check("renderer_draw_scene", renderer, frame, view, scene)
        cadre.check("frame_present", frame)

        cadre.check("context_read", context, None, byref(image))
        owner.callback(cadre.call, None, "image_free", byref(image))
        cadre.check("image_save_png", byref(image), os.fsencode(output))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    try:
        render(Cadre(sys.argv[1]), sys.argv[2], sys.argv[3])
    except (OSError, RuntimeError) as error:
        sys.exit(f"render.py: {error}")
