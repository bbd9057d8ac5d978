//! A document for the `diagram` package (chess-problem-diagrams on CTAN).

mod escape;
mod overlay;

use std::collections::BTreeMap;

use mab_model::{Axis, Fault, Kind, Square};

use self::escape::escape;
use crate::figurine::casting::{self, Stock};
use crate::figurine::{Shape, Turn};
use crate::view::{Livery, View};
use crate::words;

/// The package passes credits and solution through one line of a file, and TeX reads 200 kB.
const LONGEST: usize = 150_000;
/// In points: A4, and the most that a PDF page may have.
const PAPER: std::ops::RangeInclusive<usize> = 845..=14_400;

pub fn write(view: &View) -> Result<String, Fault> {
    let board = view.board;
    let mut body = Body { view, pieces: figurines(view)?, commands: Vec::new() };
    body.credits()?;
    body.board()?;
    body.captions()?;
    let height = paper_height(view, &body.commands);
    let solved = body.solution()?;

    let (environment, size, type_size) = match board.levels() {
        1 => ("diagram", format!("{}x{}", board.files(), board.ranks()), r"\diagramxii"),
        levels => ("spacediagram", format!("{}x{}x{levels}", board.files(), board.ranks()), r"\diagramx"),
    };
    let commands: String = body.commands.iter().map(|command| format!("  {command}%\n")).collect();
    if commands.len() > LONGEST || height > *PAPER.end() {
        return Err(Fault::unsupported("the text is too long for the LaTeX package")
            .help("leave the solution out, or ask for a text diagram"));
    }
    let solution = if solved { "\n\\putsol\n" } else { "" };
    Ok(format!(
        r"\documentclass{{article}}
\usepackage[paperwidth=210mm,paperheight={height}pt,margin=20mm]{{geometry}}
\usepackage[T1]{{fontenc}}
\usepackage{{lmodern}}
\usepackage{{diagram}}
\usepackage{{pict2e}}
\pagestyle{{empty}}
\normalnames
\nocomputer
\begin{{document}}
{type_size}
\begin{{{environment}}}[{size}]%
{commands}\end{{{environment}}}
{solution}\end{{document}}
"
    ))
}

/// A diagram cannot break across pages, so the paper grows to hold it.
fn paper_height(view: &View, commands: &[String]) -> usize {
    let (ranks, levels) = (usize::from(view.board.ranks()), usize::from(view.board.levels()));
    let board = if levels == 1 { ranks * 16 + 40 } else { levels * (ranks * 12 + 24) };
    let texts =
        commands.iter().filter(|command| !command.starts_with(r"\pieces") && !command.starts_with(r"\field"));
    let lines: usize = texts.map(|command| command.len() / 16 + command.lines().count()).sum();
    (board + 13 * lines + 130).max(*PAPER.start())
}

/// The package's letters for each kind on the board. They are German.
fn figurines(view: &View) -> Result<BTreeMap<Kind, String>, Fault> {
    let kinds: Vec<_> = view.kinds().into_iter().collect();
    let mut names = BTreeMap::new();
    for (kind, figurine) in casting::cast(view.diagram, &kinds, Stock::Orthodox) {
        let shape = Shape::ORTHODOX.iter().zip("DTLSBK".chars()).find(|(shape, _)| **shape == figurine.shape);
        let (Some((_, letter)), None) = (shape, figurine.badge) else {
            let name = words::visible(&view.diagram.variant.piece(kind).name);
            return Err(Fault::unsupported(format!("the LaTeX package has no figurine left for the {name}"))
                .help("ask for SVG or PNG"));
        };
        let turn = match figurine.turn {
            Turn::Upright => "",
            Turn::Left => "L",
            Turn::Right => "R",
            Turn::Over => "U",
        };
        names.insert(kind, format!("{letter}{turn}"));
    }
    Ok(names)
}

fn colour(livery: Livery) -> char {
    match livery {
        Livery::White => 'w',
        Livery::Black => 's',
        Livery::Neutral => 'n',
    }
}

fn escape_all(lines: &[String]) -> Result<Vec<String>, Fault> {
    words::lines(lines).iter().filter(|line| !line.is_empty()).map(|line| escape(line)).collect()
}

/// The inside of the environment.
struct Body<'a> {
    view: &'a View<'a>,
    pieces: BTreeMap<Kind, String>,
    commands: Vec<String>,
}

impl Body<'_> {
    fn list(&mut self, command: &str, items: &[String], separator: &str) {
        if !items.is_empty() {
            self.commands.push(format!("\\{command}{{{}}}", items.join(&format!("{separator}\n    "))));
        }
    }

    fn switch(&mut self, command: &str, on: bool) {
        self.commands.extend(on.then(|| format!("\\{command}")));
    }

    fn credits(&mut self) -> Result<(), Fault> {
        let header = &self.view.diagram.header;
        for (command, lines) in [
            ("author", &header.authors),
            ("source", &header.origins),
            ("award", &header.awards),
            ("dedication", &header.titles),
        ] {
            self.list(command, &escape_all(lines)?, r"\newline");
        }
        Ok(())
    }

    /// The package's name for a place: `a{10}`, or `e1D` on the fourth level.
    fn place(&self, (column, row, level): (u8, u8, u8)) -> String {
        let mut name = char::from(b'a' + column).to_string();
        name += &if row < 9 { (row + 1).to_string() } else { format!("{{{}}}", row + 1) };
        name.extend((self.view.board.levels() > 1).then_some(char::from(b'A' + level)));
        name
    }

    fn square(&self, square: Square) -> String {
        self.place(self.view.place(square))
    }

    fn board(&mut self) -> Result<(), Fault> {
        let view = self.view;
        let board = view.board;
        let (files, ranks) = view.shift;
        if (files != 0 && board.files() % 2 == 1) || (ranks != 0 && board.ranks() % 2 == 1) {
            return Err(Fault::unsupported(
                "the LaTeX package cannot colour a board shifted along an odd length",
            )
            .help("leave the shift out, or ask for SVG or PNG"));
        }
        let mut groups = BTreeMap::<_, String>::new();
        for (&square, unit) in &view.diagram.setup.units {
            let start = || format!("{}{}", colour(Livery::of(*unit)), self.pieces[&unit.kind]);
            *groups.entry((Livery::of(*unit), std::cmp::Reverse(unit.kind))).or_insert_with(start) +=
                &self.square(square);
        }
        self.list(
            &format!("pieces[{}]", view.counts().join("+")),
            &groups.into_values().collect::<Vec<_>>(),
            ",",
        );
        self.list("nofields", &board.holes().iter().map(|&hole| self.square(hole)).collect::<Vec<_>>(), ",");
        self.switch("verticalcylinder", board.wraps(Axis::Files));
        self.switch("horizontalcylinder", board.wraps(Axis::Ranks));
        self.switch("switchcolors", (files + ranks) % 2 == 1);
        if overlay::shows_coordinates(view) {
            // The package's own coordinates ignore the shift, and end at rank 9.
            for gap in ["h@frame@dist", "v@frame@dist", "v@space@dist"] {
                self.commands.push(format!(r"\csname {gap}\endcsname=17pt\relax"));
            }
        }
        let overlay =
            |level| Some(format!("{{{}}}{}", overlay::overlay(view, level)?, self.place((0, 0, level))));
        self.list("fieldtext", &(0..board.levels()).filter_map(overlay).collect::<Vec<_>>(), ",");
        Ok(())
    }

    fn captions(&mut self) -> Result<(), Fault> {
        let view = self.view;
        let diagram = view.diagram;
        // Without a stipulation the next line would run into the piece count.
        self.list("stipulation", &[escape(&words::visible(&diagram.stipulation))? + r"\strut"], "");
        self.list("condition", &escape_all(&view.rules())?, ";");
        self.list("twins", &escape_all(&diagram.twins)?, ";");

        let mut legend = Vec::new();
        for (&kind, letters) in self.pieces.iter().filter(|(_, letters)| letters.len() > 1) {
            let sides: String = view.liveries(kind).into_iter().map(colour).collect();
            let name = escape(&casting::describe(diagram.variant.piece(kind)))?;
            legend.push(format!("{{{sides}}}{{{letters}}}{name}"));
        }
        self.list("piecedefs", &legend, ";");

        let levels = view.board.levels();
        let last = char::from(b'A' + levels - 1);
        let mut remarks = Vec::from_iter((levels > 1).then(|| format!("A to {last} = levels 1 to {levels}")));
        remarks.extend(view.level_note());
        remarks.extend(view.board.holes().first().map(|_| "Black square = hole".into()));
        remarks.extend(diagram.marks.iter().map(|mark| {
            format!("{} = {}", if mark.is_occupant { "Disc" } else { "Framed square" }, mark.name)
        }));
        remarks.extend(view.has_bump().then(|| "Zigzag = peace bump".into()));
        remarks.extend(view.path_names());
        self.list("remark", &escape_all(&remarks)?, ";");
        Ok(())
    }

    /// Returns whether there is one.
    fn solution(&mut self) -> Result<bool, Fault> {
        let lines = words::lines(&self.view.diagram.solution);
        let line = |line: &String| Ok(format!("\n    \\mbox{{}}{}\\solpar", escape(line)?));
        let text = lines.iter().map(line).collect::<Result<String, Fault>>()?;
        if !lines.is_empty() {
            self.commands
                .push(format!(r"\solution{{\ttfamily\frenchspacing\raggedright\parskip=0pt{text}}}"));
        }
        Ok(!lines.is_empty())
    }
}
