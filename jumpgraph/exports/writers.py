"""GraphML, yEd's flavour of it, DOT and CSV, streamed from a graph's tables.

No text in the tables comes from a user, and none holds a character that needs escaping.
"""

import re
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jumpgraph.analysis import Analysis, analyze
from jumpgraph.analysis.cell_table import Columns, as_text
from jumpgraph.board import Board
from jumpgraph.exports.columns import CELLS, LOOKS, SPACING, GraphTables, tables_of
from jumpgraph.support.choices import EXPORT_FORMATS, check_choice
from jumpgraph.support.errors import BoardWarning
from jumpgraph.support.files import FilePath, extension, write_text
from jumpgraph.views import palette
from jumpgraph.views.sheet import NODE_RADIUS, edge_curves

_BY_EXTENSION = {"graphml": "graphml", "xml": "graphml", "yed": "yed"}
_BY_EXTENSION |= {"dot": "dot", "gv": "dot", "csv": "csv"}
_TYPES = {"i": "int", "f": "double", "b": "boolean", "O": "string"}
_ENDS = ("id", "source", "target", *CELLS)
_FIELD = re.compile(r"([^«{]*)(?:«([^{]*))?\{(\w+)\}(?:([^«{»]*)»)?")
_YED_NODE = (
    '<data key="graphics"><y:ShapeNode><y:Geometry x="{across}" y="{down}" width="40" height="40"/>'
    '<y:Fill color="{fill}"/><y:NodeLabel>{label}</y:NodeLabel><y:Shape type="{outline}"/>'
    "</y:ShapeNode></data>"
)


def export(
    board: Board | Analysis,
    path: FilePath,
    *,
    format: str | None = None,
    condensation: bool = False,
) -> None:
    """Write the graph as "graphml", "yed", "dot" or "csv"; by default, as the extension says.

    With `condensation`, write the acyclic graph of the strongly connected components instead.

    >>> export(Board([[1, 0]]), folder / "cells.csv")
    >>> print((folder / "cells.csv").read_text())
    id,row,col,jump,class,sink,component,distance_to_goal,goal,players,race_rank
    r0c0,0,0,1,winning,false,0,1,false,,1
    r0c1,0,1,0,winning,false,1,0,true,,0
    """
    format = format or _BY_EXTENSION[extension(path, _BY_EXTENSION)]
    write_text(path, export_text(board, format, condensation=condensation))


def write_graphml(board: Board | Analysis, path: FilePath, *, condensation: bool = False) -> None:
    """Write GraphML that opens as the board: laid out, labelled, coloured, with the analysis.

    >>> import networkx as nx
    >>> write_graphml(Board([[1, 0]]), folder / "board.graphml")
    >>> list(nx.read_graphml(folder / "board.graphml").edges())
    [('r0c0', 'r0c1')]
    """
    export(board, path, format="graphml", condensation=condensation)


def export_text(board: Board | Analysis, format: str, *, condensation: bool) -> Iterator[str]:
    check_choice(format, EXPORT_FORMATS, "formats")
    analysis = analyze(board)
    tables = tables_of(analysis, condensation)
    if format == "csv":
        return _csv(tables, with_size=condensation)
    prices = analysis.board.costs
    if prices is not None and not (condensation or prices.take(analysis.graph.indices).all()):
        doubt = "a price of 0 gives some edges the weight 0, and Gephi drops such edges"
        warnings.warn(doubt, BoardWarning, stacklevel=3)
    return _dot(tables) if format == "dot" else _graphml(tables, for_yed=format == "yed")


def _graphml(tables: GraphTables, *, for_yed: bool) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns"'
    yield ' xmlns:y="http://www.yworks.com/xml/graphml">\n' if for_yed else ">\n"
    data = {}
    for kind, blocks in (("node", tables.nodes), ("edge", tables.edges)):
        columns = {name: column for name, column in next(blocks()).items() if name not in _ENDS}
        for name, column in columns.items():
            typed = f'attr.name="{name}" attr.type="{_TYPES[column.dtype.kind]}"'
            yield f'<key id="{name}" for="{kind}" {typed}/>\n'
        data[kind] = "".join(f'«<data key="{name}">{{{name}}}</data>»' for name in columns)
    if for_yed:
        yield '<key id="graphics" for="node" yfiles.type="nodegraphics"/>\n'
        data["node"] += _YED_NODE

    yield '<graph id="board" edgedefault="directed">\n'
    for nodes in tables.nodes():
        nodes |= _drawing(tables, nodes, "rectangle", "ellipse") if for_yed else {}
        yield _fill('<node id="{id}">' + data["node"] + "</node>\n", nodes)
    for edges in tables.edges():
        opening = '<edge id="{source}-{target}" source="{source}" target="{target}">'
        yield _fill(opening + data["edge"] + "</edge>\n", edges)
    yield "</graph>\n</graphml>\n"


def _dot(tables: GraphTables) -> Iterator[str]:
    """Graphviz takes minutes to route curves between fixed nodes, so it is given every one."""
    yield "digraph board {\n  graph [layout=nop2];\n"
    yield f"  node [style=filled, fixedsize=true, width={2 * NODE_RADIUS * SPACING / 72:.2f}, "
    yield 'fontname="Helvetica", fontsize=14];\n  edge [arrowsize=0.9];\n'
    for nodes in tables.nodes():
        looks = 'label="{label}", pos="{across},{up}!", shape={outline}, fillcolor="{fill}"'
        facts = _attributes(nodes, skip=(*_ENDS, "label", "x", "y", "r", "g", "b"))
        nodes |= _drawing(tables, nodes, "square", "circle")
        yield _fill("  {id} [" + looks + facts + "];\n", nodes)
    spline = "e,{x7},{y7}" + "".join(f" {{x{n}}},{{y{n}}}" for n in range(7))
    for edges in tables.edges():
        facts = _attributes(edges, skip=_ENDS)
        strong = edges.get("on_shortest_path", np.ones(len(edges["source"]), dtype=bool))
        edges["colour"] = _either(strong, palette.INK, palette.MUTED)
        curves = edge_curves(tables.sheet, edges["source_cell"], edges["target_cell"])
        for n, (xs, ys) in enumerate(np.rint(curves * SPACING).astype(np.int64).transpose(1, 2, 0)):
            edges |= {f"x{n}": xs, f"y{n}": -ys}
        looks = f'color="{{colour}}", pos="{spline}"'
        yield _fill("  {source} -> {target} [" + looks + facts + "];\n", edges)
    yield "}\n"


def _csv(tables: GraphTables, *, with_size: bool) -> Iterator[str]:
    for number, nodes in enumerate(tables.nodes()):
        names = [name for name in nodes if name not in (*LOOKS, *CELLS, "cells")]
        if with_size:
            names += ["size", "cells"]
        if number == 0:
            yield ",".join(names) + "\n"
        yield _fill(",".join(f"{{{name}}}" for name in names) + "\n", nodes)


def _attributes(block: Columns, skip: tuple[str, ...]) -> str:
    return "".join(f'«, {name}="{{{name}}}"»' for name in block if name not in skip)


def _drawing(tables: GraphTables, nodes: Columns, goal_outline: str, outline: str) -> Columns:
    """Extra columns for the formats that spell out how a node looks."""
    rows, columns = tables.sheet.position(nodes["cell"])
    return {
        "across": columns * SPACING,
        "down": rows * SPACING,
        "up": -rows * SPACING,
        "fill": np.array([palette.CLASS[name] for name in nodes["class"]], dtype=object),
        "outline": _either(nodes["goal"], goal_outline, outline),
    }


def _either(condition: NDArray[Any], yes: str, no: str) -> NDArray[Any]:
    return np.array([no, yes], dtype=object)[condition.view(np.int8)]


def _fill(pattern: str, block: Columns) -> str:
    """A pattern with `{name}` fields, filled in once for each row of a block.

    Where a value is masked, the `«…»` round its field is left out too. The pieces are laid out in
    one table and joined once, which is several times as fast as formatting row by row.
    """
    pieces: list[Any] = []
    for text, before, name, after in _FIELD.findall(pattern):
        column = block[name]
        if column.dtype == object:
            pieces += [text + before, column, after]
        elif isinstance(column, np.ma.MaskedArray):
            pieces += [text, as_text(column, before, after)]
        else:
            pieces.append(as_text(column, text + before, after))
    pieces = [piece for piece in [*pieces, _FIELD.sub("", pattern)] if len(piece)]
    table = np.empty((len(next(iter(block.values()))), len(pieces)), dtype=object)
    for place, piece in enumerate(pieces):
        table[:, place] = piece
    return "".join(table.ravel().tolist())
