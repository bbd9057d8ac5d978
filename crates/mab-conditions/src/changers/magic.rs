//! Magic units: each line along which one comes to observe a unit changes that unit's side.
//! Royal, neutral and magic units are immune.

use mab_board::{Geometry, Route, Stage};

use super::masand::exposed;
use crate::prelude::*;

pub const DEFINITION: Definition = Definition {
    refuses: refuses_turns,
    ..Definition::implied(
        "magic units",
        |_, attributes| attributes.contains(Attributes::MAGIC),
        |_| Box::new(Magic),
    )
};

/// A magic unit must not be, or promote to, a piece that turns at a hurdle or an edge, or sets out afresh.
fn refuses_turns(terms: &Terms, variant: &Variant) -> Option<String> {
    use Stage::{Again, Bounce, Glance, Home, Mirror, Over, Slide, Swing, Turn, Veer};
    let turns = |route: &Route| {
        let is_turn = |pair: &[Stage]| {
            matches!(
                pair,
                [Over, Turn(_) | Veer | Mirror | Swing | Home] | [_, Again | Bounce | Glance | Mirror]
            )
        };
        // The two ends of a moose's way leave no doubt about its hurdle.
        let has_one_angle =
            matches!(route.script[..], [Slide, Over, Turn(angles), ..] if angles.is_power_of_two());
        route.captures && !has_one_angle && route.script.windows(2).any(is_turn)
    };
    let magicians = terms.diagram.iter().filter(|unit| unit.attributes.contains(Attributes::MAGIC));
    let kinds = magicians.flat_map(|unit| {
        let promotions =
            if variant.piece(unit.kind).pawn { variant.pawns.promotions_of(unit.kind) } else { &[] };
        promotions.iter().copied().chain([unit.kind])
    });
    let piece = kinds.map(|kind| variant.piece(kind)).find(|piece| piece.walk.routes.iter().any(turns))?;
    Some(format!("the {}: nothing says which of its ways count as one line", piece.name))
}

#[derive(Clone)]
struct Magic;

condition!(Magic: effects; Guarantees::USUAL_CHECKS);

/// The way from an observer to the unit that it observes, with both ends.
struct View {
    way: Vec<Square>,
    /// Whether the observer could repeat its first step.
    rides: bool,
}

impl View {
    /// Whether both look along one line in one direction, wherever on it the two units stand.
    fn is_along(&self, other: &Self, board: &Geometry) -> bool {
        let (short, long) = if self.way.len() < other.way.len() { (self, other) } else { (other, self) };
        if long.way.starts_with(&short.way) || long.way.ends_with(&short.way) {
            return true;
        }
        let step = board.vector(self.way[0], self.way[1]);
        let is_straight = |view: &Self| {
            view.rides && view.way.windows(2).all(|pair| board.vector(pair[0], pair[1]) == step)
        };
        let leads = |from: &Self, to: &Self| {
            let line = std::iter::successors(Some(from.way[0]), |&square| board.step(square, step));
            line.take(board.cells()).any(|square| square == to.way[0])
        };
        is_straight(self) && is_straight(other) && (leads(self, other) || leads(other, self))
    }
}

/// The ways along which the unit on `from` observes the one on `target`.
fn views<I: Instance>(play: &Play<I>, position: &Position<I>, from: Square, target: Square) -> Vec<View> {
    let (variant, position, mut views) = (play.rules.variant(), &exposed(position, target), Vec::new());
    let side = if position.side(play.side()).contains(from) { play.side() } else { !play.side() };
    let sight = play.rules.sight(position);
    sight.any_observes(side, I::Set::of(from), target, Level::Threat, |gait| {
        if !play.is_trial() && !sight.stands_trial(gait, target) {
            return false;
        }
        let mut own = Vec::new();
        for path in sight.paths(gait, Purpose::Capture) {
            let mut reached = I::Set::EMPTY;
            path.follow(&sight.obstacles(gait), &mut reached);
            if reached.contains(target) {
                let passed = path.cells.iter().map(|cell| cell.square).take_while(|&square| square != target);
                let way: Vec<_> = [gait.origin].into_iter().chain(passed).chain([target]).collect();
                let rides = rides(variant, gait.kind, side, &way);
                own.push(View { way, rides });
            }
        }
        if own.is_empty() {
            own.push(View { way: vec![from, target], rides: false });
        }
        // Two lines of one walk may share their first steps, but a second walk adds no line there.
        own.retain(|view| views.iter().all(|known: &View| known.way != view.way));
        views.append(&mut own);
        false
    });
    views
}

fn rides(variant: &Variant, kind: Kind, side: Side, way: &[Square]) -> bool {
    let step = variant.geometry.vector(way[0], way[1]);
    let mut routes = variant.piece(kind).walk.routes.iter();
    routes.any(|route| route.legs().take(2).filter(|leg| leg.step.for_side(side) == step).count() == 2)
}

/// Where the unit on `square` stood before the move, unless it has come on to the board since.
fn origin<I: Instance>(play: &Play<I>, square: Square) -> Option<Square> {
    match (play.leg().castling, play.reborn()) {
        _ if play.mover() == Some(square) => Some(play.first_leg().from),
        (Some(castling), _) if castling.partner_to == square => Some(castling.partner_from),
        (_, Some((taken, reborn))) if reborn == square => play.leg().capture.map(|_| taken),
        _ => Some(square).filter(|&it| (play.before().occupied() - play.arrivals()).contains(it)),
    }
}

impl<I: Instance> Effects<I> for Magic {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Spread)
    }

    fn apply(&self, play: &mut Play<I>) {
        let (board, now) = (&play.rules.variant().geometry, *play.position());
        let magicians = now.marked(Attributes::MAGIC);
        let new_views = |from, target| {
            let mut new = views(play, &now, from, target);
            if !new.is_empty()
                && let (Some(from), Some(target)) = (origin(play, from), origin(play, target))
                && play.before().marked(Attributes::MAGIC).contains(from)
            {
                for old in views(play, play.before(), from, target) {
                    new.iter()
                        .position(|view| view.is_along(&old, board))
                        .map(|index| new.swap_remove(index));
                }
            }
            new.len()
        };
        let turns = |&target: &Square| {
            magicians.into_iter().map(|from| new_views(from, target)).sum::<usize>() % 2 == 1
        };
        let subjects = now.occupied() - magicians - now.royals() - now.neutrals();
        for square in subjects.into_iter().filter(turns).collect::<I::Set>() {
            play.change_side(square);
        }
    }
}
