"""Tells whether a feature changes Popeye's answer, by solving the problem without it."""

import re
from dataclasses import replace

from .features import Feature, of_kind
from .problem import Problem, Unit
from .solution import differences

# They tell of an attribute even where it changes nothing.
INITIALS = re.compile(r"[a-z]+(P(?=[a-h][1-8])|(?=[A-Z]))")


def without(problem: Problem, feature: Feature) -> Problem | None:
    """None for a goal or a kind of play, which matters wherever there is a solution."""

    def plain(unit: Unit) -> Unit:
        if feature.kind == "piece" and unit.piece == feature.piece:
            return replace(unit, piece=feature.control or "DU")
        if feature.kind == "attribute":
            kept = tuple(word for word in unit.attributes if word not in feature.text)
            colour = "white" if unit.colour in feature.text else unit.colour
            return replace(unit, colour=colour, attributes=kept)
        return unit

    if feature.kind in ("goal", "play"):
        return None
    base = feature.control or _base(feature)
    clauses = tuple(
        replace(clause, text=base) if clause.feature == feature.name else clause
        for clause in problem.clauses
        if base or clause.feature != feature.name
    )
    return replace(problem, units=tuple(map(plain, problem.units)), clauses=clauses)


def _base(feature: Feature) -> str:
    """The condition that `feature` modifies, if any."""
    name = feature.text[0].split()[0] if feature.kind == "condition" else ""
    others = (other for other in of_kind("condition") if other is not feature)
    return name if any(name in other.text for other in others) else ""


def answers_differ(problem: Problem, output: str, control: str) -> bool:
    return bool(differences(problem, INITIALS.sub("", output), INITIALS.sub("", control)))
