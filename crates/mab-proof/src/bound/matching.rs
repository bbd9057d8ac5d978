//! The cheapest way to give each post a unit of its own: the Hungarian method.

use super::chart::FAR;

const NONE: usize = usize::MAX;
/// More than any budget, and safe to add to.
const NEVER: i32 = 1 << 24;

/// Room to work in.
#[derive(Default)]
pub struct Matching {
    /// Where each unit's cost is in a post's list.
    pub units: Vec<usize>,
    posts: Vec<Post>,
    columns: Vec<Column>,
}

struct Post {
    potential: i32,
    /// Its cheapest unit.
    favourite: usize,
}

#[derive(Clone, Copy)]
struct Column {
    potential: i32,
    post: usize,
    slack: i32,
    before: usize,
    is_reached: bool,
}

#[inline(always)]
fn widen(cost: u16) -> i32 {
    if cost == FAR { NEVER } else { cost.into() }
}

impl Matching {
    /// The least total, unless it is over `limit`. Each of `posts` is a list of costs.
    #[inline(always)]
    pub fn cheapest<'a>(
        &mut self,
        posts: impl Iterator<Item = &'a [u16]> + Clone,
        limit: i32,
    ) -> Option<i32> {
        self.posts.clear();
        let (mut total, mut taken, mut clash) = (0, 0u64, false);
        for costs in posts.clone() {
            let offers = self.units.iter().enumerate();
            let best = offers.map(|(unit, &node)| u32::from(costs[node]) << 16 | unit as u32).min()?;
            let post = Post { potential: widen((best >> 16) as u16), favourite: best as usize & 0xffff };
            total += post.potential;
            if total > limit {
                return None;
            }
            clash |= taken >> (post.favourite % 64) & 1 != 0;
            taken |= 1 << (post.favourite % 64);
            self.posts.push(post);
        }
        if !clash {
            return Some(total);
        }
        let mut few: [&[u16]; 32] = [&[]; 32];
        if self.posts.len() > few.len() {
            return self.settle(&posts.collect::<Vec<_>>(), total, limit);
        }
        few.iter_mut().zip(posts).for_each(|(slot, costs)| *slot = costs);
        self.settle(&few, total, limit)
    }

    /// Goes on from the sum of the posts' cheapest offers, where two want the same unit.
    fn settle(&mut self, costs: &[&[u16]], mut total: i32, limit: i32) -> Option<i32> {
        let Self { units, posts, columns } = self;
        columns.clear();
        columns.resize(
            units.len(),
            Column { potential: 0, post: NONE, slack: 0, before: NONE, is_reached: false },
        );
        for (index, post) in posts.iter_mut().enumerate() {
            if columns[post.favourite].post == NONE {
                columns[std::mem::replace(&mut post.favourite, NONE)].post = index;
            }
        }
        for first in 0..posts.len() {
            if posts[first].favourite == NONE {
                continue;
            }
            columns.iter_mut().for_each(|column| (column.slack, column.is_reached) = (i32::MAX, false));
            let (mut post, mut last) = (first, NONE);
            while post != NONE {
                let (mut step, mut next) = (i32::MAX, NONE);
                for (index, column) in columns.iter_mut().enumerate().filter(|(_, column)| !column.is_reached)
                {
                    let slack = widen(costs[post][units[index]]) - posts[post].potential - column.potential;
                    if slack < column.slack {
                        (column.slack, column.before) = (slack, last);
                    }
                    if column.slack < step {
                        (step, next) = (column.slack, index);
                    }
                }
                if step > limit - total {
                    return None;
                }
                total += step;
                posts[first].potential += step;
                for column in columns.iter_mut() {
                    if column.is_reached {
                        posts[column.post].potential += step;
                        column.potential -= step;
                    } else {
                        column.slack -= step;
                    }
                }
                columns[next].is_reached = true;
                (post, last) = (columns[next].post, next);
            }
            while last != NONE {
                let before = columns[last].before;
                columns[last].post = if before == NONE { first } else { columns[before].post };
                last = before;
            }
        }
        Some(total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_trial(posts: &[Vec<u16>], taken: u32) -> Option<i32> {
        let Some((costs, rest)) = posts.split_first() else { return Some(0) };
        let free = (0..costs.len()).filter(|&unit| taken >> unit & 1 == 0 && costs[unit] != FAR);
        free.filter_map(|unit| Some(i32::from(costs[unit]) + by_trial(rest, taken | 1 << unit)?)).min()
    }

    #[test]
    fn it_agrees_with_trying_every_matching() {
        let (mut rng, mut matching) = (fastrand::Rng::with_seed(5), Matching::default());
        for _ in 0..5000 {
            let (posts, units, limit) = (rng.usize(1..6), rng.usize(1..7), rng.i32(0..16));
            let mut cost = || if rng.u8(..5) == 0 { FAR } else { rng.u16(..6) };
            let posts: Vec<Vec<_>> = (0..posts).map(|_| (0..units).map(|_| cost()).collect()).collect();
            matching.units = (0..units).collect();
            let expected = by_trial(&posts, 0).filter(|&total| total <= limit);
            assert_eq!(matching.cheapest(posts.iter().map(Vec::as_slice), limit), expected, "{posts:?}");
        }
    }
}
