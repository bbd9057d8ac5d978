//! `mab endgame`, mostly on a board of 4x4.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::run::{Folder, Run};

const SMALL: &str = include_str!("../data/tables-1/small.toml");

fn folder() -> Folder {
    Folder::with(&[("small.toml", SMALL)])
}

fn chess(folder: &Folder, arguments: &[&str]) -> Run {
    folder.mab(&[&["endgame", "--dir", "tables"], arguments].concat())
}

fn small(folder: &Folder, arguments: &[&str]) -> Run {
    chess(folder, &[&["--variant", "small.toml"], arguments].concat())
}

fn table(folder: &Folder, material: &str) -> PathBuf {
    let mut paths = fs::read_dir(folder.path("tables")).unwrap().map(|entry| entry.unwrap().path());
    paths
        .find(|path| path.file_name().unwrap().to_str().unwrap().starts_with(&format!("{material}-")))
        .unwrap()
}

fn fields<const N: usize>(object: &Value, names: [&str; N]) -> Value {
    names.iter().map(|name| object[name].clone()).collect()
}

#[test]
fn the_summary_has_the_known_figures_and_is_kept() {
    let folder = folder();
    let first = chess(&folder, &["KRvK", "--json"]).exits(0).says("building 2 tables for KRvK, in about");
    let [object] = &first.objects()[..] else { panic!("{}", first.stdout) };
    assert_eq!(
        fields(object, ["type", "material", "variant", "complete", "verified"]),
        json!(["endgame", "KRvK", "chess", true, null])
    );
    let counts = ["positions", "wins", "draws", "losses", "longest_mate", "mates"];
    assert_eq!(fields(object, counts), json!([175_168, 175_168, 0, 0, 16, 216]));
    assert_eq!(fields(&object["black"], counts), json!([223_944, 0, 22_244, 201_700, 0, 0]));
    assert_eq!(fields(&object["black"], ["longest_fen", "longest_line"]), json!([null, []]));
    assert_eq!(object["longest_line"].as_array().unwrap().len(), 31);

    assert_eq!(chess(&folder, &["KRvK", "--json"]).ok().stdout, first.stdout);
    chess(&folder, &["KRvK"]).ok().prints("White has 216 mating positions. His longest win takes 16 moves");
    chess(&folder, &["--fen", object["longest_fen"].as_str().unwrap()])
        .ok()
        .prints("White to move: win in 16");
}

#[test]
fn a_probe_values_every_move() {
    let folder = folder();
    let run = small(&folder, &["--fen", "3k/1K2/4/R3 b", "--verify", "--json"]).exits(0);
    let object = &run.objects()[0];
    assert_eq!(
        fields(object, ["type", "material", "verified", "result"]),
        json!(["probe", "KRvK", 2, "loss"])
    );
    assert_eq!(fields(&object["moves"][0], ["move", "text", "result"]), json!(["d4d3", "Kd3", "loss"]));
    assert_eq!(object["plies"], object["line"].as_array().unwrap().len());
    let run = small(&folder, &["--fen", "3k/1K2/4/R3 b", "--after", "Kd3"]).ok();
    run.prints("White to move: win in").prints("a1d1      Rd1");
    small(&folder, &["--fen", "3k/1K2/4/R3 w", "KQvK"]).exits(2).says("the position has KRvK, not KQvK");
}

#[test]
fn a_pawn_on_its_last_rank_hides_no_win() {
    let run = small(&folder(), &["--fen", "P3/3k/1K2/R3 b", "--json"]).exits(0);
    assert_eq!(run.objects()[0]["result"], "loss");
}

#[test]
fn a_damaged_or_foreign_file_is_built_again() {
    let folder = folder();
    let expected = small(&folder, &["KRvK"]).exits(0).stdout;
    small(&folder, &["KNvK"]).exits(0);
    let path = table(&folder, "KRvK");
    let sound = fs::read(&path).unwrap();
    let mut flipped = sound.clone();
    flipped[sound.len() / 2] ^= 1;
    let cases = [
        (flipped, "is damaged"),
        (sound[..sound.len() / 2].to_vec(), "is damaged"),
        (Vec::new(), "is damaged"),
        (fs::read(table(&folder, "KNvK")).unwrap(), "is for other rules"),
    ];
    for (bytes, flaw) in cases {
        fs::write(&path, bytes).unwrap();
        let run = small(&folder, &["KRvK"]).exits(0).says(&format!("{flaw}, so it is built again"));
        assert_eq!((&run.stdout, &fs::read(&path).unwrap()), (&expected, &sound));
    }
}

#[test]
fn a_newer_file_is_neither_used_nor_replaced() {
    let folder = folder();
    small(&folder, &["KRvK"]).exits(0);
    let path = table(&folder, "KRvK");
    let mut bytes = fs::read(&path).unwrap();
    bytes.truncate(bytes.len() - 32);
    bytes[8..12].copy_from_slice(&999_u32.to_le_bytes());
    bytes.extend(Sha256::digest(&bytes));
    fs::write(&path, &bytes).unwrap();
    assert_eq!(small(&folder, &["KRvK"]).exits(3).says("has format 999").stdout, "");
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn tables_of_format_1_open_without_being_built() {
    let folder = folder();
    fs::create_dir(folder.path("tables")).unwrap();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/tables-1")).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), folder.path("tables").join(entry.file_name())).unwrap();
    }
    small(&folder, &["KPvK", "--verify"]).ok().prints("Tables checked: 3.");
    assert_eq!(fs::read_dir(folder.path("tables")).unwrap().count(), 4);
}

#[test]
fn a_folder_that_cannot_be_written_is_an_error() {
    let folder = Folder::with(&[("small.toml", SMALL), ("tables", "a file in the folder's place")]);
    let run = small(&folder, &["KRvK", "--json"]).exits(1).says("cannot keep").says("--dir");
    assert_eq!(fields(&run.objects()[0], ["type", "status"]), json!(["error", 1]));
}

#[test]
fn what_cannot_be_done_is_refused_before_anything_is_built() {
    let folder = folder();
    let cases: [(&[&str], i32, &str); 9] = [
        (&["KQvKR", "--memory", "1M"], 3, "KQvKR needs over 5.00 MiB of memory"),
        (&["KQvKR", "--memory", "6M"], 3, "KQvKR needs about"),
        (&["KQRBvKQRB"], 3, "a table of 8 men"),
        (&["KRK"], 2, "needs one v between the sides"),
        (&["KRvKvK"], 2, "needs one v between the sides"),
        (&["v"], 2, "there is no unit"),
        (&["KÉvK"], 2, "chess has no piece É"),
        (&["KKvK"], 2, "SiameseKings"),
        (&["--fen", "4k3/8/8/8/8/8/8/4K2R w K"], 3, "endgame tables know no castling"),
    ];
    for (arguments, status, message) in cases {
        let run = chess(&folder, arguments).exits(status).says(message);
        assert!(!run.stderr.contains("building"), "{}", run.stderr);
    }
    // The king could castle with a rook that he infects.
    chess(&folder, &["--variant", "pandemic", "--fen", "R3k3/8/8/8/8/8/8/4K3 b e"])
        .exits(3)
        .says("no castling");
    assert!(!folder.path("tables").exists());
}

#[test]
fn no_time_gives_no_figures_and_no_file() {
    let folder = folder();
    let run = small(&folder, &["KRvK", "--time", "0", "--json"]).exits(4).says("incomplete: out of time");
    assert_eq!(run.objects(), [json!({ "type": "endgame", "material": "KRvK", "complete": false })]);
    assert!(!folder.path("tables").exists());
}
