"""Units that bring a condition into play, where a random crowd seldom would."""

from collections.abc import Callable

from .position import OTHER, SQUARES, Position, distance, offset, rank_of
from .problem import Unit

HOME_FILES = {"Q": "d", "R": "ah", "B": "cf", "S": "bg"}


def _attack(position: Position, colour: str, piece: str, target: str) -> str | None:
    squares = [
        square
        for square in SQUARES
        if position.is_free(square) and (piece != "P" or square[1] not in "18")
        if position.attacks(Unit(colour, piece, square), target)
    ]
    if not squares:
        return None
    square = position.rng.choice(squares)
    position.put(colour, piece, square)
    return square


def facing(position: Position) -> None:
    """Like units of opposite colours attack each other."""
    if units := [unit for unit in position.units.values() if not unit.royal]:
        unit = position.rng.choice(units)
        _attack(position, OTHER[unit.colour], unit.piece, unit.square)


def alike(position: Position) -> None:
    """Like units of opposite colours are close."""
    if units := [unit for unit in position.units.values() if not unit.royal]:
        unit = position.rng.choice(units)
        position.add(OTHER[unit.colour], unit.piece, 3)


def home(position: Position) -> None:
    """A unit can capture on its rebirth square, and can be captured itself."""
    rng = position.rng
    colour, piece = rng.choice(list(OTHER)), rng.choice("QRB")
    target = f"{rng.choice(HOME_FILES[piece])}{rank_of(colour, 1)}"
    if position.is_free(target):
        position.put(OTHER[colour], rng.choice("RBS"), target)
    if square := _attack(position, colour, piece, target):
        _attack(position, OTHER[colour], rng.choice("RSP"), square)


def occupied(position: Position) -> None:
    """A unit can capture and be captured, and its rebirth square is occupied."""
    rng = position.rng
    colour, piece = rng.choice(list(OTHER)), rng.choice("QRB")
    for file in HOME_FILES[piece]:
        if position.is_free(target := f"{file}{rank_of(colour, 1)}"):
            position.put(rng.choice(list(OTHER)), rng.choice("RBS"), target)
    if position.is_free(square := position.near(3)):
        position.put(colour, piece, square)
        _attack(position, OTHER[colour], piece, square)


def promoted(position: Position) -> None:
    """A pawn is about to promote, where it can be captured."""
    rng = position.rng
    colour, file = rng.choice(list(OTHER)), rng.choice("abcdefgh")
    if position.is_free(square := f"{file}{rank_of(colour, 7)}"):
        position.put(colour, "P", square)
        _attack(position, OTHER[colour], rng.choice("RBS"), f"{file}{rank_of(colour, 8)}")
        _attack(position, OTHER[colour], "B", f"{file}{rank_of(colour, 8)}")


def spree(position: Position) -> None:
    """An officer can capture twice running."""
    colour, piece = position.rng.choice(list(OTHER)), position.rng.choice("QRBS")
    position.put(colour, piece, square := position.near(3))
    for _ in range(2):
        if victim := _attack(position, OTHER[colour], piece, square):
            position.put(OTHER[colour], "S" if piece == "B" else "B", square := victim)


def central(position: Position) -> None:
    """A unit stands on one of the four central squares."""
    rng = position.rng
    if position.is_free(square := rng.choice(["d4", "d5", "e4", "e5"])):
        position.put(rng.choice(list(OTHER)), rng.choice("QQRBS"), square)


def behind(position: Position) -> None:
    """A unit stands right behind another of its side."""
    unit = position.rng.choice(list(position.units.values()))
    _put_beside(position, unit, unit.colour, (0, -1 if unit.colour == "white" else 1))


def _put_beside(position: Position, unit: Unit, colour: str, step: tuple[int, int]) -> None:
    for square in filter(position.is_free, SQUARES):
        if offset(unit.square, square) == step:
            position.put(colour, position.rng.choice("QRBS"), square)


def behind_king(position: Position) -> None:
    """A unit stands right behind its king, or right in front of him."""
    if kings := [unit for unit in position.units.values() if unit.royal]:
        king = position.rng.choice(kings)
        _put_beside(position, king, king.colour, (0, position.rng.choice([-1, 1])))


def screening_king(position: Position) -> None:
    """A king stands between a white and a black rook, and two steps from the other king."""
    kings = position.kings("white") + position.kings("black")
    if len(kings) == 2:
        position.rng.shuffle(kings)
        king, other = kings
        file, rank = position.rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        middle = position.rng.choice([a + b for a in "cdef" for b in "3456"])
        places = {
            (0, 0): (king.colour, "K"),
            (file, rank): (king.colour, "R"),
            (-file, -rank): (other.colour, "R"),
            (2 * rank, 2 * file): (other.colour, "K"),
        }
        del position.units[king.square], position.units[other.square]
        for square in SQUARES:
            if unit := places.get(offset(middle, square)):
                position.units.pop(square, None)
                position.put(*unit, square)
        position.centre = middle


def adjoining(position: Position) -> None:
    """Two enemies are neighbours on a file or rank."""
    unit = position.rng.choice(list(position.units.values()))
    step = position.rng.choice([(0, 1), (0, -1), (1, 0), (-1, 0)])
    _put_beside(position, unit, OTHER.get(unit.colour, "white"), step)


def opposite(position: Position) -> None:
    """Two units stand opposite each other, as seen from the centre."""
    rng = position.rng
    square = SQUARES[-1 - SQUARES.index(rng.choice(list(position.units)))]
    if position.is_free(square):
        position.put(rng.choice(list(OTHER)), rng.choice("QRBS"), square)


def promoting(position: Position) -> None:
    """A pawn is about to promote."""
    colour = position.rng.choice(list(OTHER))
    position.put(colour, "P", position.near(3, str(rank_of(colour, 7))))


def checked(position: Position) -> None:
    """A king is attacked, whoever is to move."""
    if kings := [unit for unit in position.units.values() if unit.royal]:
        king = position.rng.choice(kings)
        _attack(position, OTHER[king.colour], position.rng.choice("QRBSP"), king.square)


def baseline(position: Position) -> None:
    """Each side has a pawn on its first rank."""
    for colour in OTHER:
        position.put(colour, "P", position.near(2, str(rank_of(colour, 1))))


def full_set(position: Position) -> None:
    """A side has all its officers, or all but one, and a pawn on or near its last rank."""
    rng = position.rng
    colour = rng.choice(list(OTHER))
    pawn = f"{position.centre[0]}{rank_of(colour, rng.choice([7, 7, 8]))}"
    if position.is_free(pawn):
        position.put(colour, "P", pawn)
    lacking = list("QRRBBSS")
    for unit in position.units.values():
        if unit.colour == colour and unit.piece in lacking:
            lacking.remove(unit.piece)
    rng.shuffle(lacking)
    for piece in lacking[rng.choice([0, 0, 1]) :]:
        position.add(colour, piece, 7)
    position.add(OTHER[colour], rng.choice("RBS"), 7)


def in_line(position: Position) -> None:
    """A rook stands on a king's rank or file, with room for him to castle."""
    if kings := [unit for unit in position.units.values() if unit.royal]:
        king = position.rng.choice(kings)
        squares = [
            square
            for square in filter(position.is_free, SQUARES)
            if 0 in offset(square, king.square) and distance(square, king.square) > 2
        ]
        if squares:
            position.put(king.colour, "R", position.rng.choice(squares))


MOTIFS: dict[str, Callable[[Position], None]] = {
    motif.__name__: motif
    for motif in (
        *(facing, alike, home, occupied, promoted, spree, central, behind, checked),
        *(behind_king, screening_king, adjoining, opposite, promoting, full_set, in_line, baseline),
    )
}
