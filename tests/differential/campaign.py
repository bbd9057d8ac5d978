"""Draws pairs of features, finds a solvable problem for each, and has it judged."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from .features import FEATURES
from .generate import generate
from .judge import NO_REFERENCE, Judge, Outcome, Verdict
from .problem import Problem
from .programs import Answer, Mab
from .solution import is_solved

ATTEMPTS = 8  # candidates for a pair, before one without a solution will do
UNSCREENED = 0.1  # the share of pairs that take any candidate: false solutions matter too
BAD_START = "can capture the king"


@dataclass
class Tally:
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    solved: Counter[str] = field(default_factory=Counter)  # by goal
    goals: Counter[str] = field(default_factory=Counter)
    notes: Counter[tuple[Outcome, str]] = field(default_factory=Counter)
    unexplained: list[Verdict] = field(default_factory=list)

    @property
    def run(self) -> int:
        return self.goals.total()

    def note(self, outcome: Outcome, text: str) -> None:
        self.outcomes[outcome] += 1
        self.notes[outcome, text] += 1

    def record(self, verdict: Verdict, pair: Sequence[str]) -> None:
        outcome = verdict.outcome
        explained = outcome is Outcome.EXPLAINED
        self.note(outcome, verdict.details[0] if explained else " + ".join(sorted(pair)))
        if outcome in (Outcome.AGREED, Outcome.EXPLAINED, Outcome.UNEXPLAINED):
            self.goals[verdict.problem.goal] += 1
            self.solved[verdict.problem.goal] += is_solved(verdict.problem, verdict.popeye.output)
        if outcome is Outcome.UNEXPLAINED:
            self.unexplained.append(verdict)

    def add(self, other: "Tally") -> None:
        self.outcomes += other.outcomes
        self.solved += other.solved
        self.goals += other.goals
        self.notes += other.notes
        self.unexplained += other.unexplained


@dataclass(frozen=True)
class Campaign:
    judge: Judge
    seed: int
    pool: Sequence[str]  # what pairs are drawn from
    always: str | None  # a feature that is in every pair
    usable: Sequence[str]  # all that Mab knows

    def batch(self, numbers: range) -> Tally:
        tally = Tally()
        rngs = {number: Random(f"{self.seed}/{number}") for number in numbers}
        pairs = {number: self._pair(rng) for number, rng in rngs.items()}
        found = self._screen(rngs, pairs, tally)
        answers = self.judge.mab.solve([problem for problem, _ in found.values()])
        for (number, (problem, popeye)), mab in zip(found.items(), answers, strict=True):
            tally.record(self.judge.in_batch(problem, popeye, mab), pairs[number])
        return tally

    def _pair(self, rng: Random) -> list[str]:
        first = self.always or rng.choice(self.pool)
        others = [name for name in self.pool if name != first]
        return [first, rng.choice(others)] if others else [first]

    def _screen(
        self, rngs: dict[int, Random], pairs: dict[int, list[str]], tally: Tally
    ) -> dict[int, tuple[Problem, Answer]]:
        found: dict[int, tuple[Problem, Answer]] = {}
        waiting = list(rngs)
        for _ in range(ATTEMPTS):
            drawn = {n: p for n in waiting if (p := generate(rngs[n], pairs[n], self.usable))}
            answers = self.judge.popeye.solve(list(drawn.values()))
            waiting = []
            for (number, problem), answer in zip(drawn.items(), answers, strict=True):
                if answer.status == "finished":
                    unscreened = number not in found and rngs[number].random() < UNSCREENED
                    found[number] = problem, answer
                    if not (unscreened or is_solved(problem, answer.output)):
                        waiting.append(number)
                elif BAD_START in answer.message:
                    waiting.append(number)
                else:
                    pair = " + ".join(sorted(pairs[number]))
                    tally.note(NO_REFERENCE[answer.status], answer.message or pair)
        return found


def lacking(mab: Mab) -> list[str]:
    """The features that Mab refuses even in an otherwise orthodox problem."""

    def refused(name: str) -> bool:
        drawn = [generate(Random(i), [name], ["Mate", "Direct", "Help"]) for i in range(3)]
        return all(mab.solve([p])[0].status == "refused" for p in drawn if p)

    return [name for name in FEATURES if refused(name)]
