"""The Board: jumps, walls, goals, players and a move rule, validated once and never changed."""

import math
import operator
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NoReturn, Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jumpgraph.exits import Exits, parse_exits
from jumpgraph.moves import RULES, Direction, Rule
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import (
    cell_name,
    counted,
    player_name,
    player_place,
    quoted,
    shape_name,
)

Cell = tuple[int, ...]
CellLike = Sequence[int] | int
Cells = tuple[Cell, ...]
Shape = tuple[int, ...]
Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Array = TypeVar("Array", bound=NDArray[Any])

# Within these limits every jump, cell index and edge index fits 32 bits.
MAX_CELLS = 250_000_000
MAX_DIMENSIONS = 8
MAX_PLAYERS = 1_000_000
MAX_JUMP = MAX_EDGES = 2**31 - 1
MAX_PRICE = 1e30  # so that no sum overflows


class Previewed:
    """A notebook shows such an object as a picture."""

    def _repr_png_(self: Any) -> bytes | None:
        # The one import against the order of the package. pyproject.toml names it.
        from jumpgraph.views.plots.figures import preview

        return preview(self)


class Board(Previewed):
    """A jump board. Each cell holds the exact length of the jump out of it.

    Parameters
    ----------
    jumps
        Whole numbers from 0 up, nested to any depth from 1 to 8.
    starts
        One cell for each player, in the order of the first round.
    goals
        One cell or more. By default, the last cell.
    walls
        A mask shaped like the board, or a list of cells as tuples. A wall holds 0.
    moves
        "rook" moves along one axis; "queen" also moves diagonally; "forward" moves along one
        axis, and only towards higher coordinates. On a flat board, "knight" moves as in chess,
        and "octile" goes to the eight neighbours, with diagonals of length √2 that cut no corner.
    costs
        The price of landing on each cell: finite numbers from 0 up, shaped like the board.
    exits
        For each cell, the directions in which it may be left, as in "DL". A thin wall closes one
        exit on each of its sides, and a one-way door closes one.

    Examples
    --------
    >>> board = Board([[1, 2, 1], [1, 3, 2], [2, 1, 0]], starts=[(0, 0), (1, 2)])
    >>> board.shape, board.goals, board.players
    ((3, 3), ((2, 2),), ('A', 'B'))
    """

    jumps: Ints
    walls: Mask
    moves: str
    costs: Floats | None
    ways_out: Exits | None
    start_indices: Ints
    goal_indices: Ints

    def __init__(
        self,
        jumps: ArrayLike,
        *,
        starts: Iterable[CellLike] = (),
        goals: Iterable[CellLike] | None = None,
        walls: ArrayLike | None = None,
        moves: str = "rook",
        costs: ArrayLike | None = None,
        exits: ArrayLike | None = None,
    ) -> None:
        numbers = _checked_jumps(jumps, moves)
        mask = _checked_walls(walls, numbers.shape)
        if walls is not None:
            numbers[mask] = 0
        if goals is None and mask.flat[-1]:
            raise BoardError("no goal is marked and the last cell is a wall; name one with --goal")
        start_indices = _open_indices(starts, mask, "start")
        goal_indices = [mask.size - 1] if goals is None else _open_indices(goals, mask, "goal")
        if len(goal_indices) == 0:
            raise BoardError("a board needs at least one goal")
        check_players(len(start_indices))
        if not RULES[moves].has_jumps:
            is_long = numbers > 1
            is_long.flat[goal_indices] = False
            _refuse_any(is_long, numbers, f"is too long: with {moves} moves, a jump is 0 or 1")
        directions = RULES[moves].directions(mask.ndim)
        vars(self).update(
            ways_out=None if exits is None else parse_exits(exits, mask.shape, directions),
            jumps=read_only(numbers),
            walls=read_only(mask),
            moves=moves,
            costs=None if costs is None else read_only(_checked_costs(costs, mask)),
            start_indices=read_only(start_indices),
            goal_indices=read_only(distinct(np.array(goal_indices, dtype=np.int32))),
        )

    @property
    def shape(self) -> Shape:
        return self.jumps.shape

    @property
    def size(self) -> int:
        """How many cells there are, walls included."""
        return self.jumps.size

    @property
    def rule(self) -> Rule:
        return RULES[self.moves]

    @cached_property
    def directions(self) -> list[Direction]:
        return self.rule.directions(len(self.shape))

    @cached_property
    def exits(self) -> NDArray[Any] | None:
        """The directions in which each cell may be left, spelled as moves are; None for all."""
        return None if self.ways_out is None else read_only(self.ways_out.names(self.directions))

    @property
    def layers(self) -> dict[str, NDArray[Any]]:
        """Each array that has an entry for every cell, by its name in `replace`."""
        return {name: layer for name in _LAYERS if (layer := getattr(self, name)) is not None}

    @cached_property
    def starts(self) -> tuple[Cell, ...]:
        return self.cells_at(self.start_indices)

    @cached_property
    def goals(self) -> tuple[Cell, ...]:
        """The goals, in row-major order."""
        return self.cells_at(self.goal_indices)

    @cached_property
    def players(self) -> tuple[str, ...]:
        return tuple(map(player_name, range(len(self.start_indices))))

    @cached_property
    def is_maze(self) -> bool:
        """Whether every open cell short of a goal holds 1, so that the numbers tell nothing."""
        plain = (self.jumps == 1) | self.walls
        plain.flat[self.goal_indices] = True
        return bool(plain.all())

    @cached_property
    def has_costs(self) -> bool:
        """Whether it has costs of its own: prices, or steps of several lengths."""
        return self.costs is not None or any(way.length != 1 for way in self.directions)

    def place_of(self, player: str) -> int:
        """A player's place in the first round, from 0."""
        require_players(self)
        place = player_place(player := str(player))
        count = len(self.start_indices)
        if place is None or place >= count:
            players = "the only one is A" if count == 1 else f"they are A to {self.players[-1]}"
            raise BoardError(f"there is no player {quoted(player)}; {players}")
        return place

    def index_of(self, cell: CellLike) -> int:
        """The row-major index of a cell, which must be on the board and no wall."""
        # A search asks at every step, so the usual cell is spared the full check.
        rows, columns = self._flat_shape
        if type(cell) is tuple and len(cell) == 2:
            (row, column) = cell
            is_on_board = type(row) is type(column) is int and 0 <= row < rows
            if is_on_board and 0 <= column < columns and not self.walls.item(cell):
                return row * columns + column
        return _open_index(cell, self.walls, "cell")

    def cell_at(self, index: int) -> Cell:
        if columns := self._flat_shape[1]:
            return divmod(int(index), columns)
        return tuple(map(int, np.unravel_index(index, self.shape)))

    @cached_property
    def _flat_shape(self) -> Shape:
        return self.shape if len(self.shape) == 2 else (0, 0)

    def cells_at(self, indices: Sequence[int] | Ints) -> Cells:
        axes = np.unravel_index(np.asarray(indices, dtype=np.intp), self.shape)
        return tuple(zip(*(axis.tolist() for axis in axes), strict=True))

    def replace(self, **changes: Any) -> "Board":
        """A copy with some of the constructor's arguments changed.

        >>> Board([[1, 1, 0]]).replace(starts=[(0, 1)]).starts
        ((0, 1),)
        """
        kept = {name: getattr(self, name) for name in _PARTS if name not in changes}
        moves = changes.get("moves", self.moves)
        shape = _checked_jumps(changes["jumps"], moves).shape if "jumps" in changes else self.shape
        if shape != self.shape:
            for name in kept.keys() & self.layers.keys():
                if kept.pop(name).any() or name != "walls":
                    sizes = f"{shape_name(shape)}, not {shape_name(self.shape)}"
                    raise BoardError(
                        f"the new jumps are {sizes}; pass {name}= too, or make a new Board"
                    )
            if self.goal_indices.tolist() == [self.size - 1]:  # the last cell stays the goal
                kept.pop("goals", None)
        if self.ways_out and "exits" in kept and moves != self.moves:
            check_shape(shape, moves)
            kept["exits"] = self.ways_out.names(RULES[moves].directions(len(shape)))
        return Board(**kept, **changes)

    def emptied(self) -> "Board":
        """The same shape, goals and rule, with nothing in the way, and every jump 1."""
        return Board(np.ones(self.shape, dtype=np.int8), goals=self.goals, moves=self.moves)

    def differences(self, other: "Board") -> list[str]:
        """Which of the shape and the constructor's arguments differ on another board."""
        if self.shape != other.shape:
            return ["shape"]
        return [name for name in _PARTS if not np.array_equal(self._part(name), other._part(name))]

    def _part(self, name: str) -> Any:
        """In a form that is quick to compare, and that leaves out what makes no difference."""
        if name == "exits":
            return self.ways_out and self.ways_out.inside()
        return getattr(self, {"starts": "start_indices", "goals": "goal_indices"}.get(name, name))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and not self.differences(other)

    def __hash__(self) -> int:
        return hash((self.shape, self.moves, self.jumps.flat[:1000].tobytes()))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Board never changes; board.replace(...) makes a changed copy")

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Arrays come out of a pickle or a deep copy writeable."""
        for name, part in state.items():
            vars(self)[name] = read_only(part) if isinstance(part, np.ndarray) else part

    def __repr__(self) -> str:
        players = counted(len(self.start_indices), "player")
        goals = counted(len(self.goal_indices), "goal")
        more = "".join(f", {name}" for name in self.layers if name not in ("jumps", "walls"))
        return f"<Board {shape_name(self.shape)}, {players}, {goals}, {self.moves} moves{more}>"


_LAYERS = ("jumps", "walls", "costs", "exits")
_PARTS = (*_LAYERS, "starts", "goals", "moves")
_WALLS_HINT = "; in Python, mark walls with walls="


class HasBoard(Protocol):
    """An Analysis, to the modules that it is built on."""

    board: Board


def board_of(subject: Board | HasBoard) -> Board:
    """A Board itself, or the board of an Analysis."""
    if not isinstance(board := getattr(subject, "board", subject), Board):
        kind = type(subject).__name__
        raise BoardError(f"expected a Board, not {kind}; make one with Board or read_board")
    return board


def read_only(array: Array) -> Array:
    array.flags.writeable = False
    return array


def distinct(values: Ints) -> Ints:
    """The different values, in order. `np.unique` would spend longer on its imports."""
    ordered = np.sort(values)
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


def check_shape(shape: Sequence[int], moves: str = "rook") -> None:
    """Refuse a shape that is past the limits, before anything of that size is allocated."""
    if not isinstance(moves, str) or moves not in RULES:
        raise BoardError(f"moves must be {' or '.join(RULES)}, not {quoted(str(moves))}")
    if not 1 <= len(shape) <= MAX_DIMENSIONS:
        raise BoardError(f"a board has 1 to {MAX_DIMENSIONS} dimensions, not {len(shape):,}")
    board = f"a {shape_name(shape)} board"
    if RULES[moves].is_flat and len(shape) != 2:
        raise BoardError(f"{moves} moves need a flat board of rows and columns, not {board}")
    cells = math.prod(shape)
    if min(shape) < 1:
        raise BoardError(f"{board} has no cells")
    if cells > MAX_CELLS:
        raise BoardError(f"{board} has {cells:,} cells; the limit is {MAX_CELLS:,}")
    edges = cells * len(RULES[moves].directions(len(shape)))
    if edges > MAX_EDGES:
        raise BoardError(
            f"{board} with {moves} moves has {edges:,} possible edges; the limit is {MAX_EDGES:,}"
        )


def off_board(cell: Sequence[int], shape: Shape) -> str | None:
    """The message for a cell that is off the board; None for one that is on it."""
    if all(0 <= x < side for x, side in zip(cell, shape, strict=True)):
        return None
    return f"{cell_name(cell)} is off the {shape_name(shape)} board (cells count from 0, row first)"


def check_players(count: int) -> None:
    if not 0 <= count <= MAX_PLAYERS:
        raise BoardError(f"a board has 0 to {MAX_PLAYERS:,} players, not {count:,}")


def require_players(board: Board) -> None:
    if len(board.start_indices) == 0:
        raise BoardError("the board has no players; add one with --start")


def _checked_jumps(jumps: ArrayLike, moves: str) -> Ints:
    try:
        given = np.asarray(jumps)
    except ValueError:
        raise BoardError("the rows of a board must all be equally long") from None
    check_shape(given.shape, moves)
    if given.dtype.kind not in "biuf":
        raise BoardError(f"jumps must be whole numbers from 0 to {MAX_JUMP:,}{_WALLS_HINT}")
    if given.dtype.kind == "f":
        given = given.astype(np.float64, copy=False)  # a narrower float would round MAX_JUMP
        _refuse_any(~np.isfinite(given), given, f"is not a whole number{_WALLS_HINT}")
        _refuse_any(given != np.floor(given), given, "is not a whole number")
    if given.min() < 0:
        _refuse_any(given < 0, given, f"is negative{_WALLS_HINT}")
    if given.max().item() > MAX_JUMP:
        _refuse_any(given > MAX_JUMP, given, f"is past the limit of {MAX_JUMP:,}")
    return given.astype(np.int32, order="C")


def _checked_costs(costs: ArrayLike, walls: Mask) -> Floats:
    """A wall gets 1, which it keeps if it is opened."""
    try:
        prices = np.array(costs, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        prices = np.empty(0)
    if prices.shape != walls.shape:
        raise BoardError(f"costs must be numbers, shaped like the {shape_name(walls.shape)} board")
    prices[walls] = 1
    _refuse_any(prices < 0, prices, "is negative", "price")
    _refuse_any(~np.isfinite(prices), prices, "is not finite; make that cell a wall", "price")
    _refuse_any(prices > MAX_PRICE, prices, f"is past the limit of {MAX_PRICE:g}", "price")
    return prices


def _refuse_any(faulty: Mask, numbers: NDArray[Any], fault: str, noun: str = "jump") -> None:
    if faulty.any():
        cell = np.unravel_index(faulty.argmax(), faulty.shape)
        number = str(numbers[cell]).removesuffix(".0")
        raise BoardError(f"the {noun} {number} at {cell_name(map(int, cell))} {fault}")


def _checked_walls(walls: Any, shape: Shape) -> Mask:
    mask = np.zeros(shape, dtype=bool)
    if walls is None:
        return mask
    if isinstance(walls, list | tuple | set | frozenset) and all(map(_is_cell, walls)):
        mask.flat[_open_indices(walls, mask, "wall")] = True
        return mask
    try:
        given = np.asarray(walls)
    except ValueError:
        given = np.empty(0)
    if given.shape != shape or not ((given == 0) | (given == 1)).all():
        raise BoardError(
            f"walls= takes a {shape_name(shape)} mask of True and False, or a list of tuples"
        )
    return given.astype(bool, order="C")


def _is_cell(value: object) -> bool:
    return isinstance(value, tuple) and not any(isinstance(x, bool | np.bool_) for x in value)


def _open_indices(cells: Iterable[CellLike], walls: Mask, role: str) -> Ints:
    """`_open_index` for many cells: with arrays when all is well, one by one to find a fault."""
    if not isinstance(cells, Iterable):
        raise BoardError(f"{role}s must be a list of cells")
    given: Any = cells if isinstance(cells, np.ndarray) else list(cells)
    try:
        indices = np.asarray(np.ravel_multi_index(tuple(np.asarray(given).T), walls.shape))
        if indices.shape == (len(given),) and not walls.flat[indices].any():
            return indices.astype(np.int32)
    except (TypeError, ValueError):
        pass
    return np.array([_open_index(cell, walls, role) for cell in given], dtype=np.int32)


def _open_index(cell: CellLike, walls: Mask, role: str) -> int:
    try:
        place = [operator.index(x) for x in (cell if isinstance(cell, Iterable) else [cell])]
    except TypeError:
        raise BoardError(f"a {role} is made of whole numbers, not {quoted(str(cell))}") from None
    if len(place) != walls.ndim:
        needs = f"needs {counted(walls.ndim, 'coordinate')} on a {shape_name(walls.shape)} board"
        raise BoardError(f"the {role} {cell_name(place)} {needs}")
    if fault := off_board(place, walls.shape):
        raise BoardError(f"the {role} {fault}")
    if walls[tuple(place)]:
        raise BoardError(f"the {role} {cell_name(place)} is a wall")
    return int(np.ravel_multi_index(tuple(place), walls.shape))
