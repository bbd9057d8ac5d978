//! The symmetries that the rules really have. None is assumed: each candidate is tested on the
//! paths of the pieces, on the promotion zones, and on the squares that conditions single out.

use std::collections::HashSet;

use mab_board::{Hop, Paths, Purpose};
use mab_model::{Axis, Coordinates, Geometry, Square, Unit, Variant};

/// The image of each square.
pub(crate) type Map = Vec<Square>;

/// A path as its hop and its cells, each with whether it may end there and needs a hurdle there.
pub(crate) type Course = (Hop, Vec<(Square, bool, bool)>);

/// All that the rules say about how `unit` goes: its moves, captures and double steps.
pub(crate) fn paths_of(variant: &Variant, unit: Unit) -> [Paths; 3] {
    let (walk, double_steps) = (variant.walk(unit.kind), variant.double_steps(unit.kind));
    [(&walk, Purpose::Move), (&walk, Purpose::Capture), (&double_steps, Purpose::Move)]
        .map(|(walk, purpose)| Paths::new(&variant.geometry, walk, unit.side, purpose))
}

/// The paths from `origin`, with their cells sent through `image`, in a fixed order.
pub(crate) fn courses(paths: &Paths, origin: Square, image: impl Fn(Square) -> Square) -> Vec<Course> {
    let course = |path: mab_board::Path| {
        (path.hop, path.cells.iter().map(|cell| (image(cell.square), cell.stops, cell.hurdle)).collect())
    };
    let mut courses: Vec<Course> = paths.from(origin).map(course).collect();
    courses.sort_unstable();
    courses.dedup();
    courses
}

/// The maps of the board under which `units` play the same game. The first is the identity.
pub(crate) fn group(variant: &Variant, units: &[Unit], landmarks: &[Vec<Square>]) -> Vec<Map> {
    let board = &variant.geometry;
    let mut paths: Vec<Paths> = Vec::new();
    for found in units.iter().flat_map(|&unit| paths_of(variant, unit)) {
        if !paths.contains(&found) {
            paths.push(found);
        }
    }
    let pawns = units.iter().filter(|unit| variant.piece(unit.kind).pawn);
    let zones =
        pawns.map(|unit| board.squares().filter(|&square| variant.promotes_on(unit.side, square)).collect());
    let marked: Vec<Vec<Square>> =
        zones.chain([board.holes().to_vec()]).chain(landmarks.iter().cloned()).collect();
    let holds = |map: &Map| {
        let image = |square: Square| map[square.index()];
        let keeps_paths = |paths| {
            board
                .squares()
                .all(|origin| courses(paths, origin, image) == courses(paths, image(origin), |same| same))
        };
        marked.iter().all(|set| set.iter().all(|&square| set.contains(&image(square))))
            && paths.iter().all(keeps_paths)
    };
    let mut group = vec![board.squares().collect::<Map>()];
    if units.iter().any(|&unit| skips_either_way(variant, unit)) {
        return group;
    }
    let mut generators = Vec::new();
    for candidate in candidates(board) {
        if !group.contains(&candidate) && holds(&candidate) {
            generators.push(candidate);
            close(&mut group, &generators);
        }
    }
    group
}

/// Whether two double steps lead to one square, as a diagonal pawn's do round four files. The
/// rules then pick the cell that is skipped, and a mirror would pick the other.
fn skips_either_way(variant: &Variant, unit: Unit) -> bool {
    let paths = Paths::new(&variant.geometry, &variant.double_steps(unit.kind), unit.side, Purpose::Move);
    variant.geometry.squares().any(|origin| {
        let (steps, mut ends) = (courses(&paths, origin, |same| same), HashSet::new());
        !steps.iter().filter_map(|(_, cells)| cells.last()).all(|end| ends.insert(end))
    })
}

/// Adds all products with `generators`.
fn close(group: &mut Vec<Map>, generators: &[Map]) {
    let mut known: HashSet<Map> = group.iter().cloned().collect();
    let mut next = 0;
    while next < group.len() {
        for generator in generators {
            let product: Map = group[next].iter().map(|square| generator[square.index()]).collect();
            if known.insert(product.clone()) {
                group.push(product);
            }
        }
        next += 1;
    }
}

/// Shifts along wrapped axes, then all reflections and turns. Each keeps neighbours together.
fn candidates(board: &Geometry) -> Vec<Map> {
    const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [2, 1, 0], [0, 2, 1], [1, 2, 0], [2, 0, 1]];
    let size = [board.files(), board.ranks(), board.levels()];
    let wraps = [Axis::Files, Axis::Ranks, Axis::Levels].map(|axis| board.wraps(axis));
    let map = |change: &dyn Fn([u8; 3]) -> [u8; 3]| -> Option<Map> {
        let image = |square| {
            let Coordinates { file, rank, level } = board.coordinates(square);
            let [file, rank, level] = change([file, rank, level]);
            board.square(Coordinates { file, rank, level })
        };
        board.squares().map(image).collect()
    };
    let mut maps = Vec::new();
    for axis in (0..3).filter(|&axis| wraps[axis]) {
        for distance in (1..size[axis]).filter(|&distance| size[axis].is_multiple_of(distance)) {
            maps.extend(map(&|mut at| {
                at[axis] = (at[axis] + distance) % size[axis];
                at
            }));
        }
    }
    for order in ORDERS.into_iter().filter(|order| {
        order.map(|axis| (size[axis], wraps[axis])) == [0, 1, 2].map(|axis| (size[axis], wraps[axis]))
    }) {
        for flips in 0..8 {
            let turn = |at: [u8; 3], axis: usize| {
                if flips >> axis & 1 == 0 { at[order[axis]] } else { size[axis] - 1 - at[order[axis]] }
            };
            maps.extend(map(&|at| [0, 1, 2].map(|axis| turn(at, axis))));
        }
    }
    maps
}

#[cfg(test)]
mod tests {
    use super::*;
    use mab_model::{Kind, Side};

    fn order(change: impl Fn(&mut Geometry), kind: u8) -> usize {
        let mut variant = Variant::chess();
        change(&mut variant.geometry);
        group(&variant, &[Unit::new(Side::White, Kind(kind))], &[]).len()
    }

    #[test]
    fn only_true_symmetries_are_found() {
        let (pawn, rook) = (0, 3);
        let torus =
            |board: &mut Geometry| [Axis::Files, Axis::Ranks].into_iter().for_each(|axis| board.wrap(axis));
        let bumpy_torus = |board: &mut Geometry| {
            torus(board);
            board.peace_bump = true;
        };
        assert_eq!(order(|_| {}, rook), 8);
        assert_eq!(order(|_| {}, pawn), 2);
        assert_eq!(order(|board| board.add_hole(Square::new(0)), rook), 2);
        assert_eq!(order(torus, rook), 8 * 64);
        assert_eq!(order(bumpy_torus, rook), 2 * 8);
    }
}
