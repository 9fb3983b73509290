"""What stands between a program and its marks, apart from its answers."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from jumpgraph.classroom.assignments.assignment import Case, Finding
from jumpgraph.classroom.assignments.cases import MOST_TIME_OUTS, Trial, try_on
from jumpgraph.support.words import counted
from jumpgraph.teaching.running.programs import Program
from jumpgraph.teaching.running.starting import Hint

_PROBES = 8  # cases


def fed_as_it_expects(program: Program, trials: dict[Case, Trial]) -> Program:
    """The same program; or, if it does better so, with a path for standard input or the reverse."""
    missed = [case for case, trial in trials.items() if trial.was_run and not trial.is_right]
    rest = tuple(part for part in program.command if "{}" not in part)
    if 2 * sum(trial.is_right for trial in trials.values()) > len(trials) or not rest:
        return program
    other = replace(program, command=rest if program.takes_path else (*rest, "{}"))
    before: dict[Case, Trial] = {}
    after = {}
    for case in sorted(missed, key=lambda case: case.size)[:_PROBES]:
        before[case], after[case] = trials[case], try_on(case, other)
        if after[case].result.verdict == "time_limit":
            break
    return other if _signs_of_reading(after) > _signs_of_reading(before) else program


def _signs_of_reading(trials: dict[Case, Trial]) -> tuple[int, bool, bool]:
    """How many answers are right; and whether its outputs vary, and its answers."""
    outputs = {trial.result.output for trial in trials.values()}
    answers = {trial.answer for trial in trials.values() if trial.answer}
    right = sum(trial.is_right and case.needs_search for case, trial in trials.items())
    return right, len(outputs) > 1, len(answers) > 1


def hint_of_feeding(program: Program) -> Hint:
    if program.takes_path:
        fact = "It seems to read standard input, but it is given the name of a file."
        advice = "To grade it that way, leave {} out of the command."
    else:
        fact = "It seems to expect the name of a file, but the board comes on standard input."
        advice = "To grade it that way, add {} to the command."
    return Hint(f"{fact} So it was run again as it expects, which earns no marks.", advice)


def hints_about_answers(trials: Collection[Trial]) -> Iterator[Hint]:
    """Each thing that it does, beside giving an answer, for which a case fails."""
    answered = [trial for trial in trials if trial.answer]
    deeds = {
        "prints other text before {}": [t for t in answered if t.finding.has_words_before],
        "prints {} and then more lines": [t for t in answered if t.finding.has_words_after],
        "prints {}, but then crashes or ends with a status other than 0": [
            t for t in answered if t.result.verdict == "crash"
        ],
        "prints {}, but then does not end": [
            t for t in answered if t.result.verdict == "time_limit"
        ],
    }
    for deed, guilty in deeds.items():
        if guilty:
            answer = "the right answer" if all(trial.is_right for trial in guilty) else "its answer"
            yield Hint(f"In {counted(len(guilty), 'case')} it {deed.format(answer)}.")


def hints_about_silence(trials: Collection[Trial], program: Program) -> Iterator[Hint]:
    """Why cases have no answer at all."""
    if unread := unreadable(trials):
        cases = counted(len(unread), "case")
        is_found = all(finding.answer for finding in unread)
        fault = "its answer has another form" if is_found else "no answer could be read"
        first = next((finding for finding in unread if not finding.answer), unread[0])
        yield Hint(f"In {cases} {fault}. It must print {first.lacks}.")
        if slip := next((finding.slip for finding in unread if finding.slip), None):
            yield Hint(f"Its route is right, but it {slip}.")
    printed = {trial.printed for trial in trials if trial.was_run}
    if len(printed) == 1 and any(printed) and len({t.result.expected for t in trials}) > 2:
        yield Hint("It prints the same in every case, so it seems not to read its input.")
    if greedy := sum(trial.stopped == "memory" for trial in trials):
        limit = f"the limit of {program.memory:g} MiB"
        yield Hint(f"In {counted(greedy, 'case')} it needed more memory than {limit}.")
    if skipped := sum(not trial.was_run for trial in trials):
        cause = f"After {MOST_TIME_OUTS} time-outs in a row on small boards"
        yield Hint(f"{cause}, the rest was skipped: {counted(skipped, 'case')}.")


def unreadable(trials: Collection[Trial]) -> list[Finding]:
    return [t.finding for t in trials if t.finding.lacks and t.result.verdict == "wrong_format"]
