//! Batches, checkpoints and shards.

use std::process::Stdio;

use serde_json::Value;

use crate::run::{Folder, MATE_IN_ONE, Run, command, feed, objects};

const PROBLEMS: &str = include_str!("../data/long-runs/problems.inp");
const FILES: [(&str, &str); 2] =
    [("problems.inp", PROBLEMS), ("small.toml", include_str!("../data/long-runs/small.toml"))];

fn whole(folder: &Folder) -> Run {
    folder.mab(&["solve", "--json", "--threads", "1", "problems.inp"]).ok()
}

fn nodes(run: &Run) -> u64 {
    objects(&run.stdout).iter().filter_map(|object| object["nodes"].as_u64()).sum()
}

fn shard(folder: &Folder, part: &str, file: &str) -> String {
    let (run, name) = (folder.mab(&["solve", "--shard", part, file]).ok(), part.replace('/', "of") + file);
    std::fs::write(folder.path(&name), run.stdout).unwrap();
    name
}

#[test]
fn a_batch_keeps_its_order_and_its_errors_on_all_cores() {
    let slow = "pieces white Ke4 Rh5 Bb7 black Kc7 Pg6 stipulation #5 option NoBoard";
    let problem = |number| match number % 100 {
        0 => slow,
        7 => "stipulation nonsense",
        _ => MATE_IN_ONE,
    };
    let input = (0..300).map(problem).collect::<Vec<_>>().join("\nNextProblem\n");
    let [one, all] =
        ["1", "8"].map(|threads| feed(&["solve", "--json", "--threads", threads], &input).exits(2));
    assert_eq!((one.objects(), &one.stderr), (all.objects(), &all.stderr));
    assert_eq!(one.objects().iter().filter(|object| object["type"] == "end").count(), 297);
}

#[test]
fn merged_shards_are_the_whole_run_and_need_no_other_file() {
    let folder = Folder::with(&FILES);
    let expected = whole(&folder).objects();
    assert!(
        ["solution", "try", "set_play"]
            .iter()
            .all(|kind| expected.iter().any(|found| found["type"] == *kind))
    );
    let [first, second, last] = ["1/3", "2/3", "0/3"].map(|part| shard(&folder, part, "problems.inp"));
    FILES.iter().for_each(|(name, _)| std::fs::remove_file(folder.path(name)).unwrap());
    assert_eq!(folder.mab(&["merge", "--json", &last, &first, &second]).ok().objects(), expected);
}

#[test]
fn shards_that_make_no_whole_are_refused() {
    let folder = Folder::with(&[("a", MATE_IN_ONE), ("b", &MATE_IN_ONE.replace("Ra1", "Rb1"))]);
    let [first, second, third] = ["1/2", "2/2", "3/3"].map(|part| shard(&folder, part, "a"));
    let text = std::fs::read_to_string(folder.path(&second)).unwrap();
    std::fs::write(folder.path("torn"), &text[..text.len() - 9]).unwrap();
    std::fs::write(folder.path("later"), text.replace("\"version\":1", "\"version\":2")).unwrap();
    let late = folder.mab(&["solve", "--shard", "2/2", "--time", "0", "a"]).exits(4);
    std::fs::write(folder.path("late"), late.stdout).unwrap();
    for (other, status, cause) in [
        (&*first, 2, "shard 1/2 is given twice"),
        (&shard(&folder, "2/2", "b"), 2, "it has other problems"),
        (&third, 2, "another number of shards"),
        ("torn", 2, "torn is torn"),
        ("late", 2, "cut short"),
        ("a", 2, "a is not a shard"),
        ("later", 3, "version 2"),
    ] {
        assert_eq!(folder.mab(&["merge", &first, other]).exits(status).says(cause).stdout, "");
    }
    folder.mab(&["merge", &first]).exits(2).says("these are missing: 2");
    folder.mab(&["solve", "--shard", "3/2", "a"]).exits(2).says("such as 3/16");
}

#[test]
fn a_killed_run_leaves_a_checkpoint_to_go_on_from() {
    let folder = Folder::with(&FILES);
    let mut solve = command(&["solve", "--json", "--checkpoint", "saved", "problems.inp"]);
    let mut child = solve.current_dir(folder.path("")).stdout(Stdio::null()).spawn().unwrap();
    while !folder.path("saved").exists() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let resume = ["solve", "--json", "--checkpoint", "saved", "problems.inp"];
    let resumed = folder.mab(&resume).ok();
    assert_eq!(resumed.objects(), whole(&folder).objects());
    // Finished problems are printed as they were, times and all.
    assert_eq!(folder.mab(&resume).ok().stdout, resumed.stdout);
}

#[test]
fn a_checkpoint_of_anything_else_is_refused_and_left_alone() {
    let folder = Folder::with(&[FILES[0], FILES[1], ("other.inp", MATE_IN_ONE)]);
    let solve = |more: &[&str]| folder.mab(&[&["solve", "--checkpoint", "saved"], more].concat());
    solve(&["--time", "0", "problems.inp"]).exits(4);
    let saved = std::fs::read_to_string(folder.path("saved")).unwrap();
    solve(&["other.inp"]).exits(2).says("other problems");
    solve(&["--json", "problems.inp"]).exits(2).says("another --shard or --json");
    std::fs::write(folder.path("small.toml"), format!("{}# changed\n", FILES[1].1)).unwrap();
    solve(&["problems.inp"]).exits(2).says("other variant files");
    assert_eq!(std::fs::read_to_string(folder.path("saved")).unwrap(), saved);
    std::fs::write(folder.path("saved"), saved.replace("#4", "#3")).unwrap();
    solve(&["problems.inp"]).exits(2).says("torn or was changed");
    folder.mab(&["solve", "--checkpoint", "other.inp", "other.inp"]).exits(2).says("is not a checkpoint");
    folder.mab(&["solve", "--checkpoint", "-", "other.inp"]).exits(2).says("not an ordinary file");
    folder.mab(&["solve", "--checkpoint", "no/folder", "other.inp"]).exits(1).says("cannot write");
}

#[test]
fn files_of_version_1_still_save_their_work() {
    let stored = [
        ("checkpoint", include_str!("../data/long-runs/checkpoint-1")),
        ("first", include_str!("../data/long-runs/shard-1-first")),
        ("second", include_str!("../data/long-runs/shard-1-second")),
    ];
    let folder = Folder::with(&[&FILES[..], &stored].concat());
    let whole = whole(&folder);
    let work: Value = serde_json::from_str(stored[0].1.lines().nth(1).unwrap()).unwrap();
    assert!(work["twins"]["1"]["1"]["facts"].as_array().is_some_and(|facts| !facts.is_empty()));
    for arguments in
        [&["solve", "--checkpoint", "checkpoint", "problems.inp"][..], &["merge", "first", "second"]]
    {
        let run = folder.mab(&[arguments, &["--json", "--threads", "1"]].concat()).ok();
        assert_eq!(run.objects(), whole.objects());
        assert!(nodes(&run) * 3 < nodes(&whole) * 2, "{} of {}", nodes(&run), nodes(&whole));
    }
}

#[test]
fn shards_whose_hashes_have_changed_lose_no_solution() {
    let folder = Folder::with(&[
        ("memory.inp", include_str!("../data/long-runs/memory.inp")),
        ("first", include_str!("../data/long-runs/memory-1-first")),
        ("second", include_str!("../data/long-runs/memory-1-second")),
    ]);
    let whole = folder.mab(&["solve", "--json", "memory.inp"]).ok().objects();
    assert!(whole.iter().filter(|it| it["type"] == "solution").count() > 5);
    assert_eq!(folder.mab(&["merge", "--json", "first", "second"]).ok().objects(), whole);
}

#[test]
fn pictures_allow_for_a_step_that_must_take_in_passing() {
    let problem = "define X fF pawn\npieces white Ka1 Ra4 Ph2 Pf2 Be8 black Kh5 Xg4 Ph3\nstipulation h=2";
    let [painted, plain] = ["--memory=1M", "--plain"].map(|flag| feed(&["solve", flag], problem).ok());
    assert_eq!(painted.solution(), plain.solution());
    assert_eq!(plain.solution().matches('=').count(), 10);
}
