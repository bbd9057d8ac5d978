//! All that the evaluation needs to know about the board and the army, worked out once.

use mab_board::{BySide, SquareSet};
use mab_model::{Axis, Coordinates, Geometry, Kind, Side, Square, Variant};
use mab_rules::{Instance, Position};

use super::masks::{Mask, Masks};
use super::sketch::{Sketch, Ways, Wide};
use crate::laws::Laws;

/// A square, as one side sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    /// From its own baseline, or in a race from the start; from zero.
    pub rank: u8,
    /// The moves that a pawn needs to promote, double steps aside.
    pub to_promotion: u8,
    /// The steps that a king needs to win a race.
    pub to_goal: u8,
    /// The steps to the nearest edge, summed over the axes that have edges.
    pub inland: u8,
    /// The steps to the nearest corner of the dark colour, and of the light.
    pub to_corner: [u8; 2],
    pub is_dark: bool,
    /// The square and its neighbours on the rank, moved in from a side edge.
    pub wings: [Square; 3],
}

pub(crate) struct Chart {
    pub laws: Laws,
    pub is_race: bool,
    pub board: Geometry,
    pub sketches: Vec<Sketch>,
    /// The kind whose structure counts. Any other pawn is judged as a piece.
    pub pawn: Option<Kind>,
    pub best_promotion: Option<Kind>,
    /// The royal kinds come last.
    pub cheapest_first: Vec<Kind>,
    /// What each kind adds to the middlegame: nothing for pawns and kings.
    pub weight_in_phase: Vec<i32>,
    /// That of a full board.
    pub full_phase: i32,
    /// How far a quiet move can swing the game, where chess has 16.
    pub volatility: i32,
    masks: Masks,
    places: BySide<Vec<Place>>,
    distances: Vec<u8>,
}

impl Chart {
    pub fn new(variant: &Variant, laws: Laws) -> Self {
        let board = &variant.geometry;
        let neighbours: Vec<Wide> =
            board.squares().map(|square| board.neighbours(square).collect()).collect();
        let ways: Vec<_> = variant.kinds().map(|kind| Ways::new(variant, kind)).collect();
        let sketches: Vec<_> = variant
            .kinds()
            .map(|kind| Sketch::new(variant, kind, &ways[kind.index()], &neighbours))
            .collect();
        let worth = |kind: Kind| sketches[kind.index()].mean_worth;
        let mut cheapest_first: Vec<_> = variant.kinds().collect();
        cheapest_first.sort_by_key(|&kind| (variant.piece(kind).royal, worth(kind)));
        let is_officer = |kind| !variant.piece(kind).pawn && !variant.piece(kind).royal;
        let weight_in_phase: Vec<_> =
            variant.kinds().map(|kind| if is_officer(kind) { worth(kind) } else { 0 }).collect();
        let array: i32 = variant.start.units.values().map(|unit| weight_in_phase[unit.kind.index()]).sum();
        let pawn = variant.kinds().find(|&kind| variant.piece(kind).pawn && !variant.piece(kind).royal);
        let distances = distances(board);
        let places = BySide::from_fn(|side| {
            board.squares().map(|square| place(variant, &laws, side, square, &distances)).collect::<Vec<_>>()
        });
        Self {
            masks: Masks::new(board, pawn.map(|kind| &ways[kind.index()]), &neighbours, &places),
            is_race: laws.is_race(),
            volatility: if laws.is_race() || laws.has_effects { 24 } else { 16 },
            board: board.clone(),
            best_promotion: variant.pawns.promotions.iter().copied().max_by_key(|&kind| worth(kind)),
            // A start position that is a mere diagram says nothing about a full board.
            full_phase: if variant.has_game_array {
                array.max(1_000)
            } else {
                array.max(90 * board.cells() as i32)
            },
            laws,
            sketches,
            pawn,
            cheapest_first,
            weight_in_phase,
            places,
            distances,
        }
    }

    #[inline(always)]
    pub fn sketch(&self, kind: Kind) -> &Sketch {
        &self.sketches[kind.index()]
    }

    #[inline(always)]
    pub fn place(&self, side: Side, square: Square) -> &Place {
        &self.places[side][square.index()]
    }

    /// In king's steps.
    #[inline(always)]
    pub fn distance(&self, from: Square, to: Square) -> i32 {
        self.distances[from.index() * self.places[Side::White].len() + to.index()].into()
    }

    #[inline(always)]
    pub fn mask<S: SquareSet>(&self, mask: Mask, side: Side, square: Square) -> S {
        self.masks.get(mask, side, square)
    }

    /// The pawns of both sides.
    #[inline(always)]
    pub fn pawns<I: Instance>(&self, position: &Position<I>) -> I::Set {
        self.pawn.map_or(I::Set::EMPTY, |kind| position.kind(kind))
    }

    /// The units of `side` that contagion can take.
    #[inline(always)]
    pub fn at_risk<I: Instance>(&self, position: &Position<I>, side: Side) -> I::Set {
        match (self.laws.susceptible[side], self.laws.royals_susceptible) {
            (false, _) => I::Set::EMPTY,
            (true, false) => position.side(side) - position.royals(),
            (true, true) => position.side(side),
        }
    }
}

fn axes(board: &Geometry, Coordinates { file, rank, level }: Coordinates) -> [(u8, u8, bool); 3] {
    [
        (file, board.files(), board.wraps(Axis::Files)),
        (rank, board.ranks(), board.wraps(Axis::Ranks)),
        (level, board.levels(), board.wraps(Axis::Levels)),
    ]
}

fn distances(board: &Geometry) -> Vec<u8> {
    let all: Vec<_> = board.squares().map(|square| axes(board, board.coordinates(square))).collect();
    let along = |(&(from, length, wraps), &(to, ..)): (&(u8, u8, bool), &(u8, u8, bool))| {
        if wraps { from.abs_diff(to).min(length - from.abs_diff(to)) } else { from.abs_diff(to) }
    };
    all.iter()
        .flat_map(|from| all.iter().map(move |to| from.iter().zip(to).map(along).fold(0, u8::max)))
        .collect()
}

fn place(variant: &Variant, laws: &Laws, side: Side, square: Square, distances: &[u8]) -> Place {
    let board = &variant.geometry;
    let (at, rank) = (board.coordinates(square), board.rank_for(side, square));
    let inland = |square| -> u8 {
        let axes = axes(board, board.coordinates(square));
        axes.iter().map(|&(at, length, wraps)| if wraps { 0 } else { at.min(length - 1 - at) }).sum()
    };
    let distance = |to: Square| distances[square.index() * board.cells() + to.index()];
    let to_goal = laws.goals[side].iter().copied().map(distance).min();
    let to_corner = |dark| {
        let corners = [0, board.files() - 1]
            .map(|file| [0, board.ranks() - 1].map(|rank| Coordinates { file, rank, ..at }));
        let corners = corners
            .into_iter()
            .flatten()
            .filter(|&at| board.square(at).is_some_and(|at| board.is_dark(at) == dark));
        corners.map(|corner| corner.file.abs_diff(at.file) + corner.rank.abs_diff(at.rank)).min().unwrap_or(0)
    };
    let files = board.files();
    let middle = if board.wraps(Axis::Files) { at.file } else { at.file.clamp(1, files - 2) };
    Place {
        rank: to_goal.map_or(rank - 1, |steps| (board.ranks() - 1).saturating_sub(steps)),
        to_promotion: (board.ranks() + 1).saturating_sub(variant.pawns.promotion_ranks + rank).max(1),
        to_goal: to_goal.unwrap_or(u8::MAX),
        inland: inland(square),
        to_corner: [true, false].map(to_corner),
        is_dark: board.is_dark(square),
        wings: [files - 1, 0, 1]
            .map(|by| board.square(Coordinates { file: (middle + by) % files, ..at }).unwrap_or(square)),
    }
}
