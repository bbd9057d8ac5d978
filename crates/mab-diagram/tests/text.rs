//! The text diagram.

mod common;

use common::{fairy, path, setup, torus};
use mab_diagram::{Diagram, Header};

#[test]
fn a_plain_board_is_laid_out_as_popeye_does() {
    let variant = fairy(8, 8, 1);
    let position = setup(&variant, "Ke1 Qd1 Sb3 Ga1 ke8 pa7 gb7");
    let mut symbols: Vec<_> = variant.pieces.iter().map(|piece| piece.letter.to_string()).collect();
    symbols[6] = "GY".into();
    let diagram = Diagram {
        symbols: Some(&symbols),
        header: Header {
            authors: vec!["Sam Loyd".into(), "Second Äuthor ab".into()],
            origins: vec!["The name of a source that is wider than the board".into()],
            awards: vec!["1st Prize".into()],
            titles: vec!["Excelsior".into()],
        },
        stipulation: "#1".into(),
        conditions: vec!["Circe".into(), "Madrasi".into()],
        ..Diagram::new(&variant, &position)
    };
    let expected = "              Sam Loyd
          Second Äuthor ab
The name of a source that is wider than the board
              1st Prize
              Excelsior

+---a---b---c---d---e---f---g---h---+
|                                   |
8   .   .   .   .  -K   .   .   .   8
|                                   |
7  -P -GY   .   .   .   .   .   .   7
|                                   |
6   .   .   .   .   .   .   .   .   6
|                                   |
5   .   .   .   .   .   .   .   .   5
|                                   |
4   .   .   .   .   .   .   .   .   4
|                                   |
3   .   S   .   .   .   .   .   .   3
|                                   |
2   .   .   .   .   .   .   .   .   2
|                                   |
1  GY   .   .   Q   K   .   .   .   1
|                                   |
+---a---b---c---d---e---f---g---h---+
  #1                          4 + 3
                Circe
               Madrasi
";
    assert_eq!(diagram.text().unwrap(), expected);
}

#[test]
fn labels_bump_holes_and_paths_follow_the_shift() {
    let mut variant = torus(4, 3, 1);
    variant.geometry.add_hole(variant.geometry.parse("b2").unwrap());
    let position = setup(&variant, "Ra1 kc3");
    let diagram = Diagram {
        shift: (1, -2),
        paths: vec![path(&variant, "a1-d1-c1")],
        ..Diagram::new(&variant, &position)
    };
    let expected = "\
+---d---a---b---c---+
<   ^   ^   ^   ^   >
2   .   .       .   2
<                   >
1   *   R   .   @   1
<~~~~~~~~~~~~~~~~~~~>
3   .   .   .  -K   3
<   v   v   v   v   >
+---d---a---b---c---+
              1 + 1
      a1-d1-c1
";
    assert_eq!(diagram.text().unwrap(), expected);
}

#[test]
fn levels_stand_side_by_side_and_tall_boards_keep_their_columns() {
    let variant = fairy(3, 10, 2);
    let text = Diagram::new(&variant, &setup(&variant, "K1a10 k2c9")).text().unwrap();
    let expected = "      Level 1               Level 2
 +---a---b---c---+     +---a---b---c---+
 |               |     |               |
10   K   .   .   10   10   .   .   .   10
 |               |     |               |
 9   .   .   .   9     9   .   .  -K   9
";
    assert!(text.starts_with(expected), "{text}");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let variant = fairy(3, 3, 1);
    let position = setup(&variant, "");
    let diagram = Diagram {
        stipulation: "#\n2".into(),
        solution: Some("\u{1b}[2J\r\n\t1.Ka1".into()),
        ..Diagram::new(&variant, &position)
    };
    assert!(diagram.text().unwrap().ends_with("  #\\u{a}2 0 + 0\n\n\\u{1b}[2J\n        1.Ka1\n"));
}
