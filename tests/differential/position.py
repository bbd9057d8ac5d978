"""Random positions, crowded enough for things to happen in a move or two."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from .problem import FAIRY_KINGS, Unit

PAWNS = ("P", "BP", "BS", "MP", "PP", "SP")
OTHER = {"white": "black", "black": "white"}
FILES = "abcdefgh"
SQUARES = [file + rank for file in FILES for rank in "12345678"]
CORNERS = ["a1", "a8", "h1", "h8"]
# Units are reborn, promote and castle near the first and last ranks.
CENTRES = SQUARES + 2 * [square for square in SQUARES if square[1] in "1278"]


def offset(start: str, end: str) -> tuple[int, int]:
    return ord(end[0]) - ord(start[0]), int(end[1]) - int(start[1])


def distance(start: str, end: str) -> int:
    return max(map(abs, offset(start, end)))


def rank_of(colour: str, rank: int) -> int:
    return rank if colour == "white" else 9 - rank


class Position:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.centre = rng.choice(CENTRES)
        self.units: dict[str, Unit] = {}
        self.reserved: set[str] = set()
        self.options: list[str] = []

    def put(self, colour: str, piece: str, square: str) -> None:
        self.units[square] = Unit(colour, piece, square)

    def is_free(self, square: str) -> bool:
        return square not in self.units and square not in self.reserved

    def near(self, reach: int, ranks: str = "12345678", least: int = 0) -> str:
        """An empty square within reach of the centre, or as near as there is one."""
        free = [
            square
            for square in SQUARES
            if self.is_free(square)
            and square[1] in ranks
            and distance(self.centre, square) >= least
        ]
        reach = max(reach, min(distance(self.centre, square) for square in free))
        return self.rng.choice([s for s in free if distance(self.centre, s) <= reach])

    def add(self, colour: str, piece: str, reach: int = 0, least: int = 0) -> None:
        if piece in FAIRY_KINGS:
            for king in self.kings(colour):
                del self.units[king.square]
        ranks = "234567" if piece in PAWNS else "12345678"
        reach = reach or self.rng.choice([1, 2, 2, 2, 3, 7])
        self.put(colour, piece, self.near(reach, ranks, least))

    def add_kings(self, chance: float = 0.92) -> None:
        for colour in OTHER:
            if not self.kings(colour) and self.rng.random() < chance:
                self.add(colour, "K", self.rng.choice([2, 3, 7]))

    def kings(self, colour: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.royal and unit.colour == colour]

    def fill(self, size: int, pieces: Sequence[str], colours: Sequence[str]) -> None:
        while len(self.units) < size:
            self.add(self.rng.choice(colours), self.rng.choice(pieces))

    def give(self, attribute: str, pieces: Sequence[str]) -> None:
        """Makes one or two units neutral, royal and so on: some of `pieces`, if there are any."""
        others = [unit for unit in self.units.values() if not unit.royal]
        others = [unit for unit in others if unit.piece in pieces] or others
        for unit in self.rng.sample(others, min(len(others), self.rng.choice([1, 2, 2]))):
            if attribute == "royal":
                if unit.colour == "neutral":
                    continue
                for king in self.kings(unit.colour):
                    del self.units[king.square]
            if attribute == "neutral" or attribute == "halfneutral" and self.rng.random() < 0.4:
                unit = replace(unit, colour="neutral")
            if attribute != "neutral":
                unit = replace(unit, attributes=(*unit.attributes, attribute))
            self.units[unit.square] = unit

    def in_check(self) -> bool:
        """By orthodox moves only: it just spares Popeye most of the illegal starts."""
        return any(
            unit.colour != colour and self.attacks(unit, king.square)
            for colour in OTHER
            for king in self.kings(colour)
            for unit in self.units.values()
        )

    def attacks(self, unit: Unit, target: str) -> bool:
        across, up = offset(unit.square, target)
        steps = max(abs(across), abs(up))
        straight, diagonal = across * up == 0, abs(across) == abs(up)
        if {"Q": straight or diagonal, "R": straight, "B": diagonal}.get(unit.piece):
            file, rank = FILES.index(unit.square[0]), int(unit.square[1])
            return not any(
                f"{FILES[file + across * i // steps]}{rank + up * i // steps}" in self.units
                for i in range(1, steps)
            )
        return {
            "K": steps == 1,
            "S": abs(across * up) == 2,
            "P": steps == 1 and diagonal and unit.colour != ("black" if up > 0 else "white"),
        }.get(unit.piece, False)
