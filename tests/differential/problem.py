"""A problem in parts that can be dropped one by one, and its text in Popeye's language."""

from collections.abc import Iterable
from dataclasses import dataclass

from .features import FEATURES, of_kind

FAIRY_KINGS = ("PO", "ST")


@dataclass(frozen=True)
class Unit:
    colour: str
    piece: str
    square: str
    attributes: tuple[str, ...] = ()

    @property
    def royal(self) -> bool:
        return self.piece in ("K", *FAIRY_KINGS) or "royal" in self.attributes

    def __str__(self) -> str:
        return " ".join([self.colour, *self.attributes, self.piece + self.square])


@dataclass(frozen=True)
class Clause:
    """A condition, an option or a twin. `feature` is empty for a fact about the position."""

    command: str
    text: str
    feature: str = ""


@dataclass(frozen=True)
class Problem:
    units: tuple[Unit, ...]
    play: str
    form: str
    goal: str
    goal_text: str
    clauses: tuple[Clause, ...] = ()

    def features(self) -> frozenset[str]:
        words = {word for u in self.units for word in (u.colour, u.piece, *u.attributes)}
        return frozenset(
            [self.play, self.goal]
            + [clause.feature for clause in self.clauses if clause.feature]
            + [piece.name for piece in of_kind("piece") if piece.piece in words]
            + [attribute.name for attribute in of_kind("attribute") if attribute.text[0] in words]
        )

    def label(self) -> str:
        """The features that set it apart: all but the everyday goals and kinds of play."""
        names = self.features()
        return " + ".join(sorted([name for name in names if not FEATURES[name].weight] or names))

    def text(self) -> str:
        kings = {unit.colour for unit in self.units if unit.royal}
        options = ["NoBoard", *self._texts("option")]
        for colour, option in (("white", "NoWk"), ("black", "NoBk")):
            if colour not in kings:
                options.append(option)
        command = "sstipulation" if self.play == "Structured" else "stipulation"
        lines = [
            "pieces " + " ".join(map(str, self.units)),
            f"{command} {self.form.replace('@', self.goal_text)}",
            "option " + " ".join(options),
            *(f"condition {text}" for text in _join_families(self._texts("condition"))),
            *(f"twin {text}" for text in self._texts("twin")),
        ]
        return "\n".join(lines)

    def _texts(self, command: str) -> list[str]:
        return [clause.text for clause in self.clauses if clause.command == command]


def _join_families(conditions: list[str]) -> list[str]:
    """`Circe Mirror` and `Circe Clone` make `Circe Mirror Clone`."""
    families: dict[str, list[str]] = {}
    # LastCapture is a condition of its own to Popeye, so no modifier may follow it.
    for condition in sorted(conditions, key=lambda text: "LastCapture" in text):
        name, *modifiers = condition.split()
        families.setdefault(name, [name]).extend(modifiers)
    return [" ".join(words) for words in families.values()]


def input_text(problems: Iterable[Problem]) -> str:
    body = "\nNextProblem\n".join(problem.text() for problem in problems)
    return f"BeginProblem\n{body}\nEndProblem\n"
