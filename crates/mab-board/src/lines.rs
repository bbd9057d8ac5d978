//! Tables that give the reach of a few paths for every way of obstructing them.

use crate::cpu::Bmi;
use crate::{Path, SquareSet};

/// The most obstacles in one line. Beyond this its table would outgrow the cache.
pub(crate) const MAX_OBSTACLES: u32 = 8;
/// The widest sets that use tables. Wider boards have long lines and large entries.
pub(crate) const MAX_WORDS: usize = 2;

/// How a line's obstacles become an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Indexer {
    /// By the `pext` instruction.
    Pext(Bmi),
    /// By a multiplier that is found at set-up, on any processor.
    Magic,
}

impl Indexer {
    /// The fastest that this processor has.
    pub fn best() -> Self {
        Bmi::detect().map_or(Self::Magic, Self::Pext)
    }
}

/// A group of paths from one origin that share a table.
#[derive(Clone, Copy, Debug)]
pub struct Line<S> {
    obstacles: S,
    magic: S,
    /// With `pext`, the obstacles in the low word; with a magic, the bits of the product to drop.
    shift: u32,
    offset: u32,
}

impl<S: SquareSet> Line<S> {
    /// Where the line's reach stands in its table.
    #[inline(always)]
    pub fn index(&self, indexer: Indexer, occupied: S) -> usize {
        let (words, mask) = (occupied.words(), self.obstacles.words());
        let index = match indexer {
            Indexer::Pext(bmi) if S::WORDS == 1 => bmi.pext(words[0], mask[0]),
            Indexer::Pext(bmi) => bmi.pext(words[0], mask[0]) | bmi.pext(words[1], mask[1]) << self.shift,
            Indexer::Magic => {
                let product = |word: usize| {
                    let wide = u128::from(words[word] & mask[word]) * u128::from(self.magic.words()[word]);
                    // Without the overflow, no magic could tell the top bits of two words apart.
                    (wide as u64).wrapping_add(if S::WORDS > 1 { (wide >> 64) as u64 } else { 0 })
                };
                (0..S::WORDS).map(product).fold(0, u64::wrapping_add) >> self.shift
            }
        };
        self.offset as usize + index as usize
    }

    /// The part of the table that the line can index.
    pub fn entries(&self, indexer: Indexer) -> std::ops::Range<usize> {
        let bits = if indexer == Indexer::Magic { 64 - self.shift } else { self.obstacles.len() };
        self.offset as usize..self.offset as usize + (1 << bits)
    }

    /// Appends the entries of `paths` to `table`, by following them.
    pub(crate) fn new(paths: &[Path], indexer: Indexer, table: &mut Vec<S>) -> Self {
        let obstacles = paths.iter().fold(S::EMPTY, |all, path| all | path.obstacles());
        let mut subsets = vec![S::EMPTY];
        for square in obstacles {
            for index in 0..subsets.len() {
                subsets.push(subsets[index] | S::of(square));
            }
        }
        let mut line = match indexer {
            Indexer::Pext(_) => {
                let shift = obstacles.words()[0].count_ones();
                Self { obstacles, magic: S::EMPTY, shift, offset: 0 }
            }
            Indexer::Magic => Self::find_magic(obstacles, &subsets),
        };
        line.offset = table.len() as u32;
        table.resize(line.entries(indexer).end, S::EMPTY);
        for occupied in subsets {
            let reached = &mut table[line.index(indexer, occupied)];
            paths.iter().for_each(|path| path.follow(&occupied, reached));
        }
        line
    }

    /// A line that tells all `subsets` apart. Spare bits make the
    /// search short, which matters more here than a tight table.
    fn find_magic(obstacles: S, subsets: &[S]) -> Self {
        const TRIES_PER_SIZE: u32 = 100;
        let mut random = fastrand::Rng::with_seed(1);
        let mut last_try_in_slot = Vec::new();
        let mut tries = 0;
        loop {
            let bits = obstacles.len() + 1 + tries / TRIES_PER_SIZE;
            tries += 1;
            last_try_in_slot.resize(1 << bits, 0);
            let mut magic = S::EMPTY;
            magic.words_mut().fill_with(|| random.u64(..) & random.u64(..));
            let line = Self { obstacles, magic, shift: 64 - bits, offset: 0 };
            let is_free = |&subset: &S| {
                std::mem::replace(&mut last_try_in_slot[line.index(Indexer::Magic, subset)], tries) != tries
            };
            if subsets.iter().all(is_free) {
                return line;
            }
        }
    }
}

/// Packs paths into as few lines as [`MAX_OBSTACLES`] allows, and those as small as can be.
pub(crate) fn group<'a, S: SquareSet>(paths: &[Path<'a>]) -> Vec<Vec<Path<'a>>> {
    let mut paths: Vec<(Path, S)> = paths.iter().map(|path| (*path, path.obstacles())).collect();
    paths.sort_by_key(|(_, obstacles)| std::cmp::Reverse(obstacles.len()));
    let pack = |limit: u32| {
        let mut lines: Vec<(Vec<Path>, S)> = Vec::new();
        for &(path, obstacles) in &paths {
            let fitting = lines.iter_mut().filter(|(_, line)| (*line | obstacles).len() <= limit);
            match fitting.min_by_key(|(_, line)| (obstacles - *line).len()) {
                Some((members, line)) => {
                    members.push(path);
                    *line |= obstacles;
                }
                None => lines.push((vec![path], obstacles)),
            }
        }
        lines.into_iter().map(|(members, _)| members).collect::<Vec<_>>()
    };
    let longest = paths.first().map_or(0, |(_, obstacles)| obstacles.len());
    // Two small tables cost no more time than one, as every origin is padded to the same count.
    (longest..=MAX_OBSTACLES).map(pack).min_by_key(|lines| lines.len().max(2)).unwrap_or_default()
}
