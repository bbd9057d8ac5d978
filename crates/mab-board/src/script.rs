//! Routes whose course depends on where the hurdles or the edges are. Laid on a board, such a route
//! becomes one path for each course that it can take.

use crate::{Axis, Cell, Geometry, Hop, Purpose, Route, Side, Square, Step};

/// One part of a scripted route. The unit has a place and a step, which is at first the route's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// Steps to a cell that must be empty if the move goes on.
    Pass,
    /// Steps to a hurdle.
    Over,
    /// May end on the cell that it has reached.
    End,
    /// Passes any number of cells, even none.
    Slide,
    /// Passes as many cells as in the last slide.
    Match,
    /// Goes as far as the edge, and may end on any cell.
    Ride,
    /// Steps to the cell where it ends, provided that the rest of the script holds.
    Aim,
    /// Goes on from its origin.
    Home,
    /// Sets out afresh from the cell where it could end, if that is empty.
    Again,
    /// Takes any multiple of its step.
    Far,
    /// Takes the shortest step along any straight line.
    AnyLine,
    /// Turns either way by as many half right angles as any set bit's number. Only a king's step
    /// can turn by an odd number.
    Turn(u8),
    /// Exchanges a king's step for one of the two knight's leaps next to it.
    Veer,
    /// Takes any reflection or rotation of its step.
    Mirror,
    /// Takes any step of the same length.
    Swing,
    /// Is reflected in the middle of an edge cell.
    Bounce,
    /// Is reflected at the rim of the board, which takes it to the next edge cell.
    Glance,
    /// Goes on only if its step would lead off the board or into a hole.
    Rim,
    /// Goes on only from such a place.
    On(Place),
    /// Goes on only for this side.
    For(Side),
}

/// A part of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Place {
    Edge,
    Inside,
    /// The enemy's half.
    Abroad,
    /// Rooks, knights and bishops count from the corners.
    RookFile,
    KnightFile,
    BishopFile,
    /// Any file that is no other piece's.
    QueenFile,
    KingFile,
}

impl Place {
    fn holds(self, board: &Geometry, side: Side, square: Square) -> bool {
        let at = board.coordinates(square);
        let from_corner = at.file.min(board.files() - 1 - at.file);
        let is_edge = (from_corner == 0 && !board.wraps(Axis::Files))
            || ([0, board.ranks() - 1].contains(&at.rank) && !board.wraps(Axis::Ranks));
        let file = match from_corner {
            _ if at.file == board.files() / 2 => Place::KingFile,
            0 => Place::RookFile,
            1 => Place::KnightFile,
            2 => Place::BishopFile,
            _ => Place::QueenFile,
        };
        match self {
            Place::Edge => is_edge,
            Place::Inside => !is_edge,
            Place::Abroad => 2 * (board.rank_for(side, square) - 1) >= board.ranks(),
            _ => self == file,
        }
    }
}

/// Lays one scripted route from one origin.
pub(crate) struct Tracer<'a> {
    pub board: &'a Geometry,
    pub route: &'a Route,
    pub side: Side,
    pub purpose: Purpose,
    pub origin: Square,
    pub found: &'a mut Vec<(Vec<Cell>, Hop)>,
}

/// One course, as far as it has been traced. Its step is White's.
#[derive(Clone)]
struct Course {
    cells: Vec<Cell>,
    at: Square,
    step: Step,
    /// The ranks that it has gained.
    rise: i16,
    slid: usize,
    /// Where it is to end, and the ranks gained there.
    aim: Option<(Square, i16)>,
}

impl Tracer<'_> {
    pub fn trace(&mut self) {
        let (at, step) = (self.origin, self.route.cycle[0].step);
        self.run(&self.route.script, Course { cells: Vec::new(), at, step, rise: 0, slid: 0, aim: None });
    }

    fn run(&mut self, mut script: &[Stage], mut course: Course) {
        while let [stage, rest @ ..] = script {
            script = rest;
            let goes_on = match *stage {
                Stage::Pass => self.advance(&mut course, false),
                Stage::Over => self.advance(&mut course, true),
                Stage::Match => (0..course.slid).all(|_| self.advance(&mut course, false)),
                Stage::End => self.end(&mut course),
                Stage::Ride => self.ride(&mut course),
                Stage::Slide => return self.slide(rest, course),
                Stage::Aim => {
                    let is_open = self.advance(&mut course, false);
                    course.aim = course.cells.pop_if(|_| is_open).map(|cell| (cell.square, course.rise));
                    is_open
                }
                Stage::Home => {
                    (course.at, course.rise) = (self.origin, 0);
                    true
                }
                Stage::Again => return self.keep(course.cells, Hop::Relay),
                Stage::Bounce | Stage::Glance => self.rebound(&mut course, *stage == Stage::Glance),
                Stage::Rim => self.ahead(course.at, course.step).is_none(),
                Stage::On(place) => place.holds(self.board, self.side, course.at),
                Stage::For(side) => side == self.side,
                turn => {
                    let steps = self.steps_after(turn, course.step).into_iter();
                    return steps.for_each(|step| self.run(rest, Course { step, ..course.clone() }));
                }
            };
            if !goes_on {
                course.aim = None;
                break;
            }
        }
        if let Some((square, rise)) = course.aim {
            course.cells.push(Cell { square, stops: false, hurdle: false });
            course.rise = rise;
            self.end(&mut course);
        }
        self.keep(course.cells, if self.route.hop == Hop::Relay { Hop::Never } else { self.route.hop });
    }

    fn keep(&mut self, mut cells: Vec<Cell>, hop: Hop) {
        if let Some(last) = cells.iter().rposition(|cell| cell.stops) {
            cells.truncate(last + 1);
            self.found.push((cells, hop));
        }
    }

    /// Takes a step, unless it leads off the board, to the origin, or to a cell that would have to
    /// be both empty and a hurdle.
    fn advance(&self, course: &mut Course, hurdle: bool) -> bool {
        let is_bumped =
            self.purpose == Purpose::Capture && self.board.bumps(self.side, course.at, course.step);
        let is_open = |&square: &Square| {
            square != self.origin
                && !is_bumped
                && course.cells.iter().all(|cell| cell.square != square || cell.hurdle == hurdle)
        };
        let Some(square) = self.ahead(course.at, course.step).filter(is_open) else { return false };
        course.cells.push(Cell { square, stops: false, hurdle });
        course.at = square;
        course.rise += i16::from(course.step.rank);
        true
    }

    fn ahead(&self, from: Square, step: Step) -> Option<Square> {
        self.board.step(from, step.for_side(self.side))
    }

    fn end(&self, course: &mut Course) -> bool {
        let Some((last, earlier)) = course.cells.split_last_mut() else { return false };
        // There can be no victim on a cell that it has passed.
        let is_passed = earlier.iter().any(|cell| cell.square == last.square);
        last.stops = self.route.may_end(course.rise) && !(is_passed && self.purpose == Purpose::Capture);
        true
    }

    /// Whether it gets to an edge or a hole.
    fn ride(&self, course: &mut Course) -> bool {
        let start = course.at;
        while let Some(next) = self.ahead(course.at, course.step) {
            if next == start || !self.advance(course, false) {
                return false;
            }
            self.end(course);
        }
        true
    }

    fn slide(&mut self, rest: &[Stage], mut course: Course) {
        let start = course.at;
        for slid in 0.. {
            self.run(rest, Course { slid, ..course.clone() });
            if !self.advance(&mut course, false) || course.at == start {
                break;
            }
        }
    }

    fn rebound(&self, course: &mut Course, glances: bool) -> bool {
        let Step { file, rank, .. } = course.step;
        let is_open = |step| self.ahead(course.at, step).is_some();
        let (along, reflected) = match (is_open(Step::flat(file, 0)), is_open(Step::flat(0, rank))) {
            (true, false) => (Step::flat(file, 0), Step::flat(file, -rank)),
            (false, true) => (Step::flat(0, rank), Step::flat(-file, rank)),
            _ => return false,
        };
        course.step = along;
        let goes_on = !glances || (self.advance(course, false) && self.end(course));
        course.step = reflected;
        goes_on
    }

    /// The steps that `turn` can make of `step`.
    fn steps_after(&self, turn: Stage, step: Step) -> Vec<Step> {
        let [files, ranks] = [self.board.files(), self.board.ranks()].map(|size| size as i8);
        let all = || (1 - files..files).flat_map(|f| (1 - ranks..ranks).map(move |r| Step::flat(f, r)));
        let length = |step: Step| i32::from(step.file).pow(2) + i32::from(step.rank).pow(2);
        let either_way = |eighths: u8| [turned(step, eighths), turned(step, (8 - eighths) % 8)];
        let mut steps: Vec<_> = match turn {
            Stage::Far => (1..files.max(ranks))
                .map(|times| Step::flat(step.file * times, step.rank * times))
                .take_while(|far| far.file.abs() < files && far.rank.abs() < ranks)
                .collect(),
            Stage::AnyLine => all().filter(|&step| is_shortest(step)).collect(),
            Stage::Turn(mask) => (0..=4).filter(|bit| mask >> bit & 1 != 0).flat_map(either_way).collect(),
            Stage::Veer => {
                either_way(1).map(|by| Step::flat(step.file + by.file, step.rank + by.rank)).into()
            }
            Stage::Swing => all().filter(|&other| length(other) == length(step)).collect(),
            _ => step.symmetries(),
        };
        steps.dedup();
        steps
    }
}

/// `step`, turned to the right by this many half right angles.
fn turned(step: Step, eighths: u8) -> Step {
    let Step { file, rank, .. } = (0..eighths / 2).fold(step, |step, _| Step::flat(step.rank, -step.file));
    match eighths % 2 {
        0 => Step::flat(file, rank),
        _ => Step::flat((file + rank).signum(), (rank - file).signum()),
    }
}

/// Whether `step` is no multiple of a shorter one.
fn is_shortest(step: Step) -> bool {
    let longer = step.file.abs().max(step.rank.abs());
    longer > 0 && (2..=longer).all(|by| step.file % by != 0 || step.rank % by != 0)
}
