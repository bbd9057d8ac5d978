"""The table of features, read from the files of features/, a family each."""

import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, eq=False)
class Feature:
    name: str
    kind: str
    family: str
    text: Sequence[str] = ()
    piece: str = ""
    forms: dict[str, int] = field(default_factory=dict)
    winner: str = "white"
    layout: str = ""
    motif: str = ""
    needs: Sequence[str] = ()
    control: str = ""
    like: str = ""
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
    features: dict[str, Feature] = {}
    for path in sorted(Path(__file__).with_name("features").glob("*.toml")):
        for kind, rows in tomllib.loads(path.read_text("utf-8")).items():
            for name, fields in rows.items():
                if name in features:
                    raise ValueError(f"{path.name}: there is already a feature {name}")
                features[name] = Feature(name, kind, path.stem, **fields)
    return features


FEATURES = _load()


def of_kind(kind: str, names: Iterable[str] = FEATURES) -> list[Feature]:
    return [FEATURES[name] for name in names if FEATURES[name].kind == kind]
