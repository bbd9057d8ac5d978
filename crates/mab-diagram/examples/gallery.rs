//! Writes sample diagrams in every format, to be looked at: `gallery DIRECTORY`.

#[path = "../tests/common/mod.rs"]
mod common;

use std::error::Error;
use std::path::Path;

use common::{fairy, parade, path, setup, torus};
use mab_diagram::{Diagram, Header};
use mab_model::{Axis, Setup, Variant};

type Outcome = Result<(), Box<dyn Error>>;

fn save(directory: &Path, name: &str, diagram: &Diagram) -> Outcome {
    let texts = [("txt", diagram.text()), ("svg", diagram.svg()), ("tex", diagram.latex())];
    let files = texts.map(|(format, text)| (format, text.map(String::into_bytes)));
    for (format, bytes) in files.into_iter().chain([("png", diagram.png())]) {
        match bytes {
            Ok(bytes) => std::fs::write(directory.join(format!("{name}.{format}")), bytes)?,
            Err(fault) => eprintln!("{name}.{format}: {fault}"),
        }
    }
    Ok(())
}

/// This back rank behind pawns, for both sides and on every level.
fn array(variant: &Variant, back_rank: &str) -> Setup {
    let (board, mut units) = (&variant.geometry, String::new());
    for level in 1..=board.levels() {
        let at = if board.levels() > 1 { level.to_string() } else { String::new() };
        for (letter, file) in back_rank.chars().zip('a'..) {
            let white = if letter == 'K' && board.levels() > 1 && level != 4 { 'C' } else { letter };
            let (black, top) = (white.to_ascii_lowercase(), board.ranks());
            units +=
                &format!("{white}{at}{file}1 P{at}{file}2 p{at}{file}{} {black}{at}{file}{top} ", top - 1);
        }
    }
    setup(variant, &units)
}

fn problems(directory: &Path) -> Outcome {
    let variant = fairy(8, 8, 1);
    let position = setup(&variant, "Kf7 Qh1 Rc2 Rc4 Bc1 Bd1 Sf1 Sc6 Pc7 kf5 bb1 sa8");
    let header = Header {
        authors: vec!["Alexandre Leroux".into()],
        origins: vec!["Julia's Fairies 2020".into()],
        ..Header::default()
    };
    let problem = Diagram {
        header,
        stipulation: "#1".into(),
        conditions: vec!["Pandemic".into()],
        solution: Some("   1.Qh1-h7 # !".into()),
        ..Diagram::new(&variant, &position)
    };
    save(directory, "problem", &problem)?;

    let awkward = vec![r"a; b, c \x {#$%&_^~} [<<--é>>] Čž".to_string(), "Øß \u{1b} \"q\" `q''".into()];
    let header = Header {
        authors: awkward.clone(),
        origins: awkward.clone(),
        awards: awkward.clone(),
        titles: awkward.clone(),
    };
    let accents: Vec<_> = ('¡'..='ž').filter(|&c| !"ĦħĸĿŀŉŦŧ".contains(c)).collect();
    let accents: String = accents.chunks(56).flat_map(|line| line.iter().chain(&['\n'])).collect();
    let solution = format!("{}\n\n{accents}    Șț–—‘’‚“”„†‡•…‹›€←↑→↓№−↔", awkward.join("\n  "));
    let twins = vec!["b) wKf7-->e7".into(), "c) -wPc7".into()];
    save(
        directory,
        "lettering",
        &Diagram { header, conditions: awkward, twins, solution: Some(solution), ..problem },
    )
}

fn boards(directory: &Path) -> Outcome {
    let chess = Variant::chess();
    save(directory, "chess", &Diagram::new(&chess, &chess.start))?;
    let wide = fairy(10, 8, 1);
    save(directory, "10x8", &Diagram::new(&wide, &array(&wide, "RSIBQKBESR")))?;
    let large = fairy(16, 16, 1);
    save(directory, "16x16", &Diagram::new(&large, &array(&large, "RGSNBIEQKZHBASWR")))?;
    let small = fairy(3, 3, 1);
    save(directory, "3x3", &Diagram::new(&small, &setup(&small, "Ka1 Wb1 kc3")))?;
    save(directory, "figurines", &Diagram::new(&fairy(9, 6, 1), &parade(26)))?;

    let mut holed = fairy(8, 8, 1);
    holed.geometry.wrap(Axis::Files);
    path(&holed, "d4-e4-d5-e5-a8").into_iter().for_each(|hole| holed.geometry.add_hole(hole));
    save(directory, "holes", &Diagram::new(&holed, &setup(&holed, "Kc1 Hb6 Of2 kg7 hc4 oe7")))
}

fn tori(directory: &Path) -> Outcome {
    let flat = torus(8, 8, 1);
    let position = setup(&flat, "Ke1 Ge4 Zb1 Ac1 Pe2 ke8 nc7 gh8 zg7 af8");
    let paths = vec![path(&flat, "e4-d5-c5-b5-a5-h5-g5-f5-e5"), path(&flat, "c7-a8-g1-e2")];
    let diagram = Diagram { paths, ..Diagram::new(&flat, &position) };
    save(directory, "torus", &diagram)?;
    save(directory, "torus-shifted", &Diagram { shift: (4, 3), ..diagram })?;

    let cube = torus(8, 8, 8);
    let paths = vec![path(&cube, "4b1-5c3-6d5-7e7"), path(&cube, "1g8-8h6-7a4-6b2")];
    save(directory, "8x8x8", &Diagram { paths, ..Diagram::new(&cube, &array(&cube, "GNAZKANG")) })
}

fn main() -> Outcome {
    let directory = std::env::args_os().nth(1).ok_or("name a directory for the diagrams")?;
    std::fs::create_dir_all(&directory)?;
    [problems, boards, tori].iter().try_for_each(|write| write(Path::new(&directory)))
}
