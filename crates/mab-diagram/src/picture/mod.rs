//! The page of a problem magazine: credits, board, captions, legend and solution.

mod board;
pub mod font;
pub mod png;
pub mod scene;
pub mod svg;

use std::collections::BTreeMap;

use mab_model::{Fault, Kind};

use self::board::{FRAME, Panels};
use self::font::{Font, Fonts};
use self::scene::{Anchor, Colour, Item, Point, Scene, Style, rectangle};
use crate::figurine::Figurine;
use crate::figurine::casting::{self, Stock};
use crate::view::View;
use crate::words;

const MARGIN: f32 = 14.0;
/// Text keeps this much room under a small board.
const NARROWEST: f32 = 280.0;
/// Longer lines of a solution are broken.
const SOLUTION_COLUMNS: usize = 100;
/// Viewers refuse taller pictures, and a PNG takes 16 bytes of memory for a unit of area.
const TALLEST: f32 = 16_000.0;
const LARGEST_AREA: f32 = 10_000_000.0;

const AUTHOR: Style = Style::new(Font::Bold, 19.0, Anchor::Middle);
const ORIGIN: Style = Style::new(Font::Italic, 17.0, Anchor::Middle);
const AWARD: Style = Style::new(Font::Roman, 17.0, Anchor::Middle);
const STIPULATION: Style = Style::new(Font::Bold, 19.0, Anchor::Start);
const COUNT: Style = Style::new(Font::Roman, 18.0, Anchor::End);
const NOTE: Style = Style::new(Font::Roman, 17.0, Anchor::Start);
const LEGEND: Style = Style::new(Font::Roman, 15.0, Anchor::Start);
const SOLUTION: Style = Style::new(Font::Mono, 13.0, Anchor::Start);

/// The size of a figurine in the legend, and the least width of an entry.
const SAMPLE: f32 = 28.0;
const ENTRY: f32 = 300.0;

pub fn lay_out(view: &View) -> Result<Scene, Fault> {
    let diagram = view.diagram;
    let fonts = Fonts::new();
    let mut panels = Panels::new(view);
    let solution = words::lines(&diagram.solution);

    let inset = panels.side() - FRAME;
    let column = (panels.size().0 - 2.0 * inset).max(NARROWEST);
    let widest = solution.iter().map(|line| line.chars().count()).max().unwrap_or(0).min(SOLUTION_COLUMNS);
    let solution_width = column.max((widest as f32 + 0.5) * fonts.advance(Font::Mono, SOLUTION.size, ' '));
    let width = ((solution_width / 2.0).ceil() + inset + MARGIN) * 2.0;
    let scene = Scene { width, ..Scene::default() };
    let mut page = Page { view, fonts, scene, y: MARGIN, left: (width - column) / 2.0, column };

    let header = &diagram.header;
    for (lines, style) in [
        (&header.authors, AUTHOR),
        (&header.origins, ORIGIN),
        (&header.awards, AWARD),
        (&header.titles, ORIGIN),
    ] {
        page.paragraphs(&words::lines(lines), style)?;
    }
    panels.corner = ((width - panels.size().0) / 2.0, page.y.ceil() + 6.0);
    panels.draw(&mut page.scene);
    page.y = panels.corner.1 + panels.size().1;
    page.caption()?;
    page.legend()?;
    (page.left, page.column) = ((width - solution_width) / 2.0, solution_width);
    page.solution(&solution)?;
    Ok(Scene { height: page.y.ceil() + MARGIN, ..page.scene })
}

/// What an entry of the legend explains.
enum Sample {
    Piece(Kind),
    Hole,
    Mark(usize),
    Bump,
    Path(usize),
}

struct Page<'a> {
    view: &'a View<'a>,
    fonts: Fonts,
    scene: Scene,
    /// How far down the page is filled.
    y: f32,
    /// The left edge and the width of the text.
    left: f32,
    column: f32,
}

impl Page<'_> {
    fn paragraphs(&mut self, lines: &[String], style: Style) -> Result<(), Fault> {
        let x = if style.anchor == Anchor::Middle { self.left + self.column / 2.0 } else { self.left };
        lines.iter().try_for_each(|line| self.paragraph(line, style, x, self.column))
    }

    fn paragraph(&mut self, text: &str, style: Style, x: f32, room: f32) -> Result<(), Fault> {
        for line in words::wrap(text, room, |c| self.fonts.advance(style.font, style.size, c)) {
            self.scene.text(line, (x, self.y + style.size), style);
            self.y += (style.size * 1.3).round();
            if self.y > TALLEST.min(LARGEST_AREA / self.scene.width) {
                return Err(Fault::unsupported("the text is too long for one picture")
                    .help("leave the solution out, or ask for a text diagram"));
            }
        }
        Ok(())
    }

    fn caption(&mut self) -> Result<(), Fault> {
        let diagram = self.view.diagram;
        let count = format!("({})", self.view.counts().join("+"));
        self.scene.text(&count, (self.left + self.column, self.y + STIPULATION.size), COUNT);
        let room = self.column - self.fonts.width(COUNT.font, COUNT.size, &count) - 12.0;
        self.paragraph(&words::visible(&diagram.stipulation), STIPULATION, self.left, room)?;
        let mut notes = words::lines(self.view.rules().iter().chain(&diagram.twins));
        notes.extend(self.view.level_note());
        self.paragraphs(&notes, NOTE)
    }

    /// Draws the figurines on the board, and returns those that need explaining.
    fn cast(&mut self) -> BTreeMap<Kind, Figurine> {
        let diagram = self.view.diagram;
        // Absent kinds are cast too, so that a piece keeps its figurine throughout a game.
        let kinds: Vec<_> =
            (0..=u8::MAX).take(diagram.variant.pieces.len().min(Kind::LIMIT)).map(Kind).collect();
        let mut cast = casting::cast(diagram, &kinds, Stock::Full);
        for (&kind, figurine) in &cast {
            for livery in self.view.liveries(kind) {
                self.scene.figurines.insert((kind, livery), figurine.draw(livery, &self.fonts));
            }
        }
        let present = self.view.kinds();
        cast.retain(|kind, figurine| present.contains(kind) && !figurine.is_orthodox());
        cast
    }

    fn legend(&mut self) -> Result<(), Fault> {
        let view = self.view;
        let piece = |kind| (Sample::Piece(kind), casting::describe(view.diagram.variant.piece(kind)));
        let mut entries: Vec<_> = self.cast().into_keys().map(piece).collect();
        entries.extend(view.board.holes().first().map(|_| (Sample::Hole, "Hole".into())));
        entries.extend(
            (0..).map(Sample::Mark).zip(view.diagram.marks.iter().map(|it| words::visible(&it.name))),
        );
        entries.extend(view.has_bump().then(|| (Sample::Bump, "Peace bump".into())));
        entries.extend((0..).map(Sample::Path).zip(view.path_names()));

        let widest = |(sample, _): &(Sample, String)| match sample {
            Sample::Piece(kind) => view.liveries(*kind).len(),
            Sample::Hole | Sample::Mark(_) | Sample::Bump | Sample::Path(_) => 1,
        };
        let indent = entries.iter().map(widest).max().unwrap_or(0) as f32 * SAMPLE + 4.0;
        let across = (self.column / ENTRY).floor().max(1.0);
        let pitch = (self.column / across).floor();
        for row in entries.chunks(across as usize) {
            let top = self.y + 2.0;
            let mut bottom = top + SAMPLE - 2.0;
            for (index, (sample, text)) in row.iter().enumerate() {
                let x = self.left + index as f32 * pitch;
                self.sample(sample, (x, top));
                self.y = top + 5.0;
                self.paragraph(&format!("= {text}"), LEGEND, x + indent, pitch - indent)?;
                bottom = bottom.max(self.y);
            }
            self.y = bottom;
        }
        Ok(())
    }

    fn sample(&mut self, sample: &Sample, (x, y): Point) {
        match *sample {
            Sample::Piece(kind) => {
                for (index, livery) in self.view.liveries(kind).into_iter().enumerate() {
                    let corner = (x + index as f32 * SAMPLE, y);
                    self.scene.items.push(Item::Figurine { unit: (kind, livery), corner, size: SAMPLE });
                }
            }
            Sample::Hole => board::draw_hole(&mut self.scene, (x + 5.0, y + 6.0), SAMPLE - 10.0),
            Sample::Mark(index) => {
                let is_occupant = self.view.diagram.marks[index].is_occupant;
                board::draw_mark(&mut self.scene, index, is_occupant, (x + 2.0, y + 3.0), SAMPLE - 4.0);
            }
            Sample::Bump => board::draw_bump(&mut self.scene, (x + 2.0, y + 15.0), SAMPLE),
            Sample::Path(index) => {
                board::draw_arrow(&mut self.scene, index, (x + 4.0, y + 15.0), SAMPLE - 4.0)
            }
        }
    }

    fn solution(&mut self, lines: &[String]) -> Result<(), Fault> {
        if !lines.is_empty() {
            self.scene.fill(rectangle(self.left, self.y + 9.0, self.column, 1.0), Colour::BLACK);
            self.y += 18.0;
        }
        self.paragraphs(lines, SOLUTION)
    }
}
