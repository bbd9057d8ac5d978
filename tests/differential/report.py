"""Prints the disagreements and the summary."""

import re
import textwrap
from collections.abc import Sequence

from .campaign import Tally
from .judge import Outcome, Verdict
from .problem import input_text


def _excerpt(lines: Sequence[str], most: int) -> str:
    more = [f"... and {len(lines) - most} more"] if len(lines) > most else []
    return textwrap.indent("\n".join([*lines[:most], *more]), "    ")


def _body(output: str) -> list[str]:
    return [line for line in output.splitlines() if not re.match(r"\s*$|Popeye |Mab ", line)]


def print_disagreements(verdicts: Sequence[Verdict], lines: int) -> None:
    """The smallest example of each set of features."""
    groups: dict[str, list[Verdict]] = {}
    for verdict in verdicts:
        groups.setdefault(verdict.problem.label(), []).append(verdict)
    for label, group in sorted(groups.items(), key=lambda item: (-len(item[1]), item[0])):
        verdict = min(group, key=lambda verdict: len(verdict.problem.text()))
        print(f"== {label} ({len(group)})")
        print(input_text([verdict.problem]), end="")
        print("difference:", _excerpt(verdict.details, lines), sep="\n")
        for name, answer in (("Popeye", verdict.popeye), ("Mab", verdict.mab)):
            if answer:
                print(f"{name}:", _excerpt(_body(answer.output), lines), sep="\n")
        print()


def print_summary(tally: Tally, lines: int) -> None:
    for outcome in Outcome:
        notes = [f"{n:5} {text}" for (o, text), n in tally.notes.most_common() if o is outcome]
        if notes and outcome is not Outcome.AGREED:
            print(f"{outcome.value}:", _excerpt(notes, lines), sep="\n")
    shares = (f"{goal} {tally.solved[goal]}/{n}" for goal, n in tally.goals.most_common())
    print(textwrap.fill("with a solution, by goal: " + ", ".join(shares), 100), end="\n\n")
    print(f"{tally.run:7} run")
    print(f"{tally.solved.total():7} with a solution")
    for outcome in Outcome:
        print(f"{tally.outcomes[outcome]:7} {outcome.value}")
