use crate::run::{Folder, mab};

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        mab(&["completions", shell]).ok().prints("endgame").prints("checkpoint");
    }
    mab(&["completions", "sash"]).exits(2).says("bash");
}

#[test]
fn there_is_a_man_page_for_mab_and_for_each_command() {
    let folder = Folder::with(&[("taken", "")]);
    folder.mab(&["manual", "man/man1"]).ok().prints("mab-solve.1");
    let page = |name| std::fs::read_to_string(folder.path("man/man1").join(name)).unwrap();
    assert!(page("mab.1").contains("mab\\-solve(1)") && page("mab.1").contains("Exit status"));
    assert!(page("mab-solve.1").contains("checkpoint"));
    folder.mab(&["manual", "taken"]).exits(1).says("cannot write");
}
