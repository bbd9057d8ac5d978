//! Hoppers that act on their hurdle: it changes sides, or it must move.

use crate::prelude::*;

const CHANGING: Attributes = Attributes::HURDLE_COLOUR_CHANGING;
const PUSHING: Attributes = Attributes::BUL.union(Attributes::DOB);
const ALL: Attributes = CHANGING.union(PUSHING);

/// What a promoted pawn may be given, with the word that chooses it.
const BREEDS: [(Attributes, &str); 6] = [
    (Attributes::empty(), ""),
    (CHANGING, "changing"),
    (Attributes::BUL, "bul"),
    (Attributes::DOB, "dob"),
    (CHANGING.union(Attributes::BUL), "changingbul"),
    (CHANGING.union(Attributes::DOB), "changingdob"),
];

pub const DEFINITION: Definition = Definition {
    refuses: |terms, _| {
        let is_both = terms.diagram.iter().any(|unit| unit.attributes.contains(PUSHING));
        is_both.then(|| "a unit that is both Bul and Dob: each says how the hurdle moves".into())
    },
    ..Definition::implied(
        "units that act on their hurdles",
        |_, attributes| attributes.intersects(ALL),
        |terms| {
            Box::new(Hoppers(terms.diagram.iter().map(|unit| (unit.kind, unit.attributes & ALL)).collect()))
        },
    )
};

/// The kind and breed of each unit in the diagram.
#[derive(Clone)]
struct Hoppers(Vec<(Kind, Attributes)>);

impl Hoppers {
    /// A hurdle that cannot move spoils the hop, and so the check.
    fn may_be_spoilt(&self) -> bool {
        self.0.iter().any(|(_, breed)| breed.intersects(PUSHING))
    }
}

impl Condition for Hoppers {
    fn guarantees(&self) -> Guarantees {
        if self.may_be_spoilt() { Guarantees::CHECK_NEEDS_ATTACK } else { Guarantees::USUAL_CHECKS }
    }
}

impl<I: Instance> Install<I> for Hoppers {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.effects.push(Box::new(self.clone()));
        hooks.promotions.push(Box::new(self.clone()));
    }
}

/// The units that the mover hopped over. Where it had several ways, the player names one by its
/// last hurdle, or by the origin if it has none.
fn hurdles<I: Instance>(play: &mut Play<I>) -> I::Set {
    let (sight, leg) = (play.rules.sight(play.before()), *play.leg());
    let (purpose, target) = leg.capture.map_or((Purpose::Move, leg.to), |it| (Purpose::Capture, it.square));
    let mut ways: Vec<(Square, I::Set)> = Vec::new();
    for gait in
        sight.gaits(play.side(), leg.from).iter().filter(|it| sight.walk(it, purpose).contains(target))
    {
        let obstacles = sight.obstacles(gait);
        for path in sight.paths(gait, purpose) {
            let mut reached = I::Set::EMPTY;
            path.follow(&obstacles, &mut reached);
            if reached.contains(target) {
                let passed = path.cells.iter().map(|cell| cell.square).take_while(|&square| square != target);
                let hurdles = passed.filter(|&square| obstacles.contains(square));
                ways.push((hurdles.clone().last().unwrap_or(leg.from), hurdles.collect()));
            }
        }
    }
    let names: I::Set = ways.iter().map(|&(name, _)| name).collect();
    let chosen = if names.has_several() { play.choose_square(names, "") } else { names.first() };
    ways.iter().find(|&&(name, _)| Some(name) == chosen).map_or(I::Set::EMPTY, |&(_, hurdles)| hurdles)
}

/// Makes the hurdle move without capturing: as `walker` would, or else by its own powers.
fn push<I: Instance>(play: &mut Play<I>, hurdle: Square, walker: Option<Kind>) {
    let (rules, position) = (play.rules, play.position());
    let owner = if position.side(play.side()).contains(hurdle) { play.side() } else { !play.side() };
    let sight = rules.sight(position);
    let gaits = match walker {
        Some(kind) => sight.natural_gaits(play.side(), kind, hurdle),
        None => sight.gaits(owner, hurdle),
    };
    let reach = |gait| sight.reach(gait, Purpose::Move, play.vacant(), Level::Move);
    let ends = gaits.iter().fold(I::Set::EMPTY, |all, gait| all | reach(gait));
    if let Some(end) = play.choose_square(ends, "the hurdle has no move") {
        play.push(hurdle, end);
        Side::BOTH.into_iter().for_each(|side| play.promote(end, side));
    }
}

impl<I: Instance> Effects<I> for Hoppers {
    fn timing(&self) -> Timing {
        let trial = if self.may_be_spoilt() { Trial::Checks } else { Trial::Nothing };
        Timing { trial, ..Timing::always(Phase::Arrival) }
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        Triggers::by(position.marked(ALL))
    }

    fn apply(&self, play: &mut Play<I>) {
        let Unit { kind, attributes, .. } = play.leg().unit;
        if !attributes.intersects(ALL) || play.displaced().contains(play.leg().from) {
            return;
        }
        for hurdle in hurdles(play) & play.position().occupied() {
            if attributes.contains(CHANGING) && !play.position().royals().contains(hurdle) {
                play.change_side(hurdle);
            }
            if attributes.intersects(PUSHING) {
                push(play, hurdle, attributes.contains(Attributes::BUL).then_some(kind));
            }
        }
    }
}

/// A pawn promotes to a hopper as the diagram has it: plain, or of any breed that is there.
impl<I: Instance> Promotion<I> for Hoppers {
    fn afterwards(&self, play: &mut Play<I>, square: Square) {
        let kind = play.position().kind_on(square);
        let mut breeds = BREEDS.into_iter().filter(|&(breed, _)| self.0.contains(&(kind, breed)));
        let Some(first) = breeds.next() else { return };
        let (breed, _) = breeds.find(|(_, word)| play.offer(word)).unwrap_or(first);
        play.change(square, Change::Attributes, |unit| Unit { attributes: unit.attributes | breed, ..unit });
    }
}
