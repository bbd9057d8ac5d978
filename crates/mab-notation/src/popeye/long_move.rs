//! A move with its effects, in Popeye's long notation.

use mab_model::{Attributes, Change, Effect, Manner, Played, Side, Square, Unit};

use super::write::{Notation, translate};

/// A move being written. Each effect on another unit opens a bracket, and what then happens to
/// that unit goes inside it.
struct Line {
    text: String,
    closing: &'static str,
    /// Where the unit stands that was written last.
    subject: Option<Square>,
}

impl Line {
    fn open(&mut self, text: &str, closing: &'static str, subject: Option<Square>) {
        self.text += std::mem::replace(&mut self.closing, closing);
        self.text += text;
        self.subject = subject;
    }

    fn bracket(&mut self, text: &str, subject: Option<Square>) {
        self.open(&format!("[{text}"), "]", subject);
    }
}

impl Notation<'_> {
    /// `Ra6-c4[c3=b]`, without a sign of check or of a goal.
    pub(super) fn bare_move(&self, played: &Played) -> String {
        let last = played.castling.map_or(played.to, |castling| castling.partner_to);
        let (way, effects) = self.manoeuvre(played).unwrap_or_else(|| (self.way(played), &played.effects));
        let mut line = Line { text: way, closing: "", subject: Some(last) };
        let comes_later =
            |effect: &Effect| matches!(effect, Effect::Changed { change: Change::OwnPromotion, .. });
        if let Some(kind) = played.promotion.filter(|_| !played.effects.iter().any(comes_later)) {
            line.text += &format!("={}", self.piece(Unit { kind, ..played.unit }));
        }
        effects.iter().for_each(|effect| self.effect(effect, &mut line));
        line.text + line.closing
    }

    /// Effects that no move stands before.
    pub(super) fn bare_effects(&self, effects: &[Effect]) -> String {
        let mut line = Line { text: String::new(), closing: "", subject: None };
        effects.iter().for_each(|effect| self.effect(effect, &mut line));
        line.text + line.closing
    }

    /// A move of a new kind, and the effects that are still to be written.
    fn manoeuvre<'a>(&self, played: &'a Played) -> Option<(String, &'a [Effect])> {
        let name = |square| self.variant.geometry.name(square);
        let bare =
            |(square, unit): (Square, Unit)| format!("{}{}", self.symbols[unit.kind.index()], name(square));
        Some(match (played.manner?, &played.effects[..]) {
            (Manner::Pass, effects) => (" ...".into(), effects),
            (Manner::ChangeOfSides, effects) => {
                (translate(self.language, [" RoleExchange", " Rollentausch", " EchangeRole"]).into(), effects)
            }
            (Manner::RebornCastling, effects) => {
                let (rebirths, rest) =
                    effects.split_at(effects.iter().position(|it| matches!(it, Effect::Note { .. }))?);
                let [Effect::Note { sign, .. }, _partner, rest @ ..] = rest else { return None };
                (self.bare_effects(rebirths) + sign, rest)
            }
            (_, [Effect::Exchanged { first, second }, rest @ ..]) => {
                (format!("{}<->{}", bare(*first), bare(*second)), rest)
            }
            (_, [Effect::Carried { from, to, unit }, rest @ ..]) => {
                let king = format!("{}-{}", bare((played.from, played.unit)), name(played.to));
                let colour = if unit.is_neutral() { "" } else { self.colour(*unit) };
                (format!("{king}/{colour}{}{}-{}", self.piece(*unit), name(*from), name(*to)), rest)
            }
            _ => return None,
        })
    }

    fn way(&self, played: &Played) -> String {
        if let Some(castling) = played.castling {
            return if castling.short { "0-0" } else { "0-0-0" }.into();
        }
        let name = |square| self.variant.geometry.name(square);
        let piece = self.variant.piece(played.unit.kind);
        let is_plain_pawn = piece.pawn && piece.letter == 'P' && self.marks(played.unit).is_empty();
        let mut text =
            if is_plain_pawn { String::new() } else { self.piece(played.unit) } + &name(played.from);
        text.extend(played.via.map(|via| format!("-{}", name(via))));
        text + &match played.capture {
            Some((square, _)) if square == played.to => format!("*{}", name(square)),
            Some(_) if played.is_en_passant() => format!("*{} ep.", name(played.to)),
            Some((square, _)) => format!("*{}-{}", name(square), name(played.to)),
            None => format!("-{}", name(played.to)),
        }
    }

    fn effect(&self, effect: &Effect, line: &mut Line) {
        let name = |square| self.variant.geometry.name(square);
        let symbol = |unit: Unit| &self.symbols[unit.kind.index()];
        // A neutral unit has its colour among its marks.
        let colour = |unit: Unit| if unit.is_neutral() { "" } else { self.colour(unit) };
        let whole = |unit: Unit, square| format!("{}{}{}", colour(unit), self.piece(unit), name(square));
        match *effect {
            Effect::ChangedSide { square, unit } => {
                line.bracket(&format!("{}={}", name(square), self.colour(unit)), None)
            }
            Effect::Changed { square, was, unit, change: Change::Passage } => {
                let new = if was.attributes == unit.attributes { symbol(unit) } else { &self.piece(unit) };
                line.text.insert_str(line.text.len() - name(square).len(), new);
            }
            Effect::Changed { square, unit, change: Change::Beforehand, .. } => {
                line.text.insert_str(0, &format!("[{}={}]", name(square), symbol(unit)))
            }
            Effect::Changed { square, was, unit, change } => {
                let is_piece = matches!(change, Change::OwnPromotion | Change::Piece);
                if matches!(change, Change::Bystander | Change::Likeness | Change::Belated)
                    || (is_piece && line.subject != Some(square))
                {
                    line.bracket(&name(square), None);
                } else if change == Change::Allegiance {
                    line.bracket("", None);
                }
                line.text += &match change {
                    Change::OwnPromotion | Change::Piece | Change::Bystander => {
                        format!("={}", self.piece(unit))
                    }
                    Change::Rank | Change::Passage | Change::Belated | Change::Beforehand => {
                        format!("={}", symbol(unit))
                    }
                    Change::Side => format!("={}", self.colour(unit)),
                    Change::Phase => format!("={}h", self.colour(unit)),
                    Change::Treason => String::new(),
                    Change::Allegiance => format!("={}{}", colour(unit), self.marks(unit)),
                    // Only what is new is written, and that the unit is royal.
                    Change::Likeness if unit.kind == was.kind => format!("={}", self.marks(unit)),
                    Change::Likeness if Attributes::ROYAL.contains(unit.attributes ^ was.attributes) => {
                        let attributes = unit.attributes & Attributes::ROYAL;
                        format!("={}", self.piece(Unit { attributes, ..unit }))
                    }
                    Change::Likeness => format!("={}", self.piece(unit)),
                    Change::Attributes => format!("={}", self.marks(unit)),
                };
            }
            Effect::Added { square, unit } => {
                line.bracket(&format!("+{}", whole(unit, square)), Some(square))
            }
            Effect::Removed { square, unit } => line.bracket(&format!("-{}", whole(unit, square)), None),
            Effect::Carried { from, to, unit } => {
                line.bracket(&format!("{}->{}", whole(unit, from), name(to)), Some(to))
            }
            Effect::Exchanged { first, second } => {
                let [first, second] =
                    [first, second].map(|(square, unit)| format!("{}{}", symbol(unit), name(square)));
                line.bracket(&format!("{first}<->{second}"), None);
            }
            Effect::WentOn { to, capture: Some((square, _)) } => {
                line.open(&format!("*{}", name(square)), "", Some(to))
            }
            Effect::WentOn { to, capture: None } => line.open(&format!("-{}", name(to)), "", Some(to)),
            Effect::Note { ref sign, .. } if sign.starts_with(' ') => line.open(sign, "", None),
            Effect::Note { ref sign, .. } => line.text += sign,
            Effect::ChangedRoyalty { .. } | Effect::Ousted { .. } | Effect::Closed { .. } => {}
        }
    }

    fn colour(&self, unit: Unit) -> &'static str {
        match unit.side {
            _ if unit.is_neutral() => "n",
            Side::White => translate(self.language, ["w", "w", "b"]),
            Side::Black => translate(self.language, ["b", "s", "n"]),
        }
    }

    /// What stands before a unit's symbol, but for its colour: `nc` for a neutral chameleon.
    fn marks(&self, unit: Unit) -> String {
        let names = unit.attributes.named().map(|it| it.keyword.spelling(self.language));
        let initials = names.flat_map(str::chars).filter(char::is_ascii_uppercase);
        unit.is_neutral()
            .then_some('n')
            .into_iter()
            .chain(initials.map(|it| it.to_ascii_lowercase()))
            .collect()
    }

    fn piece(&self, unit: Unit) -> String {
        self.marks(unit) + &self.symbols[unit.kind.index()]
    }
}
