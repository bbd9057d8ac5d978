//! UCI and XBoard's protocol, spoken as a GUI does: line by line, with the pipe open.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use crate::run::{Folder, command, feed};

const MATE_IN_ONE: &str = "7k/8/6K1/8/8/8/8/R7 w - - 0 1";
const CAMELS: &str =
    "name = \"camels\"\ninherits = \"chess\"\n[pieces]\nN = { name = \"camel\", betza = \"C\" }\n";

struct Gui {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Gui {
    fn start() -> Self {
        let mut child = command(&[]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { answers: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    fn uci() -> Self {
        let mut gui = Self::start();
        gui.ask("uci", "uciok");
        gui
    }

    fn xboard() -> Self {
        let mut gui = Self::start();
        gui.ask("xboard\nprotover 2", "feature done=1");
        gui
    }

    /// The answers to `orders`, up to the first line that starts with `last`.
    #[track_caller]
    fn ask(&mut self, orders: &str, last: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{orders}").unwrap();
        let mut heard = String::new();
        for line in self.answers.by_ref().map(Result::unwrap) {
            heard += &line;
            if line.starts_with(last) {
                return heard;
            }
            heard.push('\n');
        }
        panic!("no {last:?} in\n{heard}");
    }

    /// All that XBoard would hear in answer to `orders`.
    #[track_caller]
    fn tell(&mut self, orders: &str) -> String {
        self.ask(&format!("{orders}\nping 7"), "pong 7").replace("pong 7", "")
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[track_caller]
fn has(heard: &str, part: &str) {
    assert!(heard.contains(part), "no {part:?} in\n{heard}");
}

#[test]
fn uci_finds_a_mate_and_knows_a_finished_game() {
    let mut gui = Gui::uci();
    let heard = gui.ask(&format!("position fen {MATE_IN_ONE}\ngo wtime 60000 btime 60000"), "bestmove");
    has(&heard, "score mate 1 ");
    has(&heard, "bestmove a1a8");
    let heard = gui.ask(&format!("position fen {MATE_IN_ONE} moves a1a8\ngo depth 3"), "bestmove");
    assert_eq!(heard, "bestmove (none)");
}

#[test]
fn uci_takes_the_variant_names_of_fairy_stockfish() {
    let mut gui = Gui::start();
    let options = gui.ask("uci", "uciok");
    for name in ["racingkings", "racing-kings", "pandemic", "incubus"] {
        has(&options, &format!(" var {name} "));
    }
    let race = "setoption name UCI_Variant value racingkings\nposition startpos\ngo depth 2 searchmoves h2h3";
    has(&gui.ask(race, "bestmove"), "bestmove h2h3");
    let cube = "setoption name UCI_Variant value incubus\nposition startpos moves 4e2-4e4\ngo depth 1 searchmoves 4e7-4e5";
    has(&gui.ask(cube, "bestmove"), "bestmove 4e7-4e5");
}

#[test]
fn uci_castles_onto_the_rook_in_chess960() {
    let orders = "setoption name UCI_Chess960 value true\nposition fen 4k3/8/8/8/8/8/8/4K2R w H - 0 1";
    has(&Gui::uci().ask(&format!("{orders}\ngo depth 1 searchmoves e1h1"), "bestmove"), "bestmove e1h1");
}

#[test]
fn uci_reads_a_variant_file() {
    let (folder, mut gui) = (Folder::with(&[("camels.toml", CAMELS)]), Gui::uci());
    let path = format!("setoption name VariantPath value {}", folder.path("camels.toml").display());
    has(&gui.ask(&path, "option name UCI_Variant"), " var camels ");
    let orders = "setoption name UCI_Variant value camels\nposition startpos\ngo depth 1 searchmoves b1c4";
    has(&gui.ask(orders, "bestmove"), "bestmove b1c4");
}

#[test]
fn uci_answers_during_an_endless_search_and_stops() {
    let mut gui = Gui::uci();
    let orders = "setoption name MultiPV value 2\nsetoption name Threads value 2\ngo infinite";
    has(&gui.ask(orders, "info depth 3"), "multipv 2");
    assert!(!gui.ask("isready", "readyok").contains("bestmove"));
    assert!(!gui.ask("stop", "bestmove").contains("(none)"));
}

#[test]
fn uci_never_plays_another_game_than_the_one_asked_for() {
    for (orders, complaint) in [
        ("setoption name UCI_Variant value crazyhouse\nposition startpos", "crazyhouse"),
        ("position startpos moves e2e4 e2e4", "e2e4"),
        ("position fen 9/x", "error"),
        ("setoption name VariantPath value no/such.toml\nposition startpos", "no/such.toml"),
        ("setoption name WeightsPath value no/such.toml", "no/such.toml"),
    ] {
        let heard = Gui::uci().ask(&format!("{orders}\ngo depth 1"), "bestmove");
        has(&heard, complaint);
        has(&heard, "bestmove (none)");
    }
}

#[test]
fn a_script_is_answered_in_order_and_bad_lines_lose_nothing() {
    let script = "uci\nfoo\nsetoption\nsetoption name Hash value -1\ngo depth x\n\
        go depth 2 searchmoves a2a3\nposition startpos moves e2e4\ngo depth 2 searchmoves h7h6\n";
    let run = feed(&[], script).ok().prints("there is no command \"foo\"").prints("Hash cannot be");
    let moves: Vec<_> = run.stdout.lines().filter_map(|line| line.strip_prefix("bestmove ")).collect();
    assert_eq!(moves, ["(none)", "a2a3", "h7h6"]);
}

#[test]
fn xboard_is_answered_and_told_of_the_end() {
    let mut gui = Gui::xboard();
    has(&gui.tell("new\nsd 2\nusermove e2e4"), "move ");
    has(&gui.tell("usermove e4e6"), "Illegal move");
    assert_eq!(gui.tell("force\nremove\nusermove e2e4"), "");
    assert_eq!(gui.tell(&format!("setboard {MATE_IN_ONE}\ngo")), "move a1a8\n1-0 {mate}\n");
}

#[test]
fn xboard_is_taught_a_variant() {
    let mut gui = Gui::xboard();
    let heard = gui.tell("new\nvariant punch");
    has(&heard, "8x8+0_fairy gnazkang/pppppppp/8/8/8/8/PPPPPPPP/GNAZKANG w KQkq - 0 1");
    // The gryphon stands in the rook's place, or XBoard would not let it castle.
    has(&heard, "setup (P..G.");
    has(&heard, "piece N& N0\n");
    has(&heard, "piece G& FyafsF\n");
    assert_eq!(gui.tell("lift b1"), "highlight 8/4R3/8/3Y4/8/Y1Y5/8/8\n");
    let folder = Folder::with(&[("camels.toml", CAMELS)]);
    let orders = format!("option VariantPath={}\nnew\nvariant custom", folder.path("camels.toml").display());
    has(&gui.tell(&orders), "piece N& C\n");
}

#[test]
fn xboard_counts_ten_ranks_from_zero() {
    let mut gui = Gui::xboard();
    // The pawns start on the third rank, and double-step from there.
    has(&gui.tell("new\nvariant shako\nforce"), "ifmnD\n");
    assert_eq!(gui.tell("usermove e2e4"), "");
    has(&gui.tell("usermove e8e6"), "Illegal move");
    has(&gui.tell("setboard 9k/10/8K1/10/10/10/10/10/10/R9 w - - 0 1\nsd 3\ngo"), "move a0a9\n1-0");
}

#[test]
fn xboard_is_refused_what_it_could_not_show() {
    let mut gui = Gui::xboard();
    for name in ["pandemic", "incubus"] {
        let heard = gui.tell(&format!("new\nvariant {name}\ngo"));
        has(&heard, &format!("tellusererror {name} cannot be played here"));
        assert!(!heard.contains("\nmove "), "{heard}");
    }
}

#[test]
fn xboard_analysis_follows_the_moves() {
    let mut gui = Gui::xboard();
    gui.ask("new\nforce\nanalyze", "2 ");
    gui.ask("usermove f2f3\nusermove e7e5\nusermove g2g4", "2 100001 ");
    assert!(!gui.tell("exit").contains("move "));
}
