use super::all;

const SEEDS: [&str; 5] = [
    "BeginProblem\nauthor A\npieces white Ke1 Ra1h1 P a5 black Ke8 Pb5\nstip h#2.5 option try defence 2 \
     enpassant b7b6b5 nocastling a1 twin move a1 a2 twin cont exchange e1 h1 add black Qd4\nNextProblem",
    "steine weiss kb2 schwarz kd4 ford ser-s= 3 bed pandemic sym null dreh 90 spiegel a1<-->h8 zwil ersetze k d",
    "forsyth 4k3/8/8/8/8/8/8/+r3K2S\nenonce #2 stip r#2 twin shift a1 a1 remove a1 polish end",
    "variant cube\ndefine G C pawn gnu\npieces white K4e1 G1a18h7 stip #1 twin shift 1a1 1a2 rotate 270",
    "fen k2/1p1/3/2K w - - 0 1\ndefine S NN royal\nstip #1 twin mirror a1<-->a4 add white Sb2",
];

#[test]
fn mutated_input_gives_problems_or_placed_faults() {
    let words: Vec<_> = SEEDS.iter().flat_map(|seed| seed.split_inclusive([' ', '\n'])).collect();
    let odd: Vec<_> = "é\u{a0}\u{feff}İ\0\n\r /.+-=|#019aKk".chars().collect();
    let mut random = fastrand::Rng::with_seed(2020);
    let mut read = 0;
    for _ in 0..8_000 {
        let mut text: Vec<_> = SEEDS[random.usize(..SEEDS.len())].chars().collect();
        for _ in 0..random.usize(1..4) {
            let start = random.usize(..=text.len());
            let end = text.len().min(start + random.usize(..4));
            let new = match random.u8(..3) {
                0 => String::new(),
                1 => odd[random.usize(..odd.len())].to_string(),
                _ => format!(" {}", words[random.usize(..words.len())]),
            };
            text.splice(start..end, new.chars());
        }
        let text: String = text.into_iter().collect();
        for result in all(&text) {
            let faults =
                result.inspect(|_| read += 1).map_or_else(|fault| vec![fault], |problem| problem.warnings);
            for fault in faults {
                assert!(fault.span.clone().is_some_and(|span| text.get(span).is_some()), "{text:?}: {fault}");
                assert!(!fault.to_string().contains(char::is_control), "{text:?}: {fault}");
            }
        }
    }
    assert!(read > 200, "only {read} mutants were problems");
}
