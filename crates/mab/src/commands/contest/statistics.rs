//! Scores with their errors.

/// The standard errors that make an interval of 95%.
const Z: f64 = 1.96;

/// A share of the points, and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Share {
    /// From the points of each game, grouped by opening. Games from one opening are not
    /// independent, so the error comes from the groups. Two wins and two losses are added for
    /// the interval, after Agresti and Coull, so that a clean sweep of a few games proves little.
    pub fn of(groups: &[Vec<f64>]) -> Self {
        let mut totals: Vec<_> =
            groups.iter().map(|group| (group.iter().sum::<f64>(), group.len() as f64)).collect();
        let share = |totals: &[(f64, f64)]| {
            let (points, games) =
                totals.iter().fold((0.0, 0.0), |sum, total| (sum.0 + total.0, sum.1 + total.1));
            (points / games, games)
        };
        let (mean, _) = share(&totals);
        totals.extend([(0.0, 1.0), (0.0, 1.0), (1.0, 1.0), (1.0, 1.0)]);
        let (centre, games) = share(&totals);
        let error =
            totals.iter().map(|(points, games)| (points - centre * games).powi(2)).sum::<f64>().sqrt()
                / games;
        Self { mean, low: (centre - Z * error).clamp(0.0, mean), high: (centre + Z * error).clamp(mean, 1.0) }
    }

    /// The mean, the low end and the high end.
    pub fn figures(self) -> [f64; 3] {
        [self.mean, self.low, self.high]
    }

    /// The same as differences in Elo rating. A clean sweep has no finite one.
    pub fn elo(self) -> [f64; 3] {
        self.figures().map(|share| 400.0 * (share / (1.0 - share)).log10())
    }
}

/// The mean, and half the width of its 95% interval, which takes two values.
pub fn mean(values: &[f64]) -> Option<(f64, Option<f64>)> {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (count > 0.0).then(|| (mean, (count > 1.0).then(|| Z * (variance / count).sqrt())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn singles(wins: usize, losses: usize) -> Vec<Vec<f64>> {
        [vec![vec![1.0]; wins], vec![vec![0.0]; losses]].concat()
    }

    #[test]
    fn single_games_give_the_textbook_interval() {
        let share = Share::of(&singles(75, 25));
        assert_eq!(share.figures().map(|figure| (figure * 1000.0).round()), [750.0, 656.0, 825.0]);
        assert_eq!(share.elo()[0].round(), 191.0);
    }

    #[test]
    fn a_short_sweep_proves_little() {
        assert!(Share::of(&singles(2, 0)).low < 0.5);
    }

    #[test]
    fn openings_that_decide_both_games_add_no_error() {
        assert!(Share::of(&vec![vec![1.0, 0.0]; 50]).low > Share::of(&singles(50, 50)).low + 0.05);
    }
}
