"""Find a maze's drawing in a file: below its title, and inside any table or list of strings."""

import re
from collections.abc import Callable

from jumpgraph.formats.source import Source

Lines = list[tuple[int, str]]  # each with its number in the file

_STRING = re.compile(r""""([^"\n]*)"|'([^'\n]*)'""")
_LIST_OF_STRINGS = re.compile(r"""(?m)^(?:[^\n="']{0,200}=)?\s{0,200}[\[{(][\s\[{(]{0,200}["']""")
_RULE = re.compile(r"[-=:]*(?:[|+][-=: ]*[-=][-=: ]*)+[|+]?")
_UNDERLINE = re.compile(r"\s*([-=~_])\1+\s*")


def listed_rows(text: str) -> Lines:
    """The rows of a list of strings, or of lists of characters. No rows if the text is neither."""
    if not (opening := _LIST_OF_STRINGS.search(text[:10_000])):
        return []
    rows: Lines = []
    position = opening.start()
    line = text.count("\n", 0, position) + 1
    for string in _STRING.finditer(text, position):
        between, content = text[position : string.start()], string[1] or string[2] or ""
        line, position = line + between.count("\n"), string.end()
        if rows and re.search(r"\w", re.sub(r"(#|//).*", "", between)):
            return []  # numbers among the strings, or other code
        if rows and len(content) == 1 and not set(between) & set("[{("):
            rows[-1] = rows[-1][0], rows[-1][1] + content
        else:
            rows.append((line, content))
    return rows if re.fullmatch(r"[\s,]*[\]})][\s,\]});]*", text[position:]) else []


def without_prose(lines: Lines, is_prose: Callable[[str], bool], source: Source) -> Lines:
    """Blank a title, with its underline, and drop the words below a maze."""
    top, bottom = 0, len(lines)
    for place, (_, line) in enumerate(lines):
        below = "".join(text for _, text in lines[place + 1 : place + 4]).lstrip()
        is_underline = 0 < top == place and _UNDERLINE.fullmatch(line) and below[:1] not in "|+"
        if is_prose(line) or is_underline:
            top = place + 1
        elif line.strip():
            break
    while bottom > top and (not lines[bottom - 1][1].strip() or _is_footer(lines[bottom - 1][1])):
        bottom -= 1
    if footer := [number for number, line in lines[bottom:] if line.strip()]:
        source.warn(footer[0], "text below the board is ignored")
    return lines[top : bottom if footer else None]


def _is_footer(line: str) -> bool:
    return sum(len(set(word)) > 2 for word in re.findall(r"[a-z]{3,}", line[:2000].lower())) > 1


def untabled(lines: Lines, source: Source) -> Lines:
    """Join the cells of a table that has one character, or none, in each."""
    for separator in sorted(set(",;\t|") - set("".join(source.symbols.of_cells))):
        rows = [(n, line) for n, line in lines if line.strip() and separator in line]
        if not rows or len(rows) < sum(bool(line.strip(" +-=")) for _, line in lines):
            continue
        if separator == "|":
            rows = [
                (n, line.strip()[1:-1]) for n, line in rows if not _RULE.fullmatch(line.strip())
            ]
        table = [(n, [cell.strip() for cell in line.split(separator)]) for n, line in rows]
        widths = {len(cells) for _, cells in table}
        if separator == "|" and (len(widths) != 1 or widths == {1}):
            continue  # the bars are walls
        if all(len(cell) < 2 for _, cells in table for cell in cells):
            return [(n, "".join(c or " " for c in cells)) for n, cells in table if any(cells)]
    return lines


def unspaced(lines: Lines, source: Source) -> Lines:
    """Drop the blanks of a maze that has one between every two cells."""
    between = set().union(*(line[1::2] for _, line in lines))
    wide = len(lines) > 1 and any(len(line.replace(" ", "")) > 2 for _, line in lines)
    if source.format or not wide or between != {" "}:
        return lines
    cause = "every other column is blank, and is skipped; to keep it, add --input-format maze"
    source.warn(lines[0][0], cause)
    return [(number, line[::2]) for number, line in lines]
