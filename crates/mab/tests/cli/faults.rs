//! Writes that fail, and runs that meet. `tests/faults.py` tries many more, and kills runs too.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use crate::run::{Folder, MATE_IN_ONE, Run, command, finish, mab};

const ENDGAME: &str = "endgame KPvK --variant small.toml";
const MATCH: &str = "match --nodes 20 --moves 4 --opening-plies 0 --threads 1";
const TUNE: &str = "tune --variant small.toml --games 4 --nodes 20";

fn folder() -> Folder {
    Folder::with(&[
        ("a.inp", MATE_IN_ONE),
        ("long.inp", "InitialGameArray stipulation #20"),
        ("game.pgn", "1. e4 e5 *"),
        ("small.toml", include_str!("../data/tables-1/small.toml")),
        ("out", "old"),
    ])
}

/// A line of `sh`, in which `mab` is the program and the cache is in the folder.
fn shell(folder: &Folder, line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("mab() {{ exec \"$0\" \"$@\"; }}; {line}"), env!("CARGO_BIN_EXE_mab")]);
    shell.current_dir(folder.path("")).env("XDG_CACHE_HOME", folder.path("cache")).stdin(Stdio::null());
    shell
}

fn run(folder: &Folder, line: &str) -> Run {
    finish(&mut shell(folder, line))
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap()
}

fn hidden_files(folder: &Folder) -> Vec<String> {
    let names = fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    names.map(|name| name.into_string().unwrap()).filter(|name| name.starts_with('.')).collect()
}

/// The lines that write the file `out`.
fn writers() -> [String; 5] {
    [
        ": >out; mab solve a.inp --checkpoint out".into(),
        "mab diagram a.inp --solution --format svg -o out".into(),
        "echo save out | mab play".into(),
        format!("mab {MATCH} --games 2 --pgn out"),
        format!("mab {TUNE} -o out"),
    ]
}

#[test]
fn results_that_cannot_be_written_never_end_in_success() {
    let folder = folder();
    run(&folder, "mab solve --shard 1/1 a.inp >shard").ok();
    let lines = [
        "solve long.inp",
        "solve --help",
        "solve --shard 1/2 a.inp",
        "merge shard",
        "construct --goal check",
        "perft 1",
        "moves",
        "replay game.pgn",
        "diagram --format png",
        ENDGAME,
        "play",
        "analyse --depth 1",
        &format!("{MATCH} --games 1"),
        &format!("{TUNE} -o out"),
        "list pieces",
        "serve --port 0",
        "completions bash",
        "manual man",
    ];
    for line in lines.map(|line| format!("mab {line}")).into_iter().chain(["echo uci | mab".into()]) {
        run(&folder, &format!("{line} >/dev/full")).exits(1).says("cannot write the results");
        run(&folder, &format!("{line} >/dev/full 2>&1")).exits(1);
        // A reader that has closed may linger in a process that another test is starting.
        let (closed, _peer) = std::os::unix::net::UnixStream::pair().unwrap();
        closed.shutdown(std::net::Shutdown::Write).unwrap();
        finish(shell(&folder, &line).stdout(std::os::fd::OwnedFd::from(closed))).exits(4);
    }
}

#[test]
fn a_file_that_finds_no_room_leaves_the_old_one_and_no_litter() {
    for line in writers() {
        let folder = folder();
        run(&folder, &format!("ulimit -f 0; {line}")).exits(1).says("cannot write out");
        assert_eq!(read(&folder, "out"), if line.contains("checkpoint") { "" } else { "old" }, "{line}");
        assert_eq!(hidden_files(&folder), [""; 0], "{line}");
        run(&folder, &line).ok();
        assert!(read(&folder, "out").len() > 50 && hidden_files(&folder).is_empty(), "{line}");
    }
}

#[test]
fn a_match_on_a_full_disk_leaves_whole_games() {
    let folder = folder();
    run(&folder, &format!("ulimit -f 2; mab {MATCH} --games 50 --pgn out")).exits(1).prints("incomplete");
    let games = folder.mab(&["replay", "out", "--json"]).ok().objects();
    assert!(games.len() > 1 && games.iter().all(|game| game["moves"].as_array().unwrap().len() == 8));
    assert!(read(&folder, "out").trim_end().ends_with("1/2-1/2"));
}

#[test]
fn a_match_without_a_game_keeps_the_old_file() {
    let folder = folder();
    run(&folder, "mab match --time 0 --pgn out").exits(4);
    assert_eq!(read(&folder, "out"), "old");
}

#[test]
fn a_file_in_use_is_refused_until_its_run_is_killed() {
    let folder = folder();
    let mut first = shell(&folder, "mab solve long.inp --threads 1 --checkpoint saved")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(first.stdout.take().unwrap()).lines();
    let banner = lines.next();
    let others = [
        "mab solve long.inp --time 0 --checkpoint saved".into(),
        "ln -s saved link; mab solve long.inp --time 0 --checkpoint link".into(),
        format!("mab {MATCH} --pgn saved"),
        format!("mab {TUNE} -o saved"),
    ];
    let refusals = others.each_ref().map(|line| run(&folder, line));
    first.kill().and_then(|()| first.wait()).unwrap();
    assert!(banner.is_some());
    for refusal in refusals {
        assert_eq!(refusal.exits(1).says("another run is using it").stdout, "");
    }
    run(&folder, &others[0]).exits(4).prints("Partial solution");
    assert_eq!(hidden_files(&folder), [""; 0]);
}

#[test]
fn a_long_job_finds_out_first_that_it_cannot_write() {
    for job in ["diagram long.inp --solution -o", "tune --games 1000000 -o", "match --nodes 1000000000 --pgn"]
    {
        run(&folder(), &format!("mab {job} absent/out.svg")).exits(1).says("cannot write absent/out.svg");
    }
}

#[test]
fn an_output_never_replaces_an_input() {
    let folder = folder();
    for line in [
        "match --openings game.pgn --pgn ./game.pgn",
        "tune --variant small.toml -o small.toml",
        "diagram --variant small.toml --format svg -o small.toml",
    ] {
        run(&folder, &format!("mab {line}")).exits(2).says("would replace its own input");
    }
    run(&folder, ": >chess; mab diagram --variant chess --format svg -o chess").ok();
}

#[test]
fn links_and_redirections_are_written_through() {
    let folder = folder();
    run(&folder, "mab diagram --format svg -o /dev/stdout >>out").ok();
    assert!(read(&folder, "out").starts_with("old<"));
    run(&folder, "ln -s new.svg link.svg; mab diagram -o link.svg").ok();
    assert!(folder.path("link.svg").is_symlink() && read(&folder, "new.svg").contains("<svg"));
}

#[test]
fn only_the_drafts_of_runs_long_dead_are_deleted() {
    let folder = folder();
    for (name, hours) in [(".mab-killed.draft", 2), (".mab-living.draft", 0), (".mab-theirs", 2)] {
        let time = SystemTime::now() - Duration::from_secs(hours * 3600);
        File::create(folder.path(name)).unwrap().set_modified(time).unwrap();
    }
    folder.mab(&["diagram", "-o", "a.svg"]).ok();
    let mut left = hidden_files(&folder);
    left.sort();
    assert_eq!(left, [".mab-living.draft", ".mab-theirs"]);
}

#[test]
fn an_endgame_is_settled_without_its_cache() {
    let folder = folder();
    let line = format!("mab {ENDGAME} --verify");
    let expected = run(&folder, &format!("{line} --dir tables")).exits(0).stdout;
    for fault in ["ulimit -f 0", "rm -r cache; : >cache"] {
        let run = run(&folder, &format!("{fault}; {line}")).exits(0);
        assert_eq!((&run.stdout, run.stderr.matches("warning: cannot keep").count()), (&expected, 1));
    }
    assert_eq!(run(&folder, &format!("ulimit -f 0; {line} --dir full")).exits(1).stdout, "");
    assert_eq!(fs::read_dir(folder.path("full")).unwrap().count(), 0);
}

#[test]
fn weights_and_lists_that_were_cut_short_say_so() {
    let folder = folder();
    run(&folder, &format!("mab {TUNE} -o out >/dev/full")).exits(1);
    assert!(read(&folder, "out").starts_with("# incomplete: 1 of 4 games\n"));
    run(&folder, &format!("mab {TUNE} --weights out -o out")).ok();
    assert!(!read(&folder, "out").contains("incomplete"));

    // It has more games than a pipe can hold, so it cannot end before the signal.
    let mut all = command(&["construct", "--goal", "white=16", "--plies", "4", "--all", "--threads", "1"]);
    let mut child = all.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().is_some());
    run(&folder, &format!("kill -TERM {}", child.id())).ok();
    assert!(lines.last().unwrap().ends_with("; incomplete"));
    assert_eq!(child.wait().unwrap().code(), Some(4));
}

#[test]
fn a_shard_is_ascii_so_that_no_shell_can_recode_it() {
    let folder = Folder::with(&[("a.inp", &format!("remark François 𝔐\n{MATE_IN_ONE}"))]);
    run(&folder, "mab solve --shard 1/1 a.inp >shard").ok();
    assert!(read(&folder, "shard").is_ascii());
    mab(&["merge", folder.path("shard").to_str().unwrap()]).ok().prints("François 𝔐");
}
