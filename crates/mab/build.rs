//! Lists the files of the workbench's page, so that the binary holds them.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const PAGE: &str = "workbench/page";
const ENDINGS: [&str; 5] = ["css", "html", "inp", "js", "toml"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={PAGE}");
    let root = env::current_dir()?.join(PAGE);
    let mut entries = Vec::new();
    list(&root, "", &mut entries)?;
    entries.sort();
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(folder.join("page.rs"), format!("&[{}]", entries.concat()))
}

fn list(folder: &Path, route: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, route) = (entry.path(), format!("{route}/{}", entry.file_name().to_string_lossy()));
        if path.is_dir() {
            list(&path, &route, entries)?;
        } else if path.extension().is_some_and(|ending| ENDINGS.iter().any(|it| ending == *it)) {
            entries.push(format!("({route:?}, include_str!({path:?})),\n"));
        }
    }
    Ok(())
}
