import csv
import itertools
import json
import math
import re
import shutil
import subprocess
import xml.etree.ElementTree as ET

import igraph
import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

import jumpgraph as jg
from tests import oracles
from tests.helpers import boards, run

pytestmark = pytest.mark.filterwarnings("ignore:Could not add vertex ids")


def name_of(cell):
    row, col, *more = (0, *cell) if len(cell) == 1 else cell
    return f"r{row}c{col}" + "".join(f"_{x}" for x in more)


@given(boards())
def test_networkx_gets_the_true_graph_and_the_analysis(board):
    a, truth = jg.analyze(board), oracles.graph_of(board)
    graph = jg.to_networkx(a)
    assert nx.utils.edges_equal(graph.edges, nx.relabel_nodes(truth, name_of).edges)
    assert list(graph) == sorted(
        map(name_of, truth), key=list(map(name_of, np.ndindex(board.shape))).index
    )
    for cell in truth:
        node, distance = graph.nodes[name_of(cell)], a.distance_to_goal[cell]
        assert (node["jump"], node["class"]) == (board.jumps[cell], a.class_of(cell))
        assert (node["sink"], node["goal"]) == (a.sinks[cell], cell in board.goals)
        assert node["component"] == a.component_labels[cell]
        assert node.get("distance_to_goal", math.inf) == distance
        assert node.get("race_rank", math.inf) == a.race_rank[cell]
        starters = [p for p, s in zip(board.players, board.starts, strict=True) if s == cell]
        assert node["players"].split() == starters
        for landing in truth[cell]:
            is_closer = a.distance_to_goal[landing] < distance
            assert graph.edges[name_of(cell), name_of(landing)]["on_shortest_path"] == is_closer
    assert len({(node["x"], node["y"]) for node in graph.nodes.values()}) == len(graph)


@settings(max_examples=40)
@pytest.mark.parametrize("condensation", [False, True])
@given(board=boards())
def test_graphml_reads_back_as_to_networkx(board, condensation, tmp_path):
    jg.write_graphml(board, file := tmp_path / "b.graphml", condensation=condensation)
    graph, read = jg.to_networkx(board, condensation=condensation), nx.read_graphml(file)
    assert {n: {"players": "", **data} for n, data in read.nodes.items()} == dict(graph.nodes)
    ids = [data.pop("id") for data in read.edges.values()]
    assert dict(read.edges) == dict(graph.edges)
    assert len(set(ids)) == len(ids)

    other = igraph.Graph.Read_GraphML(str(file))
    assert {(e.source_vertex["id"], e.target_vertex["id"]) for e in other.es} == set(graph.edges)
    for vertex in other.vs:
        known = {name: value for name, value in vertex.attributes().items() if value == value}
        assert known == {"id": vertex["id"], **graph.nodes[vertex["id"]]}


@given(boards())
def test_the_condensation_is_that_of_networkx(board):
    labels, truth = jg.analyze(board).component_labels, nx.condensation(oracles.graph_of(board))
    names = {n: f"k{labels[min(cells)]}" for n, cells in truth.nodes(data="members")}
    graph = jg.to_networkx(board, condensation=True)
    assert set(graph.edges) == {(names[a], names[b]) for a, b in truth.edges}
    sizes = {names[n]: len(cells) for n, cells in truth.nodes(data="members")}
    assert dict(graph.nodes(data="size")) == sizes


def test_edges_name_their_direction_and_y_points_up():
    graph = jg.to_networkx(jg.Board([[1, 1], [1, 0]], moves="queen"))
    assert [data["direction"] for data in graph["r0c0"].values()] == ["D", "R", "DR"]
    assert graph.nodes["r0c0"]["y"] > graph.nodes["r1c0"]["y"]


def test_only_the_yed_flavour_has_shapes(tmp_path):
    for format, shapes in (("yed", 25), ("graphml", 0)):
        run("export", "examples/tie.txt", "-o", tmp_path / "b.graphml", "--format", format)
        nodes = ET.parse(tmp_path / "b.graphml").findall(".//{*}ShapeNode")
        parts = [[part.tag.split("}")[1] for part in node] for node in nodes]
        assert parts == [["Geometry", "Fill", "NodeLabel", "Shape"]] * shapes


def test_csv_has_a_row_for_each_open_cell_across_blocks(tmp_path):
    maze = jg.random_maze(120, seed=1)
    jg.export(maze, tmp_path / "B.CSV")
    rows = list(csv.DictReader((tmp_path / "B.CSV").read_text().splitlines()))
    assert [[int(r["row"]), int(r["col"])] for r in rows] == np.argwhere(~maze.walls).tolist()


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
@pytest.mark.parametrize("options", [[], ["--condensation"]])
def test_graphviz_renders_the_dot_with_cells_in_place(tmp_path, options):
    run("export", "examples/tie.txt", "-o", tmp_path / "b.dot", *options)
    drawn = subprocess.run(["dot", "-Tjson", tmp_path / "b.dot"], capture_output=True, check=True)
    places = [tuple(map(float, n["pos"].split(","))) for n in json.loads(drawn.stdout)["objects"]]
    assert drawn.stderr == b""
    assert len({x for x, _ in places}) == len({y for _, y in places}) == 5
    assert places[0] == (min(x for x, _ in places), max(y for _, y in places))


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_keeps_our_curves_and_so_needs_no_time(tmp_path):
    a = jg.analyze(jg.random_board(30, seed=1))
    jg.export(a, tmp_path / "b.dot")
    drawn = subprocess.run(["dot", "-Tsvg", tmp_path / "b.dot"], capture_output=True, timeout=120)
    curves = ET.fromstring(drawn.stdout).findall(".//{*}g[@class='edge']/{*}path")
    assert (len(curves), drawn.stderr) == (a.graph.edges, b"")
    assert {len(curve.get("d").replace("C", " ").split()) for curve in curves} == {7}


@given(board=boards())
def test_the_table_is_the_csv(board, tmp_path):
    jg.export(board, tmp_path / "b.csv")
    columns = zip(*csv.reader((tmp_path / "b.csv").read_text().lower().splitlines()), strict=True)
    table = jg.analyze(board).table()

    def written(value):
        return "" if value != value else str(value).lower()

    ours = [(name, *map(written, table[name])) for name in table]
    assert repr(list(columns)).replace(".0'", "'") == repr(ours).replace(".0'", "'")


@given(boards())
def test_networkx_with_cells_as_nodes(board):
    graph, truth = jg.to_networkx(board, cells=True), oracles.graph_of(board)
    assert (list(graph), set(graph.edges)) == (sorted(truth), set(truth.edges))
    for cell, node in graph.nodes.items():
        assert node["jump"] == board.jumps[cell] and not node.keys() & {"x", "size", "label", "r"}
    sizes = {min(cells): len(cells) for cells in nx.strongly_connected_components(truth)}
    assert dict(jg.to_networkx(board, condensation=True, cells=True).nodes(data="cells")) == sizes


@pytest.mark.parametrize("condensation", [False, True])
def test_nodes_do_not_overlap_where_size_is_a_radius(condensation):
    graph = jg.to_networkx(jg.random_board(14, max_jump=5, seed=1), condensation=condensation)
    for a, b in itertools.combinations(graph.nodes.values(), 2):
        assert np.hypot(a["x"] - b["x"], a["y"] - b["y"]) > a["size"] + b["size"]


@pytest.mark.parametrize("format", ["graphml", "yed", "dot"])
def test_a_cell_without_a_path_has_no_distance_and_no_rank(format):
    text = run("export", "-", "-o", "-", "--format", format, input="2 0 1 0").stdout
    nodes = [line for line in text.splitlines() if re.search(r"\bsink\b.*(true|false)", line)]
    for name in ("distance_to_goal", "race_rank"):
        assert [name in line for line in nodes] == [True, False, True, True]
