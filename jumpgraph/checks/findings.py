"""What a check of an answer worked by hand finds."""

from dataclasses import asdict, dataclass
from typing import Any

from jumpgraph.support.json_documents import versioned


@dataclass(frozen=True)
class AnswerCheck:
    """`first_wrong` is a move or a step, from 1. `mistake` would give the whole answer."""

    correct: bool
    first_wrong: int | None
    reason: str
    mistake: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """What `check path --json` and `check order --json` print."""
        return versioned(**asdict(self))


SWAPPED = "rows and columns swapped"
