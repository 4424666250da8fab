#!/usr/bin/env python3
"""Prints the API reference, made from the public headers. `make docs` saves it as docs/api.md."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / "include/cadre"

# In the order of a first reading. Any other header follows them.
ORDER = ("cadre app scene model mesh material texture image camera renderer shader simulation "
         "overlay input controls window loop context math status").split()

# Guards, includes and attribute macros tell a reader nothing.
PLUMBING = re.compile(r"#(?!define CADRE_(\w+ +[-(0-9]|TRY))|// clang-format|typedef struct \w+ \w+;$")

NAMES = r"`[^`]*`|(<cadre/\w+\.h>|\b(?:cadre|CADRE)_\w+(?:\(\)|\.\w+|=\w+(?:\.\w+)?)?)"


@dataclass
class Entry:
    """A comment with the declarations that follow it, up to the next comment or empty line."""

    comment: list[str] = field(default_factory=list)
    declarations: list[str] = field(default_factory=list)


def whole_declaration(first: str, lines: Iterator[str]) -> str:
    text = first
    while True:
        code = re.sub(r"//.*", "", text).rstrip()
        is_closed = code[-1] != "\\" if code[0] == "#" else code[-1] in ";}"
        if is_closed and code.count("{") == code.count("}"):
            break
        text += "\n" + next(lines)
    if text.startswith("#define") and "\n" in text:
        return text[:text.index(")") + 1]
    if text.startswith("static inline"):
        return text[:text.index("{")].rstrip() + ";"
    if text.startswith("CADRE_API "):
        text = re.sub(r"\n {10}(?= +\S)", "\n", text.removeprefix("CADRE_API "))
        return re.sub(r"(?<=\))\s+CADRE_\w+\(\d+\);", ";", text)
    return text


def entries(header: Path) -> list[Entry]:
    found = [Entry()]
    lines = iter(header.read_text().splitlines())
    for line in lines:
        last = found[-1]
        if not line or (PLUMBING.match(line) and not (last.comment and line.startswith("typedef"))):
            found.append(Entry())
        elif not line.startswith("//"):
            last.declarations.append(whole_declaration(line, lines))
        else:
            if last.declarations:
                found.append(Entry())
            found[-1].comment.append(re.sub(r"^///? ?", "", line))
    return [entry for entry in found if entry.comment or entry.declarations]


def name_of(declaration: str) -> str:
    found = re.search(r"\b(?:struct|enum|define) (\w+)|(\w+)\(", declaration)
    assert found, f"no name in {declaration}"
    return found[1] or found[2]


def as_code(name: re.Match[str]) -> str:
    return f"`{name[1]}`" if name[1] else name[0]


def prose(comment: list[str]) -> str:
    """Marks names as code, and leaves alone what is code already."""
    parts = []
    for is_code, lines in groupby(comment, key=lambda line: line.startswith("    ")):
        text = "\n".join(lines)
        parts.append(text if is_code else re.sub(NAMES, as_code, text))
    return "\n".join(parts)


def section(header: Path) -> Iterator[str]:
    yield f"## {header.name}"
    for entry in entries(header):
        names = [name_of(declaration) for declaration in entry.declarations]
        if names:
            yield "### " + ", ".join(names)
            yield "```c\n" + "\n".join(entry.declarations) + "\n```"
        if entry.comment:
            is_title = not names and len(entry.comment) == 1 and entry.comment[0][-1] not in ".:"
            yield f"**{entry.comment[0]}**" if is_title else prose(entry.comment)


def summary(header: Path) -> str:
    return prose([" ".join(entries(header)[0].comment).split("  ")[0]])


def reference() -> str:
    rank = {name: index for index, name in enumerate(ORDER)}
    headers = sorted(FOLDER.glob("*.h"), key=lambda path: (rank.get(path.stem, len(rank)), path))
    rows = [f"| [{path.name}](#{path.stem}h) | {summary(path)} |" for path in headers]
    blocks = ["# API reference",
              "`make docs` writes this page from the headers in `include/cadre`.",
              "\n".join(["| header | what it is for |", "| --- | --- |", *rows])]
    return "\n\n".join(blocks + [block for path in headers for block in section(path)])


if __name__ == "__main__":
    print(reference())
