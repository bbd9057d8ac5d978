//! Brings routes to one form, so that every spelling of a piece gives the same walk.

use mab_board::{Hop, Leg, Route};

pub(super) fn tidy(routes: &[Route]) -> Vec<Route> {
    let moving = routes.iter().filter(|route| route.moves);
    let capturing = routes.iter().filter(|route| route.captures);
    let mut tidied = fewest(moving.map(|route| Route { captures: false, ..route.clone() }));
    for capture in fewest(capturing.map(|route| Route { moves: false, ..route.clone() })) {
        let twin = Route { moves: true, captures: false, ..capture.clone() };
        match tidied.iter_mut().find(|route| **route == twin) {
            Some(route) => route.captures = true,
            None => tidied.push(capture),
        }
    }
    tidied
}

/// Drops each route that another contains. All must serve the same purpose.
fn fewest(routes: impl Iterator<Item = Route>) -> Vec<Route> {
    let mut routes: Vec<_> = routes.collect();
    let stops: Vec<_> =
        routes.iter().filter(|route| is_plain(route) || stops_at_bend(route)).map(first_leg).collect();
    for bend in routes.iter_mut().filter_map(|route| route.lead.first_mut()) {
        bend.stops |= stops.contains(&Leg { stops: true, ..*bend });
    }
    let bends: Vec<_> = routes.iter().filter(|route| stops_at_bend(route)).map(first_leg).collect();
    routes.retain(|route| !(is_plain(route) && route.repeats == 1 && bends.contains(&first_leg(route))));

    let mut kept: Vec<Route> = Vec::new();
    for route in routes {
        if !kept.iter().any(|other| other.covers(&route)) {
            kept.retain(|other| !route.covers(other));
            kept.push(route);
        }
    }
    kept
}

/// Whether it is a plain leap or ride.
fn is_plain(route: &Route) -> bool {
    route.lead.is_empty() && route.cycle.len() == 1 && route.hop == Hop::Never
}

fn stops_at_bend(route: &Route) -> bool {
    route.lead.first().is_some_and(|leg| leg.stops)
}

fn first_leg(route: &Route) -> Leg {
    *route.lead.first().unwrap_or(&route.cycle[0])
}
