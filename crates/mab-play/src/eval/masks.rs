//! Sets of squares for each side and square. They follow the pawn's own paths, so they are right
//! on a cylinder, with levels, and for pawns that go another way.

use mab_board::{BySide, SquareSet};
use mab_model::{Coordinates, Geometry, Side, Square};

use super::chart::Place;
use super::sketch::{Ways, Wide};

#[derive(Clone, Copy)]
pub(crate) enum Mask {
    /// What a pawn here attacks.
    Attacks,
    /// Where it goes next.
    Stop,
    /// All squares that it can get to without capturing.
    Front,
    /// All that it attacks from here or there.
    Span,
    /// Where an enemy pawn keeps it from being passed.
    Sentries,
    /// Where an own pawn keeps it from being isolated.
    Allies,
    /// Where an own pawn can come to guard its next square.
    Backers,
    /// Where an own pawn guards that square.
    Abreast,
    /// The whole file.
    File,
    /// The squares of its colour.
    Colour,
    /// Where an attack on a king here bites.
    Zone,
    /// The steps that bring a king nearer to his goal.
    Onward,
}

const MASKS: usize = Mask::Onward as usize + 1;

/// Stored in as many words as the engine's sets have, so that one table serves every instance.
pub(super) struct Masks(Vec<u64>);

impl Masks {
    pub fn new(
        board: &Geometry,
        pawn: Option<&Ways>,
        neighbours: &[Wide],
        places: &BySide<Vec<Place>>,
    ) -> Self {
        let each = |set: &dyn Fn(Side, Square) -> Wide| {
            BySide::from_fn(|side| board.squares().map(|at| set(side, at)).collect::<Vec<_>>())
        };
        let union = |sets: &[Wide], squares: Wide| {
            squares.into_iter().fold(Wide::EMPTY, |all, at| all | sets[at.index()])
        };
        let attacks =
            each(&|side, at| pawn.map_or(Wide::EMPTY, |pawn| pawn.captures[side].follow(at, Wide::EMPTY)));
        // On a full board, a double step is barred.
        let stops = each(&|side, at| pawn.map_or(Wide::EMPTY, |pawn| pawn.moves[side].follow(at, Wide::ALL)));
        let fronts = each(&|side, at| {
            let (mut front, mut newest) = (Wide::EMPTY, stops[side][at.index()]);
            while !newest.is_empty() {
                front |= newest;
                newest = union(&stops[side], newest) - front;
            }
            front
        });
        let spans = each(&|side, at| union(&attacks[side], fronts[side][at.index()] | Wide::of(at)));
        let select = |wanted: &dyn Fn(Square) -> bool| {
            board.squares().filter(|&square| wanted(square)).collect::<Wide>()
        };
        let meeting = |sets: &[Wide], squares: Wide| select(&|from| sets[from.index()].meets(squares));
        let colours = [false, true].map(|dark| select(&|square| board.is_dark(square) == dark));
        let width = board.cells().div_ceil(64).next_power_of_two();
        let mut words = Vec::new();
        for (square, side) in board.squares().flat_map(|square| Side::BOTH.map(|side| (square, side))) {
            let (index, at, place) =
                (square.index(), board.coordinates(square), &places[side][square.index()]);
            let (stop, front, span) = (stops[side][index], fronts[side][index], spans[side][index]);
            let nearer = |to: &Square| places[side][to.index()].to_goal < place.to_goal;
            let masks: [Wide; MASKS] = [
                attacks[side][index],
                stop,
                front,
                span,
                front | meeting(&spans[!side], front | Wide::of(square)),
                span | meeting(&spans[side], front | Wide::of(square)),
                meeting(&spans[side], stop),
                meeting(&attacks[side], stop),
                (0..board.ranks()).filter_map(|rank| board.square(Coordinates { rank, ..at })).collect(),
                colours[usize::from(place.is_dark)],
                zone(board, square, neighbours),
                neighbours[index].into_iter().filter(nearer).collect(),
            ];
            words.extend(masks.iter().flat_map(|mask| &mask.0[..width]));
        }
        Self(words)
    }

    #[inline(always)]
    pub fn get<S: SquareSet>(&self, mask: Mask, side: Side, square: Square) -> S {
        let (mut set, index) = (S::EMPTY, (square.index() * 2 + side as usize) * MASKS + mask as usize);
        set.words_mut().copy_from_slice(&self.0[index * S::WORDS..][..S::WORDS]);
        set
    }
}

/// A king on the edge has as large a zone as any other.
fn zone(board: &Geometry, king: Square, neighbours: &[Wide]) -> Wide {
    let around = |square: Square| neighbours[square.index()] | Wide::of(square);
    let roomiest =
        |&square: &Square| (around(square).len(), std::cmp::Reverse(board.squared_distance(king, square)));
    around(around(king).into_iter().max_by_key(roomiest).unwrap_or(king))
}
