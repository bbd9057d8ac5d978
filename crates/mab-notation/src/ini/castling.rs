//! Castling. Fairy-Stockfish finds the king and his partners in the array; Mab fixes their files.

use mab_model::{Coordinates, Fault, Side, Square};

use super::draft::Draft;
use super::pieces::Role;
use super::region;

/// A right that the array bears out: the file and role of the king, and those of his partner.
#[derive(Clone, Copy)]
struct Right {
    side: Side,
    letter: char,
    king: (u8, Role),
    partner: (u8, Role),
}

impl Right {
    fn is_short(&self) -> bool {
        self.partner.0 > self.king.0
    }
}

impl Draft<'_> {
    /// The castling field of the array, and the table.
    pub fn castling(&mut self) -> Result<(String, Vec<String>), Fault> {
        let sheet = self.sheet;
        let letters = self.array.rights.chars().filter(|_| sheet.flag("castling"));
        let rights: Vec<_> = letters.filter_map(|letter| self.right(letter)).collect();
        let Some(&Right { king, partner: (_, partner), .. }) = rights.first() else {
            return Ok(("-".into(), Vec::new()));
        };
        let home = |is_short, corner| {
            rights.iter().find(|right| right.is_short() == is_short).map_or(corner, |right| right.partner.0)
        };
        let homes = [home(false, 0), home(true, self.array.board.files() - 1)];
        if rights
            .iter()
            .any(|it| (it.king, it.partner) != (king, (homes[usize::from(it.is_short())], partner)))
        {
            return Err(
                sheet.lacks("startFen", "castling that differs by side, or with two kinds of partner")
            );
        }
        if king.1 != Role::KING && sheet.men.contains_key(&Role::KING) {
            return Err(sheet.lacks("castlingKingPiece", "castling by another piece than the royal king"));
        }
        if sheet.flag("oppositeCastling") {
            let pairs = homes.map(|file| Side::BOTH.map(|side| self.square(side, file)));
            let codes = pairs
                .map(|pair| region::list(&self.array.board, &Vec::from_iter(pair.into_iter().flatten())));
            self.conditions.push(format!("CastlingMutuallyExclusive {}", codes.join(" ")));
        }
        let is_shuffled = sheet.flag("chess960");
        let letter = |right: &Right| match (right.side, right.is_short()) {
            _ if is_shuffled => right.letter,
            (Side::White, true) => 'K',
            (Side::White, false) => 'Q',
            (Side::Black, true) => 'k',
            (Side::Black, false) => 'q',
        };
        let file = |file: u8| char::from(b'a' + file);
        let wing = |name, home, key| {
            format!(
                "{name} = {{ partner-from = \"{}\", king-to = \"{}\" }}",
                file(home),
                file(sheet.number(key) as u8)
            )
        };
        let mut lines = vec![
            format!("king = \"{}\"", sheet.men[&king.1].letter),
            format!("partner = \"{}\"", sheet.men[&partner].letter),
            format!("rank = {}", sheet.number("castlingRank") + 1),
            format!("king-from = \"{}\"", file(king.0)),
            wing("short", homes[1], "castlingKingsideFile"),
            wing("long", homes[0], "castlingQueensideFile"),
        ];
        lines.extend(is_shuffled.then(|| "shuffled = true".into()));
        Ok((rights.iter().map(letter).collect(), lines))
    }

    /// Nothing if the king or the partner is not there. Fairy-Stockfish drops such a right too.
    fn right(&self, letter: char) -> Option<Right> {
        let (sheet, files) = (self.sheet, 0..self.array.board.files());
        let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
        let all = |key| -> Vec<(u8, Role)> {
            let unit = |file| {
                let &(owner, role) = self.array.units.get(&self.square(side, file)?)?;
                (owner == side && sheet.lists(key, side, role)).then_some((file, role))
            };
            files.clone().filter_map(unit).collect()
        };
        let (kings, mut partners) = (all("castlingKingPiece"), all("castlingRookPieces").into_iter());
        let file = |key| sheet.number(key) as u8;
        let is_sole = kings.len() == 1 || sheet.flag("chess960");
        let king = kings.into_iter().find(|king| is_sole || king.0 == file("castlingKingFile"))?;
        let partner = match letter.to_ascii_lowercase() {
            'k' => partners.rfind(|partner| partner.0 <= file("castlingRookKingsideFile")),
            'q' => partners.find(|partner| partner.0 >= file("castlingRookQueensideFile")),
            named => partners.find(|partner| char::from(b'a' + partner.0) == named),
        }?;
        Some(Right { side, letter, king, partner })
    }

    fn square(&self, side: Side, file: u8) -> Option<Square> {
        let (board, rank) = (&self.array.board, self.sheet.number("castlingRank") as u8);
        let rank = if side == Side::White { rank } else { (board.ranks() - 1).checked_sub(rank)? };
        board.square(Coordinates { file, rank, level: 0 })
    }
}
