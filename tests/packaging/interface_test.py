"""The library as other compilers and other languages see it."""

import re
import sys
import unittest

from support.scripts import BUILD, HEADERS, SOURCE, ScratchTest, compile_only, configured, run

LIBRARY = BUILD / "libcadre.so"
CODE = {path.name: re.sub(r"//.*", "", path.read_text()) for path in HEADERS}


class Headers(unittest.TestCase):
    def test_each_compiles_alone_and_twice_as_c_and_as_cpp(self) -> None:
        for name in CODE:
            for standard in ("c11", "c23", "c++17"):
                with self.subTest(header=name, standard=standard):
                    compile_only(f"#include <cadre/{name}>\n" * 2, standard, "-Wconversion")

    def test_only_vector_math_is_inline(self) -> None:
        self.assertEqual([name for name, code in CODE.items() if re.search(r"\binline\b", code)],
                         ["math.h"])

    def test_no_macro_hides_a_call_from_other_languages(self) -> None:
        for name, code in CODE.items():
            for macro, value in re.findall(r"^#define (\S+) (.+)", code, re.MULTILINE):
                is_number = "(" not in macro and re.match(r" *[-(0-9]", value)
                is_syntax = "__attribute__" in value or macro == "CADRE_TRY(call)"
                self.assertTrue(is_number or is_syntax, f"{macro} in {name}")

    def test_the_library_exports_what_they_declare_and_nothing_else(self) -> None:
        declared = re.findall(r"^CADRE_API [^(]*?(\w+)\(", "".join(CODE.values()), re.MULTILINE)
        symbols = run(configured("CMAKE_NM"), "--dynamic", "--defined-only", LIBRARY)
        self.assertEqual({line.split()[-1] for line in symbols.splitlines()}, set(declared))

    def test_nothing_built_looks_for_libraries_in_the_current_folder(self) -> None:
        for binary in (LIBRARY, *(BUILD / "bin").iterdir()):
            dynamic = run(configured("CMAKE_READELF"), "--dynamic", binary)
            for folder in ":".join(re.findall(r"path: \[(.*)\]", dynamic)).split(":"):
                self.assertRegex(folder, r"^(/|\$ORIGIN)", binary)

    def test_the_changelog_starts_with_the_version(self) -> None:
        newest = re.findall(r"^## (\S+)", (SOURCE / "CHANGELOG.md").read_text(), re.MULTILINE)[0]
        self.assertIn(newest, run(BUILD / "bin/cadre", "--version").split())


class Python(ScratchTest):
    example = (sys.executable, SOURCE / "examples/python/render.py", LIBRARY)

    def test_the_example_renders_a_model(self) -> None:
        run(*self.example, SOURCE / "tests/packaging/green_square.gltf", self.scratch / "out.png")
        self.assert_shows_green(self.scratch / "out.png")

    def test_the_example_reports_a_missing_model(self) -> None:
        message = run(*self.example, "missing.glb", "out.png", cwd=self.scratch, status=1)
        self.assertRegex(message, r"\Arender.py: missing.glb: .*\n\Z")
        self.assertEqual(list(self.scratch.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
