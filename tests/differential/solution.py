"""Reads printed solutions, in a form that ignores order and spacing."""

import re
from collections import Counter

from .problem import Problem

CLOSING = re.compile(r"(?:solution finished\.|Partial solution)[^\n]*\n")
NUMBERED = re.compile(r"( *)(\d+)\.(\.\.)?")
TWIN = re.compile(r"\+?([a-z]\))")
# Post-key play prints the marks of the key without its move.
WORD = re.compile(r" *(?:(?:but|[+#=xz]|threat:|zugzwang\.|refutes\.) *)+")

# A twin's label, then the lines that lead to a line, then that line.
Path = tuple[str, ...]


def paths(output: str, duplex: bool = False) -> Counter[Path]:
    """Each line of moves, with its effects and marks, in its place in the tree."""
    found: Counter[Path] = Counter()
    twin = ""
    stack: list[tuple[int, int, str]] = []
    refuting = False
    for line in output.splitlines():
        if label := TWIN.match(line):
            twin, stack, refuting = label[1], [], False
            found[(twin,)] += 1
        elif number := NUMBERED.match(line):
            # Help and series solutions are all indented alike, so none nests in another.
            indent, ply = number.end(2), 2 * int(number[2]) + bool(number[3])
            stack = [entry for entry in stack if entry[0] < indent and entry[1] < ply]
            refuting = refuting and bool(stack)
            text = "".join(line.split())
            stack.append((indent, ply, f"but {text}" if refuting else text))
            found[(twin, *(entry[2] for entry in stack))] += 1
        elif line.strip() == "but":
            refuting = True
        elif WORD.fullmatch(line):
            found[(twin, "".join(line.split()))] += 1
        elif duplex and not line.strip():
            # Nothing else parts one side's last key from the other's set play.
            stack = []
    return found


def is_solved(problem: Problem, output: str) -> bool:
    """Whether it has a key or a line of play; tries and set play alone are no solution."""
    features = problem.features()
    if "PostKeyPlay" in features and "refutes." in output:
        return False
    first = r"1\.[^.]" if "SetPlay" in features else r"1\."
    return bool(re.search(rf"(?m)^ {{1,3}}{first}[^?\n]*$", output)) or (
        "PostKeyPlay" in features and bool(paths(output))
    )


def differences(problem: Problem, popeye: str, mab: str) -> list[str]:
    """Empty if the two agree. A line that Popeye repeats need only be printed once."""
    features = problem.features()
    want, got = (paths(output, "Duplex" in features) for output in (popeye, mab))
    if "MaxSolutions" in features:
        # Which solutions come first depends on the order of moves.
        same = want.total() == got.total()
        return [] if same else [f"count: {got.total()} lines for Popeye's {want.total()}"]
    return [
        f"{kind}: {' '.join(path).strip()}"
        for kind, group in (("missing", want.keys() - got.keys()), ("extra", got - want))
        for path in sorted(group)
    ]
