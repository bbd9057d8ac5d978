//! A path as lines on the board, cut where it crosses a joined edge.

use mab_board::{Route, Step};
use mab_model::{Axis, Fault, Geometry, Side, Square};

use crate::view::View;

/// How far a line sticks out of the frame where it crosses, in cells.
pub const OVERHANG: f32 = 0.3;

/// How far from the centre of its origin a line starts, to leave the figurine in sight.
const CLEARANCE: f32 = 0.3;

/// A point, in cells from the lower left corner of a level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub x: f32,
    pub y: f32,
    pub level: u8,
}

impl Spot {
    fn moved(self, (x, y): (f32, f32), by: f32) -> Self {
        Self { x: self.x + x * by, y: self.y + y * by, ..self }
    }
}

/// One straight line of a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    pub from: Spot,
    pub to: Spot,
    /// Whether it ends in an arrowhead: at the destination, and on leaving the board.
    pub pointed: bool,
}

/// A path, ready to draw.
pub struct Trail {
    /// The steps that stay on their level.
    pub stretches: Vec<Stretch>,
    /// The centre of each cell, from the origin on.
    pub stations: Vec<Spot>,
}

impl Trail {
    pub fn new(view: &View, path: &[Square]) -> Result<Self, Fault> {
        let centre = |&square: &Square| {
            let (column, row, level) = view.place(square);
            Spot { x: f32::from(column) + 0.5, y: f32::from(row) + 0.5, level }
        };
        let mut trail = Self { stretches: Vec::new(), stations: path.iter().map(centre).collect() };
        let clearance = |end: usize| view.diagram.setup.unit(path[end]).map_or(0.0, |_| CLEARANCE);
        for (index, step) in steps(view, path)?.into_iter().enumerate() {
            if trail.stations[index].level == trail.stations[index + 1].level {
                let is_last = index + 2 == path.len();
                let trim = (
                    if index == 0 { clearance(0) } else { 0.0 },
                    if is_last { clearance(index + 1) / 2.0 } else { 0.0 },
                );
                trail.add_step(view.board, trail.stations[index], step, trim, is_last);
            }
        }
        Ok(trail)
    }

    /// Whether any step goes to another level.
    pub fn changes_level(&self) -> bool {
        self.stations.iter().any(|station| station.level != self.stations[0].level)
    }

    /// Follows the step over endless copies of the board, and brings each part back home.
    fn add_step(&mut self, board: &Geometry, from: Spot, step: Step, trim: (f32, f32), pointed: bool) {
        let (files, ranks) = (f32::from(board.files()), f32::from(board.ranks()));
        let along = (f32::from(step.file), f32::from(step.rank));
        let length = (along.0 * along.0 + along.1 * along.1).sqrt();
        let mut cuts = vec![0.0, 1.0];
        cuts.extend(crossings(from.x, along.0, files).chain(crossings(from.y, along.1, ranks)));
        cuts.sort_by(f32::total_cmp);
        // A corner is two crossings at once.
        cuts.dedup_by(|a, b| (*a - *b).abs() < 1e-5);
        for (index, cut) in cuts.windows(2).enumerate() {
            let middle = from.moved(along, (cut[0] + cut[1]) / 2.0);
            let copy = ((middle.x / files).floor() * files, (middle.y / ranks).floor() * ranks);
            let home = from.moved(copy, -1.0);
            let leaves = index + 2 < cuts.len();
            let start = cut[0] + if index > 0 { -OVERHANG } else { trim.0 } / length;
            let end = cut[1] + if leaves { OVERHANG } else { -trim.1 } / length;
            let (from, to) = (home.moved(along, start), home.moved(along, end));
            self.stretches.push(Stretch { from, to, pointed: leaves || pointed });
        }
    }
}

/// The fractions of a step at which it meets an edge.
fn crossings(start: f32, by: f32, size: f32) -> impl Iterator<Item = f32> {
    let (low, high) = (start.min(start + by), start.max(start + by));
    ((low / size).ceil() as i32..=(high / size).floor() as i32)
        .map(move |edge| (edge as f32 * size - start) / by)
}

/// Two cells of a wrapped board do not tell which way round a step went. The walk of the unit
/// that sets out does; failing that, it took the shorter way.
pub fn steps(view: &View, path: &[Square]) -> Result<Vec<Step>, Fault> {
    if path.len() < 2 {
        return Err(Fault::invalid("a path needs an origin and a destination"));
    }
    let walked = view.diagram.setup.unit(path[0]).and_then(|unit| {
        let walk = view.diagram.variant.walk(unit.kind);
        let ways = walk.routes.iter().filter_map(|route| follow(view.board, route, unit.side, path));
        ways.min_by_key(|steps| detour(view.board, path, steps))
    });
    let shortest = || path.windows(2).map(|pair| shortest_step(view.board, pair[0], pair[1])).collect();
    walked.map_or_else(shortest, Ok)
}

fn follow(board: &Geometry, route: &Route, side: Side, path: &[Square]) -> Option<Vec<Step>> {
    let mut legs = route.legs();
    let step = |pair: &[Square]| {
        let step = legs.next()?.step.for_side(side);
        (step != Step::flat(0, 0) && board.step(pair[0], step) == Some(pair[1])).then_some(step)
    };
    path.windows(2).map(step).collect()
}

/// Orders the ways along one path: the shortest first, then the one that crosses fewest edges.
fn detour(board: &Geometry, path: &[Square], steps: &[Step]) -> (u32, usize) {
    let length = |step: &Step| u32::from(step.file.unsigned_abs()) + u32::from(step.rank.unsigned_abs());
    let crosses = |(pair, step): &(&[Square], &Step)| board.vector(pair[0], pair[1]) != **step;
    (steps.iter().map(length).sum(), path.windows(2).zip(steps).filter(crosses).count())
}

fn shortest_step(board: &Geometry, from: Square, to: Square) -> Result<Step, Fault> {
    if from == to {
        return Err(Fault::invalid(format!("a path steps from {0} to {0}", board.name(from)))
            .help("name every cell that it passes"));
    }
    let shorten = |gap: i8, size: u8, axis| {
        let goes_round = board.wraps(axis) && 2 * gap.unsigned_abs() > size;
        if goes_round { gap - gap.signum() * size as i8 } else { gap }
    };
    let step = board.vector(from, to);
    Ok(Step {
        file: shorten(step.file, board.files(), Axis::Files),
        rank: shorten(step.rank, board.ranks(), Axis::Ranks),
        ..step
    })
}

#[cfg(test)]
mod tests {
    use mab_board::Walk;
    use mab_model::{Kind, Setup, Unit, Variant};

    use super::*;
    use crate::Diagram;

    /// The stretches of `path` on the torus, in tenths of a cell.
    fn stretches(path: &str, shift: (i32, i32), mover: Option<Walk>) -> Vec<[i32; 4]> {
        let mut variant = Variant::chess();
        variant.geometry.wrap(Axis::Files);
        variant.geometry.wrap(Axis::Ranks);
        let path: Vec<_> = path.split('-').map(|name| variant.geometry.parse(name).unwrap()).collect();
        let mut setup = Setup::default();
        if let Some(walk) = mover {
            variant.pieces[1].walk = walk;
            setup.units.insert(path[0], Unit::new(Side::White, Kind(1)));
        }
        let diagram = Diagram { paths: vec![path], shift, ..Diagram::new(&variant, &setup) };
        let tenths = |s: &Stretch| [s.from.x, s.from.y, s.to.x, s.to.y].map(|at| (at * 10.0).round() as i32);
        View::new(&diagram).unwrap().trails[0].stretches.iter().map(tenths).collect()
    }

    #[test]
    fn a_step_over_the_edge_leaves_and_comes_in() {
        assert_eq!(stretches("a5-h5", (0, 0), None), [[5, 45, -3, 45], [83, 45, 75, 45]]);
    }

    #[test]
    fn a_corner_is_crossed_once() {
        assert_eq!(stretches("h8-a1", (0, 0), None), [[75, 75, 82, 82], [-2, -2, 5, 5]]);
    }

    #[test]
    fn a_leap_may_cross_two_edges() {
        assert_eq!(stretches("a8-g1", (0, 0), None), [[5, 75, -3, 79], [83, 76, 72, 81], [78, -1, 65, 5]]);
    }

    #[test]
    fn a_shift_moves_the_cut() {
        assert_eq!(stretches("a5-h5", (4, 0), None), [[45, 45, 35, 45]]);
        assert_eq!(stretches("d5-e5", (-4, 1), None), [[75, 55, 83, 55], [-3, 55, 5, 55]]);
    }

    #[test]
    fn the_walk_tells_which_way_round() {
        assert_eq!(stretches("a1-f1", (0, 0), None).len(), 2);
        assert_eq!(stretches("a1-f1", (0, 0), Some(Walk::leaper(&[(0, 5)]))), [[8, 5, 55, 5]]);
        assert_eq!(stretches("a1-e1", (0, 0), Some(Walk::leaper(&[(0, 4)]))), [[8, 5, 45, 5]]);
    }
}
