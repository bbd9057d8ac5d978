//! Runs the commands that the manual shows. `docs/architecture.md` says how a page asks for what.

use std::collections::BTreeMap;

use super::page::{self, Page, Part, code_spans};
use super::sandbox::Sandbox;
use crate::run::mab;

/// The programs that a test may start.
const TOOLS: [&str; 14] = [
    "mab", "echo", "printf", "cat", "cut", "grep", "head", "tail", "mkdir", "cmp", "for", "do", "done", "wc",
];

/// How the commands begin that no test runs: they build, install, serve, or need another program.
const NOT_RUN: [&str; 17] = [
    "cargo ",
    "rustup ",
    "tests/",
    "fuzz/",
    "MAB_",
    "cd ",
    "npm ",
    "pip ",
    "python3 ",
    "sudo ",
    "benches/",
    ".ci/",
    "mab serve",
    "curl ",
    "pdflatex ",
    "xboard ",
    "examples/shards-",
];

/// Names of file formats, which look like commands.
const FORMATS: [&str; 2] = ["mab checkpoint", "mab shard"];

/// What the test does with a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Check {
    /// It runs, and must print what the page shows.
    Compared,
    /// It must run to a good end.
    Run,
    /// It must start well, and is then stopped.
    CutShort,
    /// Mab's arguments in it must parse, and a script that it starts must exist.
    NotRun,
    /// A synopsis or a mention, whose command and flags must exist.
    Mention,
}

struct Shown {
    text: String,
    output: Vec<String>,
    check: Check,
}

impl Shown {
    fn new(text: &str, check: Check) -> Self {
        let is_foreign = check != Check::Mention && NOT_RUN.iter().any(|start| text.starts_with(start));
        Self { text: text.into(), output: Vec::new(), check: if is_foreign { Check::NotRun } else { check } }
    }

    fn goes_on(&self) -> bool {
        self.text.ends_with(['\\', '|']) || (self.text.starts_with("for ") && !self.text.ends_with("done"))
    }

    /// The words of each program in it, without redirections.
    fn calls(&self) -> Vec<Vec<String>> {
        let text = self.text.replace("\\\n", " ").replace("|\n", "| ").replace(['\n', ';'], " ; ");
        let words = shlex::split(&text).unwrap_or_else(|| panic!("an open quote in {text}"));
        let calls = words.split(|word| ["|", "&&", "||", ";"].contains(&word.as_str()));
        let calls = calls.map(|call| call.iter().take_while(|word| !word.starts_with(['<', '>'])).cloned());
        calls.map(Vec::from_iter).filter(|call| !call.is_empty()).collect()
    }

    fn verify(&self, sandbox: &Sandbox) -> Result<(), String> {
        match self.check {
            Check::Mention => return has_its_flags(&self.text),
            Check::NotRun => return self.calls().iter().try_for_each(|call| parses(call)),
            _ => {}
        }
        let is_known = |program: &str| TOOLS.contains(&program) || program.contains("=$(");
        if let Some(call) = self.calls().iter().find(|call| !is_known(&call[0])) {
            return Err(format!("no test runs {}; put <!-- not run: WHY --> above the block", call[0]));
        }
        let run = sandbox.run(&self.text, self.check == Check::CutShort);
        let shows_error = self.output.iter().any(|line| line.starts_with("error: "));
        if (run.status != 0) != shows_error {
            return Err(format!("exit status {}\n{}", run.status, run.stdout));
        }
        if self.check == Check::Compared && !fits(&tidy(&self.output.join("\n")), &tidy(&run.stdout)) {
            return Err(format!("it prints\n{}", run.stdout));
        }
        Ok(())
    }
}

/// The parser meets `--help` last, and so has judged all other words by then.
fn parses(call: &[String]) -> Result<(), String> {
    if call[0] != "mab" {
        let is_missing =
            call[0].contains('/') && !call[0].contains('=') && !page::root().join(&call[0]).exists();
        return if is_missing { Err(format!("there is no {}", call[0])) } else { Ok(()) };
    }
    let run = mab(&call[1..].iter().map(String::as_str).chain(["--help"]).collect::<Vec<_>>());
    if run.status == 0 { Ok(()) } else { Err(run.stderr) }
}

fn has_its_flags(text: &str) -> Result<(), String> {
    let flags = |text: &str| -> Vec<String> {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        words.filter(|word| word.starts_with("--")).map(Into::into).collect()
    };
    let command = text.split(' ').nth(1).filter(|word| word.starts_with(|c: char| c.is_ascii_lowercase()));
    let help = mab(&command.into_iter().chain(["--help"]).collect::<Vec<_>>());
    match flags(text).into_iter().find(|flag| !flags(&help.stdout).contains(flag)) {
        _ if help.status != 0 => Err(help.stderr),
        Some(flag) => Err(format!("there is no flag {flag}")),
        None => Ok(()),
    }
}

/// Without the times, which differ from run to run, and the blanks that a page does not show.
fn tidy(text: &str) -> String {
    let mut text = text.trim_matches('\n').lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    for label in ["Time = ", "\"seconds\":"] {
        let is_figure = |c: char| c.is_ascii_digit() || ".e-".contains(c);
        let parts = text.split(label).enumerate();
        let parts =
            parts.map(|(index, part)| if index > 0 { part.trim_start_matches(is_figure) } else { part });
        text = parts.collect::<Vec<_>>().join(label);
    }
    text
}

/// Whether `output` is what is `shown`, where a line of `...` stands for any lines.
fn fits(shown: &str, output: &str) -> bool {
    fn lines_fit(shown: &[&str], output: &[&str]) -> bool {
        match shown {
            [] => output.is_empty(),
            ["...", rest @ ..] => (0..=output.len()).any(|skipped| lines_fit(rest, &output[skipped..])),
            [line, rest @ ..] => output.first() == Some(line) && lines_fit(rest, &output[1..]),
        }
    }
    lines_fit(&Vec::from_iter(shown.lines()), &Vec::from_iter(output.lines()))
}

fn in_block(language: &str, preamble: &str, lines: &[String]) -> Vec<Shown> {
    let check = match language {
        _ if preamble.starts_with("<!-- not run: ") => Check::NotRun,
        _ if preamble.starts_with("<!-- cut short: ") => Check::CutShort,
        "console" => Check::Compared,
        "sh" | "bash" => Check::Run,
        _ => Check::Mention,
    };
    let mut commands: Vec<Shown> = Vec::new();
    for line in lines {
        match (commands.last_mut(), language, line.strip_prefix("$ ")) {
            (Some(last), ..) if last.goes_on() => last.text += &format!("\n{line}"),
            (_, "console", Some(text)) => commands.push(Shown::new(text, check)),
            (Some(last), "console", None) => last.output.push(line.clone()),
            _ if line.is_empty() || line.starts_with('#') => {}
            _ if check != Check::Mention || line.starts_with("mab ") => {
                commands.push(Shown::new(line, check))
            }
            _ => {}
        }
    }
    commands
}

/// A command that fills a cell of a table is whole, unless it leaves a word or a folder to the reader.
fn in_prose(line: &str) -> Vec<Shown> {
    // Of the words with a capital, a material such as `KRvK` stands for itself.
    let is_name = |word: &str| word.starts_with(|c: char| c.is_ascii_uppercase()) && !word.contains('v');
    let is_placeholder = |word: &str| word.starts_with(['…', '~']) || is_name(word);
    let shown = |span: &str| {
        let words: Vec<_> = span.split(' ').collect();
        let is_whole = line.contains(&format!("| `{span}` |")) && words.len() > 2;
        let is_whole = is_whole && !words.iter().any(|word| is_placeholder(word));
        Shown::new(span, if is_whole { Check::CutShort } else { Check::Mention })
    };
    code_spans(line).filter(|span| span.starts_with("mab ") && !FORMATS.contains(span)).map(shown).collect()
}

/// Goes through `page` in order, in one folder. Returns how each command was checked, and what is wrong.
fn follow(page: &Page) -> Vec<(Check, Result<(), String>)> {
    let (sandbox, mut results) = (Sandbox::new(), Vec::new());
    for (number, part) in &page.parts {
        let commands = match part {
            Part::Prose(line) => in_prose(line),
            Part::Block { info, preamble, lines } => match info.split_once(" file=") {
                Some((_, name)) => {
                    sandbox.write(name, lines);
                    continue;
                }
                None => in_block(info, preamble, lines),
            },
        };
        for shown in commands {
            let place = |fault| format!("{}:{number}: {}\n{fault}", page.name, shown.text);
            results.push((shown.check, shown.verify(&sandbox).map_err(place)));
        }
    }
    results
}

#[test]
fn every_command_of_the_manual_works() {
    let (mut counts, mut faults) = (BTreeMap::<_, usize>::new(), Vec::new());
    for (check, result) in page::all().iter().flat_map(follow) {
        *counts.entry(check).or_default() += 1;
        faults.extend(result.err());
    }
    println!("{counts:?}");
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert!(counts[&Check::Compared] + counts[&Check::Run] > counts[&Check::NotRun]);
}

#[test]
fn a_page_that_is_wrong_is_noticed() {
    for (text, is_right) in [
        ("```console\n$ mab perft 1\n20\n```", true),
        ("```console\n$ mab perft 1\n21\n```", false),
        ("```console\n$ mab perft 1 --divide\n...\n20\n```", true),
        ("```console\n$ mab perft 1 --divide\n20\n```", false),
        ("```sh\nmab solve absent.inp | tail -1\n```", false),
        ("```sh\nfrobnicate\n```", false),
        ("<!-- cut short: long -->\n```sh\nmab perft 12\n```", true),
        ("<!-- cut short: long -->\n```sh\nmab perft 12 --variant absent\n```", false),
        ("```sh\nmab serve --port 80\n```", true),
        ("```sh\nmab serve --port eighty\n```", false),
        ("```sh\nbenches/absent.py\n```", false),
        ("Use `mab solve --plain FILE`.", true),
        ("Use `mab solve --plane FILE`.", false),
        ("| `mab solve examples/absent.inp` |", false),
    ] {
        let results = follow(&Page::new("page", text));
        assert!(matches!(&results[..], [(_, result)] if result.is_ok() == is_right), "{text}\n{results:?}");
    }
}
