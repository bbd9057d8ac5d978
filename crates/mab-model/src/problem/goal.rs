use std::fmt;

use crate::Coordinates;

/// What the last move must bring about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// `#`
    Mate,
    /// `=`
    Stalemate,
    /// `#=`
    MateOrStalemate,
    /// `==`: neither side could move, and neither is in check.
    DoubleStalemate,
    /// `##`: a side that has a legal move mates both kings instead.
    DoubleMate,
    /// `##!`: a side that is mated mates in return, and stays mated.
    CounterMate,
    /// `!=`: the side that has moved could not move again, and gives no check.
    AutoStalemate,
    /// `!#`: the side that has moved is in check, and could not escape even by moving again.
    AutoMate,
    /// `+`
    Check,
    /// `x`
    Capture,
    /// `%`: a capture, whose victim is not reborn.
    WinAPiece,
    /// `ep`
    EnPassant,
    /// `00`
    Castling,
    /// `ze4`: the unit that moves ends on this square.
    Target(Coordinates),
    /// `c81`: the unit that moves ends on its side's farthest rank.
    Chess81,
    /// `ke4`: the unit that moves ends as the only neighbour of the unit that the diagram has here.
    Kiss(Coordinates),
    /// `ct`: the unit that moves ends on its square in the diagram.
    Circuit,
    /// `ctr`: the victim is reborn on its square in the diagram.
    CircuitByRebirth,
    /// `<>`: the unit that moves and another of its side have changed places since the diagram.
    Exchange,
    /// `<>r`: the same for the victim that is reborn.
    ExchangeByRebirth,
    /// `~`
    AnyMove,
    /// `dia`: the diagram, from the game array.
    ProofGame,
    /// `a=>b`: the second position, from the first.
    AToB,
}

impl Goal {
    /// Every goal that needs neither a square nor a position.
    pub const PLAIN: [Goal; 19] = [
        Goal::Mate,
        Goal::Stalemate,
        Goal::MateOrStalemate,
        Goal::DoubleStalemate,
        Goal::DoubleMate,
        Goal::CounterMate,
        Goal::AutoStalemate,
        Goal::AutoMate,
        Goal::Check,
        Goal::Capture,
        Goal::WinAPiece,
        Goal::EnPassant,
        Goal::Castling,
        Goal::Chess81,
        Goal::Circuit,
        Goal::CircuitByRebirth,
        Goal::Exchange,
        Goal::ExchangeByRebirth,
        Goal::AnyMove,
    ];

    /// How a stipulation writes it, without its square.
    pub fn sign(self) -> &'static str {
        match self {
            Goal::Mate => "#",
            Goal::Stalemate => "=",
            Goal::MateOrStalemate => "#=",
            Goal::DoubleStalemate => "==",
            Goal::DoubleMate => "##",
            Goal::CounterMate => "##!",
            Goal::AutoStalemate => "!=",
            Goal::AutoMate => "!#",
            Goal::Check => "+",
            Goal::WinAPiece => "%",
            Goal::Capture => "x",
            Goal::EnPassant => "ep",
            Goal::Castling => "00",
            Goal::Target(_) => "z",
            Goal::Chess81 => "c81",
            Goal::Kiss(_) => "k",
            Goal::Circuit => "ct",
            Goal::CircuitByRebirth => "ctr",
            Goal::Exchange => "<>",
            Goal::ExchangeByRebirth => "<>r",
            Goal::AnyMove => "~",
            Goal::ProofGame => "dia",
            Goal::AToB => "a=>b",
        }
    }

    /// The square that it names.
    pub fn square(self) -> Option<Coordinates> {
        match self {
            Goal::Target(square) | Goal::Kiss(square) => Some(square),
            _ => None,
        }
    }

    /// Whether it must know where units stood in the diagram: the one on its square, or else all.
    pub fn follows_units(self) -> bool {
        use Goal::{Circuit, CircuitByRebirth, Exchange, ExchangeByRebirth, Kiss};
        matches!(self, Circuit | CircuitByRebirth | Exchange | ExchangeByRebirth | Kiss(_))
    }

    /// Whether it is a position, as in a proof game.
    pub fn is_position(self) -> bool {
        matches!(self, Goal::ProofGame | Goal::AToB)
    }

    /// Whether it leaves the other side without a move.
    pub fn ends_game(self) -> bool {
        use Goal::{CounterMate, DoubleMate, DoubleStalemate, Mate, MateOrStalemate, Stalemate};
        matches!(self, Mate | Stalemate | MateOrStalemate | DoubleStalemate | DoubleMate | CounterMate)
    }

    /// Whether the move that reaches it leaves its own king in check.
    pub fn ignores_check(self) -> bool {
        matches!(self, Goal::DoubleMate | Goal::CounterMate | Goal::AutoMate)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.sign())?;
        let Some(Coordinates { file, rank, level }) = self.square() else { return Ok(()) };
        if level > 0 {
            write!(f, "{}", level + 1)?;
        }
        write!(f, "{}{}", char::from(b'a' + file), rank + 1)
    }
}
