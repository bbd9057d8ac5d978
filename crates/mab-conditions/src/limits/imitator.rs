use mab_board::{Hop, Path, Step};
use mab_model::Castling;

use crate::prelude::*;
use crate::slot_list::SlotList;

const ENTRY: ConditionEntry = ConditionEntry {
    arguments: Arguments::Occupants,
    ..ConditionEntry::new(Keyword::new(
        "Imitator",
        "An imitator stands on each of these squares, and copies every move in direction and length. A move or a \
         check that one of them cannot copy is illegal: it needs a clear way, and a hurdle where the mover has one. \
         Pawns may promote to imitators. By Theodorus Kok.",
    ))
};

pub const DEFINITION: Definition =
    Definition::of(ENTRY, |terms| Box::new(Start(terms.squares.clone()))).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Ka6 Rf7 Bg1 black Ka8 stipulation h#1 condition Imitator d7";

pub const NO_PROMOTION: Definition =
    Definition::new(Keyword::new("NoIProm", "Pawns may not promote to imitators."), |_| {
        Box::new(Edit(|_: &mut Variant| {}))
    })
    .example("pieces white Ka6 Sg5 black Kh8 Rg8 Pg7 Ph7 Pg2 stipulation #1 condition Imitator c2 NoIProm");

struct Start(Vec<Square>);

impl Condition for Start {
    fn guarantees(&self) -> Guarantees {
        Guarantees::CHECK_NEEDS_ATTACK
    }
}

impl<I: Instance> Install<I> for Start {
    fn install(&self, hooks: &mut Hooks<I>) {
        let imitators = Imitators(SlotList::claim(hooks));
        hooks.limits.push(Box::new(imitators));
        hooks.effects.push(Box::new(Following { imitators, start: self.0.clone() }));
        hooks.effects.push(Box::new(Room(imitators)));
        if hooks.variant.conditions.iter().all(|used| used.name != NO_PROMOTION.name()) {
            hooks.promotions.push(Box::new(imitators));
        }
    }
}

/// Their squares in the order of the diagram, each plus one.
#[derive(Clone, Copy)]
struct Imitators(SlotList<2, 10>);

const BLOCKED: &str = "an imitator cannot copy it";

impl Imitators {
    fn squares<I: Instance>(self, position: &Position<I>) -> impl Iterator<Item = Square> + Clone + use<I> {
        self.0.read(position).map(|number| Square::new(number as usize - 1))
    }

    fn put<I: Instance>(self, play: &mut Play<I>, squares: impl Iterator<Item = Square>) {
        self.0.write(
            play,
            squares.map(|square| square.index() as u64 + 1),
            "there are more than twelve imitators",
        );
    }

    /// Whether the step from `from` to `to` takes each imitator into `fitting`.
    fn all_reach<I: Instance>(self, sight: Sight<I>, from: Square, to: Square, fitting: I::Set) -> bool {
        let board = &sight.rules.variant().geometry;
        let step = board.vector(from, to);
        self.squares(sight.position)
            .all(|square| board.step(square, step).is_some_and(|end| fitting.contains(end)))
    }

    /// The ends of `path` to which each imitator can copy it.
    fn copied<I: Instance>(self, sight: Sight<I>, gait: &Gait<I::Set>, path: Path) -> I::Set {
        let occupied = sight.obstacles(gait);
        let free = !(occupied | sight.position.walls());
        let (mut needs_hurdle, mut copied) = (path.hop.seeks_hurdle(), I::Set::EMPTY);
        for cell in path.cells {
            let is_hurdle = (needs_hurdle || cell.hurdle) && occupied.contains(cell.square);
            if !self.all_reach(sight, gait.origin, cell.square, if is_hurdle { occupied } else { free }) {
                break;
            }
            if cell.stops && !needs_hurdle {
                copied.insert(cell.square);
            }
            if !needs_hurdle && (path.hop == Hop::JustBeyond || occupied.contains(cell.square) != cell.hurdle)
            {
                break;
            }
            needs_hurdle &= !is_hurdle;
        }
        copied
    }
}

impl<I: Instance> Limit<I> for Imitators {
    fn level(&self) -> Level {
        Level::Geometry
    }

    fn permit(&self, sight: Sight<I>, gait: &Gait<I::Set>, purpose: Purpose, targets: I::Set) -> I::Set {
        let relevant = sight
            .paths(gait, purpose)
            .filter(|path| path.cells.iter().any(|cell| targets.contains(cell.square)));
        relevant.fold(I::Set::EMPTY, |all, path| all | self.copied(sight, gait, path))
    }

    /// They copy the king's move, and then the partner's.
    fn permits_castling(&self, sight: Sight<I>, _: &Gait<I::Set>, castling: Castling) -> bool {
        let board = &sight.rules.variant().geometry;
        let mut free = !(sight.position.occupied() | sight.position.walls());
        let mut files = 0;
        [(castling.king_from, castling.king_to), (castling.partner_from, castling.partner_to)]
            .into_iter()
            .all(|(from, to)| {
                free.insert(from);
                let length = board.vector(from, to).file;
                let is_clear = (0..length.abs()).all(|_| {
                    files += length.signum();
                    let is_free = |square| {
                        board.step(square, Step::flat(files, 0)).is_some_and(|end| free.contains(end))
                    };
                    self.squares(sight.position).all(is_free)
                });
                free.remove(to);
                is_clear
            })
    }

    fn reason(&self) -> &'static str {
        BLOCKED
    }
}

struct Following {
    imitators: Imitators,
    start: Vec<Square>,
}

impl<I: Instance> Effects<I> for Following {
    fn occupants(&self, position: &Position<I>) -> Vec<Square> {
        self.imitators.squares(position).collect()
    }

    fn timing(&self) -> Timing {
        Timing { in_transit: true, ..Timing::always(Phase::Departure) }
    }

    fn begin(&self, play: &mut Play<I>) {
        self.imitators.put(play, self.start.iter().copied());
    }

    fn apply(&self, play: &mut Play<I>) {
        let board = &play.rules.variant().geometry;
        let step = play.leg().vector(board);
        let moved = self.imitators.squares(play.position()).map(|square| board.step(square, step));
        if moved.clone().any(|square| square.is_none_or(|square| play.position().walls().contains(square))) {
            return play.forbid(BLOCKED);
        }
        self.imitators.put(play, moved.clone().flatten());
        play.note(|| {
            let names: Vec<_> = moved.flatten().map(|square| board.name(square)).collect();
            (format!("[I{}]", names.join(",")), format!("takes the imitators to {}", names.join(", ")))
        });
    }
}

/// No effect may put a unit on an imitator.
struct Room(Imitators);

impl<I: Instance> Effects<I> for Room {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Close)
    }

    fn apply(&self, play: &mut Play<I>) {
        if self.0.squares(play.position()).any(|square| play.position().occupied().contains(square)) {
            play.forbid("it leaves a unit on an imitator's square");
        }
    }
}

impl<I: Instance> Promotion<I> for Imitators {
    fn instead(&self, play: &mut Play<I>, square: Square) -> bool {
        let is_chosen = !play.position().royals().contains(square) && play.offer("imitator");
        if is_chosen {
            play.oust(square);
            self.put(play, self.squares(play.position()).chain([square]));
            play.note(|| ("=I".into(), "promotes to an imitator".into()));
        }
        is_chosen
    }
}
