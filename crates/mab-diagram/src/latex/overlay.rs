//! What the package cannot draw, as a `picture` laid over one level. The unit is a cell.

use crate::trail::Trail;
use crate::view::View;

/// A picture without extent, to be centred on the lower left cell. None if there is nothing to add.
pub fn overlay(view: &View, level: u8) -> Option<String> {
    let board = view.board;
    let mut lines = Vec::new();
    for (column, row, _) in board.holes().iter().map(|&hole| view.place(hole)).filter(|at| at.2 == level) {
        lines.push(format!(r"\put({column},{row}){{\rule{{\unitlength}}{{\unitlength}}}}"));
    }
    for mark in &view.diagram.marks {
        for (column, row, _) in mark.squares.iter().map(|&it| view.place(it)).filter(|at| at.2 == level) {
            lines.push(match mark.is_occupant {
                true => format!(r"\put({column}.5,{row}.5){{\circle*{{.56}}}}"),
                false => format!(r"\put({column},{row}){{\polygon(.06,.06)(.94,.06)(.94,.94)(.06,.94)}}"),
            });
        }
    }
    for row in (0..=board.ranks()).filter(|&row| view.bump_below(row)) {
        let teeth = 3 * board.files();
        lines.push(format!(
            r"\multiput(0,{row})(.3333,0){{{teeth}}}{{\polyline(0,-.07)(.1667,.07)(.3333,-.07)}}"
        ));
    }
    if shows_coordinates(view) {
        for column in 0..board.files() {
            lines.push(label(f32::from(column) + 0.5, -0.6, &view.file_label(column)));
        }
        for row in 0..board.ranks() {
            lines.push(label(-0.6, f32::from(row) + 0.5, &view.rank_label(row)));
        }
    }
    lines.extend(view.trails.iter().flat_map(|trail| arrows(trail, level)));
    let begin =
        r"\setlength{\unitlength}{\fontdimen2\chessfont}\begin{picture}(0,0)(.5,.5)\linethickness{.9pt}";
    (!lines.is_empty()).then(|| format!("{begin}%\n    {}%\n    \\end{{picture}}", lines.join("%\n    ")))
}

/// Magazines print none, but a shifted board cannot be read without.
pub fn shows_coordinates(view: &View) -> bool {
    view.shift != (0, 0) || !view.trails.is_empty()
}

fn label(x: f32, y: f32, text: &str) -> String {
    format!(r"\put({x:.2},{y:.2}){{\makebox(0,0){{\scriptsize\strut {text}}}}}")
}

/// A path between levels has its cells numbered, as no line can join two levels.
fn arrows(trail: &Trail, level: u8) -> Vec<String> {
    let mut lines = Vec::new();
    for stretch in trail.stretches.iter().filter(|stretch| stretch.from.level == level) {
        let (from, to) = (stretch.from, stretch.to);
        let command = if stretch.pointed { "polyvector" } else { "polyline" };
        lines.push(format!(r"\{command}({:.2},{:.2})({:.2},{:.2})", from.x, from.y, to.x, to.y));
    }
    for (number, at) in trail.stations.iter().enumerate().filter(|(_, at)| at.level == level) {
        if trail.changes_level() {
            lines.push(format!(r"\put({},{}){{\circle{{.95}}}}", at.x, at.y));
            lines.push(label(at.x, at.y, &format!(r"\bfseries {number}")));
        } else if (1..trail.stations.len() - 1).contains(&number) {
            lines.push(format!(r"\put({},{}){{\circle*{{.22}}}}", at.x, at.y));
        }
    }
    lines.iter().map(|line| format!(r"{{\color{{red}}{line}}}")).collect()
}
