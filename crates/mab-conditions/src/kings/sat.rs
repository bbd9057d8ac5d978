use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "SAT",
    "A king is in check if he has a flight that no enemy attacks. An attack on him does not matter, and he cannot \
     be taken. By Ladislav Salai senior.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Sat)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kc8 Ra7 black Ka8 Rb8 Sa6 Rc7 stipulation h#1 condition SAT";

#[derive(Clone)]
struct Sat;

condition!(Sat: checks, bans; Guarantees::empty());

impl<I: Instance> Check<I> for Sat {
    fn is_check(
        &self,
        rules: &Rules<I>,
        position: &Position<I>,
        side: Side,
        king: Square,
        usual: &dyn Fn(&Position<I>, Square) -> bool,
    ) -> bool {
        let (sight, unit) = (rules.sight(position), position.unit_of(side, king));
        let prey = position.side(!side) - position.royals();
        let flights = sight.natural_gaits(side, unit.kind, king).iter().fold(I::Set::EMPTY, |all, gait| {
            all | sight.walk(gait, Purpose::Move) | (sight.walk(gait, Purpose::Capture) & prey)
        });
        flights.into_iter().any(|flight| !usual(&position.without(king).with(flight, unit, true), flight))
    }

    fn keeps_usual(&self) -> bool {
        false
    }

    fn reason(&self) -> &'static str {
        "who has a flight"
    }
}

impl<I: Instance> Ban<I> for Sat {
    fn barred(&self, _: &Rules<I>, position: &Position<I>) -> Barred<I::Set> {
        Barred { units: I::Set::ALL, squares: position.royals() }
    }

    fn explain(&self, _: &Rules<I>, _: &Position<I>, _: Square) -> String {
        "a king cannot be taken".into()
    }
}
