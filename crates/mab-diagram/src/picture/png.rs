//! A scene as PNG.

use mab_model::Fault;
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, Pixmap, PixmapPaint, Stroke, Transform};

use crate::figurine;
use crate::picture::font::Fonts;
use crate::picture::scene::{Anchor, Colour, Ink, Item, Point, Scene, Style};

/// Pixels to a unit of the scene: enough to print a board 6 cm wide at 300 dpi.
const SCALE: f32 = 2.0;

pub fn write(scene: &Scene) -> Result<Vec<u8>, Fault> {
    let mut pixmap = Pixmap::new((scene.width * SCALE) as u32, (scene.height * SCALE) as u32)
        .expect("a page is neither empty nor huge");
    pixmap.fill(Color::WHITE);
    let fonts = Fonts::new();
    let page = Transform::from_scale(SCALE, SCALE);
    for item in &scene.items {
        match item {
            Item::Ink(ink) => draw(&mut pixmap, ink, page),
            Item::Text { text, at, style } => {
                letter(&fonts, text, *at, style)?.iter().for_each(|ink| draw(&mut pixmap, ink, page));
            }
            Item::Figurine { unit, corner, size } => {
                let scale = size / figurine::SIZE;
                let place = page.pre_translate(corner.0, corner.1).pre_scale(scale, scale);
                let figurine = &scene.figurines[unit];
                figurine.whole.iter().for_each(|ink| draw(&mut pixmap, ink, place));
                if !figurine.right_half.is_empty() {
                    draw_right_half(&mut pixmap, &figurine.right_half, place, size * SCALE);
                }
            }
        }
    }
    pixmap.encode_png().map_err(|error| Fault::unsupported(format!("the PNG cannot be written: {error}")))
}

fn letter(fonts: &Fonts, text: &str, (x, y): Point, style: &Style) -> Result<Option<Ink>, Fault> {
    if let Some(c) = text.chars().find(|&c| !fonts.has(style.font, c)) {
        return Err(Fault::unsupported(format!("the font for PNG lacks \"{c}\" (U+{:04X})", u32::from(c)))
            .help("write it in Latin, Greek or Cyrillic letters, or ask for SVG"));
    }
    let width = fonts.width(style.font, style.size, text);
    let start = match style.anchor {
        Anchor::Start => x,
        Anchor::Middle => x - width / 2.0,
        Anchor::End => x - width,
    };
    Ok(fonts.outline(style.font, style.size, text, (start, y)).map(|path| Ink::fill(path, style.colour)))
}

/// `place` puts the figurine in a square that is `size` pixels wide.
fn draw_right_half(pixmap: &mut Pixmap, inks: &[Ink], place: Transform, size: f32) {
    let (left, top) = ((place.tx + size / 2.0).round(), place.ty.floor());
    let mut half = Pixmap::new((size / 2.0) as u32 + 1, size as u32 + 1).expect("a figurine is small");
    inks.iter().for_each(|ink| draw(&mut half, ink, place.post_translate(-left, -top)));
    let paint = PixmapPaint::default();
    pixmap.draw_pixmap(left as i32, top as i32, half.as_ref(), &paint, Transform::identity(), None);
}

fn draw(pixmap: &mut Pixmap, ink: &Ink, place: Transform) {
    let paint = |Colour([red, green, blue])| {
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, 255);
        paint
    };
    if let Some(colour) = ink.fill {
        pixmap.fill_path(&ink.path, &paint(colour), FillRule::Winding, place, None);
    }
    if let Some((colour, width)) = ink.stroke {
        let stroke =
            Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        pixmap.stroke_path(&ink.path, &paint(colour), &stroke, place, None);
    }
}
