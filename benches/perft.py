#!/usr/bin/env python3
"""Compare Mab's perft rate with its peers', on one thread and in CPU time.

Runs are interleaved, since the load on a machine changes, and the best of each counts.
A peer's start-up time is taken off; Mab's is not.
"""

from __future__ import annotations

import argparse
import re
import resource
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


@dataclass(frozen=True)
class Case:
    name: str
    variant: str
    depth: int
    fen: str | None = None


CASES = [
    Case("chess", "chess", 6, START),
    Case("kiwipete", "chess", 5, KIWIPETE),
    Case("pandemic", "pandemic", 6),
    Case("cylinder", "cylinder", 6),
    Case("torus-punch", "torus-punch", 5),
    Case("capablanca", "capablanca", 5),
    Case("incubus", "incubus", 3),
]

Count = tuple[int, float]  # nodes and CPU seconds


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def count(command: list[str], pattern: str, stdin: str = "") -> Count:
    before = cpu_seconds()
    run = subprocess.run(command, input=stdin, capture_output=True, text=True, check=True)
    found = re.search(pattern, run.stdout)
    if not found:
        sys.exit(f"no node count in the output of {command[0]}")
    return int(found[1]), cpu_seconds() - before


def mab(path: str, case: Case) -> Count:
    command = [path, "perft", str(case.depth), "--threads", "1", "--variant", case.variant]
    return count(command + (["--fen", case.fen] if case.fen else []), r"(\d+)\s*$")


def cozy(path: str, case: Case) -> Count:
    return count([path, str(case.depth), case.fen or START], r"(\d+) nodes")


def fairy_stockfish(path: str, case: Case) -> Count:
    def perft(depth: int) -> Count:
        position = f"fen {case.fen}" if case.fen else "startpos"
        script = f"uci\nsetoption name UCI_Variant value {case.variant}\nposition {position}\n"
        return count([path], r"Nodes searched: (\d+)", f"{script}go perft {depth}\nquit\n")

    nodes, seconds = perft(case.depth)
    return nodes, seconds - perft(1)[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mab", default="target/release/mab", metavar="PATH")
    parser.add_argument("--cozy", metavar="PATH", help="the perft example of the cozy-chess crate")
    parser.add_argument("--fairy-stockfish", metavar="PATH")
    parser.add_argument("--rounds", type=int, default=3, metavar="N")
    args = parser.parse_args()

    runners: list[tuple[str, str | None, Callable[[str, Case], Count], set[str] | None]] = [
        ("mab", args.mab, mab, None),
        ("cozy", args.cozy, cozy, {"chess"}),
        ("fairy", args.fairy_stockfish, fairy_stockfish, {"chess", "capablanca"}),
    ]
    rates: dict[tuple[str, str], float] = {}
    expected: dict[str, int] = {}
    for _ in range(args.rounds):
        for case in CASES:
            for name, path, runner, variants in runners:
                if path and (variants is None or case.variant in variants):
                    nodes, seconds = runner(path, case)
                    if expected.setdefault(case.name, nodes) != nodes:
                        sys.exit(f"{case.name}: {name} counts {nodes}, not {expected[case.name]}")
                    rates[name, case.name] = max(rates.get((name, case.name), 0), nodes / seconds)

    print(f"{'':14}{'Mab M/s':>10}{'cozy M/s':>10}{'ratio':>8}{'Fairy M/s':>11}{'ratio':>8}")
    for case in CASES:
        ours = rates["mab", case.name]
        # cozy-chess plays only chess: other games are held against its rate from the array.
        peers = [rates.get(("cozy", case.name), rates.get(("cozy", "chess")))]
        peers.append(rates.get(("fairy", case.name)))
        columns = [f"{rate / 1e6:10.1f}{ours / rate:8.2f}" if rate else " " * 18 for rate in peers]
        print(f"{case.name:14}{ours / 1e6:10.1f}{' '.join(columns)}".rstrip())


if __name__ == "__main__":
    main()
