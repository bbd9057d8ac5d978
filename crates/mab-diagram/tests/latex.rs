//! The LaTeX document.

mod common;

use std::process::Command;

use common::{fairy, parade, random_diagrams, setup, torus};
use mab_diagram::{Diagram, Header};

#[test]
fn the_packages_own_commands_are_used() {
    let variant = torus(10, 12, 1);
    let position = setup(&variant, "Ka1 Nb9 Nc1 hj12");
    let diagram = Diagram {
        stipulation: "h#2".into(),
        conditions: vec!["Torus".into()],
        twins: vec!["b) -wNc1".into()],
        solution: Some("  1.Ga1".into()),
        shift: (0, 1),
        ..Diagram::new(&variant, &position)
    };
    let latex = diagram.latex().unwrap().replace("\n    ", " ");
    for command in [
        r"\begin{diagram}[10x12]",
        r"\pieces[3+1]{wSUc2b{10}, wKa2, sDUj1}",
        r"\verticalcylinder",
        r"\horizontalcylinder",
        r"\switchcolors",
        r"\stipulation{{h\#2}",
        r"\condition{{Torus}}",
        r"\twins{{b) -wNc1}}",
        r"\piecedefs{{w}{SU}{Nightrider (NN)}; {s}{DU}{Grasshopper (gQ)}}",
        r"{~~1.Ga1}",
        r"\putsol",
    ] {
        assert!(latex.contains(command), "{command} in {latex}");
    }
}

#[test]
fn levels_make_a_space_diagram() {
    let variant = fairy(5, 5, 5);
    let latex = Diagram::new(&variant, &setup(&variant, "K4e1")).latex().unwrap();
    assert!(latex.contains("\\begin{spacediagram}[5x5x5]%\n  \\pieces[1+0]{wKe1D}"), "{latex}");
}

#[test]
fn users_text_stays_text() {
    let variant = fairy(8, 8, 1);
    let header = Header { authors: vec![r"}\x{ 5% ^^5c~ a--b; é".into()], ..Header::default() };
    let latex = Diagram { header, ..Diagram::new(&variant, &variant.start) }.latex().unwrap();
    let expected = concat!(
        r"\author{{\}\textbackslash{}x\{ 5\% \textasciicircum{}\textasciicircum{}5c",
        r"\textasciitilde{} a-\kern0pt-b; é}}"
    );
    assert!(latex.contains(expected), "{latex}");
}

#[test]
fn what_the_package_cannot_draw_is_named() {
    let refusal = |diagram: Diagram| diagram.latex().unwrap_err().message;
    let (flat, odd, empty) = (fairy(9, 6, 1), torus(5, 5, 1), parade(0));
    assert!(refusal(Diagram::new(&flat, &parade(26))).contains("no figurine left for the (1,10)-leaper"));
    assert!(refusal(Diagram { shift: (1, 0), ..Diagram::new(&odd, &empty) }).contains("odd length"));
    assert!(refusal(Diagram { stipulation: "Ж".into(), ..Diagram::new(&flat, &empty) }).contains("U+0416"));
}

fn assert_compiles(diagram: &Diagram, pages: impl Fn(usize) -> bool) {
    let directory = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let latex = diagram.latex().unwrap();
    std::fs::write(directory.join("sample.tex"), &latex).unwrap();
    let run =
        Command::new("pdflatex").args(["-interaction=nonstopmode", "sample"]).current_dir(directory).output();
    let run = run.expect("pdflatex is installed");
    let log = String::from_utf8_lossy(&run.stdout);
    assert!(run.status.success() && !log.contains("Overfull \\vbox"), "{latex}\n{log}");
    let count = log.split("sample.pdf (").nth(1).and_then(|rest| rest.split(' ').next()?.parse().ok());
    assert!(count.is_some_and(pages), "{count:?} pages of {latex}");
}

#[test]
#[ignore = "needs pdflatex with the diagram package"]
fn pdflatex_takes_every_document() {
    let mut compiled = 0;
    random_diagrams(25, |diagram| {
        if diagram.latex().is_ok() {
            assert_compiles(diagram, |pages| pages <= 2);
            compiled += 1;
        }
    });
    assert!(compiled > 10);

    let variant = fairy(8, 8, 1);
    let solution = |lines| Some("      1...Ra6-c4[c3=b] #é\n".repeat(lines));
    let long = |lines| Diagram { solution: solution(lines), ..Diagram::new(&variant, &variant.start) };
    let most = (1..100).map(|n| n * 100).take_while(|&lines| long(lines).latex().is_ok()).last().unwrap();
    assert_compiles(&long(most), |pages| pages > 30);
}
