//! A fragment, read as far as it makes sense.

use super::escape::decode;
use super::reader::{Reader, items};
use super::{ChordQuery, Database, Link, steps};
use crate::hash::HashFn;
use crate::limits::{self, Limit, Refusal, quoted};
use crate::named::Named;
use crate::scenario::{Change, Detour, Pin, Points, Scenario, Scheme, Setup, System, Tuning};
use crate::work::Work;

/// Each step of a history lists all of its nodes. An ordinary link has fewer in all, and is read without a pause.
const NODES_BETWEEN_PAUSES: usize = 4_000;

pub async fn read(fragment: &str, work: &Work) -> (Link, Vec<Refusal>) {
    let mut reader = Reader::new(fragment);
    let mut scenario = Scenario::new(read_start(&mut reader));
    let (scheme, system) = (reader.choice::<Scheme>("scheme"), scenario.setup().system);
    scenario.scheme = scheme.unwrap_or_default();
    if scheme.is_some_and(|scheme| system.is_real() && !system.schemes().contains(&scheme)) && !reader.has("do") {
        reader
            .problems
            .push(Refusal(format!("{} fixes its scheme. To see another beside it, use vs.", system.title())));
    }
    scenario.versus = reader.choice("vs");
    read_history(&mut reader, "do", &mut scenario, work).await;
    read_pins(&mut reader, &mut scenario);
    let step = reader.number("step", Limit::new("step", 0, scenario.last_step() as u64));
    scenario.arrive_at(step.map_or(usize::MAX, |step| step as usize));
    if reader.switch("shown") {
        scenario.seek(scenario.place());
    }
    read_detour(&mut reader, &mut scenario, work).await;
    let find = reader.text("find", "A key", limits::KEY_BYTES);
    let chord = ChordQuery::read(&mut reader, &scenario);
    let page = reader.choice("view").unwrap_or_default();
    scenario.client = reader.choice("client").unwrap_or_default();
    let database = Database {
        gigabytes: reader.small("gb", limits::GIGABYTES).unwrap_or(Database::DEFAULT.gigabytes),
        megabytes_per_second: reader
            .small("rate", limits::TRANSFER_RATE)
            .unwrap_or(Database::DEFAULT.megabytes_per_second),
    };

    let (topic, service) = (reader.choice("topic"), reader.choice("as").unwrap_or_default());
    let mut tolerance = Link::DEFAULT_TOLERANCE;
    reader.value("within", &mut |text| Link::parse_tolerance(text).map(|percent| tolerance = percent));

    (Link { scenario, find, page, topic, chord, service, database, tolerance }, reader.finish())
}

/// Applies one parameter, unless it is malformed or the system does not allow it.
fn setting(reader: &mut Reader<'_>, start: &mut Setup, name: &str, set: fn(&mut Setup, &str) -> Result<(), Refusal>) {
    reader.value(name, &mut |text| {
        let mut changed = start.clone();
        set(&mut changed, text).and_then(|()| changed.check()).map(|()| *start = changed)
    });
}

fn read_start(reader: &mut Reader<'_>) -> Setup {
    let mut start = reader.choice::<System>("system").unwrap_or_default().defaults();
    setting(reader, &mut start, "hash", |start, text| HashFn::parse("hash", text).map(|hash| start.space.hash = hash));
    setting(reader, &mut start, "space", |start, text| {
        limits::RING_SIZE.parse(text).map(|size| start.space.whiteboard = Some(size))
    });
    setting(reader, &mut start, "salt", |start, text| {
        let _: () = text.clone_into(&mut start.salt);
        Ok(())
    });
    // A whiteboard that types its own points or keys gets no unasked-for ones.
    if start.space.whiteboard.is_some() && (reader.has("at") || reader.has("pin")) {
        start.keys = 0;
        if reader.has("at") {
            start.vnodes = 1;
        }
    }
    setting(reader, &mut start, "vnodes", |start, text| {
        limits::VIRTUAL_NODES.parse_small(text).map(|vnodes| start.vnodes = vnodes)
    });
    setting(reader, &mut start, "keys", |start, text| limits::KEYS.parse_small(text).map(|keys| start.keys = keys));
    setting(reader, &mut start, "replicas", |start, text| {
        limits::REPLICAS.parse_small(text).map(|replicas| start.replicas = replicas)
    });
    start.quorum.reads = reader.small("r", start.quorum_limit());
    start.quorum.writes = reader.small("w", start.quorum_limit());
    start.quorum.is_sloppy = reader.switch("sloppy");
    setting(reader, &mut start, "min_ring", |start, text| {
        Tuning::RING_SIZE.parse_small(text).map(|size| start.tuning.ring_size.0 = size)
    });
    setting(reader, &mut start, "max_ring", |start, text| {
        Tuning::RING_SIZE.parse_small(text).map(|size| start.tuning.ring_size.1 = size)
    });
    setting(reader, &mut start, "table", |start, text| {
        Tuning::TABLE_SIZE.parse_small(text).map(|size| start.tuning.table_size = size)
    });
    setting(reader, &mut start, "dcs", |start, text| {
        for (name, replicas) in items(Some(text)).map(|item| item.rsplit_once(':').unwrap_or((item, ""))) {
            start.tuning.data_centres.push((name.into(), limits::REPLICAS.parse_small(replicas)?));
        }
        start.spread |= !start.tuning.data_centres.is_empty();
        Ok(())
    });

    setting(reader, &mut start, "strategy", |start, text| {
        if !text.eq_ignore_ascii_case("simple") || start.spread {
            return Err(Refusal("The only strategy to give is simple, and not together with dcs.".into()));
        }
        start.tuning.ignores_data_centres = true;
        Ok(())
    });
    setting(reader, &mut start, "key_type", |start, text| {
        Named::parse("key_type", text).map(|key_type| start.use_key_type(key_type))
    });

    let lists_nodes = reader.has("names") || reader.has("at");
    reader.each("names", &mut |name| start.join(Some(&decode(name)?), Points::at(&[])));
    let named = start.nodes.len() as u32;
    let nodes = reader.small("nodes", Limit { least: named.into(), ..limits::NODES });
    let resized = start.resize(nodes.unwrap_or(if lists_nodes { named } else { start.system.usual_nodes() }));
    if let Err(problem) = resized.and_then(|()| start.check()) {
        reader.problems.push(problem);
        start.nodes.clear();
    }
    reader.each("at", &mut |item| place(&start, item).map(|placed| start = placed));
    start
}

/// Adds the point `name:position`, and its node if that is new.
fn place(start: &Setup, item: &str) -> Result<Setup, Refusal> {
    let Some((name, position)) = item.rsplit_once(':') else {
        return Err(Refusal(format!("A placed point is written like A:10, not {}.", quoted(item))));
    };
    let (name, position) =
        (decode(name)?.trim().to_owned(), limits::parse_position(&decode(position)?, start.space.last())?);
    let change = match start.seat_of(&name) {
        Ok(seat) => Change::Place { at: [start.nodes[seat].points.chosen(), vec![position]].concat(), node: name },
        Err(_) => Change::Add { name: Some(name), at: vec![position] },
    };
    change.applied_to(start)
}

async fn read_history(reader: &mut Reader<'_>, name: &str, scenario: &mut Scenario, work: &Work) {
    let (steps, mut nodes_handled): (Vec<_>, _) = (items(reader.take(name)).collect(), 0);
    for (done, &step) in steps.iter().enumerate() {
        nodes_handled += scenario.setup().nodes.len();
        if nodes_handled > NODES_BETWEEN_PAUSES {
            work.pause(done, steps.len()).await;
            nodes_handled = 0;
        }
        let (number, mut note) = (scenario.cursor() + 1, scenario.note().clone());
        if let Some(mark) = steps::read_mark(step, &mut note) {
            reader.problems.extend(mark.and_then(|()| scenario.annotate(number - 1, note)).err());
        } else if let Err(cause) =
            steps::read(step, scenario.setup().space.last()).and_then(|change| scenario.apply(change))
        {
            // Later changes build on this one, so they would not mean what their author meant.
            let step = quoted(step);
            reader.problems.push(Refusal(format!("The history stops before change {number}, {step}. {cause}")));
            return;
        }
    }
}

/// The demo that the history is a detour from: its own steps up to `left`, and then `later`.
async fn read_detour(reader: &mut Reader<'_>, scenario: &mut Scenario, work: &Work) {
    let Some(from) = reader.number("left", Limit::new("left", 0, scenario.last_step() as u64)) else { return };
    let from = from as usize;
    let mut demo = Scenario { pins: Vec::new(), ..scenario.up_to(from) };
    read_history(reader, "later", &mut demo, work).await;
    if demo.last_step() > from {
        demo.steps[from] = scenario.steps[from].clone();
        scenario.detour = Some(Detour { from, demo: demo.steps });
        if scenario.cursor() <= from {
            scenario.seek(scenario.cursor());
        }
    }
}

/// A typed position need only fit the largest ring of the timeline. The key is absent from steps where it does not fit.
fn read_pins(reader: &mut Reader<'_>, scenario: &mut Scenario) {
    let setups = scenario.steps().iter().map(|step| &step.setup);
    let whiteboard = setups.filter(|setup| setup.space.whiteboard.is_some()).max_by_key(|setup| setup.space.last());
    let setup = whiteboard.unwrap_or(scenario.setup()).clone();
    reader.each("pin", &mut |item| {
        let pin = match setup.space.whiteboard {
            Some(_) => steps::read_placed_key(item, setup.space.last())?,
            None => Pin { key: decode(item)?, at: None },
        };
        pin.check(&setup)?;
        scenario.pin_from_start(pin)
    });
}
