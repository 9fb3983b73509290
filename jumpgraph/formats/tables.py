"""Strip a table of its notes, title, rules, separators and labels, down to blanks and entries.

Every step keeps each line on its own number, so that messages point into the user's file.
"""

import csv
import itertools
import re

from jumpgraph.formats.entries import UNKNOWN, code_of, is_number
from jumpgraph.formats.labels import CORNER, counts_up, drop_labels, without_numbering
from jumpgraph.formats.rows import filled_lines
from jumpgraph.formats.source import Source
from jumpgraph.words import counted, quoted

_BARS = "|│┃║"
_PUNCTUATION = re.compile(rf"""[\s,;"'`{_BARS}]+""")
_RULE = re.compile(r"(?m)^(?=.*(?:--|\|:?-|==|[─━═]))[-=+:| \t\u2500-\u257f]+$")
_HASH_NOTE = re.compile(
    r"""(?x) (?<![^\s]) \#+
    (?! [A-ZÀ-Ý/0_]{2,12} [!?,;\t] )  # not a spreadsheet's #REF!
    \ ? (?! [gGsS]+ (?![^\W\d]) )  # nor a wall beside a mark
    [^\W\d_]{2} .*"""
)
_WORD = re.compile(r"[^\W\d_]{2}")
_DECIMAL_COMMAS = re.compile(r"(?m)^ *\d+,\d+( +\d+,\d+)+ *$")  # `2,0 1,0 3,0`
_NAMED_CELL = re.compile(r"(?i)\b(start|goal)\b\D{0,12}\d+[, ]+\d")
_SHAPE = re.compile(r"\s*(\d+) +[xX×] +(\d+)\s*")
_LINES_OF_TITLE = 200
_SEPARATED = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "a ruled table"}


def without_notes(text: str) -> str:
    """Drop `// notes`, and `# notes` that begin with a word, which a wall never does."""
    if "/" in text:
        text = re.sub(r"//.*", "", text)
    if "#" in text:
        text = _HASH_NOTE.sub("", text)
    return text


def plain_table(text: str, source: Source) -> tuple[str, list[str]]:
    """The table with only blanks between its entries, and what was found around them."""
    if any(char in text for char in "-=─━═"):
        text = _RULE.sub("", text)
    text, title = _without_title(text, source)
    text = without_numbering(text)
    sample = "\n".join(line.group()[:1000] for _, line in itertools.islice(filled_lines(text), 9))
    separator = _separator(sample, source)
    if separator in _BARS:
        text = re.sub(r"\*\*|`", "", text.translate(str.maketrans(_BARS, "|" * len(_BARS))))
        separator = "|"
    elif separator != ";" and ";" in text:
        text = re.sub(r"(?m);+ *$", "", text)

    found = [_SEPARATED[separator]] if separator != " " else []
    if title or separator == "|" or _needs_care(text, sample, separator):
        rows = {number: _fields(line.group(), separator) for number, line in filled_lines(text)}
        rows = _without_empty_columns(rows)
        if drop_labels(rows, [_fields(line, separator) for _, line in title], source):
            found.append("with row and column labels")
        _refuse_gaps(rows, separator, source)
        text = "\n".join(" ".join(rows.get(n, ())) for n in range(1, max(rows, default=0) + 1))
    elif separator != " ":
        text = text.replace(separator, " ")
    if title:
        found.append(f"below {counted(len(title), 'line')} of heading")
    return text, found


def _entries(line: str) -> list[str]:
    return [entry for entry in _PUNCTUATION.split(line[:10_000].replace("**", "")) if entry]


def _is_cells(entry: str, source: Source) -> bool:
    """Whether an entry is one cell, or a run of cells of one character each."""
    known = (code_of(char, source.symbols) != UNKNOWN for char in set(entry))
    return is_number(entry) or code_of(entry, source.symbols) != UNKNOWN or all(known)


def is_prose(line: str, source: Source) -> bool:
    """Whether a line is plainly words, and not a row with a typing mistake."""
    entries = _entries(line)
    strange = [entry for entry in entries if not _is_cells(entry, source)]
    return bool(strange) and (len(strange) == len(entries) or len(_WORD.findall(line[:999])) > 1)


def _without_title(text: str, source: Source) -> tuple[str, list[tuple[int, str]]]:
    """Blank the lines above the first row. A damaged row is not a title, and stays to be named."""
    head = list(itertools.islice(filled_lines(text), _LINES_OF_TITLE))
    title_lines = 0
    for place, (_, line) in enumerate(head):
        entries = _entries(line.group())
        if not line.group().strip("#* \t,;|\"'"):  # a banner, if more of a title follows
            continue
        below = _entries(head[place + 1][1].group()) if place + 1 < len(head) else []
        shape = _SHAPE.fullmatch(line.group())
        says_shape = shape and shape.groups() == (str(len(head) - place - 1), str(len(below)))
        if not (says_shape or _is_title(entries, below, source)):
            break
        title_lines = place + 1
    if not title_lines:
        return text, []
    title = [(number, line.group()) for number, line in head[:title_lines]]
    number, last = title[-1]
    entries = _entries(last)
    widths = {len(_entries(line.group())) for _, line in head[title_lines : title_lines + 2]}
    for at, words in title:
        if _NAMED_CELL.search(words[:999]):
            source.warn(at, f"{quoted(words)} is skipped; name cells with --start and --goal")
    if (
        not _SHAPE.fullmatch(last)
        and widths == {len(entries)}
        and any(map(is_number, entries[1:]))
        and not counts_up(entries[1:])
    ):
        source.warn(number, f"{quoted(last)} was taken for a title; if it is a row, mend it")
    return "\n" * (number - 1) + text[head[title_lines - 1][1].end() :], title


def _is_title(entries: list[str], below: list[str], source: Source) -> bool:
    strange = [entry for entry in entries if not _is_cells(entry, source)]
    if not strange:
        return False
    if len(entries) == len(below) == 1:  # a run of digits with a slip in it is as long as the next
        digits = sum(char.isdigit() for char in entries[0])
        return len(entries[0]) != len(below[0]) or digits < len(entries[0]) / 3
    words = sum(bool(_WORD.search(entry)) for entry in strange)
    if len(strange) > len(entries) / 2 or words > 1 or entries[0] in ("#", "%"):
        return True
    if _is_cells(entries[0], source):  # `1. Exercise`
        return bool(words) and len(entries) == 2 and entries[0].endswith(".")
    if counts_up(entries[1:]) and CORNER.fullmatch(entries[0]):  # `row,1,2,3`
        return True
    could_be_row = len(entries) >= len(below) and len(entries) - len(strange) > 2
    return bool(words) and not could_be_row and (len(entries) != len(below) or len(entries) == 2)


def _separator(sample: str, source: Source) -> str:
    own = "".join(source.symbols.of_cells)
    separates = dict.fromkeys(_BARS, True) | {
        ";": bool(re.search(r";[ \t]*\S", sample)) or not set(", ") & set(sample),
        "\t": bool(re.search(r"[^\s,] *\t[ \t]*\S", sample)),
        ",": not _DECIMAL_COMMAS.search(sample),
    }
    return next((c for c in separates if separates[c] and c in sample and c not in own), " ")


def _needs_care(text: str, sample: str, separator: str) -> bool:
    """Whether the table may hold quotes, gaps or labels, which take a Python step a line."""
    first, second = [*(_entries(line) for line in sample.split("\n")[:2]), []][:2]
    if '"' in text or (len(first) > 1 and len(second) == len(first) + 1 and counts_up(first)):
        return True
    if separator == " ":
        return False
    if first[:1] == ["#"] and counts_up(first[1:]):
        return True
    packed = text.replace(" ", "") if " " in text else text
    return separator * 2 in packed or "\n" + separator in packed or packed.startswith(separator)


def _fields(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.replace('"', " ").split()
    if '"' in line and len(line) < csv.field_size_limit() and "\0" not in line:
        fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        fields = line.split(separator)
    return [field.strip() for field in (fields[line.lstrip().startswith("|") :])]


def _without_empty_columns(rows: dict[int, list[str]]) -> dict[int, list[str]]:
    rows = {number: fields for number, fields in rows.items() if any(fields)}
    used = sorted({place for fields in rows.values() for place, text in enumerate(fields) if text})
    for fields in rows.values():
        while not fields[-1]:
            fields.pop()
    if used and used[-1] < len(used):
        return rows
    kept = set(used)
    return {n: [f for place, f in enumerate(fields) if place in kept] for n, fields in rows.items()}


def _refuse_gaps(rows: dict[int, list[str]], separator: str, source: Source) -> None:
    """An empty field would shift its row. Tabs that make no even table only line entries up."""
    if separator == "\t" and len({len(fields) for fields in rows.values()}) > 1:
        return
    for number, fields in rows.items():
        if "" in fields[1:] or ("" in fields and separator != "\t"):
            raise source.error(number, f"entry {fields.index('') + 1} is empty")
