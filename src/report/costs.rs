//! One change, read as a cache and as a load balancer.

use super::chart::{Axis, Chart, Series, Tone};
use super::{Rich, Table, code};
use crate::analysis::{CacheRun, Lane, Outcome, Wanted, When};
use crate::limits::shortened;
use crate::numbers::{count, counted, fixed, percent, ratio, short_percent};
use crate::rich;
use crate::scenario::Setup;
use crate::scenario::link::Service;

/// What a moved key costs. Clients route around a failed node, so its keys count although they have not moved.
pub fn price_of_a_move(service: Service, setup: &Setup) -> &'static str {
    match (service, setup.has_failures()) {
        (Service::Cache, _) if setup.replicas > 1 => {
            "A key that is sent to a node with no copy of it is a cache miss, and every miss goes to the database."
        }
        (Service::Cache, false) => "Every moved key is a cache miss, and every miss goes to the database.",
        (Service::Cache, true) => {
            "Clients skip a failed node. Every key that they send elsewhere is a miss, and goes to the database."
        }
        (Service::Sessions, false) => "Every moved key is a user who is sent to another server, and logged out.",
        (Service::Sessions, true) => {
            "The load balancer skips a failed server. Every user that it sends elsewhere is logged out."
        }
        (Service::Database, _) => "Every moved key is data that one node has to send to another.",
    }
}

fn times(value: f64) -> String {
    format!("{}×", fixed(value, 1))
}

/// Without decimals, unless that would round something to nothing or nearly all to all.
pub fn whole_percent(fraction: f64) -> String {
    if (0.01..=0.99).contains(&fraction) { format!("{}%", fixed(fraction * 100.0, 0)) } else { short_percent(fraction) }
}

/// A lane's large figure and the two lines under it, this many requests after the change.
pub fn figure(run: &CacheRun, lane: &Lane, wanted: Wanted, requests: Option<f64>) -> (String, [String; 2]) {
    let hit_rate = lane.overall(Wanted::Entry, requests);
    let broken = if requests.is_some() { lane.broken } else { 0 };
    match wanted {
        _ if run.sessions == 0 => ("–".into(), ["no requests".into(), String::new()]),
        Wanted::Entry => (
            times(CacheRun::backend_load(hit_rate)),
            ["its normal load".into(), format!("hit rate {}", whole_percent(hit_rate))],
        ),
        Wanted::Session => {
            (whole_percent(ratio(broken, run.sessions)), ["of users logged out".into(), counted(broken, "session")])
        }
    }
}

/// The picture at rest, for those who cannot see it.
pub fn in_words(run: &CacheRun, wanted: Wanted) -> String {
    let lane = |lane: &Lane| {
        let (number, [first, second]) = figure(run, lane, wanted, run.has_change.then_some(0.0));
        match wanted {
            _ if run.sessions == 0 => format!("{}: {first}.", lane.title),
            Wanted::Entry => format!("{}: the database takes {number} {first}, {second}.", lane.title),
            Wanted::Session => format!("{}: {number} {first}, {second}.", lane.title),
        }
    };
    run.lanes.iter().rev().map(lane).collect::<Vec<_>>().join(" ")
}

/// What `value` makes of each lane's rate of success, over the first `ticks` of a run.
fn over_time(run: &CacheRun, wanted: Wanted, ticks: usize, title: &str, y: Axis, value: fn(f64) -> f64) -> Chart {
    let at = |tick: usize| run.requests_at(tick as f64);
    let series = |(lane, tone): (&Lane, Tone)| {
        let point = |tick| {
            let requests = (tick >= CacheRun::CHANGE_AT).then(|| at(tick));
            (at(tick), value(lane.overall(wanted, requests)), None)
        };
        let measured = (0..ticks.min(CacheRun::TICKS)).map(point).collect();
        Series { name: lane.title.into(), tone, measured, formula: Vec::new() }
    };
    let marks = [0, 20, 40].map(|tick| at(CacheRun::CHANGE_AT + tick)).into();
    Chart {
        title: title.into(),
        conditions: assumptions(run, wanted),
        x: Axis::linear("Requests since the change", (at(0), at(CacheRun::TICKS - 1)), marks, |count| fixed(count, 0)),
        y,
        series: run.lanes.iter().zip([Tone::Main, Tone::Warning]).map(series).collect(),
    }
}

fn share_axis(title: &str) -> Axis {
    Axis::linear(title, (0.0, 1.0), vec![0.0, 0.5, 1.0], short_percent)
}

pub fn backend_title(wanted: Wanted) -> &'static str {
    match wanted {
        Wanted::Entry => "Database load over time",
        Wanted::Session => "Sign-ins over time",
    }
}

/// What reaches the database, or the sign-in page.
pub fn backend_chart(run: &CacheRun, wanted: Wanted, ticks: usize) -> Chart {
    let most = CacheRun::backend_load(0.0);
    let (y, value): (Axis, fn(f64) -> f64) = match wanted {
        Wanted::Entry => {
            (Axis::linear("Database load ÷ normal", (0.0, most), vec![1.0, 10.0, most], times), CacheRun::backend_load)
        }
        Wanted::Session => (share_axis("Requests that find no session"), |rate| 1.0 - rate),
    };
    over_time(run, wanted, ticks, backend_title(wanted), y, value)
}

/// Hit rate and database load over the first `ticks` of a run.
pub fn cache_charts(run: &CacheRun, ticks: usize) -> [Chart; 2] {
    [
        over_time(run, Wanted::Entry, ticks, "Cache hit rate", share_axis("Hit rate"), |rate| rate),
        backend_chart(run, Wanted::Entry, ticks),
    ]
}

pub fn cache_table(run: &CacheRun) -> Table {
    let mut table = Table::new(
        "Cache and sessions",
        &["Scheme", "Hit rate just after", "Database load just after", "Sessions broken"],
    );
    for lane in &run.lanes {
        table.rows.push(vec![
            rich![lane.title],
            rich![percent(lane.first_hit_rate)],
            rich![times(CacheRun::backend_load(lane.first_hit_rate))],
            rich![lane.broken, " of ", run.sessions],
        ]);
    }
    table.note = [Wanted::Entry, Wanted::Session].map(|wanted| assumptions(run, wanted)).join(" ");
    table
}

pub fn assumptions(run: &CacheRun, wanted: Wanted) -> String {
    match wanted {
        Wanted::Entry => format!(
            "The caches hold {}. They start warm, never evict and copy nothing, and {} of requests find an expired \
             entry. Clients drop a failed node from their lists.",
            counted(run.sessions, "key"),
            short_percent(1.0 - CacheRun::WARM)
        ),
        Wanted::Session => format!(
            "Each key is a sticky session, {} in all. It breaks when its server changes, and its user signs in again \
             at the next request.",
            count(run.sessions)
        ),
    }
}

/// The first keys that two clients send to different nodes.
pub fn disagreements(outcome: &Outcome) -> Table {
    let result = outcome.main();
    let mut table = Table::new("Keys in dispute", &["Key", "This client", "The other"]);
    for &id in &result.examples {
        let text = outcome.keys.text(id);
        let [other, this] =
            [When::Before, When::After].map(|when| Rich::row(&outcome.roster, outcome.find(result, &text).owner(when)));
        table.rows.push(vec![rich![code(&shortened(&text, 24))], this, other]);
    }
    if result.tally.moves.total as usize > result.examples.len() {
        table.note =
            "These are the first few. The CSV lists every key, with the other client’s choice as previous_owner."
                .into();
    }
    table
}
