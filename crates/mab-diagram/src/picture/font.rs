//! The embedded fonts. They measure all text, and letter the PNG.

use tiny_skia::{Path, PathBuilder};
use ttf_parser::{Face, OutlineBuilder};

use crate::picture::scene::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    Roman,
    Bold,
    Italic,
    Mono,
}

pub struct Fonts([Face<'static>; 4]);

impl Fonts {
    pub fn new() -> Self {
        use dejavu::{sans_mono, serif_condensed as serif};
        let files = [serif::regular(), serif::bold(), serif::italic(), sans_mono::regular()];
        Self(files.map(|file| Face::parse(file, 0).expect("the embedded fonts are sound")))
    }

    pub fn has(&self, font: Font, c: char) -> bool {
        self.0[font as usize].glyph_index(c).is_some()
    }

    /// A character that the font lacks is given a full square, as a viewer's own font may need.
    pub fn advance(&self, font: Font, size: f32, c: char) -> f32 {
        let face = &self.0[font as usize];
        let advance = face.glyph_index(c).and_then(|glyph| face.glyph_hor_advance(glyph));
        size * advance.map_or(1.0, |units| f32::from(units) / f32::from(face.units_per_em()))
    }

    pub fn width(&self, font: Font, size: f32, text: &str) -> f32 {
        text.chars().map(|c| self.advance(font, size, c)).sum()
    }

    /// The outline of `text`, with its baseline starting at `origin`.
    pub fn outline(&self, font: Font, size: f32, text: &str, origin: Point) -> Option<Path> {
        let face = &self.0[font as usize];
        let mut pen = Pen { path: PathBuilder::new(), origin, scale: size / f32::from(face.units_per_em()) };
        for c in text.chars() {
            face.outline_glyph(face.glyph_index(c).unwrap_or_default(), &mut pen);
            pen.origin.0 += self.advance(font, size, c);
        }
        pen.path.finish()
    }
}

struct Pen {
    path: PathBuilder,
    origin: Point,
    scale: f32,
}

impl Pen {
    fn at(&self, x: f32, y: f32) -> Point {
        (self.origin.0 + x * self.scale, self.origin.1 - y * self.scale)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.at(x, y);
        self.path.move_to(to.0, to.1);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.at(x, y);
        self.path.line_to(to.0, to.1);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (a, to) = (self.at(x1, y1), self.at(x, y));
        self.path.quad_to(a.0, a.1, to.0, to.1);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (a, b, to) = (self.at(x1, y1), self.at(x2, y2), self.at(x, y));
        self.path.cubic_to(a.0, a.1, b.0, b.1, to.0, to.1);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
