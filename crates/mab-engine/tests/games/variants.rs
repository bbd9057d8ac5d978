//! Which rules a game is read under.

use mab_model::Variant;
use mab_notation::game::{self, Style};

use crate::common::{built_in, compile, game, look_up, only, place, read_as};

fn tagged(name: &str) -> String {
    format!("[Variant \"{name}\"] *")
}

#[test]
fn other_programs_names_are_known() {
    for (name, spellings) in [
        ("chess", "Standard|From Position|normal|"),
        ("chess960", "Chess960|Chess 960|fischerandom"),
        ("racing-kings", "Racing Kings|racingkings"),
        ("los-alamos", "losalamos"),
        ("torus-punch", "Torus Punch|TorusPunch|torus_punch"),
    ] {
        spellings.split('|').for_each(|spelling| assert_eq!(game(&tagged(spelling)).variant.name, name));
    }
}

#[test]
fn a_tag_is_never_a_path() {
    for name in ["../chess", "/tmp/mine.toml", "chess.toml", "C:chess"] {
        let text = tagged(name);
        let games = game::read(&text, None, &[], |name| panic!("looked up {name:?}"), compile).collect();
        assert_eq!(place(&text, &only(games).unwrap_err()), name);
    }
    let text = tagged("King of the Hill");
    assert_eq!(place(&text, &only(read_as(&text, None)).unwrap_err()), "King of the Hill");
}

#[test]
fn a_tag_may_not_contradict_the_chosen_variant() {
    let mine = Variant { name: "My Game".into(), ..built_in("cylinder") };
    let read = |name| only(read_as(&tagged(name), Some(&mine)));
    assert!(read("Standard").unwrap_err().message.contains("My Game was asked for"));
    assert!(read("cylinder").is_err());
    assert_eq!(read("my-game").unwrap().warnings, []);
    assert_eq!(read("Tube").unwrap().warnings.len(), 1);
    assert!(only(read_as(&tagged("fischerandom"), Some(&built_in("chess960")))).is_ok());
}

#[test]
fn games_share_their_referee() {
    let text =
        "e4 * [Variant \"punch\"] e4 * [Variant \"Standard\"] d4 * [FEN \"k2/3/2K w\"] Kb1 * ".repeat(5);
    let mut compiled = 0;
    let count = |variant: &Variant, setup: &_| {
        compiled += 1;
        compile(variant, setup)
    };
    assert_eq!(game::read(&text, None, &[], look_up, count).flatten().count(), 20);
    assert_eq!(compiled, 3);
}

#[test]
fn the_rules_and_the_start_are_written_when_needed() {
    let extra = |text: &str| {
        let written = game::write(&game(text), Style::San);
        written.lines().skip(7).collect::<Vec<_>>().join("|")
    };
    assert_eq!(extra("[Variant \"Standard\"] e4"), "|1. e4 *|");
    assert_eq!(extra("[Variant \"racingkings\"] Kh3"), "[Variant \"Racing Kings\"]||1. Kh3 *|");
    assert_eq!(
        extra("[FEN \"k3/4/4/3K b - - 0 7\"] Ka3"),
        "[SetUp \"1\"]|[FEN \"k3/4/4/3K b - - 0 7\"]||7... Ka3 *|"
    );
}
