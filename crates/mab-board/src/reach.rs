use std::sync::OnceLock;

use crate::lines::{self, Indexer, Line};
use crate::{Hop, Path, Paths, Square, SquareSet};

/// How a [`Reach`] answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookup {
    /// From tables, wherever they are small enough.
    Tables(Indexer),
    /// By following every path, as a cross-check.
    Follow,
}

/// Where one walk, of one side and for one purpose, can go.
#[derive(Debug)]
pub struct Reach<S> {
    paths: Paths,
    /// Per origin, the cells that nothing can bar.
    leaps: Vec<S>,
    lines: Vec<Line<S>>,
    lines_per_origin: usize,
    table: Vec<S>,
    indexer: Indexer,
    /// The paths that no table covers.
    followed: Paths,
    targets: Vec<S>,
    sources: Vec<S>,
    obstructible: bool,
    /// Per target, filled on first use: few squares ever hold a king.
    ways: Vec<OnceLock<Ways<S>>>,
}

/// The cells passed on each way to one target.
#[derive(Debug)]
struct Ways<S> {
    /// Where each origin's ways begin in `passed`.
    origins: Box<[u32]>,
    passed: Box<[S]>,
    /// Per origin, the cells that decide whether a hop reaches the target.
    hopped: Box<[S]>,
}

impl<S: SquareSet> Reach<S> {
    /// Compiles `paths`.
    pub fn new(paths: Paths, lookup: Lookup) -> Self {
        let cells = paths.origins().count();
        let (indexer, tabled) = match lookup {
            Lookup::Tables(indexer) => (indexer, S::WORDS <= lines::MAX_WORDS),
            Lookup::Follow => (Indexer::Magic, false),
        };
        let [mut leaps, mut targets, mut sources] = [(); 3].map(|()| vec![S::EMPTY; cells]);
        let mut followed = Paths::empty();
        let mut groups = Vec::new();
        for origin in paths.origins() {
            let mut short = Vec::new();
            for path in paths.from(origin) {
                for end in path.ends() {
                    targets[origin.index()].insert(end);
                    sources[end.index()].insert(origin);
                }
                match path {
                    Path { cells: [cell], hop: Hop::Never } => leaps[origin.index()].insert(cell.square),
                    _ if tabled && path.obstacles::<S>().len() <= lines::MAX_OBSTACLES => short.push(path),
                    _ => followed.push(path),
                }
            }
            followed.end_origin();
            groups.push(lines::group::<S>(&short));
        }
        // The same number of lines everywhere keeps the loop over them predictable.
        let lines_per_origin = groups.iter().map(Vec::len).max().unwrap_or(0);
        let mut table = Vec::new();
        let mut lines = Vec::new();
        for mut group in groups {
            group.resize(lines_per_origin, Vec::new());
            lines.extend(group.iter().map(|paths| Line::new(paths, indexer, &mut table)));
        }
        Self {
            obstructible: leaps != targets,
            ways: (0..cells).map(|_| OnceLock::new()).collect(),
            paths,
            leaps,
            lines,
            lines_per_origin,
            table,
            indexer,
            followed,
            targets,
            sources,
        }
    }

    /// Where a unit on `origin` can end, whoever stands there.
    #[inline(always)]
    pub fn from(&self, origin: Square, occupied: S) -> S {
        let mut reached = self.leaps[origin.index()];
        if self.obstructible {
            for line in self.lines(origin) {
                reached |= self.table[line.index(self.indexer, occupied)];
            }
            if !self.followed.is_empty() {
                reached |= self.followed.follow(origin, occupied);
            }
        }
        reached
    }

    /// Where a unit on `origin` can end under some occupation of the board.
    #[inline(always)]
    pub fn targets(&self, origin: Square) -> S {
        self.targets[origin.index()]
    }

    /// The origins that have `target` among their [`targets`](Self::targets).
    ///
    /// These come from inverting the paths: bent and one-way paths do not reverse.
    #[inline(always)]
    pub fn sources(&self, target: Square) -> S {
        self.sources[target.index()]
    }

    /// Whether other units can make a difference.
    #[inline(always)]
    pub fn is_obstructible(&self) -> bool {
        self.obstructible
    }

    /// The cells passed on each way from `origin` to `target` that needs no hurdle.
    #[inline(always)]
    pub fn ways(&self, origin: Square, target: Square) -> &[S] {
        let ways = self.ways[target.index()].get_or_init(|| self.find_ways(target));
        &ways.passed[ways.origins[origin.index()] as usize..ways.origins[origin.index() + 1] as usize]
    }

    /// The cells whose occupation decides whether a hop from `origin` reaches `target`.
    #[inline(always)]
    pub fn hopped(&self, origin: Square, target: Square) -> S {
        self.ways[target.index()].get_or_init(|| self.find_ways(target)).hopped[origin.index()]
    }

    fn find_ways(&self, target: Square) -> Ways<S> {
        let (mut origins, mut passed) = (vec![0], Vec::new());
        let mut hopped = vec![S::EMPTY; self.ways.len()];
        for origin in self.paths.origins() {
            if self.sources(target).contains(origin) {
                for path in self.paths.from(origin).filter(|path| path.hop != Hop::Never) {
                    let Some(index) = path.cells.iter().position(|cell| cell.square == target) else {
                        continue;
                    };
                    let landing = path.cells.get(index + 1).filter(|_| path.hop == Hop::Capturing);
                    hopped[origin.index()] |=
                        path.cells[..index].iter().chain(landing).map(|cell| cell.square).collect();
                }
                for path in self.paths.from(origin).filter(|path| path.hop == Hop::Never) {
                    passed.extend(
                        path.before(target).map(|cells| cells.iter().map(|cell| cell.square).collect::<S>()),
                    );
                }
            }
            origins.push(passed.len() as u32);
        }
        Ways { origins: origins.into(), passed: passed.into(), hopped: hopped.into() }
    }

    /// The paths behind the tables.
    pub fn paths(&self) -> &Paths {
        &self.paths
    }

    /// The cells that nothing can bar from `origin` and no line covers.
    #[inline(always)]
    pub fn leaps(&self, origin: Square) -> S {
        self.leaps[origin.index()]
    }

    /// The lines from `origin`, which index [`table`](Self::table).
    #[inline(always)]
    pub fn lines(&self, origin: Square) -> &[Line<S>] {
        &self.lines[origin.index() * self.lines_per_origin..][..self.lines_per_origin]
    }

    /// The entries of all lines.
    pub fn table(&self) -> &[S] {
        &self.table
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Axis, Bits, Geometry, Leg, Purpose, Route, Side, Step, Walk};

    fn random_walk(random: &mut fastrand::Rng) -> Walk {
        let mut leg =
            || Leg { step: Step::flat(random.i8(-2..=2), random.i8(-2..=2)), stops: random.u8(..4) > 0 };
        let legs: Vec<_> = (0..6).map(|_| (leg(), leg())).collect();
        let routes = legs.into_iter().map(|(first, second)| Route {
            lead: if random.bool() { vec![first] } else { Vec::new() },
            cycle: vec![second],
            repeats: [1, 3, Route::UNLIMITED][random.usize(..3)],
            hop: [Hop::Never, Hop::Never, Hop::JustBeyond, Hop::AnyDistance, Hop::Capturing]
                [random.usize(..5)],
            ..Route::leap(first.step)
        });
        Walk { routes: routes.collect() }
    }

    fn tables_agree_with_paths<const W: usize>(files: usize, ranks: usize) {
        let mut random = fastrand::Rng::with_seed(W as u64);
        for round in 0..12 {
            let mut board = Geometry::new(files, ranks, 1).unwrap();
            for axis in [Axis::Files, Axis::Ranks].into_iter().filter(|_| random.bool()) {
                board.wrap(axis);
            }
            board.peace_bump = random.bool();
            let paths = Paths::new(&board, &random_walk(&mut random), Side::Black, Purpose::Capture);
            let indexer = [Indexer::best(), Indexer::Magic][round % 2];
            let reach = Reach::<Bits<W>>::new(paths.clone(), Lookup::Tables(indexer));
            for origin in board.squares() {
                let occupied: Bits<W> = board.squares().filter(|_| random.u8(..4) == 0).collect();
                let reached = paths.follow(origin, occupied);
                assert_eq!(reach.from(origin, occupied), reached);
                assert!(reached.into_iter().all(|target| reach.sources(target).contains(origin)));
            }
        }
    }

    #[test]
    fn both_indexers_agree_with_the_paths() {
        tables_agree_with_paths::<1>(8, 8);
        tables_agree_with_paths::<1>(7, 8);
        tables_agree_with_paths::<2>(10, 10);
        tables_agree_with_paths::<4>(12, 12);
    }
}
