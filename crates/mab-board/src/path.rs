use crate::script::Tracer;
use crate::{Bits, Geometry, Hop, Route, Side, Square, SquareSet, Walk};

/// Why a unit follows a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To end on an empty cell.
    Move,
    /// To end on an enemy.
    Capture,
}

/// One cell of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    /// Where it is.
    pub square: Square,
    /// Whether the path may end here.
    pub stops: bool,
    /// Whether a script needs a hurdle here.
    pub hurdle: bool,
}

/// A route laid on a board from one origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path<'a> {
    /// The cells in order, without the origin. The last is always a stop.
    pub cells: &'a [Cell],
    /// What it does about units in its way.
    pub hop: Hop,
}

impl<'a> Path<'a> {
    /// Adds the cells where the path can end, the unit that ends it included. A relay is not
    /// taken up.
    #[inline]
    pub fn follow<S: SquareSet>(&self, occupied: &S, reached: &mut S) {
        let mut cells = self.cells.iter();
        if self.hop == Hop::Capturing {
            return self.overleaps(occupied).for_each(|(victim, _)| reached.insert(victim));
        }
        if self.hop.seeks_hurdle() {
            cells.find(|cell| occupied.contains(cell.square));
        }
        for cell in cells {
            if cell.stops {
                reached.insert(cell.square);
            }
            if self.hop == Hop::JustBeyond || occupied.contains(cell.square) != cell.hurdle {
                break;
            }
        }
    }

    /// The units that it hops over to end on `target`, if it can end there. A locust ends on its
    /// victim, and has no other hurdle.
    pub fn hurdles<S: SquareSet>(&self, occupied: &S, target: Square) -> Option<S> {
        let mut reached = S::EMPTY;
        self.follow(occupied, &mut reached);
        let passed = self.before(target).filter(|_| self.hop != Hop::Capturing).unwrap_or_default();
        reached.contains(target).then(|| passed.iter().map(|cell| cell.square).collect::<S>() & *occupied)
    }

    /// The path as far as the first of `walls`.
    #[inline]
    #[must_use]
    pub fn short_of<S: SquareSet>(self, walls: S) -> Self {
        let open = self.cells.iter().take_while(|cell| !walls.contains(cell.square)).count();
        Self { cells: &self.cells[..open], ..self }
    }

    /// Where a locust could take a unit on this path, each with the cell where it would land.
    pub fn overleaps<S: SquareSet>(&self, occupied: &S) -> impl Iterator<Item = (Square, Square)> {
        let first = self.cells.iter().position(|cell| occupied.contains(cell.square));
        let pairs = self.cells.windows(2).take(first.map_or(usize::MAX, |first| first + 1));
        pairs
            .filter(|pair| pair[1].stops && !occupied.contains(pair[1].square))
            .map(|pair| (pair[0].square, pair[1].square))
    }

    /// The cells where the path can end under some occupation of the board.
    fn ends(&self) -> impl Iterator<Item = Square> {
        let ends = self.cells.iter().enumerate().skip(usize::from(self.hop.seeks_hurdle()));
        let back = usize::from(self.hop == Hop::Capturing);
        ends.filter(|(_, cell)| cell.stops).map(move |(index, _)| self.cells[index - back].square)
    }

    /// The cells before `target`, if the path can end there.
    pub fn before(&self, target: Square) -> Option<&'a [Cell]> {
        let index = self.cells.iter().position(|cell| cell.stops && cell.square == target)?;
        Some(&self.cells[..index])
    }

    /// The cells whose occupation can change where the path ends.
    pub(crate) fn obstacles<S: SquareSet>(&self) -> S {
        self.cells[..self.cells.len() - usize::from(self.hop != Hop::Capturing)]
            .iter()
            .map(|cell| cell.square)
            .collect()
    }
}

/// The paths of one walk, side and purpose, from every origin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paths {
    cells: Vec<Cell>,
    /// Each path's range in `cells`.
    spans: Vec<(u32, u32, Hop)>,
    /// Where each origin's paths begin in `spans`.
    origins: Vec<u32>,
    has_relays: bool,
}

impl Paths {
    /// Lays every route of `walk` on the board.
    pub fn new(board: &Geometry, walk: &Walk, side: Side, purpose: Purpose) -> Self {
        Self::of_origins(board, walk, side, purpose, |origin| !board.is_hole(origin))
    }

    /// As [`new`](Self::new), with paths from the `wanted` origins only.
    pub fn of_origins(
        board: &Geometry,
        walk: &Walk,
        side: Side,
        purpose: Purpose,
        wanted: impl Fn(Square) -> bool,
    ) -> Self {
        let mut paths = Self::empty();
        let mut cells = Vec::new();
        // In the order of their steps on the board, so that a symmetric walk gives both sides
        // equal paths and they can share tables.
        let serving = walk.routes.iter().filter(|route| match purpose {
            Purpose::Move => route.moves && route.hop != Hop::Capturing,
            Purpose::Capture => route.captures,
        });
        let mut routes: Vec<&Route> = serving.collect();
        routes.sort_by_cached_key(|route| {
            let steps: Vec<_> =
                route.lead.iter().chain(&route.cycle).map(|leg| leg.step.for_side(side)).collect();
            (steps, route.repeats, route.hop)
        });
        for origin in board.squares() {
            let (mut found, rank) = (Vec::new(), board.rank_for(side, origin));
            for route in routes.iter().filter(|route| wanted(origin) && route.ranks.contains(&rank)) {
                if route.script.is_empty() {
                    lay(board, route, side, purpose, origin, &mut cells);
                    paths.push(Path { cells: &cells, hop: route.hop });
                } else {
                    Tracer { board, route, side, purpose, origin, found: &mut found }.trace();
                }
            }
            found.sort_unstable();
            found.dedup();
            found.iter().for_each(|(cells, hop)| paths.push(Path { cells, hop: *hop }));
            paths.end_origin();
        }
        paths
    }

    /// The same moves, from destination to origin. A hopper's become leaps, since whether it had
    /// its hurdle has to be tested forwards.
    pub fn reversed(&self) -> Self {
        let mut backwards: Vec<Vec<Vec<Cell>>> = vec![Vec::new(); self.origins.len() - 1];
        for origin in self.origins() {
            let start = Cell { square: origin, stops: true, hurdle: false };
            if self.has_relays {
                let ends = self.ends::<Bits<{ Geometry::MAX_CELLS / 64 }>>(origin);
                ends.into_iter().for_each(|end| backwards[end.index()].push(vec![start]));
                continue;
            }
            for path in self.from(origin) {
                for (index, end) in path.cells.iter().enumerate().filter(|(_, cell)| cell.stops) {
                    let passed = path.cells[..index].iter().rev().filter(|_| path.hop == Hop::Never);
                    let passed = passed.map(|cell| Cell { stops: false, ..*cell });
                    backwards[end.square.index()].push(passed.chain([start]).collect());
                }
            }
        }
        let mut paths = Self::empty();
        for mut ways in backwards {
            // A way that begins another is one more stop on it.
            ways.sort_by_key(|way| std::cmp::Reverse(way.len()));
            let mut merged: Vec<Vec<Cell>> = Vec::new();
            for way in ways {
                match merged
                    .iter_mut()
                    .find(|longer| longer.iter().zip(&way).all(|(a, b)| a.square == b.square))
                {
                    Some(longer) => longer[way.len() - 1].stops = true,
                    None => merged.push(way),
                }
            }
            merged.iter().for_each(|cells| paths.push(Path { cells, hop: Hop::Never }));
            paths.end_origin();
        }
        paths
    }

    pub(crate) fn empty() -> Self {
        Self { cells: Vec::new(), spans: Vec::new(), origins: vec![0], has_relays: false }
    }

    pub(crate) fn push(&mut self, path: Path) {
        if !path.cells.is_empty() {
            let start = self.cells.len() as u32;
            self.cells.extend_from_slice(path.cells);
            self.spans.push((start, self.cells.len() as u32, path.hop));
            self.has_relays |= path.hop == Hop::Relay;
        }
    }

    pub(crate) fn end_origin(&mut self) {
        self.origins.push(self.spans.len() as u32);
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    pub(crate) fn has_relays(&self) -> bool {
        self.has_relays
    }

    /// Where the paths from `origin` can end under some occupation of the board.
    pub(crate) fn ends<S: SquareSet>(&self, origin: Square) -> S {
        if self.has_relays {
            return self.follow(origin, S::EMPTY);
        }
        self.from(origin).fold(S::EMPTY, |all, path| all | path.ends().collect())
    }

    pub(crate) fn origins(&self) -> impl Iterator<Item = Square> + use<> {
        (0..self.origins.len() - 1).map(Square::new)
    }

    /// The paths that set out from `origin`.
    #[inline]
    pub fn from(&self, origin: Square) -> impl Iterator<Item = Path<'_>> {
        let (first, last) = (self.origins[origin.index()], self.origins[origin.index() + 1]);
        self.spans[first as usize..last as usize]
            .iter()
            .map(|&(start, end, hop)| Path { cells: &self.cells[start as usize..end as usize], hop })
    }

    /// Where the paths from `origin` can end, whoever stands there.
    #[inline(never)]
    pub fn follow<S: SquareSet>(&self, origin: Square, occupied: S) -> S {
        if self.has_relays {
            return self.follow_among(origin, occupied, occupied, S::EMPTY);
        }
        let mut reached = S::EMPTY;
        for path in self.from(origin) {
            path.follow(&occupied, &mut reached);
        }
        reached
    }

    /// As [`follow`](Self::follow), where some units are `enemies` and some cells are `walls`.
    #[inline(never)]
    pub fn follow_among<S: SquareSet>(&self, origin: Square, occupied: S, enemies: S, walls: S) -> S {
        let (mut pending, mut started, mut reached) = (S::of(origin), S::EMPTY, S::EMPTY);
        while let Some(start) = pending.pop() {
            started.insert(start);
            for path in self.from(start).map(|path| path.short_of(walls)) {
                let mut ends = S::EMPTY;
                path.follow(if path.hop == Hop::OverEnemies { &enemies } else { &occupied }, &mut ends);
                if path.hop == Hop::Relay {
                    pending |= ends - occupied - started;
                }
                reached |= ends;
            }
        }
        if self.has_relays { reached - S::of(origin) } else { reached }
    }
}

/// Fills `cells` with the path of `route` from `origin`, or with nothing if it has none.
fn lay(board: &Geometry, route: &Route, side: Side, purpose: Purpose, origin: Square, cells: &mut Vec<Cell>) {
    cells.clear();
    let (mut at, mut rise) = (origin, 0);
    for leg in route.legs() {
        let Some(square) = board.step(at, leg.step.for_side(side)) else { break };
        let may_return = board.null_moves && purpose == Purpose::Move;
        if (board.bumps(side, at, leg.step) && purpose == Purpose::Capture)
            || (square == origin && !may_return)
            || cells.iter().any(|cell| cell.square == square)
        {
            break;
        }
        rise += i16::from(leg.step.rank);
        cells.push(Cell { square, stops: leg.stops && route.may_end(rise), hurdle: false });
        if square == origin {
            break;
        }
        at = square;
    }
    while cells.last().is_some_and(|cell| !cell.stops) {
        cells.pop();
    }
}
