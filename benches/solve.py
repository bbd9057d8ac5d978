#!/usr/bin/env python3
"""Measure `mab solve` on long problems: against Popeye, on more threads, and in shards.

Each mode also checks that the solutions agree.
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, mean

PROBLEM = re.compile(r"(BeginProblem\nTitle (.*?)\n.*?EndProblem\n)", re.S)
MOVE = re.compile(r"[A-Z]*[a-h][1-8][-*][a-h][1-8](?:=[A-Z]+)?|0-0(?:-0)?")


@dataclass(frozen=True)
class Run:
    output: str
    cpu: float
    wall: float
    megabytes: float

    def solutions(self) -> list[list[str]]:
        """The moves of each line. The programs list them in different orders."""
        return sorted(filter(None, map(MOVE.findall, self.output.splitlines())))


def run(command: list[str], problem: str = "") -> Run:
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as printed:
        given.write(problem)
        given.seek(0)
        started = time.monotonic()
        child = subprocess.Popen(command, stdin=given, stdout=printed)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        wall = time.monotonic() - started
        if child.returncode:
            sys.exit(f"{command[0]} ended with status {child.returncode} on\n{problem}")
        printed.seek(0)
        return Run(printed.read(), usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)


def agree(one: Run, other: Run, problem: str) -> None:
    if one.solutions() != other.solutions():
        sys.exit(f"the solutions differ on\n{problem}")


def against_popeye(mab: str, popeye: str, problem: str) -> tuple[float, str]:
    ours, theirs = (
        run([mab, "solve", "--threads", "1"], problem),
        run([popeye, "-maxmem", "1G"], problem),
    )
    agree(ours, theirs, problem)
    remark = f"Popeye {theirs.cpu:.1f} s, Mab {ours.cpu:.2f} s, {len(ours.solutions())} lines"
    return theirs.cpu / ours.cpu, remark


def on_threads(mab: str, threads: int, problem: str) -> tuple[float, str]:
    one, many = (run([mab, "solve", "--threads", str(count)], problem) for count in (1, threads))
    agree(one, many, problem)
    remark = f"{one.wall:.2f} s, then {many.wall:.2f} s and {many.megabytes:.0f} MB"
    return one.wall / many.wall, remark


def in_shards(mab: str, count: int, problem: str) -> tuple[float, str]:
    solve = [mab, "solve", "--threads", "1"]
    shards = [run([*solve, "--shard", f"{number + 1}/{count}"], problem) for number in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, str(number)) for number in range(count)]
        for file, shard in zip(files, shards, strict=True):
            file.write_text(shard.output)
        merged = run([mab, "merge", "--threads", "1", *map(str, files)])
    whole, times = run(solve, problem), [shard.cpu for shard in shards]
    agree(whole, merged, problem)
    remark = f"whole {whole.cpu:.1f} s, mean shard {mean(times):.2f} s, merge {merged.cpu:.2f} s"
    return max(times) / mean(times), remark


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mab", default="target/release/mab", metavar="PATH")
    parser.add_argument(
        "--problems", type=Path, default=Path(__file__).with_name("long.inp"), metavar="FILE"
    )
    parser.add_argument(
        "--only", default="", metavar="REGEX", help="the problems whose title has this"
    )
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument("--popeye", metavar="PATH", help="its CPU time over Mab's, on one thread")
    mode.add_argument(
        "--threads", type=int, metavar="N", help="the wall time of one thread over that of N"
    )
    mode.add_argument(
        "--shards", type=int, metavar="N", help="the CPU time of the longest over the mean"
    )
    args = parser.parse_args()

    ratios = []
    for problem, title in PROBLEM.findall(args.problems.read_text()):
        if not re.search(args.only, title):
            continue
        if args.popeye:
            ratio, remark = against_popeye(args.mab, args.popeye, problem)
        elif args.threads:
            ratio, remark = on_threads(args.mab, args.threads, problem)
        else:
            ratio, remark = in_shards(args.mab, args.shards, problem)
        ratios.append(ratio)
        print(f"{title:24}{ratio:8.2f}x  {remark}", flush=True)
    if not ratios:
        sys.exit("no problem was selected")
    print(f"{'geometric mean':24}{geometric_mean(ratios):8.2f}x")


if __name__ == "__main__":
    main()
