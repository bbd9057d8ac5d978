//! The board and `startFen`.

use std::collections::BTreeMap;

use mab_model::{Coordinates, Fault, Geometry, Side, Square};

use super::document::Word;
use super::pieces::Role;
use super::sheet::Sheet;

/// The fields of `startFen`. Any but the first may be left out, even from the middle.
pub(super) struct Array<'a> {
    pub board: Geometry,
    pub units: BTreeMap<Square, (Side, Role)>,
    /// The checks that win for White and for Black.
    pub checks: [u8; 2],
    pub rights: &'a str,
    placement: &'a str,
    turn: &'a str,
    en_passant: &'a str,
    counters: Vec<&'a str>,
}

impl<'a> Array<'a> {
    pub fn read(sheet: &Sheet<'a>) -> Result<Self, Fault> {
        let fen = sheet.value("startFen");
        let mut fields = fen.fields().peekable();
        let first = fields.next().unwrap_or(fen);
        let (placement, hand) = first.split('[').unwrap_or((first, Word::unplaced("]")));
        if !["]", "-]"].contains(&hand.text) {
            return Err(hand.unsupported("Mab lacks drops (the pieces in hand of startFen)"));
        }
        let mut next =
            |wanted: fn(&str) -> bool| fields.next_if(|field| wanted(field.text)).map(|it| it.text);
        let turn = next(|text| matches!(text, "w" | "b")).unwrap_or("w");
        let rights = next(|text| text == "-" || text.chars().all(|sign| sign.is_ascii_alphabetic()));
        let en_passant = next(|text| matches!(text.as_bytes(), [b'-'] | [b'a'..=b'l', b'1'..=b'9']));
        let checks = next(|text| matches!(text.as_bytes(), [b'1'..=b'9', b'+', b'1'..=b'9']));
        let counters = (0..2).filter_map(|_| next(|text| text.parse::<u16>().is_ok())).collect();
        if let Some(field) = fields.next() {
            return Err((field.invalid(format!("{field} is out of place in startFen")))
                .help("the fields after the board are as in w KQkq - 3+3 0 1, and may be left out"));
        }
        let mut array = Self {
            board: board(sheet)?,
            units: BTreeMap::new(),
            checks: checks.map_or([1, 1], |text| [0, 2].map(|index| text.as_bytes()[index] - b'0')),
            rights: rights.unwrap_or("-"),
            placement: placement.text,
            turn,
            en_passant: en_passant.unwrap_or("-"),
            counters,
        };
        array.place(placement, sheet)?;
        Ok(array)
    }

    fn place(&mut self, placement: Word, sheet: &Sheet) -> Result<(), Fault> {
        let (files, ranks) = (self.board.files(), self.board.ranks());
        let misfit = |word: Word| {
            (word.invalid(format!("startFen does not fit the board of {files}x{ranks}")))
                .help("give a startFen with as many files and ranks as maxFile and maxRank say")
        };
        if placement.text.split('/').count() != usize::from(ranks) {
            return Err(misfit(placement));
        }
        for (rank, text) in (0..ranks).rev().zip(placement.text.split('/')) {
            let (row, mut file, mut rest) = (placement.part(text), 0, text);
            while let Some(sign) = rest.chars().next() {
                let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
                let (cell, tail) = rest.split_at(digits.max(sign.len_utf8()));
                let square =
                    self.board.square(Coordinates { file, rank, level: 0 }).ok_or_else(|| misfit(row))?;
                match sign {
                    '0'..='9' => {}
                    '*' => self.board.add_hole(square),
                    _ => self.units.extend([(square, unit(row.part(cell), sign, sheet)?)]),
                }
                file = file.saturating_add(if digits > 0 { cell.parse().unwrap_or(u8::MAX) } else { 1 });
                rest = tail;
            }
            if file != files {
                return Err(misfit(row));
            }
        }
        Ok(())
    }

    pub fn count(&self, side: Side, role: Role) -> usize {
        self.units.values().filter(|&&unit| unit == (side, role)).count()
    }

    /// Mab's FEN, with these castling rights.
    pub fn write(&self, rights: &str) -> String {
        [&[self.placement, self.turn, rights, self.en_passant], &self.counters[..]].concat().join(" ")
    }
}

fn board(sheet: &Sheet) -> Result<Geometry, Fault> {
    let [files, ranks] = ["maxFile", "maxRank"].map(|key| sheet.number(key) as usize + 1);
    let key = if files < ranks { "maxFile" } else { "maxRank" };
    Geometry::new(files, ranks, 1).map_err(|_| sheet.lacks(key, "boards of fewer than 3 files or ranks"))
}

fn unit(cell: Word, letter: char, sheet: &Sheet) -> Result<(Side, Role), Fault> {
    match sheet.role_of(letter) {
        Some(role) => Ok((if letter.is_ascii_uppercase() { Side::White } else { Side::Black }, role)),
        None if "+~".contains(letter) => {
            Err(cell.unsupported("Mab lacks marks on promoted pieces (startFen)"))
        }
        None => Err((cell.invalid(format!("startFen has the letter {cell}, and no piece does")))
            .help("add the piece, or give a startFen without it")),
    }
}
