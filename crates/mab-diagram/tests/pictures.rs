//! SVG and PNG.

mod common;

use std::collections::BTreeSet;

use common::{fairy, parade, setup, torus};
use mab_diagram::{Diagram, Header};
use roxmltree::Document;
use tiny_skia::Pixmap;

const CELL: u32 = 96;

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap().into())
        .collect()
}

/// The pixel at which each figurine starts, those on the board first and in the order of its cells.
fn corners(svg: &str) -> Vec<(u32, u32)> {
    let corner = |transform: &str| {
        let mut numbers = transform.split(['(', ' ', ')']).filter_map(|word| word.parse::<f32>().ok());
        ((numbers.next().unwrap() * 2.0) as u32, (numbers.next().unwrap() * 2.0) as u32)
    };
    Document::parse(svg)
        .unwrap()
        .descendants()
        .filter_map(|node| node.attribute("transform"))
        .map(corner)
        .collect()
}

fn decode(diagram: &Diagram) -> Pixmap {
    Pixmap::decode_png(&diagram.png().unwrap()).unwrap()
}

#[test]
fn users_text_stays_text() {
    let mut variant = fairy(8, 8, 1);
    let awkward = "<b x=\"1\">&amp;]]>\0\u{ffff}";
    variant.pieces[6].name = awkward.into();
    variant.pieces[6].betza.clear();
    let position = setup(&variant, "Ga1");
    let diagram = Diagram {
        header: Header { awards: vec![awkward.into()], ..Header::default() },
        conditions: vec![awkward.into()],
        twins: vec![awkward.into()],
        solution: Some(awkward.into()),
        ..Diagram::new(&variant, &position)
    };
    let shown = texts(&diagram.svg().unwrap());
    assert_eq!(shown.iter().filter(|text| text.ends_with("<b x=\"1\">&amp;]]>\\u{0}\\u{ffff}")).count(), 5);
}

#[test]
fn the_legend_names_the_fairy_pieces_on_the_board() {
    let variant = fairy(8, 8, 1);
    let mut shown = texts(&Diagram::new(&variant, &setup(&variant, "Ka1 Sa2 Ha3 nb4")).svg().unwrap());
    shown.retain(|text| text.starts_with(['=', '(']));
    assert_eq!(shown, ["(3+1)", "= Nightrider (NN)", "= Grasshopper (gQ)"]);
}

#[test]
fn no_two_kinds_look_alike() {
    let mut twins = fairy(9, 6, 1);
    twins.pieces = vec![twins.pieces[4].clone(); 26];
    let unprintable: Vec<_> = ('将'..).take(26).map(String::from).collect();
    for (variant, symbols) in [(&fairy(9, 6, 1), None), (&twins, None), (&twins, Some(&unprintable[..]))] {
        let position = parade(26);
        let diagram = Diagram { symbols, ..Diagram::new(variant, &position) };
        let picture = &decode(&diagram);
        // Only black is compared, so that the colour of the square cannot tell two apart.
        let silhouette = |&(x, y): &(u32, u32)| -> Vec<bool> {
            (0..CELL * CELL).map(|n| picture.pixel(x + n % CELL, y + n / CELL).unwrap().red() < 60).collect()
        };
        let looks: Vec<_> = corners(&diagram.svg().unwrap())[..52].iter().map(silhouette).collect();
        for (index, one) in looks.iter().enumerate() {
            for other in &looks[..index] {
                assert!(one.iter().zip(other).filter(|(a, b)| a != b).count() > 12, "figurine {index}");
            }
        }
    }
}

#[test]
fn the_png_is_the_svg_at_twice_the_size() {
    let variant = fairy(10, 8, 1);
    let position = setup(&variant, "Ka1 kb1");
    let diagram = Diagram { solution: Some("1.é".into()), ..Diagram::new(&variant, &position) };
    let (svg, picture) = (diagram.svg().unwrap(), decode(&diagram));
    let document = Document::parse(&svg).unwrap();
    let size = |name| document.root_element().attribute(name).unwrap().parse::<u32>().unwrap();
    assert_eq!((picture.width(), picture.height()), (2 * size("width"), 2 * size("height")));

    let shade = |(x, y): (u32, u32), (right, down)| picture.pixel(x + right, y + down).unwrap().red();
    let [a1, b1] = corners(&svg)[..] else { panic!("there are two figurines") };
    assert_eq!([a1, b1].map(|cell| shade(cell, (5, 5))), [200, 255], "the squares");
    assert_eq!([a1, b1].map(|cell| shade(cell, (31, 48))), [255, 0], "the kings");
}

#[test]
fn every_figurine_that_is_used_is_defined() {
    let (variant, position) = (fairy(9, 6, 1), parade(26));
    let svg = Diagram::new(&variant, &position).svg().unwrap();
    let document = Document::parse(&svg).unwrap();
    let all =
        |name| document.descendants().flat_map(|node| node.attributes()).filter(move |at| at.name() == name);
    let defined: BTreeSet<_> = all("id").map(|id| format!("#{}", id.value())).collect();
    assert_eq!(defined.len(), 52);
    assert_eq!(defined, all("href").map(|link| link.value().to_string()).collect());
}

#[test]
fn a_shift_rolls_figurines_and_coordinates() {
    let variant = torus(4, 4, 1);
    let position = setup(&variant, "Ka1 kd4");
    let svg = Diagram { shift: (1, 1), ..Diagram::new(&variant, &position) }.svg().unwrap();
    assert_eq!(texts(&svg)[..8].concat(), "dabc4123");
    let [a1, d4] = corners(&svg)[..] else { panic!("there are two figurines") };
    assert_eq!((a1.0 - d4.0, d4.1 - a1.1), (CELL, CELL));
}

#[test]
fn joined_edges_have_no_frame() {
    let is_framed = |variant: &mab_model::Variant| {
        let position = setup(variant, "Kb1");
        let diagram = Diagram::new(variant, &position);
        let ((x, y), picture) = (corners(&diagram.svg().unwrap())[0], decode(&diagram));
        [(x - CELL - 10, y), (x, y + CELL + 10)].map(|(x, y)| picture.pixel(x, y).unwrap().red() == 0)
    };
    let mut variant = fairy(4, 4, 1);
    assert_eq!(is_framed(&variant), [true, true]);
    variant.geometry.wrap(mab_model::Axis::Files);
    assert_eq!(is_framed(&variant), [false, true]);
    assert_eq!(is_framed(&torus(4, 4, 1)), [false, false]);
}
