"""Decides what two answers to a problem amount to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

from .faults import Fault
from .problem import Problem
from .programs import Answer, Mab, Popeye
from .solution import differences


class Outcome(Enum):
    AGREED = "agreed"
    EXPLAINED = "explained differences"
    UNEXPLAINED = "unexplained differences"
    MAB_REFUSED = "refused by Mab"
    POPEYE_REFUSED = "refused by Popeye"
    POPEYE_TIMEOUT = "Popeye timeouts"
    POPEYE_CRASH = "Popeye crashes"


# The one complaint of Mab's that is a verdict on the position, and so can be a difference of rules.
EN_PRISE = "is already in check"

NO_REFERENCE = {
    "refused": Outcome.POPEYE_REFUSED,
    "timeout": Outcome.POPEYE_TIMEOUT,
    "crash": Outcome.POPEYE_CRASH,
}


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    problem: Problem
    popeye: Answer
    mab: Answer | None = None
    details: Sequence[str] = ()


@dataclass(frozen=True)
class Judge:
    popeye: Popeye
    mab: Mab
    faults: Sequence[Fault]

    def alone(self, problem: Problem) -> Verdict:
        """With processes of its own, so that no other problem can be to blame."""
        (popeye,) = self.popeye.afresh([problem])
        if popeye.status != "finished":
            return Verdict(NO_REFERENCE[popeye.status], problem, popeye)
        return self._compare(problem, popeye, *self.mab.solve([problem]))

    def in_batch(self, problem: Problem, popeye: Answer, mab: Answer) -> Verdict:
        if mab.status == "refused":
            return Verdict(Outcome.MAB_REFUSED, problem, popeye, mab)
        if mab.status == "finished" and not differences(problem, popeye.output, mab.output):
            return Verdict(Outcome.AGREED, problem, popeye, mab)
        verdict = self.alone(problem)
        if verdict.mab and mab.status == "finished" and verdict.outcome is not Outcome.UNEXPLAINED:
            if leak := differences(problem, verdict.mab.output, mab.output):
                details = ["Mab answers otherwise after other problems than alone", *leak]
                return Verdict(Outcome.UNEXPLAINED, problem, verdict.popeye, mab, details)
        return verdict

    def _compare(self, problem: Problem, popeye: Answer, mab: Answer) -> Verdict:
        def verdict(outcome: Outcome, details: Sequence[str] = ()) -> Verdict:
            return Verdict(outcome, problem, popeye, mab, details)

        if mab.status == "refused":
            return verdict(Outcome.MAB_REFUSED)
        if mab.status == "finished":
            lines = differences(problem, popeye.output, mab.output)
        elif EN_PRISE in mab.message:
            lines = [f"Mab: {EN_PRISE}"]
        else:
            return verdict(Outcome.UNEXPLAINED, [f"Mab: {mab.message}"])
        if not lines:
            return verdict(Outcome.AGREED)
        for fault in self.faults:
            if fault.covers(problem, lines) and self._confirms(fault, problem, mab):
                return verdict(Outcome.EXPLAINED, [fault.name])
        known = [fault for fault in self.faults if not fault.arguments]
        causes = [next((f.name for f in known if f.covers(problem, [line])), "") for line in lines]
        if all(causes):
            return verdict(Outcome.EXPLAINED, [" and ".join(sorted(set(causes)))])
        return verdict(Outcome.UNEXPLAINED, lines)

    def _confirms(self, fault: Fault, problem: Problem, mab: Answer) -> bool:
        if not fault.arguments:
            return True
        (again,) = replace(self.popeye, arguments=fault.arguments).afresh([problem])
        return again.status == "finished" and not differences(problem, again.output, mab.output)
