//! Checkpoints and shards. A line without a header is given one, so that its checksum is right.

#![no_main]

use std::fs;

use sha2::{Digest, Sha256};

const PROBLEMS: &str = include_str!("../../seeds/checkpoint.inp");

libfuzzer_sys::fuzz_target!(|input: &[u8]| mab_fuzz::attempt_text(input, check));

fn check(text: &str) {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: &str| {
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        path.display().to_string()
    };
    let sealed = |format: &str, line: &str| match text.starts_with(r#"{"format""#) {
        true => text.into(),
        false => {
            format!(
                "{{\"format\":\"mab {format}\",\"version\":1,\"sha256\":\"{:x}\"}}\n{line}\n",
                Sha256::digest(line)
            )
        }
    };
    if text.contains(r#""shard":null"#) {
        let checkpoint = file("checkpoint", &sealed("checkpoint", text.trim_end()));
        mab::fuzzing::solve(&[&file("problems", PROBLEMS), "--checkpoint", &checkpoint]);
    } else if !text.is_empty() {
        let shards =
            text.lines().enumerate().map(|(index, line)| file(&index.to_string(), &sealed("shard", line)));
        let shards: Vec<_> = shards.take(4).collect();
        mab::fuzzing::merge(&shards.iter().map(String::as_str).collect::<Vec<_>>());
    }
}
