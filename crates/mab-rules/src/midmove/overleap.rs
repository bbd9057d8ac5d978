//! The second half of a locust's capture. The generator sends it to its victim's square.

use mab_board::{Purpose, SquareSet};
use mab_model::Choice;

use crate::{
    Condition, Effects, Gait, Guarantees, Hooks, Install, Instance, Level, Phase, Play, Position, Rules,
    Timing, Triggers,
};

pub(crate) struct Overleap;

impl Condition for Overleap {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS | Guarantees::RIGHTS_NEVER_RETURN
    }
}

impl<I: Instance> Install<I> for Overleap {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.effects.push(Box::new(Overleap));
    }
}

impl<I: Instance> Effects<I> for Overleap {
    fn timing(&self) -> Timing {
        Timing::on_capture(Phase::Travel)
    }

    fn triggers(&self, rules: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        if rules.hooks.powers.is_empty() {
            return Triggers::by(rules.units_of(position, |kind| rules.overleapers >> kind.0 & 1 != 0));
        }
        Triggers::on(position.side(!position.turn()))
    }

    fn apply(&self, play: &mut Play<I>) {
        let (rules, before, leg) = (play.rules, *play.before(), *play.leg());
        overleap(play, rules.sight(&before).gaits(leg.unit.side, leg.from).as_slice(), &before);
    }
}

/// Takes the mover on from its victim's square, if one of `gaits` is a locust's.
pub(crate) fn overleap<I: Instance>(play: &mut Play<I>, gaits: &[Gait<I::Set>], before: &Position<I>) {
    let (rules, victim) = (play.rules, play.leg().to);
    if gaits.iter().all(|gait| rules.overleapers >> gait.kind.0 & 1 == 0) {
        return;
    }
    let sight = rules.sight(before);
    // In passing, it leaps over the skipped square.
    let prey = if play.leg().in_passing { I::Set::of(victim) } else { I::Set::EMPTY };
    let takes = |gait: &&Gait<I::Set>| {
        sight.walk(&Gait { prey: gait.prey | prey, ..**gait }, Purpose::Capture).contains(victim)
    };
    let takers = gaits.iter().filter(takes);
    let level = if play.is_trial() { Level::Threat } else { Level::Move };
    let landings = takers.fold(I::Set::EMPTY, |all, gait| all | sight.landings(gait, victim, level));
    let Some(landing) = play.pick(landings, "the locust has nowhere to land") else { return };
    // A lone walk with one landing is named by it, as any other move is.
    if landings.has_several() || gaits.len() > 1 {
        play.note_choice(Choice::Square(landing));
    }
    play.travel(landing);
}
