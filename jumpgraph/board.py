"""The Board: jumps, walls, goals, players and a move rule, validated once and never changed."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NoReturn, Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jumpgraph.arguments import (
    check_players,
    check_prices,
    check_shape,
    checked_jumps,
    checked_moves,
    checked_walls,
    open_index,
    open_indices,
    prices_in,
    refuse_any,
)
from jumpgraph.exits import Exits, parse_exits
from jumpgraph.moves import DEFAULT_RULE, Direction, Moves, Rule, have_one_length, rule_for
from jumpgraph.support.errors import BoardError
from jumpgraph.support.words import (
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
AnyArray = TypeVar("AnyArray", bound=NDArray[Any])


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
        Whole numbers from 0 up, nested to any depth from 1 to 8. Without them, all are 1.
        A masked cell is a wall.
    starts
        One cell for each player, in the order of the first round; or a mask of True and False.
    goals
        Any number of cells, or a mask. By default, the last cell.
    walls
        A mask shaped like the board, or a list of cells as tuples. A wall holds 0.
    moves
        "rook" moves along one axis; "queen" also moves diagonally; "forward" moves along one
        axis, and only towards higher coordinates. On a flat board, "knight" moves as in chess,
        and "octile" goes to the eight neighbours, with diagonals of length √2 that cut no corner.
        Or give your own steps, as in [(1, 3), (-1, 3)], or with lengths: {(0, 1): 1, (1, 1): 1.5}.
    costs
        The price of landing on each cell: numbers from 0 up, shaped like the board. A cell that is
        masked, NaN or infinite is a wall.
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
    moves: Moves
    costs: Floats | None
    ways_out: Exits | None
    start_indices: Ints
    goal_indices: Ints

    def __init__(
        self,
        jumps: ArrayLike | None = None,
        *,
        starts: Iterable[CellLike] = (),
        goals: Iterable[CellLike] | None = None,
        walls: ArrayLike | None = None,
        moves: str | Iterable[CellLike] = DEFAULT_RULE,
        costs: ArrayLike | None = None,
        exits: ArrayLike | None = None,
    ) -> None:
        moves = checked_moves(moves)
        prices = None if costs is None else prices_in(costs)
        if jumps is None:
            if prices is None:
                raise BoardError("a board needs jumps, or costs=")
            jumps = np.ones(prices.shape, dtype=np.int8)
        numbers, masked = checked_jumps(jumps, moves)
        mask = checked_walls(walls, numbers.shape)
        if masked is not None:
            mask |= masked
        if prices is not None:
            check_prices(prices, mask)
        if mask.any():
            numbers[mask] = 0
        if goals is None and mask.flat[-1]:
            cause = "no goal is marked and the last cell is a wall"
            raise BoardError(f"{cause}; name one with --goal, or add --goal none")
        start_indices = open_indices(starts, mask, "start")
        goal_indices = [mask.size - 1] if goals is None else open_indices(goals, mask, "goal")
        check_players(len(start_indices))
        if not rule_for(moves).has_jumps:
            is_long = numbers > 1
            is_long.flat[goal_indices] = False
            refuse_any(is_long, numbers, f"is too long: with {moves} moves, a jump is 0 or 1")
        directions = rule_for(moves).directions(mask.ndim)
        vars(self).update(
            ways_out=None if exits is None else parse_exits(exits, mask.shape, directions),
            jumps=read_only(numbers),
            walls=read_only(mask),
            moves=moves,
            costs=None if prices is None else read_only(prices),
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
        return rule_for(self.moves)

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
        return self.costs is not None or not have_one_length(self.directions)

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
        return open_index(cell, self.walls, "cell")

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
        moves = kept["moves"] = checked_moves(changes.pop("moves", self.moves))
        jumps = changes.get("jumps")
        shape = checked_jumps(jumps, moves)[0].shape if jumps is not None else self.shape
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
            kept["exits"] = self.ways_out.names(rule_for(moves).directions(len(shape)))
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


class HasBoard(Protocol):
    """An Analysis, to the modules that it is built on."""

    board: Board


def board_of(subject: Board | HasBoard) -> Board:
    """A Board itself, or the board of an Analysis."""
    if not isinstance(board := getattr(subject, "board", subject), Board):
        kind = type(subject).__name__
        raise BoardError(f"expected a Board, not {kind}; make one with Board or read_board")
    return board


def read_only(array: AnyArray) -> AnyArray:
    array.flags.writeable = False
    return array


def distinct(values: Ints) -> Ints:
    """The different values, in order. `np.unique` would spend longer on its imports."""
    ordered = np.sort(values)
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


def require_players(board: Board) -> None:
    if len(board.start_indices) == 0:
        raise BoardError("the board has no players; add one with --start")


def require_goals(board: Board) -> None:
    if len(board.goal_indices) == 0:
        raise BoardError("the board has no goal; add one with --goal")
