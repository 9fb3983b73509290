"""The maps of MovingAI's benchmarks for path finders. A map has no start and no goal."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from jumpgraph.formats.source import Source
from jumpgraph.formats.table import FileKind, Table
from jumpgraph.formats.text.drawings import Drawing
from jumpgraph.formats.text.rows import Text
from jumpgraph.formats.text.splitter import Dialect
from jumpgraph.support.words import counted, quoted, shape_name

_HEAD = 2000  # characters
_MAP = re.compile(r"(?im)^ *type +(?P<type>\S+)(\s+(height|width) +\d{1,9}){2}\s+map *$")
_SCENARIO = re.compile(r"(?im)^version [\d.]+\s+^\d+\s+.+\.map\s")


def read(content: str, source: Source) -> Table | None:
    """None for any other text."""
    if _SCENARIO.search(content, endpos=_HEAD):
        advice = "give its map to `search`, and this file to --scenarios"
        raise source.error(None, f"this is a MovingAI scenario file; {advice}")
    if not (head := _MAP.search(content, endpos=_HEAD)):
        return None
    line = content.count("\n", 0, head.start()) + 1
    if head["type"].lower() != "octile":
        cause = f"this MovingAI map is of the type {quoted(head['type'])}"
        raise source.error(line, f"{cause}; jumpgraph knows only the moves of 'octile'")
    sizes = dict(re.findall(r"(height|width) +(\d+)", head[0].lower()))
    shape = int(sizes.get("height", 0)), int(sizes.get("width", 0))
    source.check_shape(line, shape)
    below = "\n" * content.count("\n", 0, head.end()) + content[head.end() :]
    rows = Drawing.split(Text(re.sub(r"[ \t]+", "", below)), Dialect(""), source)
    promise = f"but the header says {shape_name(shape)}"
    for row in np.flatnonzero(rows.widths != shape[1]).tolist():
        raise rows.error(row, f"{counted(rows.widths[row], 'cell')} in this row, {promise}")
    if len(rows) != shape[0]:
        raise source.error(line, f"the map has {counted(len(rows), 'row')}, {promise}")
    table = rows.table_of(rows.codes.reshape(shape))
    ends: dict[str, Any] = {"starts": [], "goals": []} if source.starts is None else {}
    return replace(table, kind=FileKind.MOVING_AI, parts={"moves": "octile", **ends})
