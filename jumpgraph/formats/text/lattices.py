"""Mazes drawn with thin walls, as `+--+` or `|_ _|`. This takes a whole drawing, or declines."""

import re
from collections import Counter
from dataclasses import dataclass
from string import ascii_letters, digits
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jumpgraph.board import Cell, Mask
from jumpgraph.formats.rooms import Rooms, ends_of
from jumpgraph.formats.source import Source
from jumpgraph.formats.table import FileKind, Table
from jumpgraph.formats.text import refused_mazes
from jumpgraph.support.words import quoted

_FLAT = "-─━═"
_UPRIGHT = "|│┃║"
_JOINTS = "".join(sorted({*map(chr, range(0x2500, 0x2580))} - {*_FLAT, *_UPRIGHT}))
_ENDS = "SsGgEe"
_LINE_OF_POSTS = re.compile(
    rf"""(?mx) ^(?P<margin> [\ \t]*+ ) (?=.*[{_FLAT}])
    (?: (?P<post>[+o]) (?: (?P<wall> [{_FLAT}\ {_ENDS}]{{1,3}} ) (?P=post) )++
      | [{_JOINTS}] [{_FLAT}{_JOINTS}\ {_ENDS}]++ ) [\ \t]*$"""
)
_ROOF = re.compile(rf"(?m)^(?=.*_)[_. \t{_ENDS}]++\n+(?=.*\|)[ \t]*[|_.{_ENDS}]")
_CUT_SHORT = "the maze has no border below this line; the file may be cut short"
_HEAD = 100_000  # characters in which a drawing must begin


@dataclass(frozen=True)
class _Drawing:
    chars: NDArray[np.str_]  # filled up with blanks
    margin: NDArray[np.str_]  # to the left of those
    lines: list[int]
    source: Source

    def has(self, some: str) -> Mask:
        return np.isin(self.chars, list(some))

    def refuse(self, misfits: Mask) -> None:
        """Name the first character that is one of these, or stands in the margin."""
        misfits = np.hstack([~np.isin(self.margin, [" ", "\t"]), misfits])
        for row, column in np.argwhere(misfits)[:1].tolist():
            char = str(np.hstack([self.margin[row], self.chars[row]])[column])
            what = "a blank" if char == " " else quoted(char)
            cause = f"{what} in column {column + 1} does not fit the lines of this maze"
            raise self.source.error(self.lines[row], cause)


def read(content: str, source: Source) -> Table | None:
    """None for any other text, such as a ruled table or a frame round a maze of blocks."""
    is_asked = source.format == "rooms"
    may_be = not (source.has_prices or refused_mazes.are_lines_walls(source))
    if is_asked or (may_be and source.format in (None, "maze")):
        table = _with_posts(content, source) or _in_underscores(content, source)
        if table or not is_asked:
            return table
        raise source.error(None, "no maze in +--+, box-drawing characters or underscores is found")
    return None


def _with_posts(content: str, source: Source) -> Table | None:
    """Lines of posts and lines of rooms take turns."""
    if not (top := _LINE_OF_POSTS.search(content, endpos=_HEAD)):
        return None
    posts = top["post"] or _JOINTS
    drawing = _cut_out(content, top.start(), len(top["margin"]), rf"[{posts}].*[{_FLAT}]", source)
    is_post, is_flat, is_upright = map(drawing.has, (posts, _FLAT, _UPRIGHT))
    width = len(top[0].strip())
    pitch = len(top["wall"]) + 1 if top["post"] else _pitch_of(drawing, posts + _UPRIGHT, _FLAT)
    if not (source.format == "rooms" or _is_a_maze(drawing, is_post, pitch, width)):
        return None

    is_on_line = np.arange(drawing.chars.shape[1]) % pitch == 0
    misfits = (is_upright | drawing.has("+" + _JOINTS)) & ~is_on_line
    misfits[1::2] |= (is_flat | drawing.has("+" + _JOINTS))[1::2]
    may_be_post = is_post if top["post"] else drawing.has(" " + _JOINTS + _FLAT + _UPRIGHT)
    misfits[::2] |= is_on_line & ~may_be_post[::2]
    misfits[:, width:] = ~drawing.has(" ")[:, width:]
    is_post_line = np.arange(len(misfits))[:, None] % 2 == 0
    is_in_room = ~is_post_line & ~is_on_line
    is_known = drawing.has(" " + _FLAT + _UPRIGHT + _JOINTS + posts)
    misfits |= (is_post_line != is_on_line) & ~is_known & _is_strange(drawing, is_in_room, width)
    misfits[0, width - 1] |= (width - 1) % pitch != 0
    drawing.refuse(misfits)

    if len(misfits) % 2 == 0 or is_flat[-1].sum() < (width - 1) / pitch - 2:
        raise source.error(drawing.lines[-1], _CUT_SHORT)
    dashes = _between_uprights(is_flat[::2, :width], pitch)
    across = dashes[..., (pitch - 2) // 2]
    is_lopsided = (dashes != dashes[..., ::-1]).any(axis=2)
    misfits[::2, 1:width:pitch] = is_lopsided | (dashes.any(axis=2) & ~across)
    drawing.refuse(misfits)
    rooms = Rooms(across, is_upright[1::2, :width:pitch])
    return _table(rooms, drawing, (2, pitch), content, top.start())


def _is_strange(drawing: _Drawing, is_in_room: Mask, width: int) -> Mask:
    """In the place of a wall: all but a solution that runs through rooms, and an end in the rim."""
    in_rooms = Counter(drawing.chars[is_in_room & ~drawing.has(" _")].tolist())
    solution = "".join(mark for mark, count in in_rooms.items() if count > 1 and mark != "#")
    is_end = drawing.has("".join([*_usual_marks(drawing), *drawing.source.symbols.of_cells]))
    is_end[1:-1, 1 : width - 1] = False
    return ~drawing.has(solution) & ~is_end


def _pitch_of(drawing: _Drawing, upright: str, flat: str) -> int:
    """The widest at whose lines nearly all uprights stand, and nearly all flat walls end."""
    is_flat, is_blank = drawing.has(flat), drawing.has(" ")
    ends = ((is_flat[:, :-1] & is_blank[:, 1:]) | (is_blank[:, :-1] & is_flat[:, 1:])).sum(axis=0)
    uprights = drawing.has(upright).sum(axis=0)
    for pitch in (4, 3):
        ends_on_lines = ends[::pitch].sum() + ends[pitch - 1 :: pitch].sum()
        if uprights[::pitch].sum() > 0.9 * uprights.sum() and ends_on_lines >= 0.95 * ends.sum():
            return pitch
    return 2


def _between_uprights(mask: Mask, pitch: int) -> Mask:
    """For each line and room, the characters of that room."""
    return mask[:, :-1].reshape(len(mask), -1, pitch)[..., 1:]


def _is_a_maze(drawing: _Drawing, is_post: Mask, pitch: int, width: int) -> bool:
    """A ruled table has no opening between its cells, and a frame has no posts along its sides."""
    is_blank = drawing.has(" ")[:, :width]
    is_blank[:, ::-1] &= ~np.logical_and.accumulate(is_blank[:, ::-1], axis=1)  # past a line's end
    has_posts = np.asarray(is_post[:, :width].any(axis=1))
    is_lattice = is_post[[0, -1], 1 : width - 1].any() or has_posts[1:-1].any()
    is_lattice |= drawing.has(_UPRIGHT)[:, 1 : width - 1].any() and not drawing.has("+").any()
    has_door = is_blank[~has_posts, pitch:-1:pitch].any() or is_blank[has_posts, 1:].any()
    is_as_we_write = pitch == 3 and drawing.has("+-| SG").all()
    return len(is_blank) > 2 and bool((is_lattice and has_door) or is_as_we_write)


def _in_underscores(content: str, source: Source) -> Table | None:
    """A room's underscore is its floor. The first line is the roof."""
    if "_" not in content or not (roof := _ROOF.search(content, endpos=_HEAD)):
        return None
    rows = re.findall(r"(?m)^([ \t]*)\|", content[roof.start() : roof.start() + _HEAD])
    margin = min(map(len, rows), default=0)
    drawing = _cut_out(content, roof.start(), margin, r"\|.*_|_.*\|", source)
    is_upright = drawing.has("|")
    width = int(np.flatnonzero(is_upright.any(axis=0))[-1]) + 1
    pitch = _pitch_of(drawing, "|", "_")
    has_inner_wall = drawing.has("_|")[1:-1, 1 : width - 1].any() or len(is_upright) == 2
    if not has_inner_wall or drawing.has("#@%█123456789").any():  # a frame, or a ruled table
        return None
    is_in_room = np.broadcast_to(np.arange(is_upright.shape[1]) % pitch != 0, is_upright.shape)
    is_unknown = ~drawing.has(" _|.") & _is_strange(drawing, is_in_room, width)
    misfits = np.where(is_in_room, is_upright, is_unknown)
    misfits[:, width:] = ~drawing.has(" ")[:, width:]
    drawing.refuse(misfits)
    floors = _between_uprights(drawing.has("_")[:, :width], pitch)
    rooms = Rooms(np.asarray(floors.any(axis=2)), is_upright[1:, :width:pitch])
    if rooms.across[-1].sum() < len(rooms.across[-1]) - 2:
        raise source.error(drawing.lines[-1], _CUT_SHORT)
    return _table(rooms, drawing, (1, pitch), content, roof.start())


def _cut_out(content: str, start: int, margin: int, bottom: str, source: Source) -> _Drawing:
    """From a place in the text down to the last line that is like a `bottom`, or has an upright."""
    first = content.count("\n", 0, start) + 1
    numbered = enumerate(content[start:].split("\n"), start=first)
    texts = {number: line.rstrip() for number, line in numbered if line.strip()}
    is_drawn = re.compile(f"{bottom}|[{_UPRIGHT}].*[{_UPRIGHT}]").search
    last = max((number for number, line in texts.items() if is_drawn(line)), default=first)
    lines = [number for number in texts if number <= last]
    for number in lines[1:-1]:
        if re.fullmatch(rf"[_. ]+|[^{_UPRIGHT}]*[^\W\d_]{{3}}[^{_UPRIGHT}]*", texts[number]):
            raise source.error(number, "a second drawing begins here; keep one in each file")
    width = max(len(texts[number]) for number in lines) - margin
    if len(lines) * width > 8 * len(content):
        longest = max(lines, key=lambda number: len(texts[number]))
        raise source.error(longest, "this line is far longer than the others")
    rows = np.array([texts[number].ljust(margin + width) for number in lines])
    chars = rows.view("U1").reshape(len(lines), -1)
    return _Drawing(chars[:, margin:], chars[:, :margin], lines, source)


def _table(rooms: Rooms, drawing: _Drawing, pitch: Cell, content: str, start: int) -> Table:
    source = drawing.source
    above = content[:start].rstrip().rpartition("\n")[2]
    if re.search(rf"[{_UPRIGHT}].*[{_UPRIGHT}]|^\W*[{_UPRIGHT}]", above):
        cause = "this looks like a row of the maze, but no whole border is above it"
        raise source.error(content[:start].rstrip().count("\n") + 1, cause)
    source.check_shape(drawing.lines[0], rooms.shape)

    def marked(role: str, usual: str) -> list[Cell]:
        """A mark in the border belongs to the room beside it."""
        own = "".join(source.symbols.of(role))
        places = np.argwhere(drawing.has(own + own.swapcase() or usual))
        cells = ((places - 1) // pitch).clip(0, np.subtract(rooms.shape, 1))
        return sorted(set(map(tuple, cells.tolist())))

    starts, goals = _usual_marks(drawing)
    ends = marked("start", starts), marked("goal", goals)
    is_short = drawing.has(" ")[1:-1, (rooms.shape[1] - 1) * pitch[1] :].all(axis=1)
    is_short &= ~drawing.has(starts + goals)[1:-1].any(axis=1)
    if all(ends) and is_short.any() and not source.format:  # so it is no way in or out
        settle = "if it is open to the right, add --input-format rooms"
        raise source.error(drawing.lines[is_short.argmax() + 1], f"this row is short; {settle}")
    parts: dict[str, Any] = ends_of(*ends, rooms.gaps())
    parts["exits"] = rooms.exits()
    return Table(FileKind.ROOMS, np.ones(rooms.shape, dtype=np.int8), parts)


def _usual_marks(drawing: _Drawing) -> tuple[str, str]:
    """Of the start and the goal. Other capitals that mazes use count only if they stand alone."""
    letters = Counter(drawing.chars[drawing.has(ascii_letters + digits)].tolist())
    if len(letters) > 8:  # the rooms are numbered, perhaps on into the small letters
        return "S", "GE"

    def lone(capitals: str) -> str:
        return next((letter for letter in capitals if letters[letter] == 1), "")

    starts = "Ss" if letters.keys() & {*"Ss"} else lone("API") or (lone("X") and lone("E"))
    goals = "".join(letters.keys() & {*"GgEe"} - {*starts})
    return starts, goals or (starts and lone("FBDTX"))
