"""One run of a function under the recorder and the guard, as plain values that can be sent."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from jumpgraph.support.errors import CallError
from jumpgraph.support.words import shown
from jumpgraph.teaching.routes import results
from jumpgraph.teaching.routes.results import Ending, failure
from jumpgraph.teaching.running import sources, suggestions
from jumpgraph.teaching.running.calls import Call
from jumpgraph.teaching.running.guard import NOT_THEIRS, Guard, Limits
from jumpgraph.teaching.running.loading import Loaded
from jumpgraph.teaching.running.sources import Listing
from jumpgraph.teaching.searches.algorithms import ALGORITHMS, Search
from jumpgraph.teaching.searches.problem import Problem
from jumpgraph.teaching.searches.recorder import Recorder
from jumpgraph.teaching.searches.steps import COMPONENT, Step, labels_in, listener


@dataclass(frozen=True)
class Record:
    name: str
    ending: Ending
    listing: Listing
    helpers: tuple[Listing, ...] = ()
    steps: tuple[Step, ...] = ()
    frontiers: dict[str, str] = field(default_factory=dict)
    returned: str | None = None  # as Python shows it
    is_tour: bool = False
    is_ours: bool = False
    weighs: bool = False  # it called `problem.cost`
    taken: dict[str, str] = field(default_factory=dict)  # `grid`, `graph` or their kin, as text
    floor: str | None = None  # the character for an open cell in its `grid()`
    printed: str = ""
    skipped: str = ""  # what of its file could not be run
    has_quit: bool = False
    is_untidy: bool = False  # it left a thread running, or took much memory

    def having_printed(self, text: str) -> "Record":
        """To quit after printing is to return nothing."""
        if not (self.has_quit and text):
            return replace(self, printed=text)
        ending = Ending("no_path", last_line=self.ending.last_line)
        return replace(self, printed=text, ending=ending, returned="None")


def record_function(function: Search, problem: Problem, limits: Limits) -> Record:
    subject = sources.subject_of(function)
    record = _record(function, subject, sources.file_of(subject), problem, limits)
    call = suggestions.call_to_copy(function, prefix="problem.")
    return _with_advice(record, function, call and f"pass lambda problem: {call}")


def record_call(call: Call, problem: Problem, limits: Limits, loaded: Loaded) -> Record:
    function = call.as_search(loaded)
    subject = sources.subject_of(call.subject(loaded.names))
    file = sources.file_of(subject)
    if not file or Path(file).parent != Path(call.location).parent:
        file = call.location
    record = replace(_record(function, subject, file, problem, limits), skipped=loaded.skipped)
    better = suggestions.call_to_copy(function)
    return _with_advice(record, function, better and f'write the call: "{call.file}:{better}"')


def _with_advice(record: Record, function: Search, advice: str | None) -> Record:
    """A function that failed on a problem, and whose parameters ask for something else."""
    if not advice or record.ending.fault != "exception" or record.steps:
        return record
    if suggestions.takes_a_problem(function):
        error = (
            f"{record.ending.error}. It was given a problem; if it takes something else, {advice}"
        )
        return replace(record, ending=replace(record.ending, error=error))
    return replace(record, ending=failure("call", f"it does not take one problem, so {advice}"))


def _record(
    function: Search, subject: Any, file: str | None, problem: Problem, limits: Limits
) -> Record:
    recorder = Recorder(problem.board, file, limits.steps, NOT_THEIRS)
    guard = Guard(file, limits, lambda: len(recorder.steps))

    def work() -> tuple[Ending, str]:
        token = listener.set(recorder)
        try:
            returned = function(problem)
            line = guard.return_line
            ending = _judged(returned, problem, recorder)
            return replace(ending, last_line=line or guard.return_line), shown(returned)
        finally:
            listener.reset(token)

    is_ours = any(function is ours for ours in ALGORITHMS.values())
    (guard.run_openly if is_ours else guard.run)(work)
    if isinstance(guard.error, CallError):
        raise guard.error
    steps = recorder.finish()
    returned = None
    if recorder.is_full:
        places = sources.down_to_a_loop(guard.stopped_in or sources.places_of(guard.error, file))
        ending = sources.placed(Ending("step_limit", fault="endless"), file, places)
    elif failed := sources.failure_under(guard, file):
        ending = failed
    else:
        ending, returned = guard.value
        ending = replace(ending, last_line=ending.last_line or recorder.last_line)
    if place := ending.raised_at:
        ending = replace(ending, raised_at=(recorder.name_of_helper(place[0]), place[1]))

    lines: defaultdict[str | None, set[int | None]] = defaultdict(set, {None: {ending.last_line}})
    places_run = {(step.file, step.line) for step in steps}
    for name, line in [*places_run, *filter(None, [ending.raised_at])]:
        lines[name].add(line)
    helpers = (
        replace(sources.listing_of(None, path, lines[name]), file=name)
        for name, path in recorder.helpers.items()
    )

    return Record(
        name=getattr(subject, "__name__", "search"),
        ending=ending,
        listing=sources.listing_of(subject, file, lines[None]),
        helpers=tuple(helpers),
        steps=steps,
        frontiers=dict(recorder.frontiers),
        returned=returned,
        is_tour=recorder.is_tour and not (ending.path or ending.rejected_path),
        is_ours=is_ours,
        weighs=recorder.weighs,
        taken=dict(recorder.taken),
        floor=recorder.floor,
        has_quit=isinstance(guard.error, SystemExit),
        is_untidy=guard.is_running or guard.stopped_for == "memory",
    )


def _judged(returned: Any, problem: Problem, recorder: Recorder) -> Ending:
    ending = results.ending_of(returned, problem.start, problem.analysis, recorder.floor)
    if ending.status != "no_path" or not recorder.is_tour:
        return ending
    error = results.fault_of_components(labels_in(recorder.steps, COMPONENT), problem.analysis)
    return failure("wrong_components", error) if error else Ending("found")
