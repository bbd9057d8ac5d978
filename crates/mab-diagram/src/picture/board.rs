//! The board in a picture: squares, frames, coordinates, figurines and arrows.

use mab_model::Axis;
use tiny_skia::{Path, PathBuilder, StrokeDash};

use crate::picture::font::Font;
use crate::picture::scene::{Anchor, Colour, Item, Point, Scene, Style, polyline, rectangle};
use crate::trail::{OVERHANG, Spot, Trail};
use crate::view::{Livery, View};

const CELL: f32 = 48.0;
/// From the squares to the outside of the frame.
pub const FRAME: f32 = 6.0;
/// The room above a level for its name.
const HEADING: f32 = 34.0;

const DARK: Colour = Colour([200; 3]);
const HOLE: Colour = Colour([56; 3]);
const LABEL: Style = Style { colour: Colour([80; 3]), ..Style::new(Font::Roman, 13.0, Anchor::Middle) };
const ARROWS: [Colour; 4] =
    [Colour([196, 30, 30]), Colour([20, 84, 184]), Colour([0, 122, 70]), Colour([140, 50, 160])];

/// Where the levels lie on the page.
pub struct Panels<'a> {
    view: &'a View<'a>,
    /// The upper left corner of it all.
    pub corner: Point,
    /// The levels side by side.
    across: u8,
    /// The size of one level's squares.
    squares: Point,
    /// From the squares to their coordinates, past any arrow that sticks out.
    apron: Point,
}

impl<'a> Panels<'a> {
    pub fn new(view: &'a View<'a>) -> Self {
        let board = view.board;
        let apron = |axis| if board.wraps(axis) && !view.trails.is_empty() { OVERHANG * CELL } else { FRAME };
        Self {
            view,
            corner: (0.0, 0.0),
            across: match board.levels() {
                4 => 2,
                levels @ ..4 => levels,
                5 | 6 | 9 => 3,
                _ => 4,
            },
            squares: (f32::from(board.files()) * CELL, f32::from(board.ranks()) * CELL),
            apron: (apron(Axis::Files), apron(Axis::Ranks)),
        }
    }

    /// The room to either side of a level's squares.
    pub fn side(&self) -> f32 {
        self.apron.0.ceil() + 22.0
    }

    fn top(&self) -> f32 {
        self.apron.1.ceil() + if self.view.board.levels() > 1 { HEADING } else { 2.0 }
    }

    fn pitch(&self) -> Point {
        (self.squares.0 + 2.0 * self.side(), self.top() + self.squares.1 + self.apron.1.ceil() + 20.0)
    }

    pub fn size(&self) -> Point {
        let down = self.view.board.levels().div_ceil(self.across);
        (f32::from(self.across) * self.pitch().0, f32::from(down) * self.pitch().1)
    }

    fn point(&self, Spot { x, y, level }: Spot) -> Point {
        let left = self.corner.0 + f32::from(level % self.across) * self.pitch().0 + self.side();
        let top = self.corner.1 + f32::from(level / self.across) * self.pitch().1 + self.top();
        (left + x * CELL, top + self.squares.1 - y * CELL)
    }

    /// The lower left corner of a cell.
    fn at(&self, column: u8, row: u8, level: u8) -> Point {
        self.point(Spot { x: column.into(), y: row.into(), level })
    }

    pub fn draw(&self, scene: &mut Scene) {
        for level in 0..self.view.board.levels() {
            self.draw_squares(scene, level);
            self.draw_frame(scene, level);
            self.draw_labels(scene, level);
        }
        for (index, mark) in self.view.diagram.marks.iter().enumerate() {
            for (column, row, level) in mark.squares.iter().map(|&square| self.view.place(square)) {
                draw_mark(scene, index, mark.is_occupant, self.at(column, row + 1, level), CELL);
            }
        }
        for (&square, unit) in &self.view.diagram.setup.units {
            let (column, row, level) = self.view.place(square);
            let corner = self.at(column, row + 1, level);
            scene.items.push(Item::Figurine { unit: (unit.kind, Livery::of(*unit)), corner, size: CELL });
        }
        for (index, trail) in self.view.trails.iter().enumerate() {
            self.draw_trail(scene, trail, ARROWS[index % ARROWS.len()]);
        }
    }

    fn draw_squares(&self, scene: &mut Scene, level: u8) {
        let board = self.view.board;
        for square in board.squares().filter(|&square| board.coordinates(square).level == level) {
            let (column, row, _) = self.view.place(square);
            let corner = self.at(column, row + 1, level);
            if board.is_hole(square) {
                draw_hole(scene, corner, CELL);
            } else if board.is_dark(square) {
                scene.fill(rectangle(corner.0, corner.1, CELL, CELL), DARK);
            }
        }
    }

    /// A thin line and a thick one, both left out where the edges are joined.
    fn draw_frame(&self, scene: &mut Scene, level: u8) {
        let board = self.view.board;
        let ((x, y), (width, height)) = (self.at(0, board.ranks(), level), self.squares);
        let (open_sides, open_ends) = (board.wraps(Axis::Files), board.wraps(Axis::Ranks));
        // An open edge still needs a hairline, or its light squares would run into the page.
        scene.stroke(rectangle(x, y, width, height), DARK, 1.0);
        for (out, thick) in [(1.0, 1.0), (FRAME, 2.5)] {
            let reach = |open| if open { 0.0 } else { out };
            let (wide, tall) = (reach(open_sides), reach(open_ends));
            for top in [y - out, y + height + out - thick].into_iter().filter(|_| !open_ends) {
                scene.fill(rectangle(x - wide, top, width + 2.0 * wide, thick), Colour::BLACK);
            }
            for left in [x - out, x + width + out - thick].into_iter().filter(|_| !open_sides) {
                scene.fill(rectangle(left, y - tall, thick, height + 2.0 * tall), Colour::BLACK);
            }
        }
        for row in (0..=board.ranks()).filter(|&row| self.view.bump_below(row)) {
            draw_bump(scene, self.at(0, row, level), width);
        }
    }

    fn draw_labels(&self, scene: &mut Scene, level: u8) {
        let board = self.view.board;
        for column in 0..board.files() {
            let (x, y) = self.at(column, 0, level);
            scene.text(&self.view.file_label(column), (x + CELL / 2.0, y + self.apron.1 + 14.0), LABEL);
        }
        for row in 0..board.ranks() {
            let (x, y) = self.at(0, row, level);
            let style = Style { anchor: Anchor::End, ..LABEL };
            scene.text(&self.view.rank_label(row), (x - self.apron.0 - 5.0, y - CELL / 2.0 + 4.5), style);
        }
        if board.levels() > 1 {
            let (x, y) = self.at(0, board.ranks(), level);
            let at = (x + self.squares.0 / 2.0, y - self.apron.1 - 8.0);
            scene.text(&format!("Level {}", level + 1), at, Style::new(Font::Bold, 17.0, Anchor::Middle));
        }
    }

    /// Steps between levels are dashed arcs, and such a path has its cells numbered.
    fn draw_trail(&self, scene: &mut Scene, trail: &Trail, colour: Colour) {
        let (mut lines, mut heads) = (Vec::new(), Vec::new());
        for stretch in &trail.stretches {
            let (from, mut to) = (self.point(stretch.from), self.point(stretch.to));
            if stretch.pointed {
                heads.extend(arrowhead(from, to));
                to = towards(to, from, 10.0);
            }
            lines.extend(polyline(&[from, to]).map(|line| (line, 3.5)));
        }
        for pair in trail.stations.windows(2).filter(|pair| pair[0].level != pair[1].level) {
            let (line, head) = arc(self.point(pair[0]), self.point(pair[1]));
            lines.extend(line.map(|line| (line, 2.5)));
            heads.extend(head);
        }
        let passed = trail.stations[1..trail.stations.len() - 1].iter().map(|&spot| self.point(spot));
        heads.extend(passed.filter_map(|(x, y)| PathBuilder::from_circle(x, y, 5.0)));

        // A white rim keeps the arrow readable over black figurines.
        let rims =
            lines.iter().map(|(line, width)| (line, *width)).chain(heads.iter().map(|head| (head, 0.0)));
        rims.for_each(|(path, width)| scene.stroke(Some(path.clone()), Colour::WHITE, width + 2.5));
        lines.into_iter().for_each(|(line, width)| scene.stroke(Some(line), colour, width));
        heads.into_iter().for_each(|head| scene.fill(Some(head), colour));
        if trail.changes_level() {
            self.number_stations(scene, trail, colour);
        }
    }

    fn number_stations(&self, scene: &mut Scene, trail: &Trail, colour: Colour) {
        let style = Style { colour: Colour::WHITE, ..Style::new(Font::Bold, 13.0, Anchor::Middle) };
        for (number, &station) in trail.stations.iter().enumerate() {
            let (x, y) = self.point(Spot { x: station.x + 0.29, y: station.y + 0.29, ..station });
            scene.fill(PathBuilder::from_circle(x, y, 11.0), Colour::WHITE);
            scene.fill(PathBuilder::from_circle(x, y, 9.5), colour);
            scene.text(&number.to_string(), (x, y + 4.7), style);
        }
    }
}

pub fn draw_hole(scene: &mut Scene, (x, y): Point, size: f32) {
    scene.fill(rectangle(x, y, size, size), HOLE);
}

/// A disc for an occupant, or else a frame. Each index has its colour, and a frame's size, so that
/// one square can have several.
pub fn draw_mark(scene: &mut Scene, index: usize, is_occupant: bool, (x, y): Point, size: f32) {
    if is_occupant {
        let disc = || PathBuilder::from_circle(x + size / 2.0, y + size / 2.0, 0.28 * size);
        scene.stroke(disc(), Colour::WHITE, 4.0);
        scene.fill(disc(), Colour::BLACK);
    } else {
        let (turn, width) = (index % ARROWS.len(), size / 20.0);
        let inset = (1.0 + turn as f32) * width;
        let frame = rectangle(x + inset, y + inset, size - 2.0 * inset, size - 2.0 * inset);
        scene.stroke(frame, ARROWS[ARROWS.len() - 1 - turn], width.max(1.5));
    }
}

/// A short arrow to the right, in the colour of the path with this index.
pub fn draw_arrow(scene: &mut Scene, index: usize, from: Point, length: f32) {
    let (colour, tip) = (ARROWS[index % ARROWS.len()], (from.0 + length, from.1));
    scene.stroke(polyline(&[from, towards(tip, from, 10.0)]), colour, 3.5);
    scene.fill(arrowhead(from, tip), colour);
}

/// A wavy line to the right.
pub fn draw_bump(scene: &mut Scene, (x, y): Point, width: f32) {
    const HALF_WAVE: f32 = CELL / 8.0;
    let mut wave = PathBuilder::new();
    wave.move_to(x, y);
    for half in 0..(width / HALF_WAVE) as u16 {
        let start = x + f32::from(half) * HALF_WAVE;
        wave.quad_to(
            start + HALF_WAVE / 2.0,
            if half % 2 == 0 { y - 4.0 } else { y + 4.0 },
            start + HALF_WAVE,
            y,
        );
    }
    scene.stroke(wave.finish(), Colour::BLACK, 2.0);
}

fn towards(from: Point, to: Point, distance: f32) -> Point {
    let (x, y) = (to.0 - from.0, to.1 - from.1);
    let part = distance / (x * x + y * y).sqrt();
    (from.0 + x * part, from.1 + y * part)
}

fn arrowhead(from: Point, tip: Point) -> Option<Path> {
    let base = towards(tip, from, 15.0);
    let half = ((tip.1 - base.1) * 0.45, (base.0 - tip.0) * 0.45);
    polyline(&[tip, (base.0 + half.0, base.1 + half.1), (base.0 - half.0, base.1 - half.1), tip])
}

/// A dashed line and its arrowhead. It bows, so as not to be taken for a ride along a rank.
fn arc(from: Point, to: Point) -> (Option<Path>, Option<Path>) {
    let middle = ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0);
    let bow = towards(middle, (middle.0 + to.1 - from.1, middle.1 + from.0 - to.0), CELL);
    let (start, end) = (towards(from, bow, 10.0), towards(to, bow, 18.0));
    let mut line = PathBuilder::new();
    line.move_to(start.0, start.1);
    line.quad_to(bow.0, bow.1, end.0, end.1);
    let dashes = line.finish().zip(StrokeDash::new(vec![7.0, 7.0], 0.0));
    (dashes.and_then(|(line, dash)| line.dash(&dash, 2.0)), arrowhead(bow, towards(to, bow, 6.0)))
}
