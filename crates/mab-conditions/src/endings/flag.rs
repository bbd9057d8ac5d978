//! Games that are won by reaching squares.

use mab_model::{Geometry, Outcome};
use mab_rules::Ending;

use crate::prelude::*;

const WHITE_FLAGS: Keyword = Keyword::new("WhiteFlags", "The squares that White must reach.");
const BLACK_FLAGS: Keyword = Keyword::new("BlackFlags", "The squares that Black must reach.");
const WHITE_BEARERS: Keyword = Keyword::new("WhiteBearers", "Of White's units, only these pieces count.");
const BLACK_BEARERS: Keyword = Keyword::new("BlackBearers", "Of Black's units, only these pieces count.");
const NEEDED: Keyword = Keyword::new("Needed", "So many units must stand on flags at once.");
const BLOCKED: Keyword = Keyword::new("Blocked", "One is enough if all that side's flags are occupied.");
const UNATTACKED: Keyword = Keyword::new(
    "Unattacked",
    "The units do not count while one is attacked and there is none to spare. If both sides have arrived, \
     it is a draw. With Reply, only an attacked arrival can be answered.",
);
const REPLY: Keyword = Keyword::new(
    "Reply",
    "The other side has one more move, and the arrival wins if it still stands. Where kings are the bearers, \
     only Black has that move, if his king could arrive too; he then draws.",
);

const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[WHITE_FLAGS, BLACK_FLAGS, WHITE_BEARERS, BLACK_BEARERS, NEEDED, BLOCKED, UNATTACKED, REPLY],
    details: &[
        (WHITE_FLAGS.name(), Arguments::Squares),
        (BLACK_FLAGS.name(), Arguments::Squares),
        (WHITE_BEARERS.name(), Arguments::Pieces),
        (BLACK_BEARERS.name(), Arguments::Pieces),
        (NEEDED.name(), Arguments::Numbers(1)),
    ],
    ..ConditionEntry::new(Keyword::new(
        "CaptureTheFlag",
        "A side wins by moving a unit to one of its flags. If none are named, they are each side's last rank.",
    ))
};

pub const DEFINITION: Definition = Definition::of(ENTRY, build).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kf7 black Ka5 stipulation ser-zd8 2 condition CaptureTheFlag";

/// What a bearer on a flag is worth to the player. It falls with the distance.
const ARRIVAL: i32 = 240;

fn build(terms: &Terms) -> Box<dyn Condition> {
    let after = |words: [Keyword; 2], side: Side| terms.after(words[side as usize]);
    Box::new(Flag {
        squares: BySide::from_fn(|side| {
            after([WHITE_FLAGS, BLACK_FLAGS], side).map(|it| it.squares.clone()).unwrap_or_default()
        }),
        bearers: BySide::from_fn(|side| {
            after([WHITE_BEARERS, BLACK_BEARERS], side).map(|it| it.kinds.clone()).unwrap_or_default()
        }),
        needed: terms.number_after(NEEDED).unwrap_or(1).max(1),
        blocked: terms.has(BLOCKED),
        unattacked: terms.has(UNATTACKED),
        reply: terms.has(REPLY),
    })
}

#[derive(Clone)]
struct Flag {
    squares: BySide<Vec<Square>>,
    /// None stands for all.
    bearers: BySide<Vec<Kind>>,
    needed: u32,
    blocked: bool,
    unattacked: bool,
    reply: bool,
}

impl Flag {
    /// The flags of `side`, then the cells one king's step from them, and so on.
    fn rings(&self, board: &Geometry, side: Side) -> Vec<Vec<Square>> {
        let mut rings = vec![self.squares[side].clone()];
        if Side::BOTH.iter().all(|&side| self.squares[side].is_empty()) {
            rings[0].extend(board.squares().filter(|&square| board.rank_for(!side, square) == 1));
        }
        loop {
            let (seen, last) = (rings.concat(), &rings[rings.len() - 1]);
            let is_next =
                |at: &Square| !seen.contains(at) && board.neighbours(*at).any(|near| last.contains(&near));
            match board.squares().filter(is_next).collect::<Vec<_>>() {
                ring if ring.is_empty() => return rings,
                ring => rings.push(ring),
            }
        }
    }
}

impl Condition for Flag {
    fn guarantees(&self) -> Guarantees {
        Guarantees::OF_A_REFEREE
    }
}

impl<I: Instance> Install<I> for Flag {
    fn install(&self, hooks: &mut Hooks<I>) {
        let variant = &hooks.variant;
        let rings = BySide::from_fn(|side| {
            self.rings(&variant.geometry, side).into_iter().map(I::Set::from_iter).collect()
        });
        let by_king =
            BySide::from_fn(|side| matches!(self.bearers[side][..], [kind] if variant.piece(kind).royal));
        hooks.endings.push(Box::new(Race::<I> { rule: self.clone(), rings, by_king }));
    }
}

struct Race<I: Instance> {
    rule: Flag,
    /// The first holds the flags.
    rings: BySide<Vec<I::Set>>,
    by_king: BySide<bool>,
}

impl<I: Instance> Race<I> {
    fn bearers(&self, position: &Position<I>, side: Side) -> I::Set {
        position.side(side) & units_or_all(position, &self.rule.bearers[side])
    }

    fn has_arrived(&self, rules: &Rules<I>, position: &Position<I>, side: Side) -> bool {
        let (rule, flags) = (&self.rule, self.rings[side][0]);
        let there = flags & self.bearers(position, side);
        let is_full = rule.blocked && !there.is_empty() && !flags.meets(rules.vacant(position));
        if there.len() < rule.needed && !is_full {
            return false;
        }
        let is_exempt = there.len() != rule.needed || (rule.reply && side == position.turn());
        // Passing twice forgets the double step: a capture in passing is no attack on the flag.
        let is_attacked = |square| {
            rules.sight(&position.passed().passed()).is_observed(!side, I::Set::ALL, square, Level::Threat)
        };
        !rule.unattacked || is_exempt || !there.into_iter().any(is_attacked)
    }

    fn king_could_follow(&self, rules: &Rules<I>, position: &Position<I>) -> bool {
        let (side, mut moves) = (position.turn(), Vec::new());
        rules.moves_if_unfinished(position, &mut moves);
        let arrives = |made: &Move| {
            position.royal(side).contains(made.from()) && self.rings[side][0].contains(made.to())
        };
        !rules.in_check(position, side) && moves.iter().any(arrives)
    }
}

impl<I: Instance> Ending<I> for Race<I> {
    fn outcome(&self, rules: &Rules<I>, position: &Position<I>) -> Option<Outcome> {
        let (Flag { reply, unattacked, .. }, side) = (&self.rule, position.turn());
        let has_arrived = |side| self.has_arrived(rules, position, side);
        let won = |winner| Some(Outcome { winner, reason: "flag" });
        if (*reply || *unattacked) && has_arrived(side) {
            let can_tie = !reply || (side == Side::White && self.by_king[!side]);
            return won(Some(side).filter(|_| !(can_tie && has_arrived(!side))));
        }
        let is_race = *reply && self.by_king[side];
        if (!reply || *unattacked || is_race)
            && has_arrived(!side)
            && !(is_race && side == Side::Black && self.king_could_follow(rules, position))
        {
            return won(Some(!side));
        }
        None
    }

    fn outranks_mate(&self) -> bool {
        true
    }

    fn prospect(&self, position: &Position<I>, side: Side) -> i32 {
        let (bearers, mut wanted) = (self.bearers(position, side), self.rule.needed);
        let worth = |(steps, &ring): (i32, &I::Set)| {
            let found = (ring & bearers).len().min(wanted);
            wanted -= found;
            found as i32 * ARRIVAL / steps
        };
        (1..).zip(&self.rings[side]).map(worth).sum()
    }
}
