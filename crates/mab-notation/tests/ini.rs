//! A damaged `variants.ini` gives faults that have a place, and never a panic.

use mab_model::Fault;
use mab_notation::ini::Collection;

const DESIGNS: &str = include_str!("../../../examples/designs.ini");
const SCRAPS: [&str; 24] = [
    "", " ", "\n", "[", "]", ":", "=", "-", "*", "/", "+", "0", "1", "3", "10", "12", "999", "k", "p", "K",
    "i", "e", "\u{e9}", "\u{2028}",
];

#[test]
fn no_damage_is_fatal() {
    let games: Vec<_> = DESIGNS.split("\n\n").collect();
    let lines: Vec<_> = DESIGNS.lines().filter(|line| line.contains('=')).collect();
    let (mut rng, mut imported, mut refused) = (fastrand::Rng::with_seed(1), 0, 0);
    for _ in 0..150 {
        let mut text = String::new();
        for game in &games {
            let mut game =
                format!("{game}\n{}\n", if rng.bool() { lines[rng.usize(..lines.len())] } else { "" });
            if let Some(header) = game.find('[').filter(|_| rng.bool()) {
                let at = rng.usize(header..game.len());
                game.replace_range(at..at + rng.usize(..2), SCRAPS[rng.usize(..SCRAPS.len())]);
            }
            text += &game;
        }
        let mut check = |fault: Fault| {
            assert!(fault.span.clone().is_some_and(|span| text.get(span).is_some()), "{fault} in\n{text}");
            refused += 1;
        };
        let Ok(all) = Collection::read(&text).map_err(&mut check) else { continue };
        for name in all.names() {
            imported += usize::from(all.import(name, &[]).map_err(&mut check).is_ok());
        }
    }
    assert!(imported > 20 && refused > 20, "{imported} imported, {refused} refused");
}
