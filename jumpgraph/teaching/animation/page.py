"""Playbacks as one self-contained HTML page. The page only plays the changes recorded here."""

import html
import json
import re
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from jumpgraph.analysis import Analysis
from jumpgraph.analysis.components import CLASSES
from jumpgraph.analysis.costs import CostsByLength
from jumpgraph.analysis.documents import with_nulls
from jumpgraph.support.words import cell_name, counted
from jumpgraph.teaching.animation.clock import Clock
from jumpgraph.teaching.animation.playback import MEANING_OF_STALE, Change, Playback
from jumpgraph.teaching.searches.trace import Trace
from jumpgraph.views import palette
from jumpgraph.views.diagram import Diagram

_STYLES = ("page.css", "run.css", "layout.css")
_SCRIPTS = (
    *("data", "scene", "memory", "pen", "sheet", "labels", "cells", "arrows", "jumps", "board"),
    *("legend", "lists", "source", "run", "game", "layout", "main"),
)
# A page of one file cannot import, so the modules are joined in this order, as one script.
_IMPORTS_AND_EXPORTS = re.compile(r"(?m)^import [^;]*;|^export ")
_COMMENTS_AND_INDENTATION = re.compile(r"(?m)^ *(//.*\n|/\*.*\*/\n|\n)?| // .*")
_MOST_STARTS = 52


class Banner(NamedTuple):
    """Of a check, for the top of its page."""

    kind: str  # its verdict
    sentence: str


def page(playbacks: Sequence[Playback], title: str, verdict: Banner | None) -> str:
    clock = Clock(playbacks)
    analysis = playbacks[0].analysis
    board = analysis.board
    starts = list(zip(board.players[:_MOST_STARTS], board.start_indices.tolist(), strict=False))
    searched_from = playbacks[0].starts
    starts.sort(key=lambda start: start[1] not in searched_from)
    data = {
        "board": _board(analysis),
        "starts": starts,
        "costs": next(filter(None, map(_costs, playbacks)), None),
        "verdict": verdict and verdict._asdict(),
        "lastTick": clock.ticks - 1,
        "isCompared": len(clock.compared) > 1,
        "untimed": [] if verdict else [one.title for one in clock.untimed],
        "difference": (difference := clock.first_difference()) and difference._asdict(),
        "meaningOfStale": MEANING_OF_STALE,
        "palette": {
            "states": {state: _with_ink(colour) for state, colour in palette.STATE.items()},
            "groups": [_with_ink(colour) for colour in palette.GROUPS_BESIDE_STATES],
            "terrain": [_with_ink(colour) for colour in palette.TERRAIN],
            "wall": palette.WALL,
            "ink": palette.INK,
            "path": palette.PATH,
            "fault": palette.FAULT,
            "pointer": palette.POINTER,
            "edges": palette.EDGE,
        },
        "runs": [
            _run(playback) | {"times": clock.changes_of(run) if playbacks[1:] else None}
            for run, playback in enumerate(playbacks)
        ],
    }
    script = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    parts = {
        "title": html.escape(title),
        "style": _compact("\n".join(map(_asset, _STYLES))),
        "script": _compact(_IMPORTS_AND_EXPORTS.sub("", script)),
        # Without a `<`, no text can end the script element or open a comment.
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda field: parts[field[1]], _asset("page.html"))


def _asset(name: str) -> str:
    return (files(__package__) / "player" / name).read_text(encoding="utf-8")


def _compact(code: str) -> str:
    """Without comments and layout, since a notebook may hold the player many times."""
    return re.sub(r"(?<=[;{},(])\n", "", _COMMENTS_AND_INDENTATION.sub("", code))


def _with_ink(colour: str) -> tuple[str, str]:
    return colour, palette.ink_on(colour)


def _board(analysis: Analysis) -> dict[str, Any]:
    board = analysis.board
    diagram = Diagram(board)
    sheet = diagram.sheet
    return {
        "shape": board.shape,
        "width": sheet.width,
        "height": sheet.height,
        "hasArcs": diagram.has_arcs,
        "hasNumbers": diagram.has_numbers,
        "numbers": [diagram.number(cell) for cell in range(board.size)],
        "meaning": diagram.meaning,
        "shades": diagram.shades.tolist(),
        "prices": None if board.costs is None else board.costs.ravel().tolist(),
        "thinWalls": diagram.thin_walls.tolist(),
        "doors": diagram.doors.tolist(),
        "walls": np.flatnonzero(diagram.walls).tolist(),
        "places": np.transpose(sheet.position(np.arange(board.size))).tolist(),
        "jumps": board.jumps.ravel().tolist(),
        "goals": board.goal_indices.tolist(),
        "moves": [analysis.graph.successors(cell) for cell in range(board.size)],
        "directions": [
            (way.name if way.name[2:] else way.words, way.step) for way in board.directions
        ],
        "classNames": CLASSES,
        "classes": analysis.class_codes.ravel().tolist(),
        "distances": analysis.goal_paths.distance.tolist(),
    }


def _costs(playback: Playback) -> dict[str, Any] | None:
    """Unless it counts moves: what each move costs, and the least from each cell."""
    measure = playback.measure
    if not isinstance(measure, CostsByLength):
        return None
    board = measure.board
    cells = board.cells_at(np.arange(board.size))
    landings = map(measure.graph.successors, range(board.size))
    moves = zip(cells, landings, strict=True)
    return {
        "noun": measure.noun,
        "ofMoves": [[measure.of_move(cell, cells[to]) for to in tos] for cell, tos in moves],
        "least": with_nulls(measure.to_goal),
    }


def _run(playback: Playback) -> dict[str, Any]:
    changes = []
    for change in playback.changes():
        looks = [(cell, *look) for cell, look in change.looks.items()]
        rows = [
            (*place, row and (row.brief or row.text, row.is_stale)) for *place, row in change.rows
        ]
        about = change.sentence, change.counts, change.focus, change.fan, change.move, change.turn
        changes.append((looks, rows, change.edge, *about, change.lines, change.file))
    trace = playback.trace
    listings = [trace.listing, *trace.helpers] if trace and trace.listing.lines else []
    return {
        "title": playback.title,
        "starts": playback.starts,
        "lists": playback.lists,
        "counters": playback.counters,
        "legend": playback.legend,
        "notes": playback.notes,
        "labelWidth": playback.label_width,
        "hint": playback.hint,
        "sources": [(one.file, one.first_line, one.lines) for one in listings],
        "numbers": playback.numbers,
        "facts": playback.facts,
        "hasCosts": not playback.measure.are_moves,
        "changes": changes,
        "path": change.path,
        "pathInWords": _in_words(change, playback),
        "hasFailed": change.has_failed,
        "faults": change.faults,
        "stray": _stray(trace) if trace else None,
        "stacksTrail": bool(trace and trace.procedure == "tarjan"),
        "hasGroups": playback.has_groups,
        "edgeClasses": playback.edge_classes,
    }


def _stray(trace: Trace) -> list[int] | None:
    """How far down and right its path goes as it leaves the board."""
    if not (trace.strays_to and trace.rejected_path and len(trace.start) == 2):
        return None
    return [far - near for near, far in zip(trace.rejected_path[-1], trace.strays_to, strict=True)]


def _in_words(ending: Change, playback: Playback) -> str:
    path = playback.analysis.board.cells_at(ending.path)
    if not path:
        return ""
    cells = " ".join(map(cell_name, path))
    if playback.trace and (stray := playback.trace.strays_to):
        return f"Its path leaves the board for {cell_name(stray)}, after {cells}"
    if ending.faults:
        return f"Its path, with {counted(len(ending.faults), 'illegal move')}: {cells}"
    if playback.trace and (spare := playback.trace.spare_marks):
        return f"Its drawing has {counted(len(spare), 'mark')} beside this path: {cells}"
    measure = playback.measure if playback.trace else playback.analysis.costs("moves")
    return f"{'Its path' if ending.has_failed else 'Path'}, of {measure.size_of(path)}: {cells}"
