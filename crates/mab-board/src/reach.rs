use std::sync::OnceLock;

use crate::lines::{self, Indexer, Line};
use crate::tree::Trees;
use crate::{Cell, Hop, Path, Paths, Square, SquareSet};

/// With more paths than this from one origin, a tree is quicker than their lines.
const MOST_IN_LINES: usize = 64;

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
    trees: Trees,
    /// The paths that no table or tree covers.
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
        let (mut followed, mut trees) = (Paths::empty(), Trees::new());
        let mut groups = Vec::new();
        for origin in paths.origins() {
            targets[origin.index()] = paths.ends(origin);
            targets[origin.index()].into_iter().for_each(|end| sources[end.index()].insert(origin));
            let is_tree = lookup != Lookup::Follow && paths.from(origin).count() > MOST_IN_LINES;
            let (mut short, mut branches) = (Vec::new(), Vec::new());
            for path in paths.from(origin) {
                match path {
                    _ if paths.has_relays() => followed.push(path),
                    Path { cells: [cell], hop: Hop::Never } => leaps[origin.index()].insert(cell.square),
                    _ if is_tree && !path.hop.seeks_hurdle() => branches.push(path),
                    _ if tabled && path.obstacles::<S>().len() <= lines::MAX_OBSTACLES => short.push(path),
                    _ => followed.push(path),
                }
            }
            followed.end_origin();
            trees.plant(&mut branches);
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
            trees,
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
            if !self.trees.is_empty() {
                reached |= self.trees.follow(origin, occupied);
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
                if self.paths.has_relays() {
                    hopped[origin.index()] = self.targets(origin) - S::of(target);
                }
                for path in self.paths.from(origin).filter(|path| path.hop != Hop::Never) {
                    let is_end =
                        |cell: &Cell| cell.square == target && (cell.stops || path.hop.seeks_hurdle());
                    let Some(index) = path.cells.iter().position(is_end) else {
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
    use crate::{Axis, Bits, Geometry, Leg, Place, Purpose, Route, Side, Stage, Step, Walk};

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

    fn scripted_walk(random: &mut fastrand::Rng) -> Walk {
        use Stage::*;
        let scripts: [(&[Stage], Hop); 10] = [
            (&[Slide, Over, Turn(0b11111), Pass, End], Hop::Marked),
            (&[Slide, Over, Pass, Turn(0b10101), Slide, Over, Pass, End], Hop::Marked),
            (&[Slide, Over, Home, Turn(0b10000), Match, Ride], Hop::Marked),
            (&[AnyLine, Slide, Aim, Match, Over], Hop::Marked),
            (&[Far, Over, Swing, Pass, End], Hop::Marked),
            (&[Pass, Veer, Pass, End], Hop::Capturing),
            (&[Ride, Bounce, Ride, Glance, Ride], Hop::Never),
            (&[Pass, End, Mirror, Pass, End, Mirror, Pass, End], Hop::Never),
            (&[Veer, Pass, End, Again], Hop::Relay),
            (&[Slide, Pass, End, On(Place::Edge), Again], Hop::Relay),
        ];
        let (script, hop) = scripts[random.usize(..scripts.len())];
        let mut walk = Walk::leaper(&[(0, 1), (1, 1)]);
        walk.routes.iter_mut().for_each(|route| (route.script, route.hop) = (script.into(), hop));
        walk
    }

    fn tables_agree_with_paths<const W: usize>(files: usize, ranks: usize) {
        let mut random = fastrand::Rng::with_seed(W as u64);
        for round in 0..36 {
            let mut board = Geometry::new(files, ranks, 1).unwrap();
            for axis in [Axis::Files, Axis::Ranks].into_iter().filter(|_| random.bool()) {
                board.wrap(axis);
            }
            board.peace_bump = random.bool();
            let walk = if round % 3 == 0 { random_walk(&mut random) } else { scripted_walk(&mut random) };
            let paths = Paths::new(&board, &walk, Side::Black, Purpose::Capture);
            let indexer = [Indexer::best(), Indexer::Magic][round % 2];
            let reach = Reach::<Bits<W>>::new(paths.clone(), Lookup::Tables(indexer));
            for origin in board.squares() {
                let occupied: Bits<W> = board.squares().filter(|_| random.u8(..4) == 0).collect();
                let reached = paths.follow(origin, occupied);
                assert_eq!(reach.from(origin, occupied), reached);
                assert!(reached.into_iter().all(|target| reach.sources(target).contains(origin)));
                // Checks and pins rest on this: no cell but those on the ways has a say in an attack.
                if let Some(target) = random.choice(reach.targets(origin).into_iter().collect::<Vec<_>>()) {
                    let ways = reach.ways(origin, target).iter();
                    let deciding = ways.fold(reach.hopped(origin, target), |all, &way| all | way);
                    let upset = paths.follow(origin, occupied ^ (!deciding - Bits::of(origin)));
                    assert_eq!(upset.contains(target), reached.contains(target), "{walk:?}");
                }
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
