"""Solve random problems with Mab and with Popeye, and shrink any disagreement.

Exit status: 0 if every difference is explained, 1 if not or if too few problems
could be compared, 2 for bad usage.
"""

import argparse
import difflib
import os
import shutil
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial

from .campaign import Campaign, Tally
from .faults import load_faults
from .features import FEATURES
from .judge import Judge, Verdict
from .programs import Mab, Popeye
from .report import print_disagreements, print_summary
from .shrink import shrink

BATCH = 50
WAVE = 20 * BATCH


def named(text: str) -> list[str]:
    """A family by its exact name, or a feature in any letter case."""
    if family := [name for name, feature in FEATURES.items() if feature.family == text]:
        return family
    names = {name.lower(): name for name in FEATURES}
    if text.lower() in names:
        return [names[text.lower()]]
    close = [names[name] for name in difflib.get_close_matches(text.lower(), names)]
    families = sorted({feature.family for feature in FEATURES.values()})
    raise argparse.ArgumentTypeError(f"no feature {text!r}; try {', '.join(close or families)}")


def features(text: str) -> list[str]:
    return [name for word in text.split(",") for name in named(word)]


def program(text: str) -> str:
    if path := shutil.which(text):
        return path
    raise argparse.ArgumentTypeError(f"cannot run {text!r}")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("python3 -m tests.differential", description=__doc__)
    add = parser.add_argument
    add("--mab", type=program, required=True, metavar="PATH")
    add("--popeye", type=program, required=True, metavar="PATH")
    add("--seed", type=int, default=1, metavar="N")
    add("--count", type=positive, default=1000, metavar="N", help="problems to compare (1000)")
    add("--jobs", type=positive, default=os.cpu_count() or 1, metavar="N")
    add("--features", type=features, metavar="A,B", help="draw the pairs from these alone")
    add("--only-feature", type=features, metavar="A,B", help="only pairs with one of these")
    add("--each", type=positive, metavar="N", help="no pairs: N problems that each feature decides")
    add("--cache", default="", metavar="FILE", help="keep Popeye's answers here")
    add("--timeout", type=positive, default=2, metavar="S", help="for Popeye, per problem (2)")
    add("--shrink", type=int, default=30, metavar="N", help="disagreements to shrink (30)")
    add("--lines", type=positive, default=12, metavar="N", help="to print of each list (12)")
    return parser.parse_args(argv)


def run(campaign: Campaign, count: int, pool: Executor) -> Tally:
    """Goes on until `count` problems are compared, or 200 pairs in a row give none."""
    tally, start, barren = Tally(), 0, 0
    while tally.run < count and barren < 200:
        numbers = range(start, start + min(WAVE, count - tally.run))
        before, start = tally.run, numbers.stop
        batches = [numbers[i : i + BATCH] for i in range(0, len(numbers), BATCH)]
        for part in pool.map(campaign.batch, batches):
            tally.add(part)
            if sys.stderr.isatty():
                print(f"{tally.run}/{count}", end="\r", file=sys.stderr)
        barren = 0 if tally.run > before else barren + len(numbers)
    return tally


def run_each(campaign: Campaign, count: int, pool: Executor) -> tuple[Tally, list[str]]:
    """Also returns the features that fell short."""
    tally, short = Tally(), []
    names = [name for name in campaign.pool if FEATURES[name].kind != "nothing"]
    parts = pool.map(partial(campaign.telling, count=count), names)
    for name, part in zip(names, parts, strict=True):
        tally.add(part)
        if part.run < count:
            short.append(f"{name} {part.run}")
    return tally, short


def varied(verdicts: Sequence[Verdict], most: int) -> list[Verdict]:
    """Picks those whose features have been seen least, so one fault does not crowd out the rest."""
    left, picked = list(verdicts), list[Verdict]()
    features = {verdict.problem: verdict.problem.features() for verdict in left}
    seen: Counter[str] = Counter()
    while left and len(picked) < most:
        best = min(left, key=lambda verdict: sum(seen[f] for f in features[verdict.problem]))
        left.remove(best)
        picked.append(best)
        seen.update(features[best.problem])
    return picked


def main(argv: Sequence[str] | None = None) -> int:
    args = parse(argv)
    popeye = Popeye(args.popeye, args.timeout, cache=args.cache)
    judge = Judge(popeye, Mab(args.mab, args.timeout), load_faults())
    campaign = Campaign(judge, args.seed, args.features or list(FEATURES), args.only_feature or [])
    with ProcessPoolExecutor(args.jobs) as pool:
        if args.each:
            tally, short = run_each(campaign, args.each, pool)
        else:
            tally = run(campaign, args.count, pool)
            short = [f"{tally.run} of {args.count}"] if tally.run < args.count else []
        picked = varied(tally.unexplained, args.shrink)
        print_disagreements(list(pool.map(partial(shrink, judge=judge.alone), picked)), args.lines)
    print_summary(tally, args.lines)
    if short:
        print("too few problems could be compared:", ", ".join(short))
    return int(bool(tally.unexplained or short))


if __name__ == "__main__":
    sys.exit(main())
