//! Snek chess, in which a lesser unit takes the place of one that is captured.

use super::kobul::lacks_king;
use crate::prelude::*;
use crate::sequences::in_army;

pub const DEFINITION: Definition = Definition {
    lacks: |variant| lacks_officers(variant).or(lacks_king(variant)),
    ..Definition::new(
        Keyword::new(
            "SnekChess",
            "When a queen is taken, a rook of its side becomes a queen; for a rook, a bishop becomes a rook; for a \
             bishop, a knight; for a knight, the king, who stays royal. The capturer chooses which. When a pawn is \
             taken, its king walks as a king again.",
        ),
        |_| Box::new(Snek { is_circle: false }),
    )
    .example("pieces white Kc1 Pb4 Bd1 black Ka1 Sa4 stipulation h#1 condition SnekChess")
};

pub const CIRCLE: Definition = Definition {
    lacks: lacks_officers,
    ..Definition::new(
        Keyword::new(
            "SnekCircleChess",
            "As Snek chess, but when a knight is taken a queen becomes a knight, and a pawn's capture changes nothing.",
        ),
        |_| Box::new(Snek { is_circle: true }),
    )
    .example("pieces white Kb3 Rd2 Sa4 Bb4 black Ka1 Se3 Ba3 stipulation h#1 condition SnekCircleChess")
};

struct Snek {
    is_circle: bool,
}

impl Condition for Snek {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS
    }
}

impl<I: Instance> Install<I> for Snek {
    fn install(&self, hooks: &mut Hooks<I>) {
        let (variant, last) = (&hooks.variant, if self.is_circle { "queen" } else { "king" });
        let heirs = in_army(variant, &["queen", "rook", "bishop", "knight", last]);
        let kind = |name| kind_named(variant, name).map(|role| variant.stand_in(role));
        let reset = kind("pawn").zip(kind("king")).filter(|_| !self.is_circle);
        hooks.effects.push(Box::new(Succession { heirs, reset }));
    }
}

struct Succession {
    /// For each kind, the one that takes its place, or itself.
    heirs: Vec<Kind>,
    /// The kind whose capture restores royal units, and what they become.
    reset: Option<(Kind, Kind)>,
}

impl<I: Instance> Effects<I> for Succession {
    fn timing(&self) -> Timing {
        Timing::on_capture(Phase::Arrival)
    }

    fn apply(&self, play: &mut Play<I>) {
        let (position, Some(Capture { unit: taken, .. })) = (play.position(), play.leg().capture) else {
            return;
        };
        let (losers, heir) = (position.side(!play.side()), self.heirs[taken.kind.index()]);
        if let Some((_, king)) = self.reset.filter(|&(pawn, _)| pawn == taken.kind) {
            for square in (losers & position.royals()) - position.kind(king) {
                play.transform(square, Change::Bystander, |_| king);
            }
        } else if heir != taken.kind
            && losers.meets(position.kind(heir))
            && let Some(square) = play.choose_square(losers & position.kind(heir), "")
        {
            play.transform(square, Change::Bystander, |_| taken.kind);
        }
    }
}
