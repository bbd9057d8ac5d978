//! The reasons that lie in powers, limits, effects and selections.

use mab_board::{Purpose, SquareSet};
use mab_model::{Change, Effect, Kind, Side, Square, Unit};

use crate::{Gait, Instance, Level, Move, Position, Rules};

impl<I: Instance> Rules<I> {
    pub(super) fn effect_in_words(&self, effect: &Effect) -> Option<String> {
        let name = |square| self.variant.geometry.name(square);
        let on = |unit, square| format!("{} on {}", self.unit_name(unit), name(square));
        Some(match *effect {
            Effect::ChangedSide { square, unit } => {
                let was = Unit { side: !unit.side, ..unit };
                format!("turns the {} {}", on(was, square), unit.side.to_string().to_lowercase())
            }
            Effect::ChangedRoyalty { square, royal } => {
                format!(
                    "makes the unit on {} {}",
                    name(square),
                    if royal { "royal" } else { "an ordinary piece" }
                )
            }
            Effect::Changed { change: Change::OwnPromotion, .. } => return None,
            Effect::Changed { square, was, unit, change: Change::Attributes } => {
                let gained =
                    (unit.attributes - was.attributes).named().map(|it| it.keyword.name().to_lowercase());
                format!("makes the {} {}", on(was, square), gained.collect::<Vec<_>>().join(" and "))
            }
            Effect::Changed { square, was, unit, .. } => {
                format!("turns the {} into a {}", on(was, square), self.unit_name(unit))
            }
            Effect::Added { square, unit } => format!("puts a {}", on(unit, square)),
            Effect::Removed { square, unit } | Effect::Ousted { square, unit } => {
                format!("removes the {}", on(unit, square))
            }
            Effect::Carried { from, to, unit } => format!("carries the {} to {}", on(unit, from), name(to)),
            Effect::Exchanged { first, second } => {
                format!("exchanges the {} and the {}", on(first.1, first.0), on(second.1, second.0))
            }
            Effect::WentOn { capture: Some((square, unit)), .. } => {
                format!("goes on to take the {}", on(unit, square))
            }
            Effect::WentOn { to, capture: None } => format!("goes on to {}", name(to)),
            Effect::Closed { square } => format!("leaves a hole on {}", name(square)),
            Effect::Note { ref words, .. } => words.clone(),
        })
    }

    /// What is wrong with a move that is not legal, unless the unit's own walk is enough to tell.
    pub(super) fn fairy_objections(
        &self,
        position: &Position<I>,
        from: Square,
        to: Square,
        promotion: Option<Kind>,
    ) -> Option<Vec<String>> {
        if !self.has_gaits() && !self.schedule.promotes_late {
            return None;
        }
        let (mut intended, mut moves) = (Vec::new(), Vec::new());
        self.intentions(position, &mut intended);
        self.candidates(position, &mut moves);
        let is_meant = |made: &&Move| {
            made.from() == from && !made.is_walkless() && {
                let played = self.record(position, **made);
                played.target == to && (promotion.is_none() || played.promotion == promotion)
            }
        };
        let Some(&made) = moves.iter().chain(&intended).find(is_meant) else {
            let promotes = promotion.is_some()
                && self.fairy_objections(position, from, to, None).is_some_and(|it| it.is_empty());
            let objection = if promotes {
                Some("the move has no such promotion".into())
            } else {
                self.gait_objection(position, from, to)
            };
            return Some(vec![objection?]);
        };
        let objections = self.objections_after(position, made);
        let must_promote = objections.is_empty() && self.record(position, made).promotion.is_some();
        Some(if must_promote { vec!["the pawn must name its promotion".into()] } else { objections })
    }

    fn gait_objection(&self, position: &Position<I>, from: Square, to: Square) -> Option<String> {
        let (sight, side, target) = (self.sight(position), position.turn, I::Set::of(to));
        let victim = position.en_passant.filter(|step| step.skipped == to).map_or(to, |step| step.victim);
        let captures = position.occupied().contains(victim);
        let purpose = if captures { Purpose::Capture } else { Purpose::Move };
        let gaits = sight.gaits(side, from);
        if position.only(side).contains(to) && gaits.iter().all(|gait| !gait.own_prey.contains(to)) {
            return None;
        }
        if let Some(gait) = gaits.iter().find(|gait| sight.walk(gait, purpose).contains(to)) {
            let limit = sight.limits(Level::Move).find(|&(limit, sight)| {
                limit.permit(sight, gait, purpose, target).is_empty()
                    || (captures && limit.prey(sight, gait, I::Set::of(victim)).is_empty())
            });
            let limit = limit.map(|(limit, _)| limit.reason().into());
            return limit.or_else(|| self.ban_objection(position, from, to));
        }
        let mut walks: Vec<_> = gaits
            .iter()
            .filter(|gait| if captures { !gait.prey.is_empty() } else { gait.quiet })
            .map(|gait| self.gait_in_words(gait))
            .collect();
        walks.dedup();
        let (unit, name) = (self.describe(position, from), self.variant.geometry.name(to));
        let verb = if captures { "captures" } else { "moves" };
        let own = self.gait_in_words(&Gait::new(side, position.kind_on(from), from));
        match &walks[..] {
            [] => Some(format!("the {unit} has no way to {name} here")),
            [only] if *only != own => {
                Some(format!("the {unit} {verb} as {only} here, and cannot reach {name}"))
            }
            [_] if position.walls().is_empty() => None,
            [_] => Some(format!("the {unit} has no way to {name} that is clear of units and holes")),
            _ => Some(format!("the {unit} {verb} as {} here, and cannot reach {name}", walks.join(" or "))),
        }
    }

    fn gait_in_words(&self, gait: &Gait<I::Set>) -> String {
        let piece = &self.variant.piece(gait.kind).name;
        match gait.origin == gait.from {
            true => format!("a {piece}"),
            false => format!("a {piece} from {}", self.variant.geometry.name(gait.origin)),
        }
    }

    pub(super) fn selection_objection(&self, position: &Position<I>, made: Move) -> Option<&'static str> {
        let mut moves = Vec::new();
        self.unselected_moves(position, &mut moves);
        let mut binding = self.hooks.selections.iter().filter(|hook| hook.binds(position));
        let objector = binding.find(|hook| {
            hook.select(self, position, &mut moves);
            !moves.contains(&made)
        });
        objector.map(|hook| hook.reason())
    }

    /// Each check to the royal unit of `side` on `king`.
    pub(super) fn fairy_checks(&self, position: &Position<I>, side: Side, king: Square) -> Vec<String> {
        if !self.is_checked(position, side, king) {
            return Vec::new();
        }
        let (target, mut checks) = (self.describe(position, king), Vec::new());
        for from in position
            .side(!side)
            .into_iter()
            .filter(|&from| self.could_be_taken(position, side, king, I::Set::of(from)))
        {
            self.sight(position).any_observes(!side, I::Set::of(from), king, Level::Check, |gait| {
                let is_own = (gait.kind, gait.origin) == (position.kind_on(from), from);
                let manner =
                    if is_own { String::new() } else { format!(", as {}", self.gait_in_words(gait)) };
                checks.push(format!("the {target} from the {}{manner}", self.describe(position, from)));
                true
            });
        }
        match self.hooks.checks.last() {
            Some(hook) if checks.is_empty() || !hook.keeps_usual() => {
                vec![format!("the {target}, {}", hook.reason())]
            }
            _ => checks,
        }
    }
}
