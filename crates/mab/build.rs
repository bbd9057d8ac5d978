//! Lists the files of the workbench's page, so that the binary holds them, and sizes the stack on Windows.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const PAGE: &str = "workbench/page";
const ENDINGS: [&str; 5] = ["css", "html", "inp", "js", "toml"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={PAGE}");
    widen_stack();
    let mut entries = Vec::new();
    list(Path::new(PAGE), "", &mut entries)?;
    entries.sort();
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(folder.join("page.rs"), format!("&[{}]", entries.concat()))
}

/// Windows gives the main thread 1 or 2 MiB. The limits on nesting are tested with the 8 of Linux and macOS.
fn widen_stack() {
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
        let flag = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{}", 8 << 20);
    }
}

fn list(folder: &Path, route: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, route) = (entry.path(), format!("{route}/{}", entry.file_name().to_string_lossy()));
        if path.is_dir() {
            list(&path, &route, entries)?;
        } else if path.extension().is_some_and(|ending| ENDINGS.iter().any(|it| ending == *it)) {
            // Cargo keeps this list when the sources move, so it must not say where they are.
            let file = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/{PAGE}", {route:?})"#);
            entries.push(format!("({route:?}, include_str!({file})),\n"));
        }
    }
    Ok(())
}
