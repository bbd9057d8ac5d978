//! How a problem writes its pieces.

use mab_model::{Attributes, Fault, Kind, Language, Piece, Side, Unit, Variant};

use super::keywords::COLOURS;
use super::words::Word;
use crate::catalogue;

/// Popeye's letters for the pieces of [`Variant::chess`], in their order, by language.
const ORTHODOX: [[char; 6]; 3] =
    [['P', 'S', 'B', 'R', 'Q', 'K'], ['B', 'S', 'L', 'T', 'D', 'K'], ['P', 'C', 'F', 'T', 'D', 'R']];

/// One symbol for each kind of a variant, no two alike.
pub struct Symbols {
    language: Language,
    /// By kind.
    written: Vec<String>,
    /// Popeye's symbols for pieces that the variant has under another letter.
    synonyms: Vec<(&'static str, Kind)>,
    royal: Vec<Kind>,
}

/// Whether Popeye has a piece that it writes as `word`.
pub fn is_popeyes(word: Word, language: Language) -> bool {
    word.text.splitn(2, '/').all(|symbol| popeyes(symbol, language).is_some())
}

/// The piece that Popeye writes as `symbol`, unless it is a hunter.
fn popeyes(symbol: &str, language: Language) -> Option<Piece> {
    let is_it = |letter: &char| symbol.eq_ignore_ascii_case(letter.encode_utf8(&mut [0; 4]));
    match ORTHODOX[language as usize].iter().position(is_it) {
        Some(index) => Some(Variant::chess().pieces.swap_remove(index)),
        None => catalogue::written(symbol, language).map(|entry| entry.piece(entry.letter)),
    }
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
        let written = letters.iter().map(char::to_string).collect();
        let royal = variant.kinds().filter(|&kind| variant.piece(kind).royal).collect();
        Ok((Self { language, written, synonyms: Vec::new(), royal }, warnings))
    }

    /// Each piece by its letter, and the knight also as `S`.
    pub fn of_letters(variant: &Variant) -> Self {
        let written = variant.pieces.iter().map(|piece| piece.letter.into()).collect();
        let is_knight = |&kind: &Kind| orthodox_letter(variant.piece(kind), Language::English) == Some('S');
        let synonyms = variant.kinds().filter(is_knight).map(|kind| ("S", kind)).collect();
        Self { language: Language::English, written, synonyms, royal: Vec::new() }
    }

    /// Gives `variant` the pieces of the catalogue that `mentioned` calls for, and returns the new
    /// kinds. A symbol that is already in use keeps its meaning.
    pub fn enlist(&mut self, mentioned: &[Word], variant: &mut Variant) -> Result<Vec<Kind>, Fault> {
        let strange: Vec<_> = mentioned.iter().filter(|symbol| self.find(symbol.text).is_none()).collect();
        let before = variant.pieces.len();
        for entry in if strange.is_empty() { &[] } else { catalogue::entries() } {
            if let Some(word) = strange.iter().find(|word| word.is(entry.symbol(self.language))) {
                self.enlist_entry(entry, variant).map_err(|fault| fault.at(word.span()))?;
            }
        }
        for word in strange.iter().filter(|word| word.text.contains('/')) {
            self.enlist_hunter(word.text, variant).map_err(|fault| fault.at(word.span()))?;
        }
        Ok(variant.kinds().skip(before).collect())
    }

    /// Gives `variant` the piece of the catalogue that is called `name`, unless it has it.
    pub fn enlist_named(&mut self, name: &str, variant: &mut Variant) -> Result<(), Fault> {
        let entry = catalogue::named(name).ok_or_else(|| Fault::unsupported(format!("Mab has no {name}")))?;
        self.enlist_entry(entry, variant)
    }

    fn enlist_entry(&mut self, entry: &catalogue::Entry, variant: &mut Variant) -> Result<(), Fault> {
        let symbol = entry.symbol(self.language);
        let is_it = |piece: &Piece| *piece == entry.piece(piece.letter);
        if let Some(kind) = variant.kinds().find(|&kind| is_it(variant.piece(kind))) {
            self.synonyms.push((symbol, kind));
            return Ok(());
        }
        self.add(symbol, entry.piece(entry.letter), variant)?;
        entry.officers().try_for_each(|officer| self.enlist_entry(officer, variant))
    }

    fn enlist_hunter(&mut self, symbol: &str, variant: &mut Variant) -> Result<(), Fault> {
        let parts: Vec<_> = symbol.split('/').map(|part| popeyes(part, self.language)).collect();
        let ([Some(away), Some(home)], None) = (&parts[..], self.find(symbol)) else { return Ok(()) };
        let hunter = catalogue::hunter('H', away, home).ok_or_else(|| {
            Fault::unsupported(format!("Mab does not support the {}/{} hunter", away.name, home.name))
        })?;
        self.add(&symbol.to_uppercase(), hunter, variant)
    }

    /// `piece` keeps its letter if that is free.
    fn add(&mut self, symbol: &str, piece: Piece, variant: &mut Variant) -> Result<(), Fault> {
        let mut letters = [piece.letter].into_iter().chain(('A'..='Z').rev());
        let letter = letters.find(|&letter| variant.kind_of(letter).is_none()).ok_or_else(|| {
            Fault::unsupported(format!("Mab does not support an army of more than {} kinds", Kind::LIMIT))
        })?;
        self.royal.extend(piece.royal.then_some(Kind(variant.pieces.len() as u8)));
        variant.pieces.push(Piece { letter, ..piece });
        self.written.push(if self.find(symbol).is_none() { symbol.into() } else { letter.into() });
        Ok(())
    }

    /// Makes `X` a unit of unknown kind, if it is `mentioned` and stands for nothing else.
    pub fn enlist_unknown(&mut self, mentioned: &[Word], variant: &mut Variant) -> Option<Kind> {
        mentioned.iter().find(|&&word| word.is("X") && self.find(word.text).is_none())?;
        let letter = ('A'..='X').rev().chain(['Y', 'Z']).find(|&letter| variant.kind_of(letter).is_none())?;
        let (name, betza, walk) = ("unknown".into(), String::new(), mab_board::Walk::leaper(&[]));
        variant.pieces.push(Piece { letter, name, betza, walk, royal: false, pawn: false });
        self.written.push("X".into());
        Some(Kind(variant.pieces.len() as u8 - 1))
    }

    pub fn symbol(&self, kind: Kind) -> &str {
        &self.written[kind.index()]
    }

    /// With its colour and attributes: `wK`, `nhnG`.
    pub fn unit(&self, unit: Unit) -> String {
        let colour = match unit.side {
            _ if unit.is_neutral() => "Neutral",
            Side::White => "White",
            Side::Black => "Black",
        };
        let names = unit.attributes.named().map(|it| it.keyword.spelling(self.language));
        let names = [COLOURS.translate(colour, self.language)].into_iter().chain(names);
        let initials: String = names.flat_map(str::chars).filter(char::is_ascii_uppercase).collect();
        initials.to_lowercase() + self.symbol(unit.kind)
    }

    /// `unit` without an attribute that its kind implies.
    pub fn tidy(&self, mut unit: Unit) -> Unit {
        if self.royal.contains(&unit.kind) {
            unit.attributes.remove(Attributes::ROYAL);
        }
        unit
    }

    pub fn to_strings(&self) -> Vec<String> {
        self.written.clone()
    }

    /// The kind that `symbol` stands for.
    pub fn kind(&self, symbol: Word) -> Result<Kind, Fault> {
        self.find(symbol.text).ok_or_else(|| self.lacking(symbol))
    }

    pub fn find(&self, symbol: &str) -> Option<Kind> {
        if let Some(letter) = crate::print::figurine(symbol) {
            let letter = ORTHODOX[self.language as usize]["PNBRQK".find(letter)?];
            return self.find(letter.encode_utf8(&mut [0; 4]));
        }
        let is = |written: &str| symbol.eq_ignore_ascii_case(written);
        let own = self.written.iter().position(|written| is(written)).map(|index| Kind(index as u8));
        own.or_else(|| self.synonyms.iter().find(|(synonym, _)| is(synonym)).map(|&(_, kind)| kind))
    }

    fn lacking(&self, symbol: Word) -> Fault {
        let help =
            format!("the pieces here are {}, and those of \"mab list pieces\"", self.written.join(" "));
        symbol.invalid(format!("unknown piece {}", symbol.quoted())).help(help)
    }
}
