"""What the checks of a path and of an order share: where an answer is, and what is found."""

import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, BinaryIO

from jumpgraph.formats.decoding import decode
from jumpgraph.formats.source import Source
from jumpgraph.support.errors import JumpgraphError
from jumpgraph.support.json_documents import versioned


@dataclass(frozen=True)
class AnswerCheck:
    """`first_wrong` is a move or a step, from 1. `mistake` would give the whole answer."""

    correct: bool
    first_wrong: int | None
    reason: str
    mistake: str | None = None

    @property
    def summary(self) -> str:
        if not self.mistake:
            return self.reason
        return f"{self.reason} Your whole answer is what you get with {self.mistake}."

    def to_dict(self) -> dict[str, Any]:
        """What `check path --json` and `check order --json` print."""
        return versioned(**asdict(self))


def text_of(answer: str, keyboard: BinaryIO | None) -> str:
    """What the command line means by ANSWER: standard input, a file, or the answer itself."""
    if answer == "-":
        return decode(keyboard.read() if keyboard else b"", Source("standard input"))
    try:
        return decode(Path(answer).read_bytes(), Source(answer))
    except OSError as error:
        if re.fullmatch(r".*\w\.[a-z]{2,4}", answer):
            raise JumpgraphError(f"cannot read {answer}: {error.strerror}") from None
        return answer
