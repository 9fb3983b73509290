"""The oracle tests meet exits on their random boards. Here is what is particular to them."""

import pytest

import jumpgraph as jg

ONES = [[1] * 3] * 2
DOORS = jg.Board(ONES, starts=[(0, 1)], exits=[["D", "LRD", ""], ["U", "R", "L"]])


def test_one_way_doors_give_a_maze_trapped_and_cycling_cells():
    a = jg.analyze(DOORS)
    classes = [a.class_of(cell) for cell in [(0, 0), (0, 1), (0, 2)]]
    assert classes == ["cycling", "winning", "trapped"]


def test_exits_may_be_spelled_in_any_order_and_case():
    board = DOORS.replace(exits=[["d", "d, r, l", " "], ["u", "r", "l"]])
    assert board == DOORS and board.exits[0, 1] == "DLR"
    assert jg.Board(ONES).exits is None


@pytest.mark.parametrize(
    ("exits", "message"),
    [
        ([["D", "R"]], "shaped like the 2×3 board"),
        ([["D", "R", ""], ["U"]], "shaped like the 2×3 board"),
        ([["D", "R", ""], ["U", "N", ""]], r"'N' at \(1,1\) are no directions; name some of U D"),
        ([["D", "R", 3], ["U", "", ""]], r"at \(0,2\) are no directions"),
    ],
)
def test_bad_exits_are_named(exits, message):
    with pytest.raises(jg.BoardError, match=message):
        jg.Board(ONES, exits=exits)


def test_a_path_through_a_thin_wall_is_told_so():
    assert "a wall is in the way" in jg.check_path(DOORS, "DL").reason


def test_what_cannot_see_thin_walls_says_so():
    with pytest.raises(jg.JumpgraphError, match="not computed for a board with thin walls"):
        jg.analyze(DOORS).repair((0, 0))
    with pytest.raises(jg.JumpgraphError, match="thin walls of this maze; use graph"):
        jg.search(DOORS, lambda problem: problem.grid())
