//! Paths that begin alike, merged, so that one obstacle rules out many of them.

use crate::{Cell, Path, Square, SquareSet};

#[derive(Debug)]
struct Node {
    cell: Cell,
    /// The first node that does not lie beyond this one.
    next: u32,
}

/// A tree for each origin, each in depth-first order.
#[derive(Debug)]
pub(crate) struct Trees {
    nodes: Vec<Node>,
    /// Where each origin's tree begins.
    origins: Vec<u32>,
}

impl Trees {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), origins: vec![0] }
    }

    /// Adds the next origin's tree. The cells of `paths` must say where the hurdles are.
    pub fn plant(&mut self, paths: &mut [Path]) {
        let need = |cell: &Cell| (cell.square, cell.hurdle);
        paths.sort_by(|a, b| a.cells.iter().map(need).cmp(b.cells.iter().map(need)));
        let mut branch: Vec<usize> = Vec::new();
        for path in paths {
            let is_shared = |&(&node, cell): &(&usize, &Cell)| need(&self.nodes[node].cell) == need(cell);
            let shared = branch.iter().zip(path.cells).take_while(is_shared).count();
            branch.truncate(shared);
            for &cell in &path.cells[shared..] {
                branch.push(self.nodes.len());
                self.nodes.push(Node { cell, next: 0 });
            }
            let next = self.nodes.len() as u32;
            for (&node, cell) in branch.iter().zip(path.cells) {
                self.nodes[node].cell.stops |= cell.stops;
                self.nodes[node].next = next;
            }
        }
        self.origins.push(self.nodes.len() as u32);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Where the paths from `origin` can end, whoever stands there.
    #[inline(never)]
    pub fn follow<S: SquareSet>(&self, origin: Square, occupied: S) -> S {
        let (mut index, mut reached) = (self.origins[origin.index()], S::EMPTY);
        while index < self.origins[origin.index() + 1] {
            let Node { cell, next } = self.nodes[index as usize];
            if cell.stops {
                reached.insert(cell.square);
            }
            index = if occupied.contains(cell.square) == cell.hurdle { index + 1 } else { next };
        }
        reached
    }
}
