"""Cuts a disagreement down until no single simplification keeps it."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from .features import FEATURES, of_kind
from .judge import Outcome, Verdict
from .problem import Problem, Unit


def shrink(verdict: Verdict, judge: Callable[[Problem], Verdict]) -> Verdict:
    def status(verdict: Verdict) -> str | None:
        return verdict.mab.status if verdict.mab else None

    # Going on from the same index, and round again, spares retrying what just failed.
    index = failures = 0
    while failures < len(candidates := list(simpler(verdict.problem))):
        trial = judge(candidates[index % len(candidates)])
        if trial.outcome is Outcome.UNEXPLAINED and status(trial) == status(verdict):
            verdict, failures = trial, 0
        else:
            index, failures = index + 1, failures + 1
    return verdict


def simpler(problem: Problem) -> Iterator[Problem]:
    for clause in problem.clauses:
        yield replace(problem, clauses=tuple(c for c in problem.clauses if c != clause))
    yield from _simpler_stipulations(problem)
    # The units of a last move stay while it is given, or the input would be at fault.
    pinned = "".join(clause.text for clause in problem.clauses if not clause.feature)
    loose = [unit for unit in problem.units if unit.square not in pinned]
    for unit in sorted(loose, key=lambda unit: unit.royal):
        if len(problem.units) > 1:
            yield replace(problem, units=tuple(u for u in problem.units if u != unit))
    for unit in loose:
        for plain in _plainer(unit):
            yield replace(problem, units=tuple(plain if u == unit else u for u in problem.units))


def _simpler_stipulations(problem: Problem) -> Iterator[Problem]:
    play = FEATURES[problem.play]
    plies = play.forms[problem.form]
    plain = [FEATURES["Direct"], FEATURES["Help"]]
    for other in plain if play in plain else [*plain, play]:
        for form, length in other.forms.items():
            if length < plies or length == plies and other in plain and play not in plain:
                yield replace(problem, play=other.name, form=form)
    if problem.goal != "AnyMove" and plies < 4:
        yield replace(problem, goal="AnyMove", goal_text="~")


def _plainer(unit: Unit) -> Iterator[Unit]:
    if unit.attributes:
        yield replace(unit, attributes=())
    elif unit.colour == "neutral":
        yield from (replace(unit, colour=colour) for colour in ("white", "black"))
    if any(unit.piece == feature.piece for feature in of_kind("piece")):
        yield from (replace(unit, piece=piece) for piece in "SQ")
