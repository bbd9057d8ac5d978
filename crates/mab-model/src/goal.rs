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
    /// `+`
    Check,
    /// `x`
    Capture,
    /// `ep`
    EnPassant,
    /// `00`
    Castling,
    /// `ze4`: the unit that moves ends on this square.
    Target(Coordinates),
    /// `~`
    AnyMove,
    /// `dia`: the diagram, from the game array.
    ProofGame,
    /// `a=>b`: the second position, from the first.
    AToB,
}

impl Goal {
    /// Every goal that needs neither a square nor a position.
    pub const PLAIN: [Goal; 11] = [
        Goal::Mate,
        Goal::Stalemate,
        Goal::MateOrStalemate,
        Goal::DoubleStalemate,
        Goal::DoubleMate,
        Goal::CounterMate,
        Goal::Check,
        Goal::Capture,
        Goal::EnPassant,
        Goal::Castling,
        Goal::AnyMove,
    ];

    /// How a stipulation writes it, without a target's square.
    pub fn sign(self) -> &'static str {
        match self {
            Goal::Mate => "#",
            Goal::Stalemate => "=",
            Goal::MateOrStalemate => "#=",
            Goal::DoubleStalemate => "==",
            Goal::DoubleMate => "##",
            Goal::CounterMate => "##!",
            Goal::Check => "+",
            Goal::Capture => "x",
            Goal::EnPassant => "ep",
            Goal::Castling => "00",
            Goal::Target(_) => "z",
            Goal::AnyMove => "~",
            Goal::ProofGame => "dia",
            Goal::AToB => "a=>b",
        }
    }

    /// Whether it is a position, as in a proof game.
    pub fn is_position(self) -> bool {
        matches!(self, Goal::ProofGame | Goal::AToB)
    }

    /// Whether it leaves the other side without a move.
    pub fn ends_game(self) -> bool {
        matches!(self, Goal::Mate | Goal::Stalemate | Goal::MateOrStalemate | Goal::DoubleStalemate)
            || self.is_mutual_mate()
    }

    /// Whether the move that reaches it leaves its own king in check.
    pub fn is_mutual_mate(self) -> bool {
        matches!(self, Goal::DoubleMate | Goal::CounterMate)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.sign())?;
        let Goal::Target(Coordinates { file, rank, level }) = *self else { return Ok(()) };
        if level > 0 {
            write!(f, "{}", level + 1)?;
        }
        write!(f, "{}{}", char::from(b'a' + file), rank + 1)
    }
}
