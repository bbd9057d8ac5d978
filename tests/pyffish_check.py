"""Compares the games that Mab imports from a variants.ini with pyffish, over random games.

At every ply the two must have the same legal moves. At the end of each game, and at some plies on
the way, they must also agree on the board, the count for the move rule, and the result.
"""

import argparse
import importlib
import json
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

# It is GPL and has to be compiled, so nothing else in the repository depends on it.
pyffish: Any = importlib.import_module("pyffish")

MOVE = re.compile(r"([a-l])(\d+)([a-l])(\d+)([a-z]?)")
# How often a player takes his last move back, in those games that look for repetitions.
RETREAT = 0.5
# The plies on the way at which the results are compared.
SAMPLES = 2


class Mismatch(Exception):
    """Mab and pyffish disagree."""


@dataclass
class Game:
    """The same moves, as each program spells them."""

    theirs: list[str] = field(default_factory=list)
    ours: list[str] = field(default_factory=list)

    def first(self, plies: int) -> "Game":
        return Game(self.theirs[:plies], self.ours[:plies])

    def differs(self, what: str) -> Mismatch:
        return Mismatch(f"{what}, after '{' '.join(self.ours)}'")


class Mab:
    """One game of the file, through UCI and `mab replay`."""

    def __init__(self, program: str, path: Path, name: str) -> None:
        self.program, self.variant = program, f"{path}#{name}"
        self.process = subprocess.Popen(
            [program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.ask(
            f"uci\nsetoption name VariantPath value {self.variant}\n"
            f"setoption name UCI_Variant value {name}\ngo perft 1"
        )

    def ask(self, orders: str) -> list[str]:
        assert self.process.stdin and self.process.stdout
        print(orders, file=self.process.stdin, flush=True)
        lines: list[str] = []
        for line in self.process.stdout:
            if line.startswith("Nodes searched"):
                return lines
            if line.startswith("info string error"):
                raise Mismatch(line.strip())
            lines.append(line)
        raise Mismatch(f"Mab has ended on: {orders}")

    def moves(self, game: Game) -> list[str]:
        lines = self.ask(f"position startpos moves {' '.join(game.ours)}\ngo perft 1")
        return sorted(line.split(":")[0] for line in lines if line.strip())

    def replay(self, games: list[Game]) -> list[dict[str, Any]]:
        text = "".join(f'[Event "?"]\n\n{" ".join(game.ours)}\n\n' for game in games)
        command = [self.program, "replay", "--json", "--variant", self.variant]
        run = subprocess.run(command, input=text, capture_output=True, text=True)
        if run.returncode != 0:
            raise Mismatch(f"mab replay: {run.stderr}")
        return [json.loads(line) for line in run.stdout.splitlines()]

    def close(self) -> None:
        self.process.communicate("quit\n")


class Fish:
    """The same game in pyffish."""

    def __init__(self, name: str) -> None:
        self.name, self.start = name, pyffish.start_fen(name)

    def ask(self, question: str, moves: list[str]) -> Any:
        return getattr(pyffish, question)(self.name, self.start, moves)

    def castles(self, game: Game, move: str) -> bool:
        return bool(pyffish.get_san(self.name, self.ask("get_fen", game.theirs), move)[:3] == "O-O")

    def state(self, game: Game) -> tuple[str, str, str]:
        """The board with the side to move, the count for the move rule, and the result."""
        fields = self.ask("get_fen", game.theirs).split()
        if self.ask("legal_moves", game.theirs):
            is_over, value = self.ask("is_optional_game_end", game.theirs)
        else:
            is_over, value = True, self.ask("game_result", game.theirs)
        if not is_over:
            result = "*"
        elif value == 0:
            result = "1/2-1/2"
        else:
            result = "1-0" if (value > 0) == (fields[1] == "w") else "0-1"
        return " ".join(fields[:2]), fields[-2], result


def parts(move: str) -> tuple[str, ...]:
    found = MOVE.fullmatch(move)
    return found.groups() if found else (move,) * 5


def wing(move: str) -> tuple[str, str, str, bool]:
    file, rank, to_file, to_rank, _ = parts(move)
    return file, rank, to_rank, to_file > file


def pair_moves(fish: Fish, game: Game, theirs: list[str], ours: list[str]) -> dict[str, str]:
    """Mab's name for each move. Only a castling may have another: the square of the partner."""
    names = {move: move for move in theirs if move in ours}
    for move in set(theirs) - set(ours):
        twins = [other for other in ours if other not in theirs and wing(other) == wing(move)]
        if twins and fish.castles(game, move):
            names[move] = twins[0]
    if sorted(names.values()) != ours or set(names) != set(theirs):
        only_ours = sorted(set(ours) - set(names.values()))
        only_theirs = sorted(set(theirs) - set(names))
        raise game.differs(f"only Mab has {only_ours}, only pyffish has {only_theirs}")
    return names


def play(mab: Mab, fish: Fish, chance: random.Random, plies: int, retreats: bool) -> Game:
    """Prefers moves that have seldom been legal, such as castlings. It claims no draw."""
    game, seen = Game(), Counter[str]()
    while True:
        theirs = sorted(fish.ask("legal_moves", game.theirs))
        names = pair_moves(fish, game, theirs, mab.moves(game))
        if not theirs or len(game.theirs) == plies:
            return game
        seen.update(theirs)
        [move] = chance.choices(theirs, [1 / seen[move] for move in theirs])
        if retreats and len(game.theirs) >= 2 and chance.random() < RETREAT:
            file, rank, to_file, to_rank, _ = parts(game.theirs[-2])
            back = to_file + to_rank + file + rank
            move = back if back in theirs else move
        game.theirs.append(move)
        game.ours.append(names[move])


def compare(options: argparse.Namespace, name: str) -> tuple[int, set[str]]:
    """The number of positions compared, and the ways in which games ended."""
    mab, fish = Mab(options.mab, options.file, name), Fish(name)
    chance = random.Random(f"{options.seed} {name}")
    try:
        games = [play(mab, fish, chance, options.plies, n % 4 == 3) for n in range(options.games)]
        samples = [
            game.first(chance.randint(1, len(game.ours)))
            for game in games
            for _ in range(SAMPLES if game.ours else 0)
        ]
        stops = games + samples
        records = mab.replay(stops)
    finally:
        mab.close()
    for game, record in zip(stops, records, strict=True):
        fields = record["fen"].split()
        ours, theirs = (" ".join(fields[:2]), fields[-2], record["result"]), fish.state(game)
        if ours != theirs:
            raise game.differs(f"Mab has {ours}, pyffish has {theirs}")
    positions = sum(len(game.ours) + 1 for game in games)
    return positions, {record["reason"] for record in records if record["reason"]}


def candidates(options: argparse.Namespace, built_in: list[str]) -> Iterator[tuple[str, bool]]:
    """Each game that is asked for, and whether Mab imports it."""
    command = [options.mab, "list", "variants", "--json"]
    if options.built_in or options.only:
        for name in options.only.split(",") if options.only else built_in:
            run = subprocess.run([*command, f"{options.file}#{name}"], capture_output=True)
            if run.returncode not in (0, 3):
                sys.exit(run.stderr.decode())
            yield name, run.returncode == 0
    else:
        for line in subprocess.check_output([*command, str(options.file)]).splitlines():
            entry = json.loads(line)
            yield entry["name"], entry["imports"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a variants.ini")
    parser.add_argument("--mab", default="target/release/mab")
    parser.add_argument("--games", type=int, default=20, help="random games of each variant")
    parser.add_argument("--plies", type=int, default=200, help="the most in one game")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", metavar="A,B", help="these variants only")
    parser.add_argument("--built-in", action="store_true", help="pyffish's own, not the file's")
    options = parser.parse_args()
    built_in = pyffish.variants()
    pyffish.load_variant_config(options.file.read_text(errors="replace"))
    total = imported = matched = positions = 0
    for name, imports in candidates(options, built_in):
        total += 1
        if not imports:
            continue
        imported += 1
        try:
            count, endings = compare(options, name)
        except Mismatch as mismatch:
            print(f"{name:25} DIFFERS: {mismatch}", flush=True)
            continue
        matched, positions = matched + 1, positions + count
        print(f"{name:25} {count:6} positions  {', '.join(sorted(endings))}", flush=True)
    print(f"{imported} of {total} games import; {matched} match pyffish in {positions} positions")
    return int(matched < imported)


if __name__ == "__main__":
    sys.exit(main())
