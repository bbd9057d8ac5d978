//! How a problem writes its pieces.

use mab_model::{Fault, Kind, Language, Piece, Side, Unit, Variant};

use super::keywords::{self, COLOURS};
use super::words::Word;

/// Popeye's letters for the pieces of [`Variant::chess`], in their order, by language.
const ORTHODOX: [[char; 6]; 3] =
    [['P', 'S', 'B', 'R', 'Q', 'K'], ['B', 'S', 'L', 'T', 'D', 'K'], ['P', 'C', 'F', 'T', 'D', 'R']];

/// One letter for each kind of a variant, no two alike.
pub struct Symbols {
    language: Language,
    letters: Vec<char>,
}

/// Popeye's letter for `piece`, if it is orthodox.
pub fn orthodox_letter(piece: &Piece, language: Language) -> Option<char> {
    let same = |orthodox: &Piece| {
        orthodox.letter == piece.letter && orthodox.pawn == piece.pawn && orthodox.walk.same_as(&piece.walk)
    };
    Variant::chess().pieces.iter().position(same).map(|index| ORTHODOX[language as usize][index])
}

impl Symbols {
    /// Where another piece has an orthodox piece's letter, the orthodox one falls back on its
    /// letter in the variant. Faults and warnings have no place yet.
    pub fn new(variant: &Variant, language: Language) -> Result<(Self, Vec<Fault>), Fault> {
        let orthodox: Vec<_> = variant.pieces.iter().map(|piece| orthodox_letter(piece, language)).collect();
        let pieces = || variant.pieces.iter().zip(&orthodox);
        let mut warnings = Vec::new();
        let mut letters = Vec::new();
        for (piece, &usual) in pieces() {
            let rival = pieces().find(|(other, orthodox)| orthodox.is_none() && Some(other.letter) == usual);
            if let Some((rival, _)) = rival {
                warnings.push(Fault::invalid(format!(
                    "{} is the {} here, so the {} is written {}",
                    rival.letter,
                    rival.name.escape_debug(),
                    piece.name.escape_debug(),
                    piece.letter
                )));
            }
            let letter = usual.filter(|_| rival.is_none()).unwrap_or(piece.letter);
            if let Some(first) = letters.iter().position(|&taken| taken == letter) {
                let [first, second] = [&variant.pieces[first], piece].map(|piece| piece.name.escape_debug());
                let message = format!("in {language:?} the {first} and the {second} would both be {letter}");
                return Err(
                    Fault::invalid(message).help("give the fairy piece another letter, or write in English")
                );
            }
            letters.push(letter);
        }
        Ok((Self { language, letters }, warnings))
    }

    pub fn letter(&self, kind: Kind) -> char {
        self.letters[kind.index()]
    }

    /// With its colour: `wK`.
    pub fn unit(&self, unit: Unit) -> String {
        let colour =
            COLOURS.translate(if unit.side == Side::White { "White" } else { "Black" }, self.language);
        format!("{}{}", colour[..1].to_lowercase(), self.letter(unit.kind))
    }

    pub fn to_strings(&self) -> Vec<String> {
        self.letters.iter().map(char::to_string).collect()
    }

    /// The kind that `symbol` stands for.
    pub fn kind(&self, symbol: Word) -> Result<Kind, Fault> {
        let index = self.letters.iter().position(|letter| symbol.is(letter.encode_utf8(&mut [0; 4])));
        index.map(|index| Kind(index as u8)).ok_or_else(|| self.lacking(symbol))
    }

    fn lacking(&self, symbol: Word) -> Fault {
        let known = format!("the pieces here are {}", self.to_strings().join(" "));
        let name = if symbol.text.contains('/') {
            Some("hunter")
        } else {
            keywords::fairy_piece(symbol, self.language)
        };
        let Some(name) = name else {
            return symbol.invalid(format!("unknown piece {}", symbol.quoted())).help(known);
        };
        let knight = ORTHODOX[self.language as usize][1];
        let help = if symbol.is("N") && self.letters.contains(&knight) {
            format!("the knight is {knight}")
        } else {
            format!("{known}; \"define\" adds one by its Betza notation")
        };
        symbol.unsupported(format!("the fairy piece {} ({name})", symbol.quoted())).help(help)
    }
}
