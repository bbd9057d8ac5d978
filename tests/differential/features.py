"""The table of features, read from features.toml."""

import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, eq=False)
class Feature:
    name: str
    kind: str
    text: Sequence[str] = ()
    piece: str = ""
    forms: dict[str, int] = field(default_factory=dict)
    winner: str = "white"
    layout: str = ""
    motif: str = ""
    without: Sequence[str] = ()
    goals: Sequence[str] = ()
    plays: Sequence[str] = ()
    plies: Sequence[int] = (1, 5)
    branching: int = 0
    weight: float = 0
    chance: float = 0

    def suits(self, goal: str, play: str) -> bool:
        return goal in (self.goals or [goal]) and play in (self.plays or [play])

    def spans(self, plies: int) -> bool:
        return self.plies[0] <= plies <= self.plies[1]


def _load() -> dict[str, Feature]:
    table = tomllib.loads(Path(__file__).with_name("features.toml").read_text("utf-8"))
    return {
        name: Feature(name, kind, **fields)
        for kind, rows in table.items()
        for name, fields in rows.items()
    }


FEATURES = _load()


def of_kind(kind: str, names: Iterable[str] = FEATURES) -> list[Feature]:
    return [FEATURES[name] for name in names if FEATURES[name].kind == kind]
