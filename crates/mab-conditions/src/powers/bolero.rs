//! Units that take the walk of the piece that begins the game on their file.

use mab_model::Coordinates;

use crate::prelude::*;

const REX_INCLUSIVE: Keyword = rex_inclusive("Royal units take that walk too.");

const fn bolero(
    name: &'static str,
    definition: &'static str,
    build: fn(&Terms) -> Box<dyn Condition>,
) -> Definition {
    let entry =
        ConditionEntry { modifiers: &[REX_INCLUSIVE], ..ConditionEntry::new(Keyword::new(name, definition)) };
    Definition { lacks, ..Definition::of(entry, build) }
}

pub const BOLERO: Definition = bolero(
    "Bolero",
    "A unit other than a king or pawn moves as the piece that stands on its file in the game array, and captures as \
     itself.",
    |terms| Box::new(Bolero { purpose: Purpose::Move, royals: terms.has(REX_INCLUSIVE) }),
)
.example("pieces white Ke1 Bh1 black Ke8 stipulation zh5 1 condition Bolero");

pub const INVERSE: Definition = bolero(
    "BoleroInverse",
    "A unit other than a king or pawn captures and checks as the piece that stands on its file in the game array, and \
     moves as itself.",
    |terms| Box::new(Bolero { purpose: Purpose::Capture, royals: terms.has(REX_INCLUSIVE) }),
)
.example("pieces white Ke1 Bh1 black Ke8 Ph5 stipulation x1 condition BoleroInverse");

fn lacks(variant: &Variant) -> Option<&'static str> {
    let has_all =
        variant.has_game_array && Side::BOTH.into_iter().all(|side| tenants(variant, side).is_some());
    (!has_all).then_some("a game array with a piece at both ends of every file")
}

/// For each square, the piece that begins the game on its file and on the baseline of `side`.
/// A condition that replaces the army does not change what a file stands for.
fn tenants(variant: &Variant, side: Side) -> Option<Vec<Kind>> {
    let board = &variant.geometry;
    let rank = if side == Side::White { 0 } else { board.ranks() - 1 };
    let tenant =
        |square| variant.start.unit(board.square(Coordinates { rank, ..board.coordinates(square) })?);
    let role = |kind| variant.stand_ins.iter().find(|pair| pair.1 == kind).map_or(kind, |pair| pair.0);
    board.squares().map(|square| tenant(square).map(|unit| role(unit.kind))).collect()
}

#[derive(Clone, Copy)]
struct Bolero {
    /// What the file's walk is for.
    purpose: Purpose,
    royals: bool,
}

impl Condition for Bolero {}

impl<I: Instance> Install<I> for Bolero {
    fn install(&self, hooks: &mut Hooks<I>) {
        let tenants = BySide::from_fn(|side| tenants(&hooks.variant, side).unwrap_or_default());
        hooks.powers.push(Box::new(Files(*self, tenants)));
    }
}

struct Files(Bolero, BySide<Vec<Kind>>);

impl<I: Instance> Power<I> for Files {
    fn lend(&self, sight: Sight<I>, gait: Gait<I::Set>, _: I::Set, gaits: &mut Gaits<I::Set>) {
        let (Files(Bolero { purpose, royals }, tenants), position) = (self, sight.position);
        if sight.rules.army().is_pawn(position.kind_on(gait.from))
            || (!royals && position.royals().contains(gait.from))
        {
            return gaits.push(gait);
        }
        let kind =
            |wanted| if *purpose == wanted { tenants[gait.side][gait.from.index()] } else { gait.kind };
        gaits.push(Gait { kind: kind(Purpose::Move), prey: I::Set::EMPTY, ..gait });
        gaits.push(Gait { kind: kind(Purpose::Capture), quiet: false, ..gait });
    }
}
