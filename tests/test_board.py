import copy
import pickle

import numpy as np
import pytest

import jumpgraph as jg
from tests.helpers import SQUARE


@pytest.mark.parametrize(
    ("jumps", "options", "cause"),
    [
        ([[1, -2]], {}, r"-2 at \(0,1\) is negative"),
        ([[1, 2.5]], {}, "not a whole number"),
        ([[1, np.nan]], {}, "not a whole number"),
        ([[1, 2**31]], {}, "past the limit"),
        (np.array([[1, 2**31]], dtype=np.float32), {}, "past the limit"),
        ([[1, 10**40]], {}, "whole numbers"),
        ([["1", "0"]], {}, "whole numbers"),
        ([[1, 2], [3]], {}, "equally long"),
        ([], {}, "no cells"),
        (3, {}, "an array or lists, not int"),
        (np.ones((1,) * 9), {}, "1 to 8 dimensions"),
        (np.broadcast_to(1, (20_000, 20_000)), {}, "limit is 250,000,000"),
        (np.broadcast_to(1, (600,) * 3), {"moves": "queen"}, "possible edges"),
        ([[1, 0]], {"moves": "bishop"}, "rook, queen"),
        ([[1, 0]], {"starts": [(0, 2)]}, r"start \(0,2\) is off the 1×2 board"),
        ([[1, 0]], {"starts": [(0, -1)]}, "off the"),
        ([[1, 0]], {"starts": [(0,)]}, "needs 2 coordinates"),
        ([[1, 0]], {"starts": (0, 1)}, "needs 2 coordinates"),
        ([[1, 0]], {"starts": [(0, 0.5)]}, "whole numbers"),
        ([[1, 0]], {"starts": np.zeros((1_000_001, 2), int)}, "1,000,000 players"),
        ([[1, 0]], {"starts": [(0, 0)], "walls": [(0, 0)]}, "is a wall"),
        ([[1, 0]], {"walls": [[False, True]]}, "last cell is a wall"),
        ([[1, 0]], {"walls": [[True]]}, "1×2 mask"),
    ],
)
def test_a_faulty_board_is_refused_with_its_cause(jumps, options, cause):
    with pytest.raises(jg.BoardError, match=cause):
        jg.Board(jumps, **options)


def test_a_board_never_changes():
    jumps = np.array([[1, 1, 0]], dtype=np.int32)
    board = jg.Board(jumps)
    jumps[0, 0] = 9
    assert board.jumps[0, 0] == 1
    with pytest.raises(ValueError, match="read-only"):
        board.jumps[0, 0] = 2
    with pytest.raises(AttributeError):
        board.moves = "queen"


def test_boards_compare_by_content():
    board = jg.Board([[1, 7, 0]], starts=[(0, 0)], walls=[(0, 1)])
    same = jg.Board([[1, 2, 0]], starts=[[0, 0]], walls=[[0, 1, 0]], goals=[(0, 2), (0, 2)])
    assert len({board, same, pickle.loads(pickle.dumps(board))}) == 1
    assert board != board.replace(moves="queen")


def test_players_are_named_like_spreadsheet_columns():
    board = jg.Board([1, 0], starts=[0] * 28)
    assert board.players[24:] == ("Y", "Z", "AA", "AB")
    assert board.place_of("ab") == 27
    with pytest.raises(jg.BoardError, match="they are A to AB"):
        board.place_of("AC")


def test_jumps_of_another_shape_keep_the_last_cell_as_the_goal():
    assert SQUARE.replace(jumps=[[1, 1, 0]]) == jg.Board([[1, 1, 0]], starts=[(0, 0)])


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))])
def test_a_copy_of_a_board_is_read_only(clone):
    board = clone(SQUARE)
    arrays = board.jumps, board.walls, board.start_indices, board.goal_indices
    assert board == SQUARE and not any(array.flags.writeable for array in arrays)


@pytest.mark.parametrize("wall", [-1, "#", np.nan])
def test_a_wall_among_the_jumps_is_refused_with_the_way_to_give_it(wall):
    with pytest.raises(jg.BoardError, match="walls="):
        jg.Board([[1, wall, 0]])


def test_jumps_of_another_shape_are_refused_where_there_are_walls():
    with pytest.raises(jg.BoardError, match="new jumps are 1×2"):
        SQUARE.replace(walls=[(0, 1)]).replace(jumps=[[1, 0]])
