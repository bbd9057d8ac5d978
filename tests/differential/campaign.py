"""Draws pairs of features, finds a solvable problem for each, and has it judged."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import blake2s
from random import Random

from .control import answers_differ, without
from .features import FEATURES
from .generate import generate
from .judge import NO_REFERENCE, Judge, Outcome, Verdict
from .problem import Problem
from .programs import Answer
from .solution import is_solved

ATTEMPTS = 8  # candidates for a pair, before one without a solution will do
UNSCREENED = 0.1  # the share of pairs that take any candidate: false solutions matter too
PATIENCE = 40  # candidates for each problem in which a feature must matter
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
    always: Sequence[str]  # one of these is in every pair

    def batch(self, numbers: range) -> Tally:
        tally = Tally()
        rngs = {number: Random(f"{self.seed}/{number}") for number in numbers}
        pairs = {number: self._pair(number) for number in numbers}
        found = self._screen(rngs, pairs, tally)
        answers = self.judge.mab.solve([problem for problem, _ in found.values()])
        for (number, (problem, popeye)), mab in zip(found.items(), answers, strict=True):
            tally.record(self.judge.in_batch(problem, popeye, mab), pairs[number])
        return tally

    def telling(self, name: str, count: int) -> Tally:
        """Compares `count` problems in which the feature changes the answer, if it finds them."""
        tally = Tally()
        for start in range(0, PATIENCE * count, count):
            rngs = (Random(f"{self.seed}/{name}/{n}") for n in range(start, start + count))
            drawn = [p for rng in rngs if (p := generate(rng, [name], list(FEATURES)))]
            found = self._decisive(name, drawn)[: count - tally.run]
            answers = self.judge.mab.solve([problem for problem, _ in found])
            for (problem, popeye), mab in zip(found, answers, strict=True):
                tally.record(self.judge.in_batch(problem, popeye, mab), [name])
            if tally.run >= count or tally.outcomes[Outcome.MAB_REFUSED] > 3 * count:
                break
        return tally

    def _decisive(self, name: str, drawn: Sequence[Problem]) -> list[tuple[Problem, Answer]]:
        solve = self.judge.popeye.solve
        found = [it for it in zip(drawn, solve(drawn), strict=True) if it[1].status == "finished"]
        controls = [control for p, _ in found if (control := without(p, FEATURES[name]))]
        if not controls:
            return [(p, answer) for p, answer in found if is_solved(p, answer.output)]
        return [
            (problem, answer)
            for (problem, answer), control in zip(found, solve(controls), strict=True)
            if control.status == "finished"
            if answers_differ(problem, answer.output, control.output)
        ]

    def _pair(self, number: int) -> list[str]:
        """Each feature draws a lot of its own, so a new one leaves most pairs as they were."""

        def draw(names: Sequence[str], turn: int) -> str:
            salt = f"{self.seed}/{number}/{turn}/"
            return min(names, key=lambda name: blake2s((salt + name).encode()).digest())

        first = draw(self.always or self.pool, 1)
        others = [name for name in self.pool if name != first]
        return [first, draw(others, 2)] if others else [first]

    def _screen(
        self, rngs: dict[int, Random], pairs: dict[int, list[str]], tally: Tally
    ) -> dict[int, tuple[Problem, Answer]]:
        found: dict[int, tuple[Problem, Answer]] = {}
        waiting = list(rngs)
        for _ in range(ATTEMPTS):
            drawn = {n: p for n in waiting if (p := generate(rngs[n], pairs[n], list(FEATURES)))}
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
