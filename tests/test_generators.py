import numpy as np
import pytest

import jumpgraph as jg


def test_a_seed_repeats_a_board_and_another_changes_it():
    for make in (
        lambda seed: jg.random_board(6, players=3, seed=seed),
        lambda seed: jg.random_maze(seed=seed),
    ):
        assert make(1) == make(1) != make(2)


@pytest.mark.parametrize("shape", [(1, 2), (1, 400), (5, 5), (3, 4, 2)])
def test_solvable_boards_are_solvable_and_keep_to_the_longest_jump(shape):
    for seed in range(20):
        board = jg.random_board(shape, players=2, max_jump=2, solvable=True, seed=seed)
        assert jg.solve(board)[1] > 0
        assert (board.shape, len(board.starts)) == (shape, 2)
        assert board.jumps.max() <= 2


@pytest.mark.parametrize(
    ("placement", "start_side", "goal_side"),
    [("quadrants", (0, 0), (1, 1)), ("flipped", (1, 0), (0, 1)), ("halves", (0,), (1,))],
)
def test_a_maze_has_a_border_and_its_marks_where_asked(placement, start_side, goal_side):
    for seed in range(30):
        maze = jg.random_maze(placement=placement, solvable=True, seed=seed)
        assert maze.walls[[0, -1]].all() and maze.walls[:, [0, -1]].all()
        assert tuple(x // 5 for x in maze.starts[0])[: len(start_side)] == start_side
        assert tuple(x // 5 for x in maze.goals[0])[: len(goal_side)] == goal_side
        assert jg.solve(maze)


def test_the_smallest_mazes_keep_start_and_goal_apart():
    for shape in ((3, 4), (4, 3), (4, 4)):
        for placement in ("quadrants", "flipped", "halves"):
            maze = jg.random_maze(shape, placement=placement, seed=0)
            assert maze.starts != maze.goals


def test_the_wall_density_is_the_share_of_inner_walls():
    walls = jg.random_maze(200, wall_density=0.2, seed=1).walls
    assert np.mean(walls[1:-1, 1:-1]) == pytest.approx(0.2, abs=0.01)


def test_a_hopeless_density_is_given_up():
    with pytest.raises(jg.BoardError, match="lower the density"):
        jg.random_maze(300, wall_density=0.9, solvable=True, seed=1)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize(("shortest", "longest"), [(1, 2), (2, 3), (3, 5)])
def test_no_jump_is_shorter_than_asked_even_on_a_laid_path(seed, shortest, longest):
    board = jg.random_board(
        12, players=1, min_jump=shortest, max_jump=longest, solvable=True, seed=seed
    )
    assert set(board.jumps.flat[:-1]) == set(range(shortest, longest + 1))
    assert jg.solve(board)


@pytest.mark.parametrize(
    "options", [{"min_jump": 9}, {"min_jump": 2, "max_jump": 2, "solvable": True}]
)
def test_impossible_jumps_are_refused(options):
    with pytest.raises(jg.BoardError, match="jump"):
        jg.random_board(4, **options)


def test_numbers_and_lists_of_any_kind_are_taken():
    assert jg.random_board(np.array([3, 4]), seed=1.0) == jg.random_board((3, 4), seed=1)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: jg.random_board(3, seed=-1), "the seed must be"),
        (lambda: jg.random_maze(seed="a"), "the seed must be"),
        (lambda: jg.random_board("12"), "a side must be"),
        (lambda: jg.random_board(None), "a side must be"),
        (lambda: jg.random_board(3, players=1.5), "players must be"),
    ],
)
def test_what_is_no_whole_number_is_refused(call, cause):
    with pytest.raises(jg.BoardError, match=cause):
        call()


def test_the_share_of_zeros_is_as_asked():
    for share in (0, 0.3, 1):
        jumps = jg.random_board(100, max_jump=4, zero_share=share, seed=1).jumps
        assert (jumps == 0).mean() == pytest.approx(share, abs=0.015)
    assert set(jg.random_board(30, min_jump=3, max_jump=4, zero_share=0.5).jumps.flat) == {0, 3, 4}
    with pytest.raises(jg.BoardError, match="a chance from 0 to 1"):
        jg.random_board(5, zero_share=2)
