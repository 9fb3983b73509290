"""jumpgraph's own JSON, which holds all that a Board can."""

import json
import re
from typing import Any

import numpy as np

from jumpgraph.arguments import MAX_DIMENSIONS, MAX_JUMP
from jumpgraph.board import Board
from jumpgraph.formats.source import Source
from jumpgraph.formats.table import FileKind, Table
from jumpgraph.support.words import quoted

NAME = "jumpgraph-board"

_HEAD = 2000
_FIRST_KEYS = ("format", "version", "moves", "starts", "goals", "jumps")
_KEYS = {1: _FIRST_KEYS, **dict.fromkeys([2, 3], (*_FIRST_KEYS, "costs", "exits"))}  # by version
_MOVES_OF_VERSION_1 = ("rook", "queen", "forward")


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
    if (version := document.get("version")) not in tuple(_KEYS):
        unknown = f"version {quoted(json.dumps(version))} is not known"
        raise source.error(None, f"{unknown}; this jumpgraph reads 1 to 3")
    for key in document:
        if key not in _KEYS[version]:
            keys = ", ".join(_KEYS[version])
            raise source.error(None, f"{quoted(key)} is not one of the keys {keys}")

    shape, cells = _flatten(document.get("jumps"), "jumps", source)
    source.check_shape(None, shape)
    for key in ("starts", "goals", "costs"):
        if document.get(key) not in (None, []):
            _flatten(document[key], key, source)
    parts = {key: document[key] for key in _KEYS[version] if key in document}
    del parts["format"], parts["version"], parts["jumps"]
    if isinstance(steps := parts.get("moves"), list):
        try:
            parts["moves"] = {tuple(one["step"]): one["length"] for one in steps}
        except (KeyError, TypeError):
            example = '{"step": [1, 3], "length": 1}'
            raise source.error(None, f'each of "moves" must be like {example}') from None
    parts["walls"] = np.array([cell is None for cell in cells]).reshape(shape)
    jumps = np.array([cell or 0 for cell in cells]).reshape(shape)
    return Table(FileKind.JSON, jumps, parts, layout=(f"version {version}",))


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
    """In the first version that holds the board, so that most releases can read it."""
    tables = {"jumps": board.jumps.astype(object)}
    if board.costs is not None:
        tables["costs"] = board.costs.astype(object)
        is_whole = (board.costs % 1 == 0) & (board.costs < 2**53)
        tables["costs"][is_whole] = board.costs[is_whole].astype(np.int64)
    for table in tables.values():
        table[board.walls] = None
    if board.exits is not None:
        tables["exits"] = board.exits
    version = 1 if len(tables) == 1 and board.moves in _MOVES_OF_VERSION_1 else 2
    steps = [{"step": list(way.step), "length": way.length} for way in board.directions]
    is_named = isinstance(board.moves, str)
    return {
        "format": NAME,
        "version": version if is_named and board.goals else 3,
        "moves": board.moves if is_named else steps,
        "starts": list(map(list, board.starts)),
        "goals": list(map(list, board.goals)),
    } | {name: table.tolist() for name, table in tables.items()}


def write(board: Board) -> str:
    """A line for each key, and for each row."""
    entries = []
    for key, value in document_of(board).items():
        text = json.dumps(value)
        if key in board.layers:
            text = "[\n    " + text[1:-1].replace("], ", "],\n    ") + "\n  ]"
        entries.append(f'  "{key}": {text}')
    return "{\n" + ",\n".join(entries) + "\n}\n"
