//! Mate and stalemate pictures first, and then the play that leads to them.
//!
//! A *picture* says where some of the diagram's units end, and which are taken. The painter lists
//! pictures so that every possible final position contains one. A search then carries along the
//! pictures for which there is still time, and plays only moves that leave some.

mod chart;
mod flaws;
mod painter;
mod route;
mod scene;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};

use mab_model::Square;
use mab_rules::Instance;
use mab_team::Cores;

use painter::{Painter, Setback};
pub use route::Route;
pub use scene::Scene;

/// What a picture asks of one unit: a place in a row of the chart, or to be taken.
type Fate = u16;
const DOOMED: Fate = Fate::MAX;

/// Pictures, side by side.
pub struct Gallery<S> {
    /// For each picture, that of each figure.
    fates: Vec<Fate>,
    /// For each picture, where the hunter may take the doomed.
    graves: Vec<S>,
    /// For each picture, what it leaves to spare in the diagram.
    slacks: Vec<Slack>,
}

/// The moves that White and Black can spare, and the captures that the hunter owes.
#[derive(Clone, Copy)]
struct Slack {
    spare: [i8; 2],
    doomed: u8,
    /// The figure that has to make the last move, or 0. On its post, it is still two moves away.
    closer: u8,
}

impl<S> Gallery<S> {
    fn new() -> Self {
        Self { fates: Vec::new(), graves: Vec::new(), slacks: Vec::new() }
    }

    fn len(&self) -> usize {
        self.slacks.len()
    }
}

/// How far the painting has got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Finished,
    Unfinished,
    /// There are more pictures than are worth carrying.
    TooMany,
}

/// The painting of one scene, which can be broken off and taken up again.
pub struct Studio<'a, I: Instance> {
    scene: &'a Scene<'a, I>,
    most: usize,
    /// The king's squares that are still to do, the nearest last.
    squares: Vec<Square>,
    gallery: Gallery<I::Set>,
}

impl<'a, I: Instance> Studio<'a, I> {
    /// Its pictures, and the routes to them of so many `threads`, take about `memory` at most.
    pub fn new(scene: &'a Scene<'a, I>, memory: usize, threads: usize) -> Self {
        // Vectors grow by doubling, and the lists of a route shrink from ply to ply.
        let picture = scene.figures.len() * size_of::<Fate>() + size_of::<I::Set>() + size_of::<Slack>();
        let most = memory / (3 * picture + threads * route::BYTES_PER_PICTURE);
        Self { scene, most, squares: scene.king_squares(), gallery: Gallery::new() }
    }

    /// Paints on for about so many `strokes`, or until `stop` is raised.
    pub fn paint(&mut self, strokes: u64, cores: &Cores, stop: &AtomicBool) -> Progress {
        let (scene, most) = (self.scene, self.most);
        let strokes = AtomicI64::new(strokes.try_into().unwrap_or(i64::MAX));
        let shared = Mutex::new((&mut self.squares, &mut self.gallery, Progress::Finished));
        let lock = || shared.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let work = || {
            let mut painter = Painter::new(scene, &strokes, stop);
            loop {
                let (square, room) = match &mut *lock() {
                    (squares, gallery, Progress::Finished) => {
                        (squares.pop(), most.saturating_sub(gallery.len()))
                    }
                    _ => return,
                };
                let Some(square) = square else { return };
                let painted = painter.paint(square, room);
                let (squares, gallery, progress) = &mut *lock();
                match painted {
                    Ok(mut more) => {
                        gallery.fates.append(&mut more.fates);
                        gallery.graves.append(&mut more.graves);
                        gallery.slacks.append(&mut more.slacks);
                    }
                    Err(Setback::NoRoom) => *progress = Progress::TooMany,
                    Err(Setback::NoTime) => {
                        squares.push(square);
                        if *progress == Progress::Finished {
                            *progress = Progress::Unfinished;
                        }
                    }
                }
            }
        };
        if strokes.load(Relaxed) < painter::WORTH_SHARING {
            work();
        } else {
            cores.share(&|_, _| work(), &mut || work());
        }
        lock().2
    }

    /// A walk from the diagram. The painting must be finished.
    pub fn route(&self) -> Route<'_, I> {
        Route::new(self.scene, &self.gallery)
    }
}
