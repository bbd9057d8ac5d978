//! The orthodox army's tables, rearranged at fixed sizes so that every lookup is a few
//! instructions. They are filled from the general ones.

use std::array;
use std::ops::ControlFlow;

use mab_board::{Bits, BySide, Geometry, Indexer, Line, Lookup, SquareSet};
use mab_model::{Kind, Side, Square, Unit, Variant};

use super::{Army, TabledArmy};
use crate::generate::sink::Sink;
use crate::{General, Orthodox, Position};

type Set = Bits<1>;

const PAWN: Kind = Kind(0);
const KNIGHT: Kind = Kind(1);
const BISHOP: Kind = Kind(2);
const ROOK: Kind = Kind(3);
const QUEEN: Kind = Kind(4);
pub(crate) const KING: Kind = Kind(5);

const A_FILE: u64 = 0x0101_0101_0101_0101;
const H_FILE: u64 = A_FILE << 7;

/// King, queen, rook, bishop, knight and pawn on the flat 8x8 board.
pub struct OrthodoxArmy {
    /// By side, kind and origin.
    aims: BySide<[[Set; 64]; 6]>,
    pawn_sources: BySide<[Set; 64]>,
    /// Where a pawn may move at all, and where twice over.
    pawn_origins: BySide<[Set; 2]>,
    rook: Rider,
    bishop: Rider,
    between: Box<[[Set; 64]; 64]>,
}

struct Rider {
    lines: [[Line<Set>; 2]; 64],
    table: Vec<Set>,
    indexer: Indexer,
}

impl Rider {
    #[inline(always)]
    fn from(&self, origin: Square, occupied: Set) -> Set {
        let [first, second] = &self.lines[origin.index() % 64];
        self.table[first.index(self.indexer, occupied)] | self.table[second.index(self.indexer, occupied)]
    }
}

/// Moves every member by `stride` squares, which must keep it on the board.
#[inline(always)]
fn shift(set: Set, stride: i32) -> Set {
    Bits([set.0[0].rotate_left(stride as u32)])
}

#[inline(always)]
fn forwards(side: Side) -> i32 {
    if side == Side::White { 8 } else { -8 }
}

impl OrthodoxArmy {
    /// Whether `variant` has exactly this army and board.
    pub(crate) fn serves(variant: &Variant) -> bool {
        let chess = Variant::chess();
        let same_pieces = variant.pieces.len() == chess.pieces.len()
            && variant.pieces.iter().zip(&chess.pieces).all(|(piece, orthodox)| {
                (piece.royal, piece.pawn) == (orthodox.royal, orthodox.pawn)
                    && piece.walk.same_as(&orthodox.walk)
            });
        let usual_rules = (variant.pawns.passing, variant.ending.mate, variant.ending.move_rule_pieces)
            == (chess.pawns.passing, chess.ending.mate, chess.ending.move_rule_pieces);
        same_pieces
            && usual_rules
            && variant.has_plain_pawns()
            && variant.geometry == Geometry::default()
            && !variant.pawns.promotions.contains(&KING)
    }

    /// The captures of `pawns` towards the a-file and the h-file, each with its stride.
    #[inline(always)]
    fn pawn_attacks(&self, side: Side, pawns: Set) -> [(i32, Set); 2] {
        let pawns = pawns & self.pawn_origins[side][0];
        let (left, right) = (forwards(side) - 1, forwards(side) + 1);
        [(left, shift(pawns - Bits([A_FILE]), left)), (right, shift(pawns - Bits([H_FILE]), right))]
    }

    #[inline(always)]
    fn leaps(&self, side: Side, kind: Kind, from: Square) -> Set {
        self.aims[side][kind.index()][from.index() % 64]
    }

    #[inline(always)]
    fn leapers_aimed_at(&self, position: &Position<Orthodox>, side: Side, target: Square) -> Set {
        (self.pawn_sources[side][target.index() % 64] & position.kind(PAWN))
            | (self.leaps(Side::White, KNIGHT, target) & position.kind(KNIGHT))
            | (self.leaps(Side::White, KING, target) & position.kind(KING))
    }
}

impl Army<Orthodox> for OrthodoxArmy {
    fn new(variant: &Variant, lookup: Lookup) -> Self {
        let Lookup::Tables(indexer) = lookup else { unreachable!("plain runs use the general instance") };
        // The queen is a rook and a bishop here, and needs no tables of her own.
        let mut queenless = variant.clone();
        queenless.pieces[QUEEN.index()].walk.routes.clear();
        let general = TabledArmy::<General<1>>::new(&queenless, lookup);
        let white = |kind| Unit::new(Side::White, kind);
        let rider = |kind| {
            let reach = &general.walks(white(kind)).captures;
            let mut table = reach.table().to_vec();
            let lines = array::from_fn(|from| {
                let lines =
                    <[_; 2]>::try_from(reach.lines(Square::new(from))).expect("a rider has two lines");
                // A ride with room for one step only is a leap, and in no line.
                for entry in &mut table[lines[0].entries(indexer)] {
                    *entry |= reach.leaps(Square::new(from));
                }
                lines
            });
            Rider { lines, table, indexer }
        };
        let aim = |side, kind, from| match kind {
            QUEEN => general.aim(white(ROOK), from) | general.aim(white(BISHOP), from),
            _ => general.aim(Unit::new(side, kind), from),
        };
        let mut between = Box::new([[Set::EMPTY; 64]; 64]);
        for (kind, from) in [ROOK, BISHOP].into_iter().flat_map(|kind| (0..64).map(move |from| (kind, from)))
        {
            for path in general.walks(white(kind)).captures.paths().from(Square::new(from)) {
                let mut passed = Set::EMPTY;
                for cell in path.cells {
                    between[cell.square.index()][from] = passed;
                    passed.insert(cell.square);
                }
            }
        }
        let pawn = |side| Unit::new(side, PAWN);
        Self {
            aims: BySide::from_fn(|side| {
                array::from_fn(|kind| array::from_fn(|from| aim(side, Kind(kind as u8), Square::new(from))))
            }),
            pawn_sources: BySide::from_fn(|side| {
                array::from_fn(|to| general.sources(pawn(side), Square::new(to)))
            }),
            pawn_origins: BySide::from_fn(|side| {
                let advances = |from| general.walks(pawn(side)).moves.targets(from).len();
                [1, 2]
                    .map(|least| variant.geometry.squares().filter(|&from| advances(from) >= least).collect())
            }),
            rook: rider(ROOK),
            bishop: rider(BISHOP),
            between,
        }
    }

    #[inline(always)]
    fn kinds(&self) -> usize {
        6
    }

    #[inline(always)]
    fn each_kind<B>(&self, mut visit: impl FnMut(Kind) -> ControlFlow<B>) -> ControlFlow<B> {
        visit(QUEEN)?;
        visit(ROOK)?;
        visit(BISHOP)?;
        visit(KNIGHT)?;
        visit(PAWN)?;
        visit(KING)
    }

    #[inline(always)]
    fn is_pawn(&self, kind: Kind) -> bool {
        kind == PAWN
    }

    #[inline(always)]
    fn destinations(&self, unit: Unit, from: Square, own: Set, occupied: Set) -> Set {
        let attacks = self.attacks(unit, from, occupied) - own;
        if unit.kind != PAWN {
            return attacks;
        }
        let (stride, [movers, jumpers]) = (forwards(unit.side), self.pawn_origins[unit.side]);
        let step = shift(Set::of(from) & movers, stride) - occupied;
        (attacks & occupied) | step | (shift(step & shift(jumpers, stride), stride) - occupied)
    }

    #[inline(always)]
    fn attacks(&self, unit: Unit, from: Square, occupied: Set) -> Set {
        match unit.kind {
            BISHOP => self.bishop.from(from, occupied),
            ROOK => self.rook.from(from, occupied),
            QUEEN => self.rook.from(from, occupied) | self.bishop.from(from, occupied),
            _ => self.aim(unit, from),
        }
    }

    #[inline(always)]
    fn aim(&self, unit: Unit, from: Square) -> Set {
        self.leaps(unit.side, unit.kind, from)
    }

    #[inline(always)]
    fn range(&self, unit: Unit, from: Square) -> Set {
        if unit.kind == PAWN {
            self.destinations(unit, from, Set::EMPTY, Set::EMPTY)
        } else {
            self.aim(unit, from)
        }
    }

    #[inline(always)]
    fn sources(&self, unit: Unit, target: Square) -> Set {
        if unit.kind == PAWN {
            self.pawn_sources[unit.side][target.index() % 64]
        } else {
            self.aim(unit, target)
        }
    }

    #[inline(always)]
    fn field(&self, unit: Unit, from: Square) -> Set {
        if matches!(unit.kind, KING | KNIGHT) { self.aim(unit, from) } else { Set::EMPTY }
    }

    #[inline(always)]
    fn is_obstructible(&self, unit: Unit) -> bool {
        matches!(unit.kind, BISHOP | ROOK | QUEEN)
    }

    #[inline(always)]
    fn ways(&self, _: Unit, from: Square, target: Square) -> &[Set] {
        std::slice::from_ref(&self.between[target.index() % 64][from.index() % 64])
    }

    #[inline(always)]
    fn aimed_at(&self, position: &Position<Orthodox>, side: Side, target: Square) -> Set {
        let queens = position.kind(QUEEN);
        let riders = (self.leaps(Side::White, ROOK, target) & (position.kind(ROOK) | queens))
            | (self.leaps(Side::White, BISHOP, target) & (position.kind(BISHOP) | queens));
        (riders | self.leapers_aimed_at(position, side, target)) & position.side(side)
    }

    #[inline(always)]
    fn any_attacks(
        &self,
        position: &Position<Orthodox>,
        side: Side,
        units: Set,
        target: Square,
        occupied: Set,
    ) -> bool {
        let mut aimed = (self.aimed_at(position, side, target) & units).into_iter();
        aimed.any(|from| !self.between[target.index() % 64][from.index() % 64].meets(occupied))
    }

    #[inline(always)]
    fn skipped(&self, position: &Position<Orthodox>, from: Square, to: Square) -> Option<Square> {
        let is_double_step = position.kind(PAWN).contains(from) & (from.index().abs_diff(to.index()) == 16);
        is_double_step.then(|| Square::new((from.index() + to.index()) / 2))
    }

    #[inline(always)]
    fn pawns_at_once(
        &self,
        position: &Position<Orthodox>,
        _: Kind,
        pawns: Set,
        allowed: Set,
        sink: &mut impl Sink<Set>,
    ) -> ControlFlow<(), Set> {
        let (side, occupied) = (position.turn, position.occupied());
        let (stride, [movers, jumpers]) = (forwards(side), self.pawn_origins[side]);
        for (stride, attacks) in self.pawn_attacks(side, pawns) {
            sink.strides(stride, attacks & position.side(!side) & allowed)?;
        }
        let steps = shift(pawns & movers, stride) - occupied;
        sink.strides(stride, steps & allowed)?;
        sink.strides(2 * stride, (shift(steps & shift(jumpers, stride), stride) - occupied) & allowed)?;
        ControlFlow::Continue(Set::EMPTY)
    }

    #[inline(always)]
    fn guarded(&self, position: &Position<Orthodox>, side: Side, zone: Set, occupied: Set) -> Set {
        let units = |kind| position.kind(kind) & position.side(side);
        let [(_, left), (_, right)] = self.pawn_attacks(side, units(PAWN));
        let mut guarded = left | right;
        for kind in [KING, KNIGHT] {
            for from in units(kind) {
                guarded |= self.leaps(Side::White, kind, from);
            }
        }
        for from in units(ROOK) | units(QUEEN) {
            guarded |= self.rook.from(from, occupied);
        }
        for from in units(BISHOP) | units(QUEEN) {
            guarded |= self.bishop.from(from, occupied);
        }
        guarded & zone
    }
}
