//! What every format refuses, and that nothing else is.

mod common;

use common::{fairy, path, random_diagrams, setup};
use mab_diagram::Diagram;
use mab_model::{Axis, FaultKind, Kind, Side, Square, Unit};

fn assert_refused(diagram: Diagram, cause: &str) {
    for fault in [diagram.text().err(), diagram.svg().err(), diagram.png().err(), diagram.latex().err()] {
        let fault = fault.unwrap_or_else(|| panic!("drawn despite: {cause}"));
        assert!(fault.kind == FaultKind::Invalid && fault.message.contains(cause), "{fault}");
    }
}

#[test]
fn only_joined_edges_can_be_shifted() {
    let mut variant = fairy(8, 8, 1);
    variant.geometry.wrap(Axis::Files);
    let shifted = |shift| Diagram { shift, ..Diagram::new(&variant, &variant.start) };
    assert_refused(shifted((1, 8)), "the ranks cannot be shifted");
    assert_eq!(shifted((i32::MIN, 0)).text(), shifted((0, 0)).text());
}

#[test]
fn paths_and_units_must_fit_the_board() {
    let mut variant = fairy(4, 4, 1);
    variant.geometry.add_hole(Square::new(1));
    let mut position = setup(&variant, "Ka1");
    let along = |path| Diagram { paths: vec![path], ..Diagram::new(&variant, &position) };
    assert_refused(along(vec![]), "needs an origin and a destination");
    assert_refused(along(path(&variant, "a1-a1")), "from a1 to a1");
    assert_refused(along(path(&variant, "a1-b1-c1")), "b1, which is a hole");
    assert_refused(along(vec![Square::new(0), Square::new(16)]), "off the board");
    assert_refused(Diagram::new(&variant, &variant.start), "the position uses");
    assert_refused(Diagram { symbols: Some(&[]), ..Diagram::new(&variant, &position) }, "too few");
    let blank = vec![String::new(); 26];
    assert_refused(Diagram { symbols: Some(&blank), ..Diagram::new(&variant, &position) }, "a1 is written");
    position.units.insert(Square::new(2), Unit::new(Side::White, Kind(99)));
    assert_refused(Diagram::new(&variant, &position), "lacks the piece on c1");
}

#[test]
fn an_endless_solution_fits_only_the_text() {
    let variant = fairy(8, 8, 1);
    for solution in ["1.e4\n".repeat(50_000), "x".repeat(500_000)] {
        let diagram = Diagram { solution: Some(solution), ..Diagram::new(&variant, &variant.start) };
        assert!(diagram.text().is_ok());
        for fault in [diagram.svg().err(), diagram.png().err(), diagram.latex().err()] {
            assert!(fault.is_some_and(|fault| fault.message.contains("too long")));
        }
    }
}

#[test]
fn a_letter_that_the_png_font_lacks_is_named() {
    let variant = fairy(8, 8, 1);
    let titled = |text: &str| Diagram { stipulation: text.into(), ..Diagram::new(&variant, &variant.start) };
    assert!(titled("Šťő Жук λ").png().is_ok());
    assert!(titled("詰").svg().is_ok());
    assert!(titled("詰").png().unwrap_err().message.contains("U+8A70"));
}

#[test]
fn any_board_can_be_drawn() {
    let mut drawn = 0;
    random_diagrams(80, |diagram| {
        let svg = diagram.svg().unwrap();
        roxmltree::Document::parse(&svg).unwrap();
        assert!(!svg.contains("NaN") && svg.matches("<use ").count() >= diagram.setup.units.len());
        assert!(!diagram.text().unwrap().contains(|c: char| c.is_control() && c != '\n'));
        assert!(diagram.latex().err().is_none_or(|fault| fault.kind == FaultKind::Unsupported));
        assert!(drawn % 10 != 0 || diagram.png().is_ok());
        drawn += 1;
    });
}
