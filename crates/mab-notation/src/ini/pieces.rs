//! The pieces that Fairy-Stockfish has names for.

/// Each with its move. Two have none that Betza's notation can give.
const NAMED: [(&str, Option<&str>); 36] = [
    ("pawn", Some("mfWcfFifmnD")),
    ("knight", Some("N")),
    ("bishop", Some("B")),
    ("rook", Some("R")),
    ("queen", Some("Q")),
    ("fers", Some("F")),
    ("alfil", Some("A")),
    ("fersAlfil", Some("FA")),
    ("silver", Some("FfW")),
    ("aiwok", Some("RNF")),
    ("bers", Some("RF")),
    ("archbishop", Some("BN")),
    ("chancellor", Some("RN")),
    ("amazon", Some("QN")),
    ("knibis", Some("mNcB")),
    ("biskni", Some("mBcN")),
    ("kniroo", Some("mNcR")),
    ("rookni", Some("mRcN")),
    ("shogiPawn", Some("fW")),
    ("lance", Some("fR")),
    ("shogiKnight", Some("fN")),
    ("gold", Some("WfF")),
    ("dragonHorse", Some("BW")),
    ("clobber", Some("cW")),
    ("breakthrough", Some("mfWfF")),
    ("immobile", Some("")),
    ("cannon", Some("mRcpR")),
    ("janggiCannon", None),
    ("soldier", Some("fsW")),
    ("horse", Some("nN")),
    ("elephant", Some("nA")),
    ("janggiElephant", None),
    ("banner", Some("RcpRnN")),
    ("wazir", Some("W")),
    ("commoner", Some("K")),
    ("centaur", Some("KN")),
];

const CUSTOM_PIECES: u8 = 25;

/// A piece by its key. Other keys remember this, and not its letter, which an heir may give to
/// another piece. A section's pieces are added in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Role(u8);

impl Role {
    pub const PAWN: Self = Self(0);
    pub const KING: Self = Self(NAMED.len() as u8 + CUSTOM_PIECES);
    /// `*` in a list.
    pub const ANY: Self = Self(Self::KING.0 + 1);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..=Self::KING.0).map(Self)
    }

    pub fn bit(self) -> u128 {
        1 << self.0
    }

    pub fn is_custom(self) -> bool {
        usize::from(self.0) >= NAMED.len() && self < Self::KING
    }

    pub fn key(self) -> String {
        match NAMED.get(usize::from(self.0)) {
            Some(&(name, _)) => name.into(),
            None if self == Self::KING => "king".into(),
            None => format!("customPiece{}", usize::from(self.0) + 1 - NAMED.len()),
        }
    }

    /// Its key as words: `shogi pawn`.
    pub fn name(self) -> String {
        let mut name = String::new();
        for sign in self.key().chars() {
            if !sign.is_ascii_lowercase() && name.ends_with(|last: char| last.is_ascii_lowercase()) {
                name.push(' ');
            }
            name.push(sign.to_ascii_lowercase());
        }
        name
    }

    /// Its move, unless its line gives one.
    pub fn betza(self) -> Option<&'static str> {
        if self == Self::KING { Some("K") } else { NAMED.get(usize::from(self.0))?.1 }
    }
}
