//! Puts a sheet into the words of a variant file.

use std::collections::BTreeMap;

use mab_model::{Fault, Side};

use super::array::Array;
use super::document::Word;
use super::pieces::Role;
use super::region;
use super::sheet::Sheet;
use super::walk::{self, Movement};

/// The file so far. The other modules add their parts.
pub(super) struct Draft<'a> {
    pub sheet: &'a Sheet<'a>,
    pub array: Array<'a>,
    pub movements: BTreeMap<Role, Movement>,
    pub royals: Vec<Role>,
    pub pawns: Vec<Role>,
    pub conditions: Vec<String>,
}

pub(super) fn write(name: Word, sheet: &Sheet) -> Result<String, Fault> {
    refuse_lacking(sheet)?;
    translate(name, sheet).or_else(|fault| {
        // Many games inherit a pawn that they never use, and whose rules no longer fit.
        let mut lean = sheet.clone();
        let is_offered = Side::BOTH.iter().any(|&side| sheet.lists("promotionPieceTypes", side, Role::PAWN));
        match lean.men.remove(&Role::PAWN) {
            Some(_) if !is_offered => translate(name, &lean).map_err(|_| fault),
            _ => Err(fault),
        }
    })
}

fn translate<'a>(name: Word, sheet: &'a Sheet<'a>) -> Result<String, Fault> {
    let mut draft = Draft {
        sheet,
        movements: movements(sheet)?,
        array: Array::read(sheet)?,
        royals: sheet.men.keys().copied().filter(|&role| role == Role::KING).collect(),
        pawns: Vec::new(),
        conditions: Vec::new(),
    };
    let pawns = draft.pawn_rules()?;
    let (rights, castling) = draft.castling()?;
    draft.confinement()?;
    let ending = draft.ending()?;
    let mut lines = Vec::new();
    if !sheet.hints.is_empty() {
        lines.push(format!("# Left out, as they are no rules: {}", sheet.hints.join(", ")));
    }
    lines.extend([
        "format = 2".into(),
        format!("name = \"{}\"", name.text),
        "description = \"Imported from a variants.ini of Fairy-Stockfish.\"".into(),
        format!("array = \"{}\"", draft.array.write(&rights)),
    ]);
    if !draft.conditions.is_empty() {
        lines.push(format!("conditions = {:#?}", draft.conditions));
    }
    let tables = [
        ("board", draft.board()?),
        ("pieces", draft.pieces()),
        ("pawns", pawns),
        ("castling", castling),
        ("ending", ending),
    ];
    for (title, table) in tables.into_iter().filter(|(_, table)| !table.is_empty()) {
        lines.push(format!("\n[{title}]"));
        lines.extend(table);
    }
    Ok(lines.join("\n") + "\n")
}

/// Names every key that Mab lacks, and points at the first that the file itself has.
fn refuse_lacking(sheet: &Sheet) -> Result<(), Fault> {
    let keys = sheet.lacking.iter().map(|&(key, _)| key);
    let Some(first) = keys.min_by_key(|key| key.span().map_or(usize::MAX, |span| span.start)) else {
        return Ok(());
    };
    let mut topics = BTreeMap::<_, Vec<_>>::new();
    sheet.lacking.iter().for_each(|(key, topic)| topics.entry(topic).or_default().push(key.text));
    let parts: Vec<_> = topics.iter().map(|(topic, keys)| format!("{topic} ({})", keys.join(", "))).collect();
    Err(first.unsupported(format!("Mab lacks {}", parts.join(" and "))))
}

fn movements(sheet: &Sheet) -> Result<BTreeMap<Role, Movement>, Fault> {
    let mut movements = BTreeMap::new();
    for (&role, man) in &sheet.men {
        let betza = man.betza.or(role.betza().map(Word::unplaced));
        let betza =
            betza.ok_or_else(|| man.key.unsupported(format!("Mab lacks this piece ({})", role.key())))?;
        movements.insert(role, walk::read(betza)?);
    }
    Ok(movements)
}

impl Draft<'_> {
    pub fn letters(&self, roles: &[Role]) -> Vec<String> {
        roles.iter().map(|role| self.sheet.men[role].letter.into()).collect()
    }

    /// The letters as a condition takes them, each after a space.
    pub fn symbols(&self, roles: &[Role]) -> String {
        self.letters(roles).iter().map(|letter| format!(" {letter}")).collect()
    }

    /// The sides that start with the piece or may promote to it. Both, if neither does.
    pub fn owners(&self, role: Role) -> Vec<Side> {
        let owns =
            |side| self.array.count(side, role) > 0 || self.sheet.lists("promotionPieceTypes", side, role);
        Side::BOTH.into_iter().filter(|&side| owns(side) || !owns(!side)).collect()
    }

    /// Whether `key` lists the piece. In Mab it has the same rules on either side.
    pub fn is_listed(&self, key: &'static str, role: Role) -> Result<bool, Fault> {
        match self.owners(role).into_iter().map(|side| self.sheet.lists(key, side, role)).collect::<Vec<_>>()
            [..]
        {
            [white, black] if white != black => {
                Err(self.sheet.lacks(key, &format!("a {} with other rules for each side", role.name())))
            }
            ref answers => Ok(answers.contains(&true)),
        }
    }

    /// The refusal of a piece, at its line.
    pub fn lacks_piece(&self, role: Role, what: &str) -> Fault {
        self.sheet.men[&role].key.unsupported(format!("Mab lacks {what} ({})", role.key()))
    }

    fn board(&self) -> Result<Vec<String>, Fault> {
        let board = &self.array.board;
        let mut lines = vec![format!("size = \"{}x{}\"", board.files(), board.ranks())];
        if !board.holes().is_empty() {
            if let Some((&role, _)) = self.movements.iter().find(|(_, movement)| movement.walk.hops()) {
                return Err(self.lacks_piece(role, "a piece that hops over the walls of startFen"));
            }
            let holes: Vec<_> = board.holes().iter().map(|&hole| board.name(hole)).collect();
            lines.push(format!("holes = {holes:?}"));
        }
        Ok(lines)
    }

    fn pieces(&self) -> Vec<String> {
        let line = |(role, Movement { betza, .. }): (&Role, &Movement)| {
            let mut text = match betza.is_empty() {
                true => "name = \"dummy\"".into(),
                false => format!("name = \"{}\", betza = \"{betza}\"", role.name()),
            };
            text.extend(self.royals.contains(role).then_some(", royal = true"));
            text.extend(self.pawns.contains(role).then_some(", pawn = true"));
            format!("{} = {{ {text} }}", self.sheet.men[role].letter)
        };
        self.movements.iter().map(line).collect()
    }

    fn confinement(&mut self) -> Result<(), Fault> {
        let (board, mut codes) = (&self.array.board, String::new());
        for (&(role, side), &(key, region)) in &self.sheet.confined {
            let Some(man) = self.sheet.men.get(&role).filter(|_| region.0 != 0) else { continue };
            let squares = region.on(board);
            if role == Role::PAWN {
                let message = format!("Mab lacks a region for the usual pawn ({})", key.text);
                return Err(key.unsupported(message).help("make it a custom piece"));
            }
            if squares.is_empty() {
                return Err(key
                    .invalid(format!("{key} has no square of the board"))
                    .help("name one, or write -"));
            }
            codes += &format!(" {}{}{}", ['w', 'b'][side], man.letter, region::list(board, &squares));
        }
        self.conditions.extend((!codes.is_empty()).then(|| format!("Confinement{codes}")));
        Ok(())
    }
}
