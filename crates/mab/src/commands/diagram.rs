use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use mab_engine::{Engine, Shortcuts};
use mab_model::{Fault, Geometry, Setup, Square, Variant};
use mab_notation::game;
use mab_notation::popeye::Problem;
use serde_json::json;

use crate::failure::{Failure, Status};
use crate::game::GameArgs;
use crate::output::Output;
use crate::output::claim::Claim;
use crate::save::{save, spare};
use crate::solving::{self, Job, Limits, Means, TextReport};
use crate::source::Source;
use crate::watch::Watch;
use crate::{Outcome, args};

/// The flags that give a position in place of a problem file.
const POSITION: [&str; 4] = ["variant", "condition", "fen", "after"];

#[derive(Args)]
pub struct Diagram {
    /// A problem file, or - for standard input [default: the position of --variant and --fen]
    #[arg(conflicts_with_all = POSITION)]
    file: Option<PathBuf>,
    /// Which problem of the file, from 1
    #[arg(long, value_name = "N", value_parser = args::count, requires = "file", conflicts_with_all = POSITION)]
    problem: Option<NonZeroUsize>,
    #[command(flatten)]
    game: GameArgs,
    /// Solve the problem and print its solution below
    #[arg(long, requires = "file", conflicts_with_all = POSITION)]
    solution: bool,
    /// Draw the path of a move such as e4e5 or Nf3, or through given squares: c7-a8-g1-e2
    #[arg(long = "path", value_name = "MOVE")]
    paths: Vec<String>,
    /// Roll a wrapped board by so many files to the right, and ranks up
    #[arg(long, value_name = "FILES,RANKS", value_parser = shift, allow_hyphen_values = true)]
    shift: Option<(i32, i32)>,
    /// What to write [default: from the ending of --output, or text]
    #[arg(long)]
    format: Option<Format>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten, next_help_heading = "With --solution")]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    #[value(alias = "txt")]
    Text,
    Svg,
    Png,
    #[value(alias = "tex")]
    Latex,
}

impl Format {
    pub fn write(self, picture: &mab_diagram::Diagram) -> Result<Vec<u8>, Fault> {
        Ok(match self {
            Format::Text => picture.text()?.into_bytes(),
            Format::Svg => picture.svg()?.into_bytes(),
            Format::Png => picture.png()?,
            Format::Latex => picture.latex()?.into_bytes(),
        })
    }
}

fn shift(text: &str) -> Result<(i32, i32), String> {
    let pair = text
        .split_once(',')
        .and_then(|(files, ranks)| files.trim().parse().ok().zip(ranks.trim().parse().ok()));
    pair.ok_or_else(|| "give two whole numbers, such as 4,0".into())
}

pub fn run(request: &Diagram, threads: Option<NonZeroUsize>, output: &Output) -> Outcome {
    let format = request.format(output)?;
    if let Some(target) = &request.output {
        spare(target, request.file.as_deref().into_iter().chain(request.game.file()))?;
    }
    let Some(file) = &request.file else {
        let (variant, mut setup) = request.game.read()?;
        if request.game.after.is_some() {
            setup = request.game.start(false, output)?.1;
        }
        let shown = mab_engine::resolve(&variant, &setup).unwrap_or(variant);
        return request.draw(position(&shown, &setup), format, output);
    };
    let source = Source::read(file)?;
    let (problem, shown) = request.choose(&source)?;
    let (mut picture, mut status) = (solving::diagram(&problem, &shown), Status::Done);
    picture.twins = twin_lines(&problem);
    if request.solution {
        // Better now than after a long search.
        if let Some((target, Err(error))) = request.output.as_ref().map(|target| (target, Claim::new(target)))
        {
            return Ok(output.cannot_save(target, &error));
        }
        let (text, solved) = request.solve(&problem, &source, threads, output)?;
        (picture.solution, status) = (Some(text), solved);
    }
    Ok(status.max(request.draw(picture, format, output)?))
}

/// A position with its rules, on the board of `shown`.
pub fn position<'a>(shown: &'a Variant, setup: &'a Setup) -> mab_diagram::Diagram<'a> {
    // Only the engine can read where occupants have gone since the start.
    let mut marks = solving::marks(shown);
    marks.retain(|mark| !mark.is_occupant || setup.memory.is_empty());
    mab_diagram::Diagram {
        conditions: solving::rule_names(shown),
        marks,
        ..mab_diagram::Diagram::new(shown, setup)
    }
}

/// Each twin that changes the diagram, with its label.
pub fn twin_lines(problem: &Problem) -> Vec<String> {
    let twins = problem.twins.iter().filter(|twin| !twin.changes.is_empty());
    twins
        .map(|twin| {
            format!("{} {}", twin.label, twin.changes.split_whitespace().collect::<Vec<_>>().join(" "))
        })
        .collect()
}

impl Diagram {
    fn number(&self) -> usize {
        self.problem.map_or(1, usize::from)
    }

    fn solve(
        &self,
        problem: &Problem,
        source: &Source,
        threads: Option<NonZeroUsize>,
        output: &Output,
    ) -> Result<(String, Status), Failure> {
        let (watch, mut text) = (Watch::new(output, self.limits.time), String::new());
        let job = Job {
            problem,
            number: self.number(),
            source,
            means: &Means::new(&self.limits, threads),
            watch: &watch,
            output,
        };
        let status =
            job.solve(&mut TextReport { problem, is_for_print: true, write: &mut |lines| text += lines })?;
        if status == Status::CutShort {
            watch.cut_short("");
        }
        let text = text.trim_matches('\n');
        Ok((if text.is_empty() { "no solution" } else { text }.into(), status))
    }

    fn format(&self, output: &Output) -> Result<Format, Fault> {
        let format = match (self.format, &self.output) {
            (Some(format), _) => format,
            (None, None) => Format::Text,
            (None, Some(path)) => {
                Format::from_str(&path.extension().unwrap_or_default().to_string_lossy(), true).map_err(
                    |_| {
                        Fault::invalid(format!("the name {} tells no format", path.display()))
                            .help("end it in .svg, .png, .tex or .txt, or give --format")
                    },
                )?
            }
        };
        if format == Format::Png
            && self.output.is_none()
            && (output.is_json || std::io::stdout().is_terminal())
        {
            return Err(Fault::invalid("a PNG is not text").help("give --output FILE"));
        }
        Ok(format)
    }

    fn choose(&self, source: &Source) -> Result<(Problem, Variant), Failure> {
        let (mut chosen, mut count) = (None, 0);
        solving::each_problem(source, |problem| {
            count += 1;
            if count == self.number() {
                chosen = Some(problem);
            }
        });
        chosen.filter(|_| count == 1 || self.problem.is_some()).unwrap_or_else(|| {
            let fault = Fault::invalid(match self.problem {
                Some(number) => format!("{} has no problem {number}", source.name),
                None => format!("a diagram shows one problem, and {} has {count}", source.name),
            });
            Err(fault.help(format!("give --problem with a number from 1 to {count}")).into())
        })
    }

    fn draw(&self, mut picture: mab_diagram::Diagram, format: Format, output: &Output) -> Outcome {
        picture.shift = self.shift.unwrap_or_default();
        for text in &self.paths {
            let path = trace(text, picture.variant, picture.setup);
            picture
                .paths
                .push(path.map_err(|fault| Source::new("--path", text).blame(fault.at(0..text.len())))?);
        }
        let bytes = format.write(&picture)?;
        match &self.output {
            Some(path) => {
                if let Err(error) = save(path, &bytes) {
                    return Ok(output.cannot_save(path, &error));
                }
            }
            None if !output.is_json => output.bytes(&bytes),
            None => {}
        }
        if output.is_json {
            let text = self.output.is_none().then(|| String::from_utf8_lossy(&bytes));
            let file = self.output.as_ref().map(|path| path.to_string_lossy());
            output.object(&json!({ "type": "diagram", "text": text, "file": file }));
        }
        Ok(Status::Done)
    }
}

/// The squares of a `--path`. A move given by its squares may be of either side, and illegal.
fn trace(text: &str, variant: &Variant, setup: &Setup) -> Result<Vec<Square>, Fault> {
    let engine = || Engine::new(variant, setup, Shortcuts::default());
    let explanation = match squares(text, &variant.geometry).as_deref() {
        Some(&[from, to]) => {
            let setup =
                Setup { turn: setup.unit(from).map_or(setup.turn, |unit| unit.side), ..setup.clone() };
            engine()?.explain(&setup, from, to, None)
        }
        Some(squares) => return Ok(squares.to_vec()),
        None => game::explain_move(text, &*engine()?, setup)?,
    };
    if explanation.path.is_empty() {
        return Err(Fault::invalid(explanation.remarks.join("; "))
            .help("give the move's two squares, such as e2e4, or three or more to draw any path: c1-b2-a3"));
    }
    Ok(explanation.path)
}

/// Two or more squares with dashes between, or two without.
fn squares(text: &str, board: &Geometry) -> Option<Vec<Square>> {
    let listed: Option<Vec<_>> = text.split('-').map(|name| board.parse(name)).collect();
    listed.filter(|squares| squares.len() > 1).or_else(|| {
        text.char_indices()
            .find_map(|(index, _)| Some(vec![board.parse(&text[..index])?, board.parse(&text[index..])?]))
    })
}
