"""What all the JSON that the commands print has in common."""

import json
from collections.abc import Iterator
from typing import Any

Document = dict[str, Any]


def versioned(**content: Any) -> Document:
    return {"schema_version": 1, **content}


def in_full(document: Document) -> Document:
    """With lists in the place of iterators, which a command would print as they come."""
    return {key: list(v) if isinstance(v, Iterator) else v for key, v in document.items()}


def json_pieces(value: Any) -> Iterator[str]:
    """The text of a value. An iterator becomes a list, of which one item is held at a time."""
    if isinstance(value, Iterator):
        yield "["
        for place, item in enumerate(value):
            if place > 0:
                yield ", "
            yield from json_pieces(item)
        yield "]"
    elif isinstance(value, dict) and any(isinstance(item, Iterator) for item in value.values()):
        yield "{"
        for place, (key, item) in enumerate(value.items()):
            if place > 0:
                yield ", "
            yield f"{json.dumps(key)}: "
            yield from json_pieces(item)
        yield "}"
    else:
        yield json.dumps(value)
