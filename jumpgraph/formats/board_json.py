"""jumpgraph's own JSON, which holds all that a Board can."""

import json
import re
from typing import Any

import numpy as np

from jumpgraph.board import MAX_DIMENSIONS, MAX_JUMP, Board
from jumpgraph.formats.source import Source
from jumpgraph.formats.table import Kind, Table
from jumpgraph.support.words import quoted

NAME = "jumpgraph-board"
VERSION = 1

_HEAD = 2000
_KEYS = ("format", "version", "moves", "starts", "goals", "jumps")


def looks_like_json(text: str) -> bool:
    opens = re.match(r'\s*\{\s*("[^"\n]*"\s*:|"[a-z]*"?\s*$|\}\s*$)', text)
    return bool(opens) or f'"{NAME}"' in text[:_HEAD]


def read(text: str, source: Source) -> Table:
    if opening := re.search(r"(?m)^[ \t]*\{", text[:_HEAD]):  # below any title
        text = "\n" * text.count("\n", 0, opening.start()) + text[opening.start() :]
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise source.error(error.lineno, f"the JSON is damaged: {error.msg}") from None
    except RecursionError:
        raise source.error(None, f"lists are nested more than {MAX_DIMENSIONS} deep") from None
    except ValueError:
        raise source.error(None, f"a number is too large; the limit is {MAX_JUMP:,}") from None
    if not isinstance(document, dict) or document.get("format") != NAME:
        raise source.error(None, f'this JSON is no board: it lacks "format": "{NAME}"')
    if (version := document.get("version")) != VERSION:
        unknown = f"version {quoted(json.dumps(version))} is not known"
        raise source.error(None, f"{unknown}; this jumpgraph reads {VERSION}")
    for key in document:
        if key not in _KEYS:
            raise source.error(None, f"{quoted(key)} is not one of the keys {', '.join(_KEYS)}")

    shape, cells = _flatten(document.get("jumps"), "jumps", source)
    source.check_shape(None, shape)
    for key in ("starts", "goals"):
        if document.get(key) not in (None, []):
            _flatten(document[key], key, source)
    parts = {key: document[key] for key in ("starts", "goals", "moves") if key in document}
    parts["walls"] = np.array([cell is None for cell in cells]).reshape(shape)
    jumps = np.array([cell or 0 for cell in cells]).reshape(shape)
    return Table(Kind.JSON, jumps, parts, layout=(f"version {VERSION}",))


def _flatten(nested: Any, key: str, source: Source) -> tuple[tuple[int, ...], list[Any]]:
    """The shape and the items of evenly nested lists of numbers and nulls."""
    shape = []
    items = [nested]
    while items and isinstance(items[0], list):
        shape.append(len(items[0]))
        if not all(isinstance(item, list) and len(item) == shape[-1] for item in items):
            raise source.error(None, f'the lists in "{key}" are not all equally long')
        items = [inner for item in items for inner in item]
    if not shape or not set(map(type, items)) <= {int, float, type(None)}:
        raise source.error(None, f'"{key}" must hold lists of numbers')
    return tuple(shape), items


def document_of(board: Board) -> dict[str, Any]:
    jumps = board.jumps.astype(object)
    jumps[board.walls] = None
    starts = list(map(list, board.starts))
    goals = list(map(list, board.goals))
    return dict(
        zip(_KEYS, (NAME, VERSION, board.moves, starts, goals, jumps.tolist()), strict=True)
    )


def write(board: Board) -> str:
    """A line for each key, and for each row."""
    document = document_of(board)
    rows = json.dumps(document.pop("jumps"))[1:-1].replace("], ", "],\n    ")
    lines = [f'  "{key}": {json.dumps(value)},' for key, value in document.items()]
    return "\n".join(["{", *lines, f'  "jumps": [\n    {rows}\n  ]', "}", ""])
