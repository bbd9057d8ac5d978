//! What good play has to know about the conditions. It is found by asking the compiled rules,
//! never by a condition's name.

use mab_model::{BySide, Side, Square, Unit, Verdict};
use mab_rules::{Instance, Rules, Upshot};

/// How a game differs from chess, beyond its board and pieces.
#[derive(Clone, Debug, Default)]
pub struct Laws {
    /// The squares on which a side's king wins the game.
    pub goals: BySide<Vec<Square>>,
    /// The sides whose units change colour when an enemy lands next to them.
    pub susceptible: BySide<bool>,
    /// Whether royal units do too.
    pub royals_susceptible: bool,
    /// Whether such a unit may not land next to an enemy.
    pub distancing: bool,
    /// Whether a game can be won without the force to mate.
    pub wins_without_mate: bool,
    /// Whether the aim is to be mated, or to be rid of one's units.
    pub is_misere: bool,
    /// Whether a move can do more to the units than move, capture and promote.
    pub has_effects: bool,
    /// Whether to pass is a fair guess at the worst that a side can do.
    pub may_pass: bool,
    /// Whether the rules may treat the sides differently.
    pub is_lopsided: bool,
}

impl Laws {
    pub(crate) fn of<I: Instance>(rules: &Rules<I>) -> Self {
        let variant = rules.variant();
        let wins = |side: Side, units: &[(Square, Unit)]| {
            let position = rules.arrange(units.iter().copied(), !side);
            rules.ending(&position).is_some_and(|outcome| outcome.winner == Some(side))
        };
        let squares: Vec<_> =
            variant.geometry.squares().filter(|&at| !variant.geometry.is_hole(at)).collect();
        let king = variant.kinds().find(|&kind| variant.piece(kind).royal);
        let goals = BySide::from_fn(|side| {
            let is_goal = |&at: &Square| king.is_some_and(|king| wins(side, &[(at, Unit::new(side, king))]));
            let goals: Vec<_> = squares.iter().copied().filter(is_goal).collect();
            // If he wins wherever he stands, it is for the want of an enemy.
            if goals.len() < squares.len() { goals } else { Vec::new() }
        });
        let white_army = variant.start.units.iter().filter(|(_, unit)| unit.side == Side::White);
        let white_army: Vec<_> = white_army.map(|(&at, &unit)| (at, unit)).collect();
        let is_misere =
            variant.ending.mate == Verdict::Win || (king.is_none() && wins(Side::Black, &white_army));
        let mut laws = Self {
            wins_without_mate: rules.has_endings()
                || variant.ending.stalemate != Verdict::Draw
                || variant.ending.draw_odds.is_some(),
            is_misere,
            goals,
            has_effects: !matches!(rules.upshot(), Some(Upshot::Forbids | Upshot::RoyalsBorrow)),
            may_pass: !rules.has_selections() && !is_misere,
            is_lopsided: rules
                .footprint()
                .is_none_or(|print| print.converts[Side::White] != print.converts[Side::Black]),
            ..Self::default()
        };
        if let Some(&Upshot::Contagion { susceptible, royals, distancing }) = rules.upshot() {
            (laws.susceptible, laws.royals_susceptible, laws.distancing) = (susceptible, royals, distancing);
        }
        laws
    }

    pub(crate) fn is_race(&self) -> bool {
        Side::BOTH.iter().any(|&side| !self.goals[side].is_empty())
    }

    pub(crate) fn has_contagion(&self) -> bool {
        Side::BOTH.iter().any(|&side| self.susceptible[side])
    }
}
