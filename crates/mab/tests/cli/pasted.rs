//! Files as editors, word processors and web pages leave them give what clean ones do.

use crate::run::Folder;

const PROBLEM: &str = "author François\npieces white Kg6 Ra1 black Kh8\n\nstipulation #1\n";
const GAME: &str = "[White \"François\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6 5. Nxe5 *\n";
const VARIANT: &str =
    "name = \"françois\"\ninherits = \"chess\"\n\n[pieces]\nN = { name = \"gnu\", betza = \"NC\" }\n";

/// The ways in which any text may have been saved.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    vec![
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \n\n").into(),
        text.replace(' ', "\t").into(),
        text.replace(' ', "\u{a0}").into(),
        text.trim_end().into(),
        text.chars().map(|sign| u8::try_from(sign).unwrap()).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

#[track_caller]
fn assert_alike(arguments: &[&str], clean: &str, pasted: &[String]) {
    let folder = Folder::with(&[("in.txt", clean)]);
    let run = || folder.mab(&[arguments, &["in.txt", "--json"]].concat()).ok().objects();
    let expected = run();
    for bytes in savings(clean).into_iter().chain(pasted.iter().map(|text| text.clone().into())) {
        std::fs::write(folder.path("in.txt"), &bytes).unwrap();
        assert_eq!(run(), expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn problems() {
    let printed = "author François\nWHITE ♔G6 ♖A1\nBlack ♚h8\n‡1 (2+1) C+";
    assert_alike(&["solve"], PROBLEM, &[printed.into()]);
}

#[test]
fn games() {
    let printed = GAME.replace('N', "♘").replace('B', "♗").replace("O-O", "0–0").replace('x', "×");
    let titled = format!("Oslo 2020 (blitz)\n\n{GAME}");
    assert_alike(&["replay"], GAME, &[printed, titled]);
}

#[test]
fn variant_files() {
    let quoted = VARIANT.replace("\"chess\"", "“chess”");
    let capitals = VARIANT.replace("name", "Name").replace("pieces", "PIECES").replace("chess", "Chess");
    assert_alike(&["moves", "--variant"], VARIANT, &[quoted, capitals]);
    let folder = Folder::with(&[("twice.toml", &format!("Inherits = \"punch\"\n{VARIANT}"))]);
    folder.mab(&["moves", "--variant", "twice.toml"]).exits(2).says("given twice");
}

#[test]
fn a_title_above_a_variant_file_is_named_as_the_cause() {
    let folder = Folder::with(&[("in.toml", &format!("Gnu chess, a draft\n\n{VARIANT}"))]);
    folder.mab(&["moves", "--variant", "in.toml"]).exits(2).says("in.toml:1:").says("title");
}

#[test]
fn a_variants_ini() {
    let clean = "# François\n[gnus:chess]\ncustomPiece1 = n:NC\npromotionPieceTypes = qn\n";
    let folder = Folder::with(&[("in.ini", clean)]);
    let moves = || folder.mab(&["moves", "--variant", "in.ini"]).ok().prints("Na4").stdout;
    let expected = moves();
    for bytes in savings(clean).into_iter().chain([format!("Gnu chess\n\n{clean}").into()]) {
        std::fs::write(folder.path("in.ini"), &bytes).unwrap();
        assert_eq!(moves(), expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn lines_are_counted_however_they_end() {
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("{PROBLEM}condition Circee").replace('\n', end);
        crate::run::feed(&["solve"], &text).exits(2).says("<stdin>:5:11");
    }
}

#[test]
fn positions() {
    let moves = |fen| crate::run::mab(&["moves", "--fen", fen]).ok().stdout;
    assert_eq!(
        moves("\u{feff}4k3/8/8/8/8/8/8/4K3\u{a0}B – — 0 1\r\n"),
        moves("4k3/8/8/8/8/8/8/4K3 b - - 0 1")
    );
}
