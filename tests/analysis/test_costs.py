"""Every answer that depends on a cost, against networkx: for each rule, with and without prices."""

import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from scipy.sparse import csgraph

import jumpgraph as jg
from jumpgraph.formats.reading import load
from jumpgraph.views.palette import WALL, rgb
from tests import oracles
from tests.helpers import ANY_PRICES, boards, run, run_json

BOARDS = boards(players=(1, 2), prices=ANY_PRICES)
TERRAIN = ("examples/terrain.txt", "--input-format", "costs")
SMALL = jg.Board(np.ones((2, 3)), starts=[(0, 0)], costs=[[7, 9, 1], [1, 2, 4]])


def cost_of(path, board):
    graph = oracles.graph_of(board)
    by_length = nx.path_weight(graph, path, "cost")  # which refuses what is no path
    return by_length if board.has_costs else len(path) - 1


@settings(max_examples=400)
@given(BOARDS)
def test_least_costs_and_cheapest_paths(board):
    a, truth = jg.analyze(board), oracles.least_costs(board)
    for cell in oracles.graph_of(board):
        assert a.cost_to_goal[cell] == pytest.approx(truth.get(cell, math.inf))
        path = a.cheapest_path(cell)
        assert (path is None) == (cell not in truth)
        if path:
            assert path[0] == cell and path[-1] in board.goals
            assert cost_of(path, board) == pytest.approx(truth[cell])
    costs = [player["cost"] for player in a.to_dict()["players"]]
    assert costs == pytest.approx([truth.get(start) for start in board.starts])


@given(
    boards(players=(1, 1), prices=[[0, 1, 1, 2]], moves=["rook"], longest_side={1: 6, 2: 3, 3: 2})
)
def test_path_lists_the_cheapest_paths_that_have_the_fewest_moves(board):
    every = nx.all_simple_paths(oracles.graph_of(board), board.starts[0], board.goals)
    sizes = {tuple(path): (cost_of(path, board), len(path)) for path in every}
    best = {path for path, size in sizes.items() if size == min(sizes.values())}
    if board.starts[0] in board.goals:
        best = {board.starts}
    (found,) = jg.analyze(board).describe_paths(limit=999)
    assert (set(found["paths"]), found["count"]) == (best, str(len(best)))


@settings(max_examples=300)
@given(BOARDS)
def test_searches_and_checks_go_by_the_boards_own_cost(board):
    least = oracles.least_costs(board).get(board.starts[0])
    for name in ("dijkstra", "astar"):
        trace = jg.search(board, name)
        assert [trace.cost, trace.least_cost] == pytest.approx([least, least])
        assert "more than" not in trace.summary and jg.check_path(board, trace.path).correct
        assert not trace.order or jg.check_order(board, trace.order, name).correct
    if path := jg.search(board, "dfs").path:
        is_cheapest = cost_of(path, board) == pytest.approx(least)
        assert jg.check_path(board, path).correct == is_cheapest


@pytest.mark.parametrize("cost", ["moves", "length"])
@given(board=BOARDS)
def test_the_estimate_is_consistent_and_0_at_the_goals(cost, board):
    problem = jg.Problem(board, cost=cost)
    assert not any(map(problem.estimate, board.goals))
    for cell, landing, length in oracles.graph_of(board).edges(data="cost"):
        move = length if cost == "length" else 1
        assert problem.cost(cell, landing) == pytest.approx(move)
        assert problem.estimate(cell) <= move + problem.estimate(landing) + 1e-9


def test_on_an_octile_map_the_estimate_is_the_octile_distance():
    problem = jg.Problem(jg.parse_board("S..#.\n.#.#.\n....G", moves="octile"))
    for cell in problem.cells():
        short, long = sorted(np.subtract(problem.goal, cell))
        assert problem.estimate(cell) == pytest.approx(long + (math.sqrt(2) - 1) * short)


def test_rounding_breaks_no_tie():
    prices = np.random.default_rng(1).integers(1, 4, (9, 9))
    whole = jg.Board(np.ones((9, 9)), starts=[(0, 0)], costs=prices)
    tenths = whole.replace(costs=prices / 10)
    for name in ("dijkstra", "astar"):
        assert jg.search(whole, name).order == jg.search(tenths, name).order
    assert jg.analyze(whole).cheapest_path((0, 0)) == jg.analyze(tenths).cheapest_path((0, 0))


@pytest.mark.filterwarnings("ignore:a price of 0")
@settings(max_examples=60)
@given(board=BOARDS)
def test_networkx_gets_our_figure_from_an_export(board, tmp_path):
    jg.write_graphml(board, tmp_path / "b.graphml")
    graph, a = nx.read_graphml(tmp_path / "b.graphml"), jg.analyze(board)
    goals = {node for node, is_goal in graph.nodes(data="goal") if is_goal}
    found = nx.multi_source_dijkstra_path_length(graph.reverse(), goals, weight="weight")
    theirs = [found.get(node, math.inf) for node in graph]
    assert theirs == pytest.approx(a.cost_to_goal[~board.walls].tolist())
    assert ("price" in a.table()) == board.has_costs
    if board.has_costs:
        assert [x for _, x in graph.nodes(data="cost_to_goal", default=math.inf)] == pytest.approx(
            theirs
        )


@given(board=BOARDS)
def test_costs_are_saved_or_the_format_is_refused(board, tmp_path):
    for name in ("b.in", "b.csv", "b.maze", "b.npy", "b.png", "b.json", "b.txt"):
        try:
            jg.write_board(board, tmp_path / name)
        except jg.BoardError:
            assert name not in ("b.json", "b.txt")
        else:
            assert load(tmp_path / name)[0].board == board
    is_new = (
        board.costs is not None or board.exits is not None or board.moves in ("octile", "knight")
    )
    assert f'"version": {1 + is_new}' in (tmp_path / "b.json").read_text()


@given(boards(prices=ANY_PRICES), boards(prices=ANY_PRICES))
def test_a_survey_has_the_largest_component_and_the_farthest_cell(one, other):
    table = jg.survey(every := [one, other, one.replace(costs=None), one])
    for place, board in enumerate(every):
        graph = oracles.graph_of(board)
        moves = nx.multi_source_dijkstra_path_length(graph.reverse(), set(board.goals))
        assert table["largest"][place] == max(map(len, nx.strongly_connected_components(graph)))
        assert table["farthest"][place] == max(moves.values())
        least = oracles.least_costs(board).get(next(iter(board.starts), None), math.nan)
        assert table["cost"][place] == pytest.approx(least, nan_ok=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"costs": [[1, -2], [1, 1]]}, r"price -2 at \(0,1\) is negative"),
        ({"costs": [[1, 1], [-math.inf, 1]]}, r"price -inf at \(1,0\)"),
        ({"costs": [1, 1]}, "shaped like the 2×2 board"),
        ({"moves": "octile", "jumps": [[2, 1], [1, 0]]}, r"jump 2 at \(0,0\) is too long"),
        ({"moves": "knight", "jumps": [1, 1, 0]}, "need a flat board"),
    ],
)
def test_a_bad_terrain_is_refused(options, message):
    with pytest.raises(jg.BoardError, match=message):
        jg.Board(**{"jumps": [[1, 1], [1, 0]]} | options)


def test_reports_speak_of_a_path_and_its_cost():
    report = run("analyze", *TERRAIN).stdout
    assert report.startswith("The cheapest path costs 21, in 19 moves.") and "round" not in report
    assert "the cheapest path costs 21" in run("path", *TERRAIN).stdout
    assert "cheapest path costs 21" in run("explain", *TERRAIN).stdout
    race = run("analyze", *TERRAIN, "--start", "4,1", "--start", "0,0").stdout
    assert "B’s, costs 18, in 16 moves" in race and "The race counts moves: A wins" in race
    maze = run("analyze", "examples/maze.txt").stdout
    assert maze.startswith("The shortest path has 15 moves.") and "round" not in maze
    assert run("analyze", TERRAIN[0], *TERRAIN).stdout.split()[-1] == "21"


def test_set_changes_a_price_or_a_wall():
    changes = "--set", "0,6=0.5", "--set", "0,7=wall", "--set", "1,7=0", "--set", "1,11=2"
    board = jg.read_board(TERRAIN[0], format="costs")
    costs, walls = board.costs.copy(), board.walls.copy()
    costs[0, 6], walls[0, 7], costs[1, 7], costs[1, 11], walls[1, 11] = 0.5, True, 0, 2, False
    truth = oracles.least_costs(board.replace(jumps=~walls, walls=walls, costs=costs))
    assert run_json("analyze", *TERRAIN, *changes)["players"][0]["cost"] == truth[4, 1]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("puzzle rate - --input-format costs", "a puzzle counts moves"),
        ("puzzle rate - --moves octile", "a puzzle counts moves"),
        ("explain - --moves octile", "not computed for octile moves"),
    ],
)
def test_what_cannot_heed_the_costs_refuses(command, words):
    assert words in run(*command.split(), input="S#.\n#.G", status=1).stderr


def test_plots_show_costs():
    images = [jg.plot(SMALL, kind).images[0].get_array() for kind in ("distance", "reach", "board")]
    assert images[0].tolist() == [[7, 5, 4], [6, 4, 0]]
    assert images[1].tolist() == [[0, 9, 10], [1, 3, 7]]
    assert images[2].tolist() == SMALL.costs.tolist()


def test_a_path_hides_no_wall():
    walls = np.zeros((300, 300), dtype=bool)
    walls[150, :-1] = True
    board = jg.Board(~walls, walls=walls, starts=[(149, 0)], goals=[(151, 0)], moves="octile")
    pictures = []
    for path in (True, False):
        figure = FigureCanvasAgg(Figure((4, 4), dpi=150)).figure
        jg.plot(board, ax=figure.subplots(), path=path, legend=False)
        figure.canvas.draw()
        pictures.append(
            (np.asarray(figure.canvas.buffer_rgba())[..., :3] == rgb(WALL)).all(2).sum()
        )
    assert pictures[0] >= pictures[1] > 300


def test_a_key_has_prices_and_two_decimals(tmp_path):
    jg.animate(jg.search(SMALL.replace(moves="octile"), "astar")).save(tmp_path / "key.md")
    key = (tmp_path / "key.md").read_text("utf-8")
    assert "| 2 | (1,0) | 1 | 1 | 2 | 3 |" in key and "(1,1) f=3.83" in key and "Cost: 6.83" in key


@given(BOARDS)
def test_costs_from_a_cell_and_between_two(board):
    a, graph, start = jg.analyze(board), oracles.graph_of(board), board.starts[0]
    weight = "cost" if board.has_costs else "one"
    truth = nx.single_source_dijkstra_path_length(graph, start, weight=weight)
    by_scipy = csgraph.dijkstra(a.graph.weights, indices=board.index_of(start))
    assert by_scipy == pytest.approx(a.cost_from(start).ravel())
    for cell in list(graph)[::3]:
        assert a.cost_from(start)[cell] == pytest.approx(truth.get(cell, math.inf))
        if path := a.cheapest_path(start, cell):
            assert (path[0], path[-1]) == (start, cell)
        assert (path and cost_of(path, board)) == pytest.approx(truth.get(cell))
    nearest = np.minimum.reduce([a.cost_from(one) for one in board.starts])
    assert a.cost_from(*board.starts) == pytest.approx(nearest)


@pytest.mark.parametrize("moves", ["rook", "octile"])
def test_the_paths_from_one_start_are_those_from_all_cells(moves):
    prices = np.random.default_rng(1).choice([0, *range(1, 9)], (300, 300))
    board = jg.Board(costs=prices, starts=[(230, 240)], moves=moves)
    near, whole = jg.analyze(board), jg.analyze(board)
    whole.cheapest_path((299, 298)), whole.cheapest_path((0, 0))
    assert list(near.describe_paths(limit=9)) == list(whole.describe_paths(limit=9))
    graphs = [a.best_paths(board.index_of((230, 240))).graph for a in (near, whole)]
    assert 50 * graphs[0].edges < graphs[1].edges


@pytest.mark.parametrize("price", [1e18, 1e19, 1e30])
@pytest.mark.parametrize("goals", [[(9, 9)], [(9, 9), (9, 8)]])
def test_huge_prices_do_not_overflow(price, goals):
    board = jg.Board(costs=np.full((10, 10), price), starts=[(0, 0)], goals=goals)
    least = pytest.approx((19 - len(goals)) * price)
    assert jg.Problem(board).estimate((0, 0)) == least and jg.search(board, "astar").cost == least


def test_an_export_has_true_lengths_and_warns_of_weight_0(tmp_path):
    edges = jg.to_networkx(SMALL.replace(moves="octile")).edges
    assert edges["r0c0", "r1c1"]["length"] == math.sqrt(2)
    with pytest.warns(jg.BoardWarning, match="Gephi"):
        jg.export(SMALL.replace(costs=SMALL.costs - 1), tmp_path / "b.graphml")
