//! The third field: which kings and castling partners have not moved.

use std::collections::BTreeSet;

use mab_model::{CastlingRule, Fault, Kind, Setup, Side, Square, Variant};

use super::{Part, colour, letter_for, side_of};

/// The letter of each file. `K` is taken, so the k-file is `X`.
const FILES: &str = "ABCDEFGHIJXLMNOP";

/// One side's castling rank in a position.
struct Home<'a> {
    side: Side,
    rule: &'a CastlingRule,
    setup: &'a Setup,
    variant: &'a Variant,
}

pub(super) fn read(field: Part, setup: &Setup, variant: &Variant) -> Result<BTreeSet<Square>, Fault> {
    let refuse = |why: String, help: &str| {
        Fault::invalid(format!("the castling field {:?} {why}", field.text)).at(field.span()).help(help)
    };
    if let Some(sign) = field.text.chars().find(|&sign| !is_castling_letter(sign)) {
        return Err(refuse(format!("cannot hold {sign:?}"), "write letters of KQkq, file letters, or -"));
    }
    let Some(rule) = &variant.castling else {
        return Err(refuse("gives a right, but there is no castling on this board".into(), "write -"));
    };
    let mut unmoved = BTreeSet::new();
    for side in Side::BOTH {
        let home = Home { side, rule, setup, variant };
        let letters = field.text.chars().filter(|&letter| side_of(letter) == side);
        let letters: Vec<_> = letters.map(|letter| letter.to_ascii_uppercase()).collect();
        let files = home.unmoved_files(&letters).map_err(|why| {
            refuse(format!("contradicts the board: {why}"), "give only the rights that are left, or -")
        })?;
        unmoved.extend(files.into_iter().filter_map(|file| variant.castling_square(side, file)));
    }
    Ok(unmoved)
}

pub(super) fn write(setup: &Setup, variant: &Variant) -> String {
    let mut field = String::new();
    if let Some(rule) = &variant.castling {
        for side in Side::BOTH {
            let letters = Home { side, rule, setup, variant }.letters();
            field.extend(letters.into_iter().map(|letter| letter_for(side, letter)));
        }
    }
    if field.is_empty() { "-".into() } else { field }
}

fn is_castling_letter(sign: char) -> bool {
    let capital = sign.to_ascii_uppercase();
    matches!(capital, 'K' | 'Q') || FILES.contains(capital)
}

fn file_of(letter: char) -> Option<u8> {
    FILES.find(letter).map(|file| file as u8)
}

fn letter_of(file: u8) -> char {
    char::from(FILES.as_bytes()[usize::from(file)])
}

impl Home<'_> {
    /// The files of the units that these capitals call unmoved, or why they cannot be.
    fn unmoved_files(&self, letters: &[char]) -> Result<Vec<u8>, String> {
        if letters.is_empty() {
            return Ok(Vec::new());
        }
        let king = self.named_king(letters)?;
        let mut files = vec![king];
        let mut seen = Vec::new();
        for &letter in letters {
            let file = self.named_file(letter, king)?;
            if seen.contains(&file.cmp(&king)) {
                return Err(format!("{} repeats a right", letter_for(self.side, letter)));
            }
            seen.push(file.cmp(&king));
            files.push(file);
        }
        Ok(files)
    }

    fn named_king(&self, letters: &[char]) -> Result<u8, String> {
        let name = self.name(self.rule.king);
        match self.kings()[..] {
            [] if self.rule.shuffled => Err(format!("no {name} stands on its castling rank")),
            [] => Err(self.missing(self.rule.king, self.rule.king_from)),
            [king] => Ok(king),
            ref kings => (kings.iter().copied().find(|&king| letters.contains(&letter_of(king))))
                .ok_or_else(|| format!("a file letter must say which {name} is unmoved")),
        }
    }

    fn named_file(&self, letter: char, king: u8) -> Result<u8, String> {
        let named = file_of(letter);
        if named == Some(king) {
            return Ok(king);
        }
        let short = named.map_or(letter == 'K', |file| file > king);
        let found = self.partners(king, short).into_iter().find(|&file| named.is_none_or(|it| it == file));
        found.ok_or_else(|| {
            let written = letter_for(self.side, letter);
            let home = self.partner_home(short);
            if self.rule.shuffled || named.is_some_and(|file| file != home) {
                format!("{written} names no {} that can castle", self.name(self.rule.partner))
            } else {
                format!("{written} is a right, but {}", self.missing(self.rule.partner, home))
            }
        })
    }

    /// The capitals that say what is unmoved.
    fn letters(&self) -> Vec<char> {
        let kings = self.kings();
        let Some(&king) = kings.iter().find(|&&file| self.is_unmoved(file)) else { return Vec::new() };
        let mut letters = Vec::new();
        for (short, usual) in [(true, 'K'), (false, 'Q')] {
            let partners = self.partners(king, short);
            match partners.iter().position(|&file| self.is_unmoved(file)) {
                Some(0) => letters.push(usual),
                Some(inner) => letters.push(letter_of(partners[inner])),
                None => {}
            }
        }
        if letters.is_empty() || kings.len() > 1 {
            letters.push(letter_of(king));
        }
        letters
    }

    /// The files of the kings that stand where they could castle from.
    fn kings(&self) -> Vec<u8> {
        self.files_of(self.rule.king)
            .filter(|&file| self.rule.shuffled || file == self.rule.king_from)
            .collect()
    }

    /// The files of the partners that could castle on one wing, outermost first.
    fn partners(&self, king: u8, short: bool) -> Vec<u8> {
        let mut files: Vec<_> = (self.files_of(self.rule.partner))
            .filter(|&file| if short { file > king } else { file < king })
            .filter(|&file| self.rule.shuffled || file == self.partner_home(short))
            .collect();
        if short {
            files.reverse();
        }
        files
    }

    fn partner_home(&self, short: bool) -> u8 {
        if short { self.rule.short.partner_from } else { self.rule.long.partner_from }
    }

    fn files_of(&self, kind: Kind) -> impl Iterator<Item = u8> {
        (0..self.variant.geometry.files()).filter(move |&file| {
            self.square(file).is_some_and(|square| self.setup.holds(square, self.side, kind))
        })
    }

    fn is_unmoved(&self, file: u8) -> bool {
        self.square(file).is_some_and(|square| self.setup.unmoved.contains(&square))
    }

    fn square(&self, file: u8) -> Option<Square> {
        self.variant.castling_square(self.side, file)
    }

    fn name(&self, kind: Kind) -> String {
        format!("{} {}", colour(self.side), self.variant.piece(kind).name)
    }

    fn missing(&self, kind: Kind, file: u8) -> String {
        let square = self.square(file).map(|square| self.variant.geometry.name(square));
        format!("no {} stands on {}", self.name(kind), square.as_deref().unwrap_or("its home square"))
    }
}
