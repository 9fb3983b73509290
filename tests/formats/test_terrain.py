"""Tables of prices, and MovingAI's maps."""

import numpy as np
import pytest

import jumpgraph as jg
from tests.formats.samples import AS_SAVED, lines, saved
from tests.helpers import run, run_json

PRICES = [[2, 1, 3, 1], [1, 0, 2, 9], [3, 1, 1, 5]]
MAP = lines("type octile/height 3/width 4/map/.GT./S.W./.@O.")


@pytest.mark.parametrize(
    "text",
    [
        "2131/1029/3115",
        "3 4/2 1 3 1/1 0 2 9/3 1 1 5",
        ",A,B,C,D/1,2,1,3,1/2,1,0,2,9/3,3,1,1,5",
        "[[2, 1, 3, 1], [1, 0, 2, 9], [3, 1, 1, 5]]",
        "2.0;1.0;3.0;1.0/1.0;0.0;2.0;9.0/3.0;1.0;1.0;5.0",
        "|2|1|3|1|/|-|-|-|-|/|1|0|2|9|/|3|1|1|5|",
    ],
)
def test_any_table_can_be_prices(text):
    terrain = jg.Board(np.ones((3, 4)), starts=[(0, 0)], costs=PRICES)
    for way, save in AS_SAVED.items():
        assert jg.parse_board(save(lines(text)), format="costs") == terrain, way


@pytest.mark.parametrize(
    "text",
    [
        "0.5 1.25 2.5/1e-1 7.75 .5",
        "0,5;1,25;2,5/0,1;7,75;0,5",
        "array([[0.5 , 1.25, 2.5 ], [0.1 , 7.75, 0.5 ]])",
        saved(np.array([[0.5, 1.25, 2.5], [0.1, 7.75, 0.5]])),
    ],
)
def test_prices_may_be_decimals(text):
    board = jg.parse_board(lines(text) if isinstance(text, str) else text, format="costs")
    assert board.costs.tolist() == [[0.5, 1.25, 2.5], [0.1, 7.75, 0.5]]


@pytest.mark.parametrize("text", ["4 S 0/# 2 G", "4S0/#2G", "4,s,0.0/#,2,g"])
def test_marks_among_prices(text):
    board = jg.parse_board(lines(text), format="costs", symbols="wall=0")
    assert (board.starts, board.goals) == (((0, 1),), ((1, 2),))
    assert np.where(board.walls, None, board.costs).tolist() == [[4, 1, None], [None, 2, 1]]


def test_zeros_and_ones_are_prices_too_and_no_maze():
    text = lines("11111/12001/11101/13001/11111")
    assert not jg.parse_board(text, format="costs").walls.any()


@pytest.mark.parametrize("price", ["-3", "-0.5", "-inf"])
def test_a_bad_price_is_named_by_its_cell(price):
    with pytest.raises(jg.BoardError, match=r"price .* at \(1,1\)"):
        jg.parse_board(f"1 2 3\n4 {price} 6\n7 8 9", format="costs")


def test_jumps_are_the_default_unless_they_make_no_sense():
    assert "jump board" in run("analyze", "-", input=lines("2131/1029/3115")).stdout
    text = lines("131,673,234/201,96,342")
    message = run("solve", "-", input=text, status=1).stderr
    assert "--input-format costs" in message and "--input-format grid" in message
    assert run("solve", "-", "--input-format", "grid", input=text).stdout == "SEM VENCEDORES\n"
    assert "--input-format costs" in run("solve", "-", input="1.5 2 1\n1 1 1", status=1).stderr


@pytest.mark.parametrize("way", AS_SAVED)
def test_a_map_has_octile_moves_unless_others_are_asked_for(way):
    command = "analyze", "-", "--start", "0,0", "--goal", "1,1"
    text = AS_SAVED[way](MAP)
    assert run_json(*command, input=text)["players"][0]["cost"] == 2**0.5
    assert run_json(*command, "--moves", "rook", input=text)["players"][0]["cost"] == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MAP.replace("octile", "octile-corner"), "line 1: .* 'octile-corner'"),
        (MAP.replace("S.W.", "S.W"), "line 6: 3 cells in this row"),
        (MAP.replace("height 3", "height 4"), "has 3 rows, but the header says 4×4"),
        (
            "version 1\n0\tmaps/a.map\t49\t49\t1\t11\t2\t12\t1.41421\n",
            "scenario file.* --scenarios",
        ),
    ],
)
def test_what_is_no_octile_map_gets_a_message(text, message):
    with pytest.raises(jg.BoardError, match=message):
        jg.parse_board(text)
