//! A scene as SVG.

use std::collections::BTreeMap;

use tiny_skia::{Path, PathSegment, Point};

use crate::figurine;
use crate::picture::font::Font;
use crate::picture::scene::{Anchor, Colour, Ink, Item, Scene, Style};

const SERIF: &str = "'DejaVu Serif Condensed', 'Times New Roman', Times, serif";
const MONO: &str = "'DejaVu Sans Mono', Menlo, Consolas, monospace";

pub fn write(scene: &Scene) -> String {
    let Scene { width, height, .. } = scene;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" font-family=\"{SERIF}\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<defs>\n"
    );
    let mut ids = BTreeMap::new();
    if scene.figurines.values().any(|figurine| !figurine.right_half.is_empty()) {
        let (size, half) = (figurine::SIZE, figurine::SIZE / 2.0);
        svg += &format!(
            "<clipPath id=\"right-half\"><rect x=\"{half}\" width=\"{half}\" height=\"{size}\"/></clipPath>\n"
        );
    }
    for (&unit, figurine) in &scene.figurines {
        let mut drawing: String = figurine.whole.iter().map(ink).collect();
        if !figurine.right_half.is_empty() {
            let half: String = figurine.right_half.iter().map(ink).collect();
            drawing += &format!("<g clip-path=\"url(#right-half)\">\n{half}</g>\n");
        }
        let id = id(&drawing);
        svg += &format!("<g id=\"{id}\">\n{drawing}</g>\n");
        ids.insert(unit, id);
    }
    svg += &format!("</defs>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\n");
    for item in &scene.items {
        svg += &match item {
            Item::Ink(item) => ink(item),
            Item::Text { text: line, at, style } => text(line, *at, style),
            Item::Figurine { unit, corner: (x, y), size } => format!(
                "<use xlink:href=\"#{}\" transform=\"translate({} {}) scale({})\"/>\n",
                ids[unit],
                number(*x),
                number(*y),
                number(size / figurine::SIZE)
            ),
        };
    }
    svg + "</svg>\n"
}

/// Diagrams inlined in one web page share their ids, so an id must stand for one drawing only.
fn id(drawing: &str) -> String {
    let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("f{:016x}", drawing.bytes().fold(0xcbf2_9ce4_8422_2325, fnv))
}

fn number(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}

fn colour(Colour([red, green, blue]): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn ink(ink: &Ink) -> String {
    let fill = ink.fill.map_or("none".into(), colour);
    let stroke =
        ink.stroke.map(|(paint, width)| format!(" stroke=\"{}\" stroke-width=\"{width}\"", colour(paint)));
    format!("<path d=\"{}\" fill=\"{fill}\"{}/>\n", data(&ink.path), stroke.unwrap_or_default())
}

fn data(path: &Path) -> String {
    let at = |point: Point| format!("{} {}", number(point.x), number(point.y));
    let segment = |segment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", at(to)),
        PathSegment::LineTo(to) => format!("L{}", at(to)),
        PathSegment::QuadTo(a, to) => format!("Q{} {}", at(a), at(to)),
        PathSegment::CubicTo(a, b, to) => format!("C{} {} {}", at(a), at(b), at(to)),
        PathSegment::Close => "Z".into(),
    };
    path.segments().map(segment).collect()
}

fn text(line: &str, (x, y): (f32, f32), style: &Style) -> String {
    let mut attributes = format!("x=\"{}\" y=\"{}\" font-size=\"{}\"", number(x), number(y), style.size);
    attributes += &match style.font {
        Font::Roman => String::new(),
        Font::Bold => " font-weight=\"bold\"".into(),
        Font::Italic => " font-style=\"italic\"".into(),
        Font::Mono => format!(" font-family=\"{MONO}\" xml:space=\"preserve\""),
    };
    attributes += match style.anchor {
        Anchor::Start => "",
        Anchor::Middle => " text-anchor=\"middle\"",
        Anchor::End => " text-anchor=\"end\"",
    };
    if style.colour != Colour::BLACK {
        attributes += &format!(" fill=\"{}\"", colour(style.colour));
    }
    let escaped = line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<text {attributes}>{escaped}</text>\n")
}
