"""The manual says what the code does: its snippets compile, and its reference is current."""

import re
import sys
import unittest

from support.scripts import HEADERS, SOURCE, compile_only, run

REFERENCE = SOURCE / "docs/api.md"
PAGES = [*SOURCE.glob("*.md"), *sorted(SOURCE.glob("docs/*.md"))]


class Pages(unittest.TestCase):
    def test_every_snippet_compiles(self) -> None:
        count = 0
        for page in set(PAGES) - {REFERENCE}:
            text = page.read_text()
            for block in re.finditer(r"^ *```c\n(.*?)^ *```$", text, re.MULTILINE | re.DOTALL):
                line = text.count("\n", 0, block.start(1)) + 1
                count += 1
                with self.subTest(page=page.name, line=line):
                    compile_only(f'#line {line} "{page}"\n{block[1]}', "c",
                                 "-Wno-unused-parameter", "-Wno-unused-function")
        self.assertGreater(count, 0)

    def test_every_link_leads_to_a_file(self) -> None:
        for page in PAGES:
            text = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
            for target in re.findall(r"\]\(([^)#:]+)[)#]", text):
                with self.subTest(page=page.name, target=target):
                    self.assertTrue((page.parent / target).exists())

    def test_every_function_named_exists(self) -> None:
        code = "".join(path.read_text() for path in HEADERS)
        for page in PAGES:
            named = set(re.findall(r"`(cadre_[a-z0-9_]+)\(", page.read_text()))
            with self.subTest(page=page.name):
                self.assertEqual({name for name in named if f"{name}(" not in code}, set())

    def test_the_reference_is_current(self) -> None:
        current = run(sys.executable, SOURCE / "tools/reference.py")
        self.assertTrue(REFERENCE.read_text() == current, "docs/api.md is stale: run `make docs`")
        for header in HEADERS:
            for name in re.findall(r"^CADRE_API [^(]*?(\w+)\(", header.read_text(), re.MULTILINE):
                self.assertTrue(re.search(rf"^### .*\b{name}\b", current, re.MULTILINE), name)


if __name__ == "__main__":
    unittest.main()
