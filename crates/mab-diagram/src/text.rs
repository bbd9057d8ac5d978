//! The diagram in Popeye's layout.

use mab_model::{Axis, Square};

use crate::view::{Livery, View};
use crate::words;

/// Levels stand side by side as far as they fit a terminal.
const TERMINAL: usize = 80;
const GUTTER: &str = "   ";

pub fn write(view: &View) -> String {
    let diagram = view.diagram;
    let grid = Grid::new(view);
    let across =
        ((TERMINAL + GUTTER.len()) / (grid.width() + GUTTER.len())).clamp(1, view.board.levels().into());
    let width = across * (grid.width() + GUTTER.len()) - GUTTER.len();
    let centre = |line: &String| centred(line, width);

    let header = &diagram.header;
    let credits = [&header.authors, &header.origins, &header.awards, &header.titles];
    let mut lines: Vec<_> = words::lines(credits.into_iter().flatten()).iter().map(centre).collect();
    let levels: Vec<_> = (0..view.board.levels()).map(|level| grid.level(level)).collect();
    for row in levels.chunks(across) {
        if !lines.is_empty() {
            lines.push(String::new());
        }
        lines.extend(side_by_side(row, grid.width()));
    }
    lines.push(caption(view, width));
    let rules = view.rules();
    let notes = rules.iter().chain(&diagram.twins);
    lines.extend(words::lines(notes).iter().chain(&view.level_note()).chain(&view.path_names()).map(centre));
    if diagram.solution.is_some() {
        lines.push(String::new());
        lines.extend(words::lines(&diagram.solution));
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// Popeye centres by bytes, and its output is the one to match.
fn centred(line: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(line.len()) / 2) + line
}

fn side_by_side(levels: &[Vec<String>], width: usize) -> impl Iterator<Item = String> {
    (0..levels[0].len()).map(move |index| {
        levels.iter().map(|lines| format!("{:width$}", lines[index])).collect::<Vec<_>>().join(GUTTER)
    })
}

fn caption(view: &View, width: usize) -> String {
    let counts = view.counts();
    let neutral = if counts.len() > 2 { "n" } else { "" };
    let left = format!("  {} ", words::visible(&view.diagram.stipulation));
    let room = (width - 2).saturating_sub(left.chars().count());
    format!("{left}{:>room$}", counts.join(" + ") + neutral)
}

struct Grid<'a> {
    view: &'a View<'a>,
    /// The room for a symbol and Black's sign.
    cell: usize,
    /// The room for a rank's number.
    label: usize,
}

impl<'a> Grid<'a> {
    fn new(view: &'a View<'a>) -> Self {
        let symbols = view.kinds().into_iter().map(|kind| view.diagram.symbol(kind).chars().count());
        Self { view, cell: symbols.fold(2, usize::max) + 1, label: view.board.ranks().to_string().len() }
    }

    fn width(&self) -> usize {
        usize::from(self.view.board.files()) * (self.cell + 1) + 3 + 2 * self.label
    }

    fn level(&self, level: u8) -> Vec<String> {
        let board = self.view.board;
        let border = self.line(["+", "+"], '-', |column| self.view.file_label(column));
        let mut lines = Vec::new();
        if board.levels() > 1 {
            lines.push(centred(&format!("Level {}", level + 1), self.width()));
        }
        lines.extend([border.clone(), self.gap(board.ranks())]);
        for row in (0..board.ranks()).rev() {
            let rank = self.view.rank_label(row);
            lines.push(
                self.line([&rank, &rank], ' ', |column| self.cell(self.view.square(column, row, level))),
            );
            lines.push(self.gap(row));
        }
        lines.push(border);
        lines
    }

    /// The line below `row`.
    fn gap(&self, row: u8) -> String {
        let board = self.view.board;
        let sides = if board.wraps(Axis::Files) { ["<", ">"] } else { ["|", "|"] };
        let mark = match row {
            _ if !board.wraps(Axis::Ranks) => "",
            0 => "v",
            _ if row == board.ranks() => "^",
            _ => "",
        };
        self.line(sides, if self.view.bump_below(row) { '~' } else { ' ' }, |_| mark.into())
    }

    fn line(&self, [left, right]: [&str; 2], fill: char, cell: impl Fn(u8) -> String) -> String {
        let mut line = format!("{left:>0$}", self.label);
        for column in 0..self.view.board.files() {
            let cell = cell(column);
            line.extend(std::iter::repeat_n(fill, self.cell + 1 - cell.chars().count()));
            line.push_str(&cell);
        }
        line.extend([fill; 3]);
        line + right
    }

    fn cell(&self, square: Square) -> String {
        let diagram = self.view.diagram;
        let occupant = diagram.marks.iter().find(|mark| mark.is_occupant && mark.squares.contains(&square));
        match diagram.setup.unit(square) {
            Some(unit) => match Livery::of(unit) {
                Livery::White => diagram.symbol(unit.kind),
                Livery::Black => format!("-{}", diagram.symbol(unit.kind)),
                Livery::Neutral => format!("={}", diagram.symbol(unit.kind)),
            },
            None if occupant.is_some() => {
                occupant.iter().flat_map(|mark| words::visible(&mark.name).chars().next()).collect()
            }
            None if self.view.board.is_hole(square) => String::new(),
            None if diagram.paths.iter().any(|path| path.last() == Some(&square)) => "@".into(),
            None if diagram.paths.iter().any(|path| path.contains(&square)) => "*".into(),
            None => ".".into(),
        }
    }
}
