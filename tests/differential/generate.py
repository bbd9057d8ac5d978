"""Makes a random problem that uses the given features."""

import re
from collections.abc import Sequence
from random import Random

from .features import FEATURES, Feature, of_kind
from .layouts import LAYOUTS
from .motifs import MOTIFS
from .position import OTHER, Position
from .problem import Clause, Problem

# Units on the board, by half-moves of play: the longer the play, the fewer.
SIZES = {1: (6, 12), 2: (5, 9), 3: (4, 7), 4: (4, 5), 5: (3, 4)}
# Shorter play is cheaper, but longer play shows what a move leaves behind.
LENGTH_WEIGHTS = {1: 3, 2: 4, 3: 3, 4: 1, 5: 1}
POLISH = FEATURES["PolishTwin"]


def generate(rng: Random, pair: Sequence[str], usable: Sequence[str]) -> Problem | None:
    """Goals, play and options not in `pair` come from `usable`. None if the pair cannot meet."""
    needs = [name for feature in pair for name in FEATURES[feature].needs]
    wanted = [FEATURES[name] for name in dict.fromkeys([*needs, *pair])]
    stipulation = _stipulation(rng, wanted, usable)
    if not stipulation:
        return None
    play, form, goal = stipulation
    plies = play.forms[form]
    # A twin may take away the unit that the goal names.
    if "{occupied}" in goal.text[0] and any(f.kind == "twin" for f in wanted):
        return None
    wanted += [
        extra
        for extra in map(FEATURES.__getitem__, usable)
        if extra.chance and extra not in wanted and rng.random() < extra.chance
        if extra.suits(goal.name, play.name) and extra.spans(plies)
        if not any(extra.name in feature.without for feature in wanted)
    ]
    # A tenth of the starts may have a check: Popeye refuses those of the wrong side.
    checks = rng.random() < 0.1 or any(feature.motif == "checked" for feature in wanted)
    shifts = any(f.kind == "twin" and not f.text[0].startswith("condition") for f in wanted)
    for _ in range(30):
        position = _position(rng, wanted, play, goal, plies)
        # A twin can undo the last move, and NoWk alone is wrong once the colours are exchanged.
        lopsided = bool(position.kings("white")) != bool(position.kings("black"))
        unfit = (position.options and shifts) or (lopsided and POLISH in wanted)
        if (checks or not position.in_check()) and not unfit:
            break

    clauses = [Clause("option", text) for text in position.options]
    for feature in wanted:
        if feature.kind in ("condition", "option", "twin"):
            text = _fill_in(rng.choice(feature.text), position)
            clauses.append(Clause(feature.kind, text, feature.name))
    units = tuple(sorted(position.units.values(), key=lambda unit: unit.colour, reverse=True))
    goal_text = _fill_in(goal.text[0], position)
    return Problem(units, play.name, form, goal.name, goal_text, tuple(clauses))


def _stipulation(
    rng: Random, wanted: list[Feature], usable: Sequence[str]
) -> tuple[Feature, str, Feature] | None:
    def choices(kind: str) -> list[Feature]:
        asked = [feature for feature in wanted if feature.kind == kind]
        if asked:
            return asked if len(asked) == 1 else []
        return [feature for feature in of_kind(kind, usable) if feature.weight]

    def fits(play: Feature, plies: int, goal: Feature) -> bool:
        # Five half-moves are only for the features that need as many.
        length = any(f.plies[0] == 5 for f in wanted) and not goal.branching or goal.spans(plies)
        return length and all(f.suits(goal.name, play.name) and f.spans(plies) for f in wanted)

    found = [
        ((play, form, goal), (play.weight or 1) * (goal.weight or 1) * LENGTH_WEIGHTS[plies])
        for play in choices("play")
        for goal in choices("goal")
        for form, plies in play.forms.items()
        if fits(play, plies, goal)
    ]
    return rng.choices(found, [weight for _, weight in found])[0][0] if found else None


def _position(
    rng: Random, wanted: list[Feature], play: Feature, goal: Feature, plies: int
) -> Position:
    position = Position(rng)
    layout = goal.layout or rng.choices(["cluster", "castling", "passant"], [5, 1, 1])[0]
    if layout == "hunt":
        layout = play.layout or layout
    layout = next(
        (f.layout for f in wanted if f.kind in ("condition", "option") and f.layout), layout
    )
    LAYOUTS[layout](position, play.winner)
    for feature in wanted:
        if feature.motif and rng.random() < 0.7:
            MOTIFS[feature.motif](position)

    # To be stalemated, a side must have next to nothing.
    colours = [play.winner] if layout == "corner" else list(OTHER)
    pieces = [feature.piece for feature in wanted if feature.piece]
    for piece in pieces:
        for _ in range(rng.choice([1, 2]) if plies < 4 else 1):
            position.add(rng.choice(colours), piece)
    if layout != "blockade":
        if layout != "corner" or rng.random() < 0.5:
            position.add(OTHER[play.winner], rng.choice("RBSPP"), 2)
        branching = max(feature.branching for feature in [goal, *wanted])
        size = rng.randint(*SIZES[min(5, plies + branching)])
        # Few kinds of unit, so that like meets like, as Madrasi and Breton need.
        position.fill(size, [*rng.sample("QRBS", 2), "P", *pieces], colours)
    for feature in wanted:
        if feature.kind == "attribute":
            position.give(feature.text[0], [FEATURES[name].piece for name in feature.needs])
    return position


def _fill_in(text: str, position: Position) -> str:
    rng = position.rng
    named: list[str] = []

    def value(match: re.Match[str]) -> str:
        if match[1] == "distance":
            return rng.choice(["1", "1.42", "2", "2.24", "3", "4.45", "6", "8.5", "12"])
        if match[1] == "unit":
            square = rng.choice(list(position.units))
            return f"{rng.choice(list(OTHER))} {rng.choice('QRBSP')}{square}"
        if match[1] == "occupied":
            named.append(rng.choice(sorted(position.units.keys() - named) or named))
            return named[-1]
        others = sorted(position.units.keys() - position.reserved)
        if match[1] == "square" and others and rng.random() < 0.3:
            square = rng.choice(others)
        else:
            square = position.near(2)
        position.reserved.add(square)
        return square

    return re.sub(r"\{(distance|unit|occupied|square|empty)\}", value, text)
