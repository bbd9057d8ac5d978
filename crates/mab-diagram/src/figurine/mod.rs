//! A figurine, put together from artwork.

mod artwork;
pub mod casting;
pub mod sprite;

use mab_model::Side;
use tiny_skia::Transform;

use self::artwork::Artwork;
use crate::picture::font::{Font, Fonts};
use crate::picture::scene::{self, Colour, Drawing, Ink};
use crate::view::Livery;

/// The side of the square in which a figurine is drawn.
pub const SIZE: f32 = 100.0;

const OUTLINE: f32 = 3.2;
/// The white rim that lifts a figurine off a dark square.
const HALO: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
    Commoner,
    Amazon,
    Chancellor,
    Archbishop,
    Gryphon,
    Aanca,
}

impl Shape {
    pub const ORTHODOX: [Shape; 6] =
        [Shape::Queen, Shape::Rook, Shape::Bishop, Shape::Knight, Shape::Pawn, Shape::King];

    /// Its artwork from back to front, each with its place.
    fn layers(self) -> Vec<(&'static Artwork, Transform)> {
        let alone = |artwork| vec![(artwork, Transform::identity())];
        let behind_knight = |artwork, x| {
            vec![
                (artwork, Transform::from_row(0.8, 0.0, 0.0, 0.96, x, 1.0)),
                (&artwork::KNIGHT, Transform::from_row(0.72, 0.0, 0.0, 0.72, -3.0, 26.0)),
            ]
        };
        match self {
            Shape::Pawn => alone(&artwork::PAWN),
            Shape::Knight => alone(&artwork::KNIGHT),
            Shape::Bishop => alone(&artwork::BISHOP),
            Shape::Rook => alone(&artwork::ROOK),
            Shape::Queen => alone(&artwork::QUEEN),
            Shape::King => alone(&artwork::KING),
            Shape::Commoner => alone(&artwork::COMMONER),
            Shape::Gryphon => alone(&artwork::GRYPHON),
            Shape::Aanca => alone(&artwork::AANCA),
            Shape::Amazon => behind_knight(&artwork::QUEEN, 20.0),
            Shape::Chancellor => behind_knight(&artwork::ROOK, 27.0),
            Shape::Archbishop => behind_knight(&artwork::BISHOP, 25.0),
        }
    }
}

/// Where the top of a figurine points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Upright,
    Left,
    Right,
    Over,
}

impl Turn {
    fn transform(self) -> Transform {
        match self {
            Turn::Upright => Transform::identity(),
            Turn::Left => Transform::from_row(0.0, -1.0, 1.0, 0.0, 0.0, SIZE),
            Turn::Right => Transform::from_row(0.0, 1.0, -1.0, 0.0, SIZE, 0.0),
            Turn::Over => Transform::from_row(-1.0, 0.0, 0.0, -1.0, SIZE, SIZE),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figurine {
    pub shape: Shape,
    pub turn: Turn,
    /// Letters in the corner, to tell it from others of its shape and turn.
    pub badge: Option<String>,
}

impl Figurine {
    /// Whether it needs no legend.
    pub fn is_orthodox(&self) -> bool {
        Shape::ORTHODOX.contains(&self.shape) && self.turn == Turn::Upright
    }

    pub fn draw(&self, livery: Livery, fonts: &Fonts) -> Drawing {
        Drawing {
            whole: self.inks(if livery == Livery::Black { Side::Black } else { Side::White }, fonts),
            right_half: if livery == Livery::Neutral { self.inks(Side::Black, fonts) } else { Vec::new() },
        }
    }

    fn inks(&self, side: Side, fonts: &Fonts) -> Vec<Ink> {
        let (body, detail) = match side {
            Side::White => (Colour::WHITE, Colour::BLACK),
            Side::Black => (Colour::BLACK, Colour::WHITE),
        };
        let mut inks = Vec::new();
        for (artwork, place) in self.shape.layers() {
            let place = place.post_concat(self.turn.transform());
            let trace = |data: &str| artwork::trace(data)?.transform(place);
            let parts = || artwork.parts.iter().filter_map(|part| trace(part));
            inks.extend(parts().map(|part| Ink::stroke(part, Colour::WHITE, HALO)));
            inks.extend(parts().map(|part| Ink::fill(part, body).outlined(Colour::BLACK, OUTLINE)));
            let seams = trace(artwork.seams).filter(|_| side == Side::Black);
            inks.extend(
                seams.into_iter().chain(trace(artwork.lines)).map(|line| Ink::stroke(line, detail, 2.6)),
            );
            inks.extend(trace(artwork.spots).map(|spots| Ink::fill(spots, detail)));
        }
        inks.extend(self.badge.iter().flat_map(|letters| badge(letters, fonts)));
        inks
    }
}

/// The letters as outlines, so that the figurine needs no font.
fn badge(letters: &str, fonts: &Fonts) -> Vec<Ink> {
    let size = 36_f32.min(84.0 / fonts.width(Font::Bold, 1.0, letters));
    let width = fonts.width(Font::Bold, size, letters);
    let plate = scene::rectangle(88.0 - width, 59.0, width + 9.0, 38.0);
    let outline = fonts.outline(Font::Bold, size, letters, (92.5 - width, 78.0 + 0.36 * size));
    let plate = plate.map(|plate| Ink::fill(plate, Colour::WHITE).outlined(Colour::BLACK, 2.0));
    plate.into_iter().chain(outline.map(|outline| Ink::fill(outline, Colour::BLACK))).collect()
}
