"""Other people's layouts: several boards, mazes in digits, odd marks, titles and notes."""

import textwrap

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import jumpgraph as jg
from jumpgraph.support.progress import listening
from tests.formats.samples import AS_SAVED, is_the_maze, lines, maze
from tests.helpers import run

FIRST, SECOND = [[2, 1, 2], [1, 3, 1], [2, 1, 0]], [[1, 1], [1, 0]]


@pytest.fixture
def read(tmp_path):
    def read_boards(text, **options):
        (tmp_path / "b.txt").write_bytes(text.encode() if isinstance(text, str) else text)
        return jg.read_boards(tmp_path / "b.txt", **options)

    return read_boards


@pytest.mark.parametrize("count", ["", "2"])
@pytest.mark.parametrize("closing", ["", "0", "-1", "0 0"])
@pytest.mark.parametrize(
    "boards",
    [
        "3/2 1 2/1 3 1/2 1 0/2/1 1/1 0",
        "3 3/2 1 2/1 3 1/2 1 0//2 2/1 1/1 0",
        "3/212/131/210/2/11/10",
        "3 3/212/131/210/2 2/11/10",
        "3,3,/2,1,2/1,3,1/2,1,0/2,2,/1,1,/1,0,",
        "3 3 0 0 2 2/2 1 2/1 3 1/2 1 0/2 2 0 0 1 1/1 1/1 0",
        "3 3/2 1 2/1 3 1/2 1 0/The second board/2 2/1 1/1 0",
    ],
)
def test_several_boards_with_or_without_a_count_and_a_closing_line(read, count, boards, closing):
    for way, save in AS_SAVED.items():
        found = read(save(lines(count, boards, closing)))
        assert found == [jg.Board(rows, starts=[(0, 0)]) for rows in (FIRST, SECOND)], way


@given(data=st.data())
def test_the_six_number_header_says_how_many_rows_follow(read, data):
    """Rows of six numbers, and rows that are a lone 0, are among these."""
    boards, text = [], ""
    for _ in range(data.draw(st.integers(1, 4))):
        shape = data.draw(st.tuples(st.integers(1, 3), st.sampled_from([1, 2, 6])))
        rng = np.random.default_rng(data.draw(st.integers(0, 999)))
        jumps, (start, goal) = rng.integers(0, 3, shape), rng.integers(0, shape, (2, 2))
        boards.append(jg.Board(jumps, starts=[start], goals=[goal]))
        text += lines(*(" ".join(map(str, row)) for row in [[*shape, *start, *goal], *jumps]))
    assert read(text + "0\n") == boards


def test_several_drawn_mazes(read):
    small, large = read(lines("2", "1 3", "S.G", "6 7") + maze() + "0 0\n")
    assert small.shape == (1, 3) and is_the_maze(large)


def test_one_board_is_not_silently_taken_from_several(tmp_path):
    (tmp_path / "b.txt").write_text(lines("1 3/1 1 0/1 3/2 1 0"))
    with pytest.raises(jg.BoardError, match=r"holds 2 boards; use read_boards"):
        jg.read_board(tmp_path / "b.txt")


@pytest.mark.parametrize(
    ("header", "shape"), [("10", (10, 10)), ("30", (30, 30)), ("3 4", (3, 4)), ("10/10", (10, 10))]
)
def test_a_size_and_then_one_number_a_line(read, header, shape):
    board = jg.random_board(shape, seed=1)
    assert read(lines(header, *map(str, board.jumps.flat))) == [board]


@pytest.mark.parametrize(
    ("text", "as_cells", "with_header"),
    [
        ("3/2/1/2/1/3/1/2/1/0", [(10, 1)], [(3, 3)]),
        ("2/1/1/1/0/0", [(6, 1)], [(2, 2)]),
        ("2/3/1/1/1/1/1/0", [(8, 1)], [(2, 3)]),
        ("1 6 0 0 0 5/1 1 1 1 1 0", [(2, 6)], [(1, 6)]),
        ("1 6 0 0 0 5/1 1 1 1 1 0/0 0 0 0 0 0", [(3, 6)], [(1, 6)]),
        ("1 6 0 0 0 5/1 1 1 1 1 0/1 6 0 0 0 5/2 1 1 1 1 0", [(4, 6)], [(1, 6), (1, 6)]),
    ],
)
def test_a_header_as_wide_as_the_rows_needs_the_option(read, text, as_cells, with_header):
    with pytest.warns(jg.BoardWarning, match="line 1: .*--header"):
        assert [board.shape for board in read(lines(text))] == as_cells
    assert [board.shape for board in read(lines(text), header=True)] == with_header


@pytest.mark.parametrize("separator", ["", " ", ",", ", ", "\t", ";"])
@pytest.mark.parametrize("marks", ["1023", "0123", "10SG", "01AB", "10se", "1029", "10SF", "10S9"])
def test_a_maze_in_digits(read, marks, separator):
    for header in ("", "6 7\n", "6\n7\n", "(6,7)\n", "Labirinto 1\n"):
        assert is_the_maze(*read(header + maze(marks, separator))), header


def test_a_maze_in_digits_in_brackets(read):
    rows = [list(map(int, row)) for row in maze("1023").split()]
    for text in (str(rows), lines("(6,7)", *map(str, rows)), lines("6 7", *map(str, rows))):
        assert is_the_maze(*read(text))
    assert is_the_maze(*read(str(maze("1023").split())))


def test_a_grid_that_looks_like_a_maze_can_be_read_and_written(read, tmp_path):
    (board,) = read(maze("1023", " "), format="grid")
    assert not board.walls.any() and board.jumps[4, 5] == 3
    jg.write_board(board, tmp_path / "b.csv")
    assert jg.read_board(tmp_path / "b.csv") == board


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        (maze("1023").replace("1", "0", 1), "wall=1"),
        (maze("1023", " ").replace("1", "0", 1), "wall=1,open=0,start=2,goal=3"),
        (lines("4444444/4200104/4110104/4000004/4011134/4444444"), "wall=1,wall=4"),
    ],
)
def test_what_is_nearly_a_maze_in_digits_asks_for_symbols(read, text, symbols):
    with pytest.raises(jg.BoardError, match="--symbols"):
        read(text)
    assert jg.solve(*read(text, symbols=symbols)) == ("A", 7)


def test_only_a_role_for_0_or_1_settles_a_table_of_them(read):
    assert read("2 1 3\n1 1 0")[0].jumps.tolist() == [[2, 1, 3], [1, 1, 0]]
    for symbols in (None, "path=*", "goal=x"):
        with pytest.raises(jg.BoardError, match="wall=1"):
            read("0 1 0\n0 0 0\n1 1 0", symbols=symbols)


@pytest.mark.parametrize(
    "marks",
    [
        "#.SF",
        "#-SG",
        "*.SG",
        "XOAB",
        "xoab",
        "#.SX",
        "#.@G",
        "WPSE",
        "B.SF",
        "#ESG",
        "* ST",
        "#_SG",
        "+ SF",
        "#0SG",
        "X0SE",
        "1.SG",
        "1 SE",
        "#.23",
    ],
)
def test_a_role_follows_from_the_count_of_a_mark(read, marks):
    for separator in ("", ","):
        assert is_the_maze(*read(maze(marks, separator)))


def test_a_moving_ai_map(read):
    text = "type octile\nheight 6\nwidth 7\nmap\n" + maze("T..G").replace("TTT", "@@@")
    assert is_the_maze(*read(text, starts=[(1, 1)], goals=[(4, 5)]))


def test_marks_that_are_left_are_listed_with_roles_that_their_counts_allow(read):
    with pytest.raises(jg.BoardError) as caught:
        read(lines("~S~&/~~&&/&~~G/~~~&"))
    assert "'~' (9 times; it may be wall or open), '&' (5 times; it may be wall" in str(
        caught.value
    )
    with pytest.raises(
        jg.BoardError, match=r"'T' \(2 times\), '\?' \(once; it may be start or goal"
    ):
        read("#.T\n?.T")


@pytest.mark.parametrize(
    ("above", "below", "named"),
    [
        ("", "1 1/4 5", "lines 7 and 8"),
        ("1 1/4 5", "", "lines 1 and 2"),
        ("6 7/1 1/4 5", "", "lines 2 and 3"),
        ("6 7", "1 1 4 5", "line 8"),
        ("1 1 4 5", "", "line 1"),
        ("6 7", "1 2/4 5", "lines 8 and 9"),
        ("6 7", "0 0/4 5", "lines 8 and 9"),
        ("7 6/(1,1)/(5,4)", "", "lines 2 and 3"),
        ("6/7/1 1/4 5", "", "lines 3 and 4"),
    ],
)
@pytest.mark.parametrize(("marks", "separator"), [("#...", ""), ("1000", ""), ("1000", " ")])
def test_coordinates_are_named_and_never_guessed(read, above, below, named, marks, separator):
    text = (lines(above) + maze(marks, separator) + lines(below)).lstrip("\n")
    with pytest.raises(jg.BoardError, match=f"{named}.*--start and --goal"):
        read(text)
    options = {"starts": [(1, 1)], "goals": [(4, 5)], "symbols": f"wall={marks[0]}"}
    assert is_the_maze(*read(text, **options))


PROSE = [
    *("Ex 1", "3x5", "A", "Page", "Test", "maze", "Maze #1", "#1", "Fig. 1", "v1.0", "2024-12-25"),
    *("--- Level 2 ---", "### Maze ###", "=====/Title/=====", "S = start, G = goal", "# = wall"),
    *(
        "3 boards for week 2",
        "Laberinto saltarín",
        "迷宫一",
        "size: 6, 7",
        "END",
        "the end; thanks",
    ),
]


@pytest.mark.filterwarnings("ignore::jumpgraph.support.errors.BoardWarning")
@pytest.mark.parametrize("prose", PROSE)
@pytest.mark.parametrize(
    "board",
    [maze(), maze("# SG"), maze("XOSG"), maze("1023"), maze("1023", ","), maze("#4②G", " ")],
)
def test_a_title_or_a_footer_changes_nothing(read, board, prose):
    assert read(lines(prose) + board) == read(board + lines(prose)) == read(board)


@pytest.mark.filterwarnings("ignore::jumpgraph.support.errors.BoardWarning")
@pytest.mark.parametrize("note", [" # 1st row", " // top", "  <- start here", " (the first row)"])
@pytest.mark.parametrize("board", [maze("# SG"), lines("2 1 2/3 3 3/1 1 0"), lines("212/333/110")])
def test_a_note_after_a_row_changes_nothing(read, board, note):
    rows = board.splitlines()
    for place in range(len(rows)):
        noted = [row + note * (n == place) for n, row in enumerate(rows)]
        assert read("\n".join(noted)) == read(board)


def test_a_column_of_notes(read):
    with pytest.warns(jg.BoardWarning, match="line 1: text after"):
        assert read("2,1,2,start here\n1,3,1,\n2,1,0,the goal\n")[0].jumps.tolist() == FIRST


@pytest.mark.parametrize("row", ["#.", "#...#.##"])
def test_an_odd_row_in_a_closed_maze_is_named(read, row):
    with pytest.raises(jg.BoardError, match="line 4: "):
        read(maze("# SG").replace("#     #", row.replace(".", " ")))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("NaN,NaN,NaN/1,1,1/1,1,0", "line 1: 'NaN'"),
        ("1 1 1/1 1 0/nan nan nan", "line 3: 'nan'"),
        ("#REF!;#REF!/1;1/1;0", "line 1: '#REF!'"),
        ("1,1,1/1,,1/1,1,0", "line 2: entry 2 is empty"),
        ("1\t1\t1\t/1\t\t1\t1/\t1\t1\t0", "line 1: "),
        ("3/3/2 1 2/1 3 1/2 1 0/2/1 1/1 0", "line 1: this line announces 3 boards"),
        ("2 2 0 0 1 1/1 1/1 0/2 2 0 0 1 1/1 1/1 0 1/0", "line 6: 3 cells"),
        ("2 2 0 0 1 1/1 1/1 0/2 2 0 0 1 1/1 1", "line 5: the file ends after 1 row"),
        ("2 3 0 0 2 3/1 1 1/1 1 0/0", r"line 1: \(2,3\) is off"),
        ("Board 1/1 1 1/1 1 0/Board 2/1 1 1/1 1 0", "line 4: .* a size line each"),
        ("Maze 1/#####/#S.G#/#####/Maze 2/#####/#S.G#/#####", "line 5: .* a size line each"),
        ("1 1 1/1 1 1 2 and a note/1 1 0", "line 2: "),
        ("10/" + "1/" * 99, "ends after 99 cells"),
        ("S" + "." * 9000 + "/#" * 9000, "line 1: 9,001 cells in this row"),
        ("S" * 1_000_001, "line 1: 1,000,001 cells are marked as starts"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_damage_is_named_by_its_line(read, text, message):
    with pytest.raises(jg.BoardError, match=message):
        read(lines(text))


@pytest.mark.parametrize(
    "text",
    [
        ".--.--./|S    |/:--:  :/|G    |/:--:--:",
        "2 3/ - - - /|S . .|/ - -   /|F . .|/ - - - ",
        'cell,E,W,N,S/"(1, 1)",1,0,0,0/"(1, 2)",0,1,0,0',
        "0 0 0 1 1 1/0 1 1 0 0 1/1 0 0 1 1 1/1 1 1 1 0 0",
    ],
)
def test_other_forms_of_thin_walls_are_refused_without_a_hint(read, text):
    with pytest.raises(jg.BoardError, match="between the cells") as caught:
        read(lines(text))
    assert "--" not in str(caught.value).partition("line")[2]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("inicio 1 1/meta 2 3/1 2 1 3/2 2 1 1/1 1 2 3", "--start and --goal"),
        ("S,#,G/,#,/,,", "line 3: this empty row"),
        ("S,,#,/,,,/#,,,G", "line 2: this empty row"),
        ("2x2/1/1/1/0", "line 1: .* a title"),
        ("2 3 0 1 1 2 rows, columns and ends/2 1 3/1 2 2/1 1 0", "line 1: .* a title"),
        ("class M {/ int[][] b = {{1,1},{1,0}};/}", "text after the array"),
    ],
)
def test_what_may_be_meant_otherwise_is_not_read_in_silence(read, text, warning):
    with pytest.warns(jg.BoardWarning, match=warning):
        read(lines(text))


def test_walls_of_minus_one(read):
    text = maze(["-1", "0", "2", "3"], " ")
    with pytest.raises(jg.BoardError, match=r"--symbols .* '-1' \(\d+ times; it may be wall"):
        read(text)
    assert is_the_maze(*read(text, symbols="wall=-1"))


def test_a_count_that_could_be_a_size(read):
    assert len(read(lines("2/2 2/1 1/1 0/2 2/1 1/1 0"))) == 2


@pytest.mark.parametrize("marks", ["#.EX", "#.EF", "#.BF", "#.BE"])
def test_the_likelier_of_two_goal_marks_is_the_goal(read, marks):
    assert is_the_maze(*read(maze(marks)))


def test_the_header_option_takes_no_plain_row_from_a_drawing_and_says_so(read):
    assert is_the_maze(*read(maze(), header=False))
    assert is_the_maze(*read(lines("6 7") + maze(), header=True))
    with pytest.warns(jg.BoardWarning, match="line 1: --header is ignored"):
        assert is_the_maze(*read(maze(), header=True))
    with pytest.warns(jg.BoardWarning, match="line 1: --no-header is ignored"):
        assert is_the_maze(*read(lines("6 7") + maze(), header=False))


@pytest.mark.parametrize("heading", ["6x7#.SG", "0123456", "=======", "Level 1", "My maze/6~7#.SG"])
def test_the_header_option_drops_a_heading_as_wide_as_the_drawing(read, heading):
    assert is_the_maze(*read(lines(heading) + maze(), header=True))


@pytest.mark.parametrize("text", ["a,b,c/2,1,2/1,3,1/2,1,0", "a b c/2 1 2/1 3 1/2 1 0"])
def test_the_header_option_drops_a_heading_in_words_and_no_more(read, text):
    assert read(lines(text), header=True)[0].jumps.tolist() == FIRST


@pytest.mark.parametrize("indent", ["\t", "\t\t", "  \t"])
@pytest.mark.parametrize("above", ["", "My maze\n", "6 7\n"])
def test_a_maze_indented_by_tabs(read, indent, above):
    assert is_the_maze(*read(above + textwrap.indent(maze("# SG"), indent)))


@pytest.mark.parametrize("above", ["", "2 4\n"])
def test_a_map_without_walls_needs_its_start_and_goal(read, above):
    text = above + "....\n....\n"
    assert jg.solve(*read(text, starts=[(0, 0)], goals=[(1, 3)], moves="rook")) == ("A", 4)
    with pytest.raises(jg.BoardError, match="--start and --goal"):
        read(text)


@pytest.mark.parametrize("count", ["", "3"])
@pytest.mark.parametrize(
    "damaged", ["2 3/1 1 1/1 0", "2 3/1 1 1", "2 3/1 1 1/1 x 0", "20000 20000/1"]
)
def test_a_board_can_be_picked_if_only_a_later_one_is_damaged(count, damaged):
    text = lines(count, "3 3/2 1 2/1 3 1/2 1 0/2 2/1 1/1 0", damaged)
    assert run("solve", "-", "--board", 2, input=text).stdout == "A\n2\n"
    assert "line" in run("solve", "-", "--board", 3, input=text, status=1).stderr


def test_a_board_with_a_row_too_many_cannot_be_picked():
    text = lines("2 3/2 1 2/1 3 1/2 1 0/2 2/1 1/1 0")
    assert "line 4" in run("solve", "-", "--board", 1, input=text, status=1).stderr


@pytest.mark.parametrize("separator", [" ", ",", "\t"])
def test_a_table_whose_start_or_goal_has_no_floor_beside_it_is_no_maze(read, separator):
    jumps = np.ones((5, 6), dtype=int)
    jumps[1, 1], jumps[1, 2], jumps[3, 4] = 2, 0, 3
    (board,) = read(lines(*(separator.join(map(str, row)) for row in jumps)))
    assert board == jg.Board(jumps, starts=[(0, 0)])


@pytest.mark.parametrize("bits", [(1, 2, 4, 8), (8, 4, 2, 1)])
@pytest.mark.parametrize(("separator", "digit"), [("", "x"), ("", "X"), (" ", "x"), (",", "X")])
def test_a_hex_digit_for_the_walls_of_each_room_is_refused(read, bits, separator, digit):
    rng = np.random.default_rng(3)
    across = np.pad(rng.random((4, 7)) < 0.5, [(1, 1), (0, 0)], constant_values=True)
    down = np.pad(rng.random((5, 6)) < 0.5, [(0, 0), (1, 1)], constant_values=True)
    rooms = np.tensordot(bits, [across[:-1], down[:, 1:], across[1:], down[:, :-1]], 1)
    text = lines(*(separator.join(format(room, digit) for room in row) for row in rooms))
    for whole in (text, "5 7\n" + text, text + "\n0,0\n6,4\nEESSE\n"):
        with pytest.raises(jg.BoardError, match="between the cells"):
            read(whole)


def test_a_maze_in_digits_may_have_no_wall(read):
    assert jg.solve(*read("0 0 0\n0 0 0", symbols="wall=1")) == ("A", 3)


def test_all_cells_on_one_line_below_a_size_line(read):
    assert read("3 3\n2 1 2 1 3 1 2 1 0\n")[0].jumps.tolist() == FIRST


@pytest.mark.parametrize(("marks", "separator"), [("# SG", ""), ("#.SG", " "), ("1023", ",")])
@pytest.mark.filterwarnings("ignore:.*every other column")
def test_two_equal_sizes_on_a_line_each_are_no_count(read, marks, separator):
    square = maze(marks, separator) + lines(separator.join(marks[0] * 7))
    assert read(lines("7/7") + square) == read(square)


@pytest.mark.parametrize("prose", ["(1)", "-----", "10 x 10 maze", "Nº 1 é", "Case #2: 14"])
@pytest.mark.filterwarnings("ignore::jumpgraph.support.errors.BoardWarning")
def test_a_title_does_not_outvote_the_rows(read, prose):
    for board in (lines("6 7") + maze("WPSE"), maze("@ ID"), lines("4/2131/1223/3112/1110")):
        assert read(lines(prose) + board) == read(board + lines(prose)) == read(board)


def test_a_footer_below_one_number_a_line(read):
    with pytest.warns(jg.BoardWarning, match="line 6: text below"):
        assert read(lines("2 2/1/1/1/0/END"))[0].jumps.tolist() == SECOND


def test_runs_of_a_letter_in_a_wide_maze_are_no_note(read):
    (board,) = read(lines("X" * 1200, "S" + "X" * 999 + " XXX" * 49 + "   G", "X" * 1200))
    assert board.shape == (3, 1200) and board.goals == ((1, 1199),)


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("1/" * 8 + "12/" * 8 + "0", (17, 1)),
        ("#/" * 40 + "12/0", (42, 1)),
        ("# #/" * 40 + "② 0", (41, 2)),
        ("# 1 ① 1 G #/# # 1 1 1 1/1 1 1 # 1 ①/1 # 1 1 1 1", (4, 6)),  # no micromouse table
        ("1 1 2 1 1 2/1/1 1/1 0/0 0 0 0 0 0", (1, 1, 2, 1, 1, 2)),
        ("1 2 4 2 1 1/1/" + "12/" * 16 + "0 0 0 0 0 0", (1, 2, 4, 2, 1, 1)),
        ("S   /####/ S#G", (3, 4)),
        ("3 1/1/1/G", (3, 1)),
    ],
    ids=lambda value: ascii(value)[:30],
)
@pytest.mark.filterwarnings("ignore:.*no start is marked")
def test_odd_boards_that_write_board_stores_open_whole(read, text, shape):
    assert read(lines(text))[0].shape == shape


def test_a_stored_grid_of_goals_and_walls_is_no_maze(read):
    assert read(lines("3,1/G/#/G"))[0].jumps.max() == 0


@pytest.mark.parametrize("header", ["20000", "20000 20000", "20000 20000/1"])
def test_a_header_past_the_limits_is_refused_before_the_cells_are_split(read, header):
    tasks = []
    with (
        listening(lambda task, *_: tasks.append(task)),
        pytest.raises(jg.BoardError, match="limit"),
    ):
        read(lines(header) + ("1 " * 20_000 + "\n") * 30)
    assert tasks == ["Reading"]
