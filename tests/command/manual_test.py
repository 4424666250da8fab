"""--help, the man page, the bash completion and docs/command.md name the same options."""

import re
import shutil
import unittest

from support.scripts import BUILD, SOURCE, ScratchTest, run

CADRE = BUILD / "bin/cadre"
MAN_PAGE = SOURCE / "tools/cadre/cadre.1"
COMMANDS = ("view", "info", "render")
OPTION = r"(?<![\w-])--?[a-z][a-z-]*"


def options_in_help(command: str) -> set[str]:
    heads = re.findall(r"^  (-.*?)(?:  |$)", run(CADRE, command, "--help"), re.MULTILINE)
    return set(re.findall(OPTION, " ".join(heads)))


def options_in_man_page(command: str) -> set[str]:
    section = MAN_PAGE.read_text().replace("\\-", "-").split(".SH OPTIONS")[1].split("\n.SH ")[0]
    found: set[str] = set()
    for part in section.split("\n.SS ")[1:]:
        title = part.splitlines()[0].split()
        if "Every" in title or command in title:
            found.update(re.findall(OPTION, " ".join(re.findall(r"^\.TP\n(.*)", part, re.MULTILINE))))
    return found


class Manuals(ScratchTest):
    def complete(self, *words: str) -> set[str]:
        script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _cadre "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; printf '%s\\n' "${COMPREPLY[@]}" """
        offered = run("bash", "-c", script, SOURCE / "tools/cadre/cadre.bash", CADRE, *words,
                      cwd=self.scratch)
        return set(offered.splitlines()) - {""}

    def test_each_command_has_the_same_options_everywhere(self) -> None:
        for command in COMMANDS:
            with self.subTest(command):
                expected = options_in_help(command)
                self.assertLessEqual({"--root", "-h"}, expected)
                self.assertEqual(options_in_man_page(command), expected)
                self.assertEqual(self.complete(command, "-"), expected)

    def test_the_page_in_docs_has_a_row_for_each_option(self) -> None:
        page = (SOURCE / "docs/command.md").read_text()
        rows = " ".join(re.findall(r"^\| (`-.*?) \|", page, re.MULTILINE))
        self.assertEqual(set(re.findall(OPTION, rows)), set().union(*map(options_in_help, COMMANDS)))

    def test_completion_offers_commands_values_and_fitting_files(self) -> None:
        for name in ("a b.glb", "c.OBJ", "sky.hdr", "notes.txt"):
            (self.scratch / name).touch()
        (self.scratch / "sub").mkdir()
        self.assertEqual(self.complete("r"), {"render"})
        self.assertEqual(self.complete("view", ""), {"a b.glb", "c.OBJ", "sub"})
        self.assertEqual(self.complete("render", "--tonemap", "a"), {"aces", "agx"})
        self.assertEqual(self.complete("render", "--shadows", "=", "of"), {"off"})
        self.assertEqual(self.complete("view", "--environment", "s"), {"studio", "sky.hdr", "sub"})
        self.assertEqual(self.complete("render", "--out-dir", ""), {"sub"})
        self.assertEqual(self.complete("render", "--size", ""), set())
        self.assertEqual(self.complete("render", "--ortho", "a"), {"a b.glb"})

    @unittest.skipUnless(shutil.which("groff"), "needs groff")
    def test_the_man_page_formats_without_a_warning(self) -> None:
        self.assertEqual(run("groff", "-man", "-ww", "-z", "-Tutf8", MAN_PAGE), "")


if __name__ == "__main__":
    unittest.main()
