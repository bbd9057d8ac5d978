//! A picture as a list of things to draw, with y downwards. SVG and PNG both render it.

use std::collections::BTreeMap;

use mab_model::Kind;
use tiny_skia::{Path, PathBuilder, Rect};

use crate::picture::font::Font;
use crate::view::Livery;

pub type Point = (f32, f32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const BLACK: Self = Self([0; 3]);
    pub const WHITE: Self = Self([255; 3]);
}

/// A path that is filled, then stroked with round joins and caps.
pub struct Ink {
    pub path: Path,
    pub fill: Option<Colour>,
    pub stroke: Option<(Colour, f32)>,
}

impl Ink {
    pub fn fill(path: Path, colour: Colour) -> Self {
        Self { path, fill: Some(colour), stroke: None }
    }

    pub fn stroke(path: Path, colour: Colour, width: f32) -> Self {
        Self { path, fill: None, stroke: Some((colour, width)) }
    }

    pub fn outlined(self, colour: Colour, width: f32) -> Self {
        Self { stroke: Some((colour, width)), ..self }
    }
}

/// A figurine. A neutral one is white, with a black one over its right half.
pub struct Drawing {
    pub whole: Vec<Ink>,
    pub right_half: Vec<Ink>,
}

/// Which part of a line of text is at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub font: Font,
    pub size: f32,
    pub anchor: Anchor,
    pub colour: Colour,
}

impl Style {
    pub const fn new(font: Font, size: f32, anchor: Anchor) -> Self {
        Self { font, size, anchor, colour: Colour::BLACK }
    }
}

pub enum Item {
    Ink(Ink),
    /// `at` is on the baseline.
    Text {
        text: String,
        at: Point,
        style: Style,
    },
    /// One of [`Scene::figurines`], in the square with this upper left `corner`.
    Figurine {
        unit: (Kind, Livery),
        corner: Point,
        size: f32,
    },
}

#[derive(Default)]
pub struct Scene {
    pub width: f32,
    pub height: f32,
    pub figurines: BTreeMap<(Kind, Livery), Drawing>,
    /// From back to front, on white.
    pub items: Vec<Item>,
}

impl Scene {
    pub fn fill(&mut self, path: Option<Path>, colour: Colour) {
        self.items.extend(path.map(|path| Item::Ink(Ink::fill(path, colour))));
    }

    pub fn stroke(&mut self, path: Option<Path>, colour: Colour, width: f32) {
        self.items.extend(path.map(|path| Item::Ink(Ink::stroke(path, colour, width))));
    }

    pub fn text(&mut self, text: &str, at: Point, style: Style) {
        if !text.is_empty() {
            self.items.push(Item::Text { text: text.into(), at, style });
        }
    }
}

pub fn rectangle(x: f32, y: f32, width: f32, height: f32) -> Option<Path> {
    Rect::from_xywh(x, y, width, height).map(PathBuilder::from_rect)
}

pub fn polyline(points: &[Point]) -> Option<Path> {
    let mut path = PathBuilder::new();
    let (first, rest) = points.split_first()?;
    path.move_to(first.0, first.1);
    rest.iter().for_each(|point| path.line_to(point.0, point.1));
    path.finish()
}
