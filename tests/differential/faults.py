"""Popeye's known faults, read from the files of faults/."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .features import FEATURES
from .problem import Problem


@dataclass(frozen=True)
class Fault:
    name: str
    reason: str
    features: Sequence[str] = ()
    partners: Sequence[str] = ()
    input: str = ""
    lines: str = ""
    ignoring: str = ""
    arguments: Sequence[str] = ()

    def __post_init__(self) -> None:
        if unknown := {*self.features, *self.partners} - FEATURES.keys():
            raise ValueError(f"{self.name}: unknown features {sorted(unknown)}")
        if not (self.arguments or (self.features or self.partners) and self.lines):
            raise ValueError(f"{self.name}: give `arguments`, or `lines` with features or partners")

    def covers(self, problem: Problem, differences: Sequence[str]) -> bool:
        names = {it for name in problem.features() for it in (name, FEATURES[name].like)}
        return (
            names.issuperset(self.features)
            and not (self.partners and names.isdisjoint(self.partners))
            and bool(re.search(self.input, problem.text()))
            and all(re.search(self.lines, line) for line in differences)
            and (not self.ignoring or self._cancel_out(differences))
        )

    def _cancel_out(self, differences: Sequence[str]) -> bool:
        bare = {re.sub(self.ignoring, "", line) for line in differences}
        opposite = {"missing": "extra", "extra": "missing"}
        parts = (line.partition(":") for line in bare)
        return all(f"{opposite.get(kind)}:{path}" in bare for kind, _, path in parts)


def load_faults() -> list[Fault]:
    return [
        Fault(name, **fields)
        for path in sorted(Path(__file__).with_name("faults").glob("*.toml"))
        for name, fields in tomllib.loads(path.read_text("utf-8")).items()
    ]
