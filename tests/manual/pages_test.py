"""The manual says what the code does: its snippets compile, and its reference is current."""

import os
import re
import sys
import unittest
from collections.abc import Iterator
from pathlib import Path

from support.scripts import (BUILD, HEADERS, SOURCE, ScratchTest, compile_only, configured,
                             middle_pixel, run)

REFERENCE = SOURCE / "docs/api.md"
PAGES = [*SOURCE.glob("*.md"), *sorted(SOURCE.glob("docs/*.md"))]


def snippets(page: Path) -> Iterator[str]:
    """Each block of C. One with no #include may call the functions of those with one."""
    text, before = page.read_text(), ""
    for block in re.finditer(r"^ *```c\n(.*?)^ *```$", text, re.MULTILINE | re.DOTALL):
        line = text.count("\n", 0, block.start(1)) + 1
        source = f'#line {line} "{page}"\n{block[1]}'
        yield source if "#include" in source else before + source
        if "#include" in source and "int main(" not in source:
            before += source


SHADER_LOADER = r"""
#include <cadre/cadre.h>
#include <stdio.h>
int main(int, char **argv) {
    cadre_context *context = cadre_context_create(nullptr);
    cadre_shader *shader = cadre_shader_create(context, cadre_constant(argv[1]), nullptr, argv[2]);
    if (!shader) puts(cadre_last_error());
    cadre_shader_release(shader);
    cadre_context_release(context);
    return !shader;
}
"""
SHADER_KINDS = {"surface": "SURFACE", "effect": "EFFECT", "simulate": "SIMULATION"}


class Programs(ScratchTest):
    def build(self, program: str) -> None:
        run(configured("CMAKE_C_COMPILER"), "-std=c23", "-x", "c", "-", "-I", SOURCE / "include", "-L", BUILD,
            f"-Wl,-rpath,{BUILD}", "-lcadre", "-lm", cwd=self.scratch, stdin=program)

    def test_every_shader_compiles(self) -> None:
        self.build(SHADER_LOADER)
        shaders = [text for page in PAGES
                   for text in re.findall(r"^```wgsl\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)]
        self.assertTrue(shaders)
        for text in shaders:
            [kind] = [kind for function, kind in SHADER_KINDS.items() if f"fn {function}(" in text]
            run("./a.out", f"CADRE_SHADER_{kind}", text, cwd=self.scratch)

    def test_the_tutorial_ends_in_a_scene_that_moves(self) -> None:
        self.build([text for text in snippets(SOURCE / "docs/tutorial.md") if "int main(" in text][-1])
        for frames in ("1", "10"):
            run("./a.out", cwd=self.scratch,
                env={**os.environ, "CADRE_HEADLESS": "1", "CADRE_SIZE": "160x90",
                     "CADRE_FRAMES": frames, "CADRE_SCREENSHOT": f"{frames}.png"})
        first, later = (self.scratch / name for name in ("1.png", "10.png"))
        self.assertNotEqual(first.read_bytes(), later.read_bytes())
        self.assertGreater(middle_pixel(first)[0], 200, "the lamp lights the floor")


class Pages(unittest.TestCase):
    def test_every_snippet_compiles(self) -> None:
        sources = [source for page in PAGES if page != REFERENCE for source in snippets(page)]
        self.assertTrue(sources)
        for source in sources:
            with self.subTest(re.findall("#line .*", source)[-1]):
                compile_only(source, "c23", "-Wno-unused-parameter", "-Wno-unused-function")

    def test_every_link_leads_to_a_file(self) -> None:
        for page in PAGES:
            text = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
            for target in re.findall(r"\]\(([^)#:]+)[)#]", text):
                with self.subTest(page=page.name, target=target):
                    self.assertTrue((page.parent / target).exists())

    def test_every_name_exists(self) -> None:
        code = "".join(path.read_text() for path in HEADERS)
        known = set(re.findall(r"\w+", code))
        for page in PAGES:
            text = page.read_text()
            called = set(re.findall(r"`(cadre_[a-z0-9_]+)\(", text))
            named = set(re.findall(r"`((?:cadre|CADRE)_\w+)[`.]", text))
            with self.subTest(page=page.name):
                self.assertEqual({name for name in called if f"{name}(" not in code}, set())
                self.assertEqual(named - known, set())

    def test_the_reference_is_current(self) -> None:
        current = run(sys.executable, SOURCE / "tools/reference.py")
        self.assertTrue(REFERENCE.read_text() == current, "docs/api.md is stale: run `make docs`")
        for header in HEADERS:
            for name in re.findall(r"^CADRE_API [^(]*?(\w+)\(", header.read_text(), re.MULTILINE):
                self.assertTrue(re.search(rf"^### .*\b{name}\b", current, re.MULTILINE), name)


if __name__ == "__main__":
    unittest.main()
