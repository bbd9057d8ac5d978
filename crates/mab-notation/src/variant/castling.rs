//! `[castling]`

use mab_model::{CastlingRule, Fault, Kind, Variant, Wing};

use super::pieces;
use super::table::{Table, Value};

const KEYS: [&str; 10] = [
    "king",
    "partner",
    "level",
    "rank",
    "king-from",
    "short",
    "long",
    "shuffled",
    "across-edge",
    "king-renews",
];

/// `variant` has its board and pieces.
pub(super) fn read(file: &Table, base: &Variant, variant: &Variant) -> Result<Option<CastlingRule>, Fault> {
    let table = match file.get("castling").map(Value::flag) {
        Some(Ok(false)) => return Ok(None),
        None if base.castling.is_none() => return Ok(None),
        Some(Ok(true)) => file.empty(),
        _ => file.section("castling", &KEYS)?,
    };
    Section { table, base, variant }.rule().map(Some)
}

struct Section<'a> {
    table: Table<'a>,
    base: &'a Variant,
    variant: &'a Variant,
}

impl Section<'_> {
    fn rule(&self) -> Result<CastlingRule, Fault> {
        let (table, board) = (&self.table, &self.variant.geometry);
        let inherited = self.base.castling.as_ref();
        // Inherited files would fit a wider board, but no longer be its middle and corners.
        let same_width = inherited.filter(|_| self.base.geometry.files() == board.files());
        let king_from = self.file(table, "king-from")?.or(same_width.map(|rule| rule.king_from));
        let king_from = king_from.unwrap_or(board.files() / 2);
        let same_king = same_width.filter(|rule| rule.king_from == king_from);
        let rule = CastlingRule {
            king: self.kind("king", inherited.map(|rule| rule.king), 'K')?,
            partner: self.kind("partner", inherited.map(|rule| rule.partner), 'R')?,
            level: self.index("level", inherited.map(|rule| rule.level), board.levels())?,
            rank: self.index("rank", inherited.map(|rule| rule.rank), board.ranks() / 2)?,
            king_from,
            short: self.wing("short", same_king.map(|rule| rule.short), king_from)?,
            long: self.wing("long", same_king.map(|rule| rule.long), king_from)?,
            shuffled: table.flag("shuffled", inherited.is_some_and(|rule| rule.shuffled))?,
            across_edge: table.flag("across-edge", inherited.is_some_and(|rule| rule.across_edge))?,
            king_renews: table.flag("king-renews", inherited.is_none_or(|rule| rule.king_renews))?,
        };
        self.check(&rule)?;
        Ok(rule)
    }

    fn kind(&self, key: &str, inherited: Option<Kind>, usual: char) -> Result<Kind, Fault> {
        let letter = inherited.map_or(usual, |kind| self.base.piece(kind).letter);
        let given = self.table.read(key, |value| pieces::kind(value, self.variant))?;
        match given.or(self.variant.kind_of(letter)) {
            Some(kind) if self.variant.piece(kind).pawn => Err(self.refuse(key, "a pawn cannot castle")),
            Some(kind) => Ok(kind),
            None => Err(self.refuse(key, format!("there is no piece {letter} to castle"))),
        }
    }

    /// A level or rank. The file counts them from 1.
    fn index(&self, key: &str, inherited: Option<u8>, count: u8) -> Result<u8, Fault> {
        let index =
            self.table.read(key, |value| Ok(value.number(1..=count)? - 1))?.or(inherited).unwrap_or(0);
        if index >= count {
            return Err(self.refuse(key, format!("this board has no castling {key} {}", index + 1)));
        }
        Ok(index)
    }

    fn file(&self, table: &Table, key: &str) -> Result<Option<u8>, Fault> {
        let last = b'a' + self.variant.geometry.files() - 1;
        table.read(key, |value| match value.text().unwrap_or_default().as_bytes() {
            &[letter] if (b'a'..=last).contains(&letter) => Ok(letter - b'a'),
            _ => Err(value.expected(format!("a file from \"a\" to \"{}\"", char::from(last)))),
        })
    }

    /// By default the king goes two files towards a corner, and his partner lands just behind him.
    fn wing(&self, key: &str, inherited: Option<Wing>, king_from: u8) -> Result<Wing, Fault> {
        let table = self.table.section(key, &["partner-from", "king-to", "partner-to"])?;
        let files = self.variant.geometry.files();
        let (corner, outwards) = if key == "short" { (files - 1, 1) } else { (0, -1) };
        let shift = |file: u8, by| {
            (file.checked_add_signed(by).filter(|&file| file < files))
                .ok_or_else(|| self.refuse(key, format!("{key} castling runs off the board")))
        };
        let partner_from = self.file(&table, "partner-from")?.or(inherited.map(|wing| wing.partner_from));
        let king_to = self.file(&table, "king-to")?.or(inherited.map(|wing| wing.king_to));
        let king_to = king_to.map_or_else(|| shift(king_from, 2 * outwards), Ok)?;
        let same_goal = inherited.filter(|wing| wing.king_to == king_to);
        let partner_to = self.file(&table, "partner-to")?.or(same_goal.map(|wing| wing.partner_to));
        let partner_to = partner_to.map_or_else(|| shift(king_to, -outwards), Ok)?;
        Ok(Wing { partner_from: partner_from.unwrap_or(corner), king_to, partner_to })
    }

    fn check(&self, rule: &CastlingRule) -> Result<(), Fault> {
        if rule.king == rule.partner {
            return Err(self.refuse("partner", "the king cannot be his own partner"));
        }
        if !(rule.long.partner_from < rule.king_from && rule.king_from < rule.short.partner_from) {
            return Err(self.refuse("king-from", "the king does not start between his partners"));
        }
        for (key, wing) in [("short", rule.short), ("long", rule.long)] {
            if wing.king_to == wing.partner_to {
                return Err(self.refuse(key, "king and partner would end on one square"));
            }
            if wing.king_to == rule.king_from && !rule.shuffled {
                return Err(self.refuse(key, "the king would castle without moving"));
            }
        }
        if rule.long.king_to >= rule.short.king_to {
            return Err(self.refuse("long", "long castling must bring the king nearer the a-file than short"));
        }
        Ok(())
    }

    fn refuse(&self, key: &str, message: impl Into<String>) -> Fault {
        (self.table.fault(key, message))
            .help(format!("set {key} under [castling], or write castling = false"))
    }
}
