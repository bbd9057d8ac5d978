//! Shell completions and man pages, made from the help of each command.

use std::fs;
use std::path::PathBuf;

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use serde_json::json;

use crate::Outcome;
use crate::args::Arguments;
use crate::failure::Status;
use crate::output::{Output, printable};
use crate::save::save;

#[derive(Args)]
pub struct Completions {
    /// The shell
    shell: Shell,
}

#[derive(Args)]
pub struct Manual {
    /// The folder for mab.1 and the page of each command, such as ~/.local/share/man/man1
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn completions(completions: &Completions, output: &Output) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(completions.shell, &mut Arguments::command(), "mab", &mut script);
    let script = String::from_utf8_lossy(&script);
    output.either(&json!({ "type": "completions", "script": script }), script.trim_end());
    Ok(Status::Done)
}

pub fn pages(manual: &Manual, output: &Output) -> Outcome {
    let mut mab = Arguments::command().disable_help_subcommand(true);
    mab.build();
    for command in [&mab].into_iter().chain(mab.get_subcommands()) {
        let page = Man::new(command.clone()).source(concat!("Mab ", env!("CARGO_PKG_VERSION")));
        let mut text = Vec::new();
        let path = manual.folder.join(page.get_filename());
        let written = page.render(&mut text).and_then(|()| fs::create_dir_all(&manual.folder));
        if let Err(error) = written.and_then(|()| save(&path, &text)) {
            return Ok(output.cannot_save(&path, &error));
        }
        let path = path.display().to_string();
        output.either(&json!({ "type": "page", "file": path }), &printable(&path));
    }
    Ok(Status::Done)
}
