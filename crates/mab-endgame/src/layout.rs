//! Where each position stands in a table.
//!
//! A symmetry brings the first unit, the *anchor*, to the lowest square of its orbit. Nothing
//! else is folded: like units are told apart, and so are mirror images that leave the anchor in
//! place. That wastes some room, but makes moves and retractions match one to one.

use mab_model::{Side, Square};

use crate::Material;
use crate::material::MAX_UNITS;
use crate::symmetry::Map;

/// The entries that one thread takes at a time.
pub(crate) const BATCH: usize = 1 << 12;

/// The square of each unit of a material, and then anything.
pub(crate) type Squares = [Square; MAX_UNITS];

/// A block holds the positions with one square of the anchor and one side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub block: usize,
    pub offset: usize,
}

impl Place {
    /// So many places from this one on.
    pub fn batch(self, length: usize) -> impl Iterator<Item = Place> {
        (self.offset..self.offset + length).map(move |offset| Place { offset, ..self })
    }
}

/// How a position is brought into the table when its anchor is on some square.
pub(crate) struct Fold {
    /// The number of the anchor's orbit.
    pub orbit: usize,
    pub inwards: Map,
    pub outwards: Map,
}

pub(crate) struct Layout {
    pub material: Material,
    pub cells: usize,
    /// The squares of each orbit, lowest first.
    pub orbits: Vec<Vec<Square>>,
    /// By the anchor's square.
    pub folds: Vec<Fold>,
}

impl Layout {
    pub fn new(material: Material, group: &[Map]) -> Self {
        let cells = group[0].len();
        let (mut orbits, mut folds): (Vec<Vec<Square>>, Vec<Fold>) = Default::default();
        for square in (0..cells).map(Square::new) {
            // The least map, so that the layout does not depend on the order of the group.
            let inwards =
                group.iter().min_by_key(|map| (map[square.index()], *map)).unwrap_or(&group[0]).clone();
            let mut outwards = inwards.clone();
            inwards
                .iter()
                .enumerate()
                .for_each(|(index, image)| outwards[image.index()] = Square::new(index));
            let orbit =
                folds.get(inwards[square.index()].index()).map_or(orbits.len(), |lowest| lowest.orbit);
            orbits.resize(orbits.len().max(orbit + 1), Vec::new());
            orbits[orbit].push(square);
            folds.push(Fold { orbit, inwards, outwards });
        }
        Self { material, cells, orbits, folds }
    }

    #[inline(always)]
    pub fn men(&self) -> usize {
        self.material.0.len()
    }

    pub fn blocks(&self) -> usize {
        2 * self.orbits.len()
    }

    /// The entries in a block, or as near as a `usize` comes.
    pub fn block_length(&self) -> usize {
        self.cells.saturating_pow(self.men() as u32 - 1)
    }

    pub fn entries(&self) -> usize {
        self.block_length().saturating_mul(self.blocks())
    }

    #[inline(always)]
    pub fn place(&self, squares: &Squares, turn: Side) -> Place {
        let fold = &self.folds[squares[0].index()];
        let offset = squares[1..self.men()]
            .iter()
            .fold(0, |offset, square| offset * self.cells + fold.inwards[square.index()].index());
        Place { block: 2 * fold.orbit + turn as usize, offset }
    }

    #[inline(always)]
    pub fn turn(block: usize) -> Side {
        Side::BOTH[block % 2]
    }

    #[inline(always)]
    pub fn squares(&self, Place { block, mut offset }: Place) -> Squares {
        let mut squares = [self.orbits[block / 2][0]; MAX_UNITS];
        for square in squares[1..self.men()].iter_mut().rev() {
            let (rest, index) = match self.cells {
                64 => (offset / 64, offset % 64),
                cells => (offset / cells, offset % cells),
            };
            (offset, *square) = (rest, Square::new(index));
        }
        squares
    }

    /// The first place and the length of each batch, in order.
    pub fn batches(&self) -> Vec<(Place, usize)> {
        let length = self.block_length();
        let of_block = |block| {
            (0..length)
                .step_by(BATCH)
                .map(move |offset| (Place { block, offset }, BATCH.min(length - offset)))
        };
        (0..self.blocks()).flat_map(of_block).collect()
    }
}
