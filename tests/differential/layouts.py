"""Skeleton positions in which the winning side has a fair chance of reaching a goal."""

from collections.abc import Callable
from dataclasses import replace

from .position import CORNERS, FILES, OTHER, SQUARES, Position, distance, rank_of
from .problem import Unit

EDGES = [square for square in SQUARES if square[0] in "ah" or square[1] in "18"]


def cluster(position: Position, winner: str) -> None:
    position.add_kings()
    position.add(winner, position.rng.choice("QRBSP"), 2)


def corner(position: Position, winner: str) -> None:
    rng = position.rng
    position.centre = rng.choice(CORNERS if rng.random() < 0.7 else EDGES)
    position.put(OTHER[winner], "K", position.centre)
    position.add(winner, "K", 2, least=2)
    position.add(winner, rng.choice("QQR"), 4, least=2)


def hunt(position: Position, winner: str) -> None:
    corner(position, winner)
    position.add(winner, position.rng.choice("QRRBS"), 3, least=2)


def victim(position: Position, winner: str) -> None:
    """The side that reaches the goal is the one that is hunted."""
    hunt(position, OTHER[winner])


def homes(position: Position, winner: str) -> None:
    """Two of the loser's units stand close together, one of them where it would be reborn."""
    rng, loser = position.rng, OTHER[winner]
    piece, file = rng.choice(list(zip("RSBQBSR", "abcdfgh", strict=True)))
    position.centre = f"{file}{rank_of(loser, 1)}"
    if rng.random() < 0.5:
        position.put(loser, piece, position.centre)
        position.add(loser, piece, 2)
    else:
        position.put(loser, rng.choice("QR"), position.centre)
        position.put(loser, piece, f"{file}{rank_of(loser, rng.choice([2, 3]))}")
    position.add(winner, rng.choice("QQRB"), 3)
    position.centre = f"{rng.choice('cdef')}{rank_of(loser, 5)}"
    position.add_kings()


def castlings(position: Position, winner: str) -> None:
    """Both sides may castle."""
    for colour in OTHER:
        rank = rank_of(colour, 1)
        position.put(colour, "K", f"e{rank}")
        for file in position.rng.choice(["a", "h", "ah"]):
            position.put(colour, "R", f"{file}{rank}")


def duel(position: Position, winner: str) -> None:
    """Both kings are hunted."""
    squares = position.rng.sample(CORNERS, 2)
    for colour, square in zip(OTHER, squares, strict=True):
        position.put(colour, "K", square)
    for colour, square in zip(OTHER, squares, strict=True):
        position.centre = square
        position.add(OTHER[colour], "Q", 3, least=2)
        position.add(OTHER[colour], position.rng.choice("RRBS"), 2, least=2)


def castling(position: Position, winner: str) -> None:
    rng = position.rng
    for colour in OTHER:
        if colour == winner or rng.random() < 0.3:
            rank = rank_of(colour, 1)
            position.put(colour, "K", f"e{rank}")
            for file in rng.choice(["a", "h", "h", "ah"]):
                position.put(colour, "R", f"{file}{rank}")
    position.centre = f"{rng.choice('cdefg')}{rank_of(winner, 3)}"
    position.add_kings()


def passant(position: Position, winner: str) -> None:
    """A pawn is about to step past an enemy pawn, or has just done so."""
    rng = position.rng
    file = rng.randrange(1, 7)
    just_played = rng.random() < 0.3
    taker = rng.choice(list(OTHER)) if just_played else winner
    path = [f"{FILES[file]}{rank_of(OTHER[taker], rank)}" for rank in (2, 3, 4)]
    position.put(OTHER[taker], "P", path[2 if just_played else 0])
    position.put(taker, "P", FILES[file + rng.choice([-1, 1])] + path[2][1])
    if just_played:
        position.options.append("EnPassant " + "".join(path))
    position.reserved.update(path)
    position.centre = path[1]
    position.add_kings()


def blockade(position: Position, winner: str) -> None:
    """Pawns that run into each other, and no kings, so both sides can run out of moves."""
    rng = position.rng
    for file in rng.sample("cdef", 2):
        rank = rng.randrange(2, 5)
        position.put("white", "P", f"{file}{rank}")
        position.put("black", "P", f"{file}{rank + rng.choice([1, 2, 2, 3])}")
        position.centre = f"{file}{rank}"


def republic(position: Position, winner: str) -> None:
    """No kings, and force enough to mate one near the edge."""
    position.centre = position.rng.choice(EDGES)
    position.add(winner, position.rng.choice("QRR"), 3)
    position.add(winner, position.rng.choice("RBS"), 2)


def besieged(position: Position, winner: str) -> None:
    """Both kings are attacked, as antikings must be."""
    position.add_kings()
    for colour in OTHER:
        for king in position.kings(colour):
            unit = Unit(OTHER[colour], position.rng.choice("QRRBS"), "")
            posts = [
                square
                for square in filter(position.is_free, SQUARES)
                if position.attacks(replace(unit, square=square), king.square)
            ]
            if posts:
                position.put(unit.colour, unit.piece, position.rng.choice(posts))


def boxed(position: Position, winner: str) -> None:
    """No king has a flight, for under SAT a flight is a check."""
    rng = position.rng
    colours = [OTHER[winner], winner][: rng.choice([1, 1, 2])]
    for colour, king in zip(
        colours, rng.sample(["a1", "h8"] if rng.random() < 0.5 else ["a8", "h1"], 2), strict=False
    ):
        position.centre = king
        position.put(colour, "K", king)
        flights = [square for square in SQUARES if distance(king, square) == 1]
        if rng.random() < 0.7:
            file = "b" if king[0] == "a" else "g"
            position.put(OTHER[colour], "R", f"{file}{rng.choice('45')}")
            flights = [square for square in flights if square[0] != file]
        for square in flights:
            position.put(colour, rng.choice("BSR" if square[1] in "18" else "BSPP"), square)


LAYOUTS: dict[str, Callable[[Position, str], None]] = {
    layout.__name__: layout
    for layout in (
        cluster,
        corner,
        hunt,
        duel,
        castling,
        passant,
        blockade,
        boxed,
        republic,
        besieged,
    )
}
LAYOUTS |= {layout.__name__: layout for layout in (victim, homes, castlings)}
