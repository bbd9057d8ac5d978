//! Units that lose their captures while they and another unit observe each other.

use mab_board::Step;
use mab_model::Axis;

use crate::prelude::*;

const REX_EXCLUSIVE: Keyword = Keyword::new("RexExclusive", "Royal units neither hinder nor are hindered.");

const fn entry(name: &'static str, definition: &'static str) -> ConditionEntry {
    ConditionEntry { modifiers: &[REX_EXCLUSIVE], ..ConditionEntry::new(Keyword::new(name, definition)) }
}

pub const WOOZLES: Definition = Definition::of(
    entry("Woozles", "Two units of one side that observe each other cannot capture or check."),
    |terms| Box::new(Woozles::of(terms)),
)
.example("pieces white Ke5 Qg6 black Kd8 Ba5 stipulation h#1 condition Woozles");

pub const BI_WOOZLES: Definition = Definition::of(
    entry("BiWoozles", "Two enemies that observe each other cannot capture or check."),
    |terms| Box::new(Woozles { of_enemies: true, ..Woozles::of(terms) }),
)
.example("pieces white Kg3 Rg1 Qh2 Qc3 black Kh1 Pf2 stipulation h#1 condition BiWoozles");

pub const HEFFALUMPS: Definition = Definition {
    refuses: refuses_wraps,
    ..Definition::of(
        entry(
            "Heffalumps",
            "Two units of one side that observe each other cannot capture or check along the line through both.",
        ),
        |terms| Box::new(Woozles { in_line: true, ..Woozles::of(terms) }),
    )
    .example("pieces white Kf7 Rg7 Be6 Ra1 black Kh8 stipulation h#1 condition Heffalumps")
};

pub const BI_HEFFALUMPS: Definition = Definition {
    refuses: refuses_wraps,
    ..Definition::of(
        entry(
            "BiHeffalumps",
            "Two enemies that observe each other cannot capture or check along the line through both.",
        ),
        |terms| Box::new(Woozles { of_enemies: true, in_line: true, ..Woozles::of(terms) }),
    )
    .example("pieces white Kc8 Qa7 Sc6 black Ka8 Sc5 stipulation h#1 condition BiHeffalumps")
};

fn refuses_wraps(_: &Terms, variant: &Variant) -> Option<String> {
    let wraps = [Axis::Files, Axis::Ranks, Axis::Levels].into_iter().any(|it| variant.geometry.wraps(it));
    wraps.then(|| "a wrapped board: several lines pass through two squares".into())
}

#[derive(Clone)]
struct Woozles {
    of_enemies: bool,
    in_line: bool,
    spares_royals: bool,
}

impl Woozles {
    fn of(terms: &Terms) -> Self {
        Self { of_enemies: false, in_line: false, spares_royals: terms.has(REX_EXCLUSIVE) }
    }
}

condition!(Woozles: limits; Guarantees::OF_A_LIMIT_ON_CAPTURES);

fn are_parallel(one: Step, other: Step) -> bool {
    let [a, b] = [one, other].map(|step| [step.file, step.rank, step.level].map(i16::from));
    (0..3).all(|axis| a[axis] * b[(axis + 1) % 3] == b[axis] * a[(axis + 1) % 3])
}

impl<I: Instance> Limit<I> for Woozles {
    fn level(&self) -> Level {
        Level::Observer
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, purpose: Purpose, mut targets: I::Set) -> I::Set {
        let (sight, Gait { side, from, .. }) = (sight.past_limit(), *gait);
        let bound = if self.spares_royals { !sight.position.royals() } else { I::Set::ALL };
        if purpose == Purpose::Move || !bound.contains(from) {
            return targets;
        }
        let towards = |square| sight.rules.variant().geometry.vector(from, square);
        sight.any_observes(
            if self.of_enemies { !side } else { side },
            bound,
            from,
            Level::Observer,
            |other| {
                if sight.is_observed(side, I::Set::of(from), other.from, Level::Observer) {
                    let is_free =
                        |&to: &Square| self.in_line && !are_parallel(towards(to), towards(other.from));
                    targets = targets.into_iter().filter(is_free).collect();
                }
                targets.is_empty()
            },
        );
        targets
    }

    fn reason(&self) -> &'static str {
        "the capturer and another unit observe each other"
    }
}
