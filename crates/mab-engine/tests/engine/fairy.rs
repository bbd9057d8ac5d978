//! Every condition and sampled pairs, with and without shortcuts, on random crowded positions.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use mab_engine::{Control, Engine, Shortcuts, Task, Team};
use mab_model::{Arguments, ConditionEntry, Fault, Finding, Geometry, Options, Setup, Square, Variant};
use mab_notation::popeye::{self, Context, Twin};

use crate::random::{one_in, pick};
use crate::support::{Tally, seeded};

const ORTHODOX: [&str; 8] = ["Q", "R", "R", "B", "S", "P", "P", "P"];
const FAIRY: [&str; 12] = ["G", "N", "L", "LI", "PA", "VA", "MA", "RO", "O", "BP", "CA", "RH"];
const ATTRIBUTES: [&str; 5] =
    ["Neutral", "Neutral HalfNeutral", "White Chameleon", "Black Volage", "Black Uncapturable"];
const STIPULATIONS: [&str; 12] =
    ["#1", "#2", "h#1", "h#1.5", "h#1.5", "h=1", "h=1.5", "s#1", "ser-#2", "ser-h#2", "hx1.5", "+2"];
/// The most moves and replies from a diagram whose problem is solved without shortcuts.
const MOST_SEQUENCES: u64 = 1200;

/// All conditions, or those that `MAB_TEST_ONLY` names.
fn under_test() -> Vec<ConditionEntry> {
    let only = std::env::var("MAB_TEST_ONLY").ok();
    let mut entries = mab_engine::conditions();
    entries.retain(|it| {
        only.as_ref().is_none_or(|names| names.split(',').any(|name| name == it.keyword.name()))
    });
    entries
}

#[test]
fn each_condition_and_modifier() {
    let mut untried = Vec::new();
    for entry in under_test() {
        for modifier in [None].into_iter().chain(entry.modifiers.iter().map(|word| Some(word.name()))) {
            let tally = seeded(12, |rng, tally| {
                let mut free = Cluster::new(rng);
                // Those that need a partner get one.
                let text = condition(rng, &mut free, &entry, modifier);
                let partners =
                    ["", " condition SiameseKings", " condition Torus", " condition Circe Parrain"];
                let units = units(rng, &mut free, false);
                partners.iter().any(|partner| compare(rng, &format!("{units} {text}{partner}"), tally));
                // Under some rules, nearly any unit gives check.
                if tally.count("compared") == 0 {
                    let [rook, pawn, knight] = [(); 3].map(|()| free.take(0));
                    let units = format!("option NoWk NoBk pieces White R{rook} P{pawn} Black S{knight}");
                    compare(rng, &(units + &text), tally);
                }
            });
            let name = (entry.keyword.name(), modifier);
            untried.extend(tally.filter(|tally| tally.count("compared") < 2).map(|_| name));
        }
    }
    assert!(untried.is_empty(), "{untried:?}");
}

#[test]
fn pairs_of_conditions() {
    let lists = [under_test(), mab_engine::conditions()];
    let tally = seeded(700, |rng, tally| {
        let (mut free, mut text) = (Cluster::new(rng), String::new());
        for entries in &lists {
            let entry = pick(rng, entries);
            let modifier =
                entry.modifiers.get(rng.usize(..=2 * entry.modifiers.len())).map(|word| word.name());
            text += &condition(rng, &mut free, &entry, modifier);
        }
        let is_fairy = rng.bool();
        let units = units(rng, &mut free, is_fairy);
        compare(rng, &(units + &text), tally);
    });
    tally.inspect(|tally| tally.expect(30, &["compared", "solved", "mate", "choice", "effect"]));
}

#[test]
fn fairy_pieces_and_attributes() {
    let tally = seeded(400, |rng, tally| {
        let mut free = Cluster::new(rng);
        let units = units(rng, &mut free, true);
        compare(rng, &units, tally);
    });
    tally.inspect(|tally| tally.expect(30, &["compared", "solved", "mate"]));
}

#[test]
fn each_piece_of_the_catalogue() {
    let symbols = mab_notation::catalogue::entries().iter().map(|entry| entry.symbols[0]);
    for symbol in symbols.chain(["P/S", "SI/EA"]) {
        let tally = seeded(4, |rng, tally| {
            let mut free = Cluster::new(rng);
            let mut text = units(rng, &mut free, false);
            for side in ["White", "Black"] {
                text += &format!(" {side} {symbol}{}", free.take(rng.usize(..14)));
            }
            ["", " condition SiameseKings"].iter().any(|rule| compare(rng, &format!("{text}{rule}"), tally));
        });
        // A piece that gets everywhere may have both kings in check.
        tally.inspect(|tally| assert!(tally.count("compared") > 0 || symbol == "UU", "{symbol}"));
    }
}

#[test]
fn positions_have_room_for_all_that_conditions_remember() {
    let remembering = "Imitator c5 BGL 9 Volage";
    for fate in ["Circe Parrain", "GhostChess"] {
        let twin = read(&format!("pieces white Ka1 black Kh8 condition {remembering} {fate} stipulation #1"))
            .unwrap();
        assert!(
            !Engine::new(&twin.variant, &twin.setup, Shortcuts::default())
                .unwrap()
                .moves(&twin.setup)
                .is_empty()
        );
    }
}

#[test]
fn a_meaningless_pair_is_refused_with_both_names() {
    let refusal = |conditions| {
        let twin =
            read(&format!("pieces white Ka1 black Kh8 condition {conditions} stipulation #1")).unwrap();
        mab_engine::resolve(&twin.variant, &twin.setup).unwrap_err().message
    };
    assert!(refusal("Circe GhostChess").starts_with("GhostChess and Circe cannot be combined"));
    assert!(refusal("Circe Parrain PWC").starts_with("Circe Parrain and Circe PWC cannot be combined"));
}

/// The free squares, nearest first to a point on the edge, where kings are soonest mated.
struct Cluster(Vec<String>);

impl Cluster {
    fn new(rng: &mut Rng) -> Self {
        let board = Geometry::default();
        let centre = Square::new(pick(rng, &[0, 2, 4, 7, 24, 56, 59, 60, 63]));
        let mut squares: Vec<_> = board.squares().collect();
        squares.sort_by_cached_key(|&square| board.squared_distance(centre, square) * rng.u32(1..8));
        Self(squares.into_iter().rev().map(|square| board.name(square)).collect())
    }

    fn take(&mut self, skip: usize) -> String {
        self.0.remove(self.0.len() - 1 - skip)
    }
}

fn condition(rng: &mut Rng, free: &mut Cluster, entry: &ConditionEntry, modifier: Option<&str>) -> String {
    let modifier = modifier.unwrap_or_default();
    let [own, details] = [entry.arguments, entry.arguments_of(modifier)].map(|it| arguments(rng, free, it));
    let own = if entry.keyword.name() == "CastlingMutuallyExclusive" { "a1h8".into() } else { own };
    let details = if modifier == "GridLine" { "Ha24 Vb71".into() } else { details };
    // It names two units, and these are the squares that units get first.
    let own =
        if entry.keyword.name().ends_with("Dister") { free.0[free.0.len() - 2..].concat() } else { own };
    format!(" condition {} {own} {modifier} {details}", entry.keyword.name())
}

fn arguments(rng: &mut Rng, free: &mut Cluster, wanted: Arguments) -> String {
    match wanted {
        Arguments::None => String::new(),
        Arguments::Unit => format!("Black R{}", free.take(0)),
        Arguments::Squares | Arguments::Terrain => (0..3).map(|_| free.take(rng.usize(2..12))).collect(),
        Arguments::Occupants => free.take(rng.usize(12..30)),
        Arguments::Lengths => format!("{} {}", rng.u32(3..12), rng.u32(1..6)),
        Arguments::Numbers(most) => (0..most).map(|_| format!("{} ", rng.u32(1..4))).collect(),
        Arguments::Pieces => pick(rng, &["S", "R B R", "G Q G"]).into(),
        Arguments::Codes => (0..3).map(|_| free.take(rng.usize(2..12))).collect(),
    }
}

fn units(rng: &mut Rng, free: &mut Cluster, is_fairy: bool) -> String {
    let king = if is_fairy && one_in(rng, 6) { pick(rng, &["Royal G", "Royal P", "Royal S"]) } else { "K" };
    let mut text = match is_fairy && one_in(rng, 8) {
        true => format!("option NoWk NoBk pieces Neutral {king}{}", free.take(0)),
        false => format!("pieces Black {king}{} White K{}", free.take(0), free.take(rng.usize(4..12))),
    };
    for number in 0..rng.usize(3..7) {
        let piece = if is_fairy && rng.bool() { pick(rng, &FAIRY) } else { pick(rng, &ORTHODOX) };
        let side = if number % 3 == 2 { "Black" } else { "White" };
        let side = if is_fairy && one_in(rng, 8) { pick(rng, &ATTRIBUTES) } else { side };
        text += &format!(" {side} {piece}{}", free.take(rng.usize(..14)));
    }
    text
}

fn read(text: &str) -> Result<Twin, Fault> {
    let (conditions, variant) = (mab_engine::conditions(), |_: &str| Ok(Variant::chess()));
    let context =
        Context { conditions: &conditions, variant: &variant, with_board_of_conditions: |variant| variant };
    let problem = popeye::read(text, &context).next().unwrap();
    problem.map(|mut problem| problem.twins.remove(0))
}

/// Whether the rules had a meaning.
fn compare(rng: &mut Rng, problem: &str, tally: &mut Tally) -> bool {
    let text = format!("{problem} stipulation {}", pick(rng, &STIPULATIONS));
    let twin = read(&text).unwrap_or_else(|fault| panic!("{text}: {fault}"));
    let engine = |shortcuts| Engine::new(&twin.variant, &twin.setup, shortcuts);
    let (Ok(fast), Ok(plain)) = (engine(Shortcuts::default()), engine(Shortcuts::None)) else { return false };
    let mut sequences = 0;
    for turn in mab_model::Side::BOTH
        .into_iter()
        .filter(|&turn| !plain.in_check(&Setup { turn, ..twin.setup.clone() }, !turn))
    {
        tally.note("compared", true);
        sequences = sequences.max(compare_games(
            rng,
            [&fast, &plain],
            Setup { turn, ..twin.setup.clone() },
            &text,
            tally,
        ));
    }
    if (1..=MOST_SEQUENCES).contains(&sequences) {
        let [found, expected] = [&fast, &plain].map(|engine| solve(engine, &twin));
        tally.note("solved", expected.len() > 2);
        tally.note("mate", expected.len() > 2 && text.contains('#'));
        assert!(
            found == expected,
            "{text}: {} findings, and {} without shortcuts",
            found.len(),
            expected.len()
        );
    }
    true
}

fn solve(engine: &Engine, twin: &Twin) -> Vec<Finding> {
    let options = Options { variations: true, set_play: true, refutations: 1, ..Options::default() };
    let (control, mut findings) = (&Control::default(), Vec::new());
    let task = Task {
        setup: &twin.setup,
        stipulation: &twin.stipulation,
        options,
        memory: 1 << 16,
        team: Team::alone(),
        control,
    };
    engine.solve(task, &mut |finding| findings.push(finding));
    findings
}

/// Plays a short game through plain data. Returns the number of moves and replies at its start.
fn compare_games(
    rng: &mut Rng,
    engines: [&Engine; 2],
    mut setup: Setup,
    text: &str,
    tally: &mut Tally,
) -> u64 {
    let count =
        |engine: &Engine, setup: &Setup, depth| engine.perft(setup, depth, &AtomicBool::new(false)).unwrap();
    let (engine, sequences) = (engines[0], count(engines[0], &setup, 2));
    let name = |played: &mab_model::Played| played.coordinates(engine.variant());
    for ply in 0..6 {
        let [moves, expected] = engines.map(|engine| {
            let mut moves = engine.moves(&setup);
            moves.sort_by_cached_key(name);
            moves
        });
        assert!(moves == expected, "the moves differ at ply {ply}: {text}");
        assert_eq!(
            moves.iter().map(name).collect::<HashSet<_>>().len(),
            moves.len(),
            "two moves share a name: {text}"
        );
        if moves.is_empty() || moves.len() > 100 {
            break;
        }
        if ply == 1 {
            // What conditions remember must survive the way through plain data.
            let replies = moves.iter().map(|played| count(engines[1], &engine.after(&setup, played), 1));
            assert_eq!(replies.sum::<u64>(), count(engine, &setup, 2), "{text}");
            let (from, to) = (
                pick(rng, &moves.iter().collect::<Vec<_>>()).from,
                pick(rng, &moves.iter().collect::<Vec<_>>()).to,
            );
            let explanation = engine.explain(&setup, from, to, None);
            assert!(
                explanation.played.is_some() || !explanation.remarks.is_empty(),
                "no reason against {from:?} {to:?} at ply 1: {text}"
            );
        }
        let captures: Vec<_> = moves.iter().filter(|played| played.capture.is_some()).collect();
        let played = if captures.is_empty() || rng.bool() {
            &moves[rng.usize(..moves.len())]
        } else {
            pick(rng, &captures)
        };
        tally.note("choice", !played.choices.is_empty());
        tally.note("effect", !played.effects.is_empty());
        setup = engine.after(&setup, played);
    }
    sequences
}
