//! Where a proof game starts, and where it ends.

use std::collections::BTreeMap;

use mab_model::{
    Arguments, ConditionEntry, ConditionUse, Content, Fault, Geometry, Goal, Kind, Square, Target, Unit,
};

use super::conditions;
use super::draft::{Draft, Source};
use crate::popeye::{Journey, Twin};

/// `dia` or `a=>b`, if the diagram's stipulation is one of them.
pub fn goal(draft: &Draft) -> Option<Goal> {
    draft.stipulation.as_ref()?.goal().filter(|goal| goal.is_position())
}

/// What gives the first position, if there are two, and what gives the diagram. The stipulation
/// stands between them.
pub fn split<'a, 'b>(draft: &'a Draft<'b>) -> Result<(Option<&'a [Source<'b>]>, &'a [Source<'b>]), Fault> {
    let (before, after) = draft.sources.split_at(draft.before_stipulation.0);
    let has_two = (!before.is_empty() || draft.fen.is_some()) && !after.is_empty();
    let is_forsyth = |source: &Source| matches!(source, Source::Forsyth(_));
    Ok(match (goal(draft), before, after) {
        (Some(Goal::AToB), ..) if has_two => (Some(before), after),
        (Some(Goal::AToB), ..) => {
            return Err(Fault::invalid("a=>b needs two positions").help(
                "give the first before the stipulation, and the second after it with pieces or forsyth",
            ));
        }
        // As Jacobi has it. Two lists of pieces still add up, as they do for Popeye.
        (Some(_), _, [diagram]) if has_two && is_forsyth(diagram) => (Some(before), after),
        (Some(_), [], [diagram, start])
            if is_forsyth(diagram) && is_forsyth(start) && draft.fen.is_none() =>
        {
            (Some(&after[1..]), &after[..1])
        }
        _ => (None, &draft.sources),
    })
}

/// What a problem says of the first position.
#[derive(Default)]
pub struct Origin {
    /// Absent where play starts from the game array.
    pub units: Option<BTreeMap<Square, Unit>>,
    /// The conditions that put things on the board, with their squares in the first position.
    occupants: Vec<ConditionUse>,
}

impl Origin {
    /// The conditions of the diagram. Of two positions, each has its own occupants.
    pub fn split_conditions(&mut self, draft: &Draft, board: &Geometry) -> Result<Vec<ConditionUse>, Fault> {
        let mut all = conditions::resolve(&draft.conditions, board)?;
        if self.units.is_some() {
            let (before, after) = draft.conditions.split_at(draft.before_stipulation.1);
            let occupies = |condition: &ConditionUse| {
                (draft.conditions.iter())
                    .any(|it| it.condition.name == condition.name && it.arguments == Arguments::Occupants)
            };
            self.occupants = conditions::resolve(before, board)?.into_iter().filter(occupies).collect();
            let last = conditions::resolve(after, board)?;
            for condition in all.iter_mut().filter(|condition| occupies(condition)) {
                if let Some(last) = last.iter().find(|it| it.name == condition.name) {
                    condition.clone_from(last);
                }
            }
        }
        Ok(all)
    }

    /// The play from the game array to `twin`, if it is a proof game.
    pub fn journey(
        &self,
        twin: &Twin,
        unknown: Option<Kind>,
        entries: &[ConditionEntry],
    ) -> Result<Option<Journey>, Fault> {
        let is_unknown = |unit: &Unit| Some(unit.kind) == unknown;
        let misplaced = || Fault::invalid("an unknown unit can stand only in the diagram of a proof game");
        match twin.stipulation.goal().filter(|goal| goal.is_position()) {
            None if twin.setup.units.values().any(is_unknown) => return Err(misplaced()),
            None => return Ok(None),
            Some(Goal::AToB) if self.units.is_none() => {
                return Err(
                    Fault::invalid("a=>b needs two positions").help("make it the diagram's stipulation")
                );
            }
            Some(_) if self.units.iter().flat_map(BTreeMap::values).any(is_unknown) => {
                return Err(misplaced());
            }
            Some(_) => {}
        }
        let (mut variant, board) = (twin.variant.clone(), &twin.variant.geometry);
        variant.pieces.truncate(unknown.map_or(usize::MAX, Kind::index));
        let mut target = Target::diagram(&twin.setup, board);
        for (&square, unit) in twin.setup.units.iter().filter(|(_, unit)| is_unknown(unit)) {
            if !unit.attributes.is_empty() {
                return Err(Fault::unsupported("an unknown unit with attributes is not supported"));
            }
            target.squares.insert(square, Content::Unknown(unit.side));
        }
        for condition in &mut variant.conditions {
            if conditions::arguments(condition, entries) == Arguments::Occupants {
                let first = self.occupants.iter().find(|it| it.name == condition.name).ok_or_else(|| {
                    Fault::invalid(format!("it is not said where the {} starts", condition.name))
                        .help("use a=>b, and name the condition both before and after the stipulation")
                })?;
                let squares = target.occupants.get_or_insert_default();
                squares.extend(condition.arguments.iter().filter_map(|name| board.parse(name)));
                squares.sort();
                condition.clone_from(first);
            }
        }
        Ok(Some(Journey { start: variant.start.clone(), variant, target }))
    }
}
