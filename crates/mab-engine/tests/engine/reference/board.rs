//! Cells as coordinates, and where a route leads.

use mab_board::{Hop, Route, Step};
use mab_model::{Axis, Geometry, Setup, Side, Square};

/// File, rank and level.
pub type Cell = [i32; 3];

pub struct Board {
    pub size: Cell,
    pub wraps: [bool; 3],
    holes: Vec<Square>,
    peace_bump: bool,
    null_moves: bool,
}

/// A cell on which a route may end, whatever stands there.
pub struct Landing {
    pub square: Square,
    pub may_move: bool,
    pub may_capture: bool,
}

impl Board {
    pub fn new(geometry: &Geometry) -> Self {
        Self {
            size: [geometry.files(), geometry.ranks(), geometry.levels()].map(i32::from),
            wraps: [Axis::Files, Axis::Ranks, Axis::Levels].map(|axis| geometry.wraps(axis)),
            holes: geometry.holes().to_vec(),
            peace_bump: geometry.peace_bump,
            null_moves: geometry.null_moves,
        }
    }

    pub fn cell(&self, square: Square) -> Cell {
        let ([files, ranks, _], index) = (self.size, square.index() as i32);
        [index % files, index / files % ranks, index / files / ranks]
    }

    /// The square at `cell`, which may lie beyond an edge that wraps.
    pub fn square(&self, mut cell: Cell) -> Option<Square> {
        for (axis, at) in cell.iter_mut().enumerate() {
            if self.wraps[axis] {
                *at = at.rem_euclid(self.size[axis]);
            } else if !(0..self.size[axis]).contains(at) {
                return None;
            }
        }
        let square = Square::new((cell[0] + self.size[0] * (cell[1] + self.size[1] * cell[2])) as usize);
        (!self.holes.contains(&square)).then_some(square)
    }

    /// Counted from 1 at `side`'s baseline.
    pub fn rank(&self, side: Side, square: Square) -> i32 {
        let rank = self.cell(square)[1];
        if side == Side::White { rank + 1 } else { self.size[1] - rank }
    }

    pub fn step(&self, side: Side, from: Square, step: Step) -> Option<Square> {
        let [file, rank, level] = self.cell(from);
        let sign = if side == Side::White { 1 } else { -1 };
        let [right, forwards, up] = [step.file, step.rank, step.level].map(i32::from);
        self.square([file + sign * right, rank + sign * forwards, level + up])
    }

    pub fn adjacent(&self, one: Square, other: Square) -> bool {
        let (a, b) = (self.cell(one), self.cell(other));
        let near = |axis: usize| {
            let gap = (a[axis] - b[axis]).abs();
            gap <= 1 || self.wraps[axis] && gap == self.size[axis] - 1
        };
        one != other && (0..3).all(near)
    }

    /// Follows `route` from `from`. The path to each landing is passed along with it.
    pub fn follow(
        &self,
        setup: &Setup,
        side: Side,
        from: Square,
        route: &Route,
        mut land: impl FnMut(Landing, &[Square]),
    ) {
        if !route.ranks.contains(&(self.rank(side, from) as u8)) {
            return;
        }
        let (mut path, mut at) = (vec![from], from);
        let (mut bumped, mut needs_hurdle) = (false, route.hop != Hop::Never);
        for leg in route.legs() {
            bumped |= self.peace_bump && self.rank(side, at) + i32::from(leg.step.rank) < 1;
            let Some(square) = self.step(side, at, leg.step) else { return };
            if path.contains(&square) && !(square == from && self.null_moves) {
                return;
            }
            path.push(square);
            at = square;
            let occupied = setup.units.contains_key(&square);
            if needs_hurdle && square != from {
                needs_hurdle = !occupied;
                continue;
            }
            if leg.stops && !needs_hurdle {
                land(
                    Landing { square, may_move: route.moves, may_capture: route.captures && !bumped },
                    &path,
                );
            }
            if occupied || route.hop == Hop::JustBeyond {
                return;
            }
        }
    }
}
