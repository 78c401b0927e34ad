//! A fragment, read as far as it makes sense.

use super::escape::decode;
use super::{Database, Link, VERSION, steps};
use crate::hash::HashFn;
use crate::limits::{self, Limit, Refusal, quoted};
use crate::named::Named;
use crate::scenario::{Change, Pin, Points, Scenario, Scheme, Setup};

const DEFAULT_NODES: u32 = 4;

/// The parameters not yet read, and the problems met so far.
struct Reader<'a> {
    unread: Vec<(&'a str, &'a str)>,
    problems: Vec<Refusal>,
}

impl<'a> Reader<'a> {
    fn has(&self, name: &str) -> bool {
        self.unread.iter().any(|parameter| parameter.0.eq_ignore_ascii_case(name))
    }

    /// A parameter's value, still escaped.
    fn take(&mut self, name: &str) -> Option<&'a str> {
        let index = self.unread.iter().position(|parameter| parameter.0.eq_ignore_ascii_case(name))?;
        let value = self.unread.remove(index).1;
        if self.has(name) {
            self.problems.push(Refusal(format!("{} is given more than once; the first is used.", quoted(name))));
            self.unread.retain(|parameter| !parameter.0.eq_ignore_ascii_case(name));
        }
        Some(value)
    }

    /// Hands a parameter's text to `use_it`, and notes a refusal.
    fn value(&mut self, name: &str, use_it: &mut dyn FnMut(&str) -> Result<(), Refusal>) {
        if let Some(value) = self.take(name) {
            self.problems.extend(decode(value).and_then(|text| use_it(&text)).err());
        }
    }

    fn number(&mut self, name: &str, limit: Limit) -> Option<u64> {
        let mut number = None;
        self.value(name, &mut |text| limit.parse(text).map(|parsed| number = Some(parsed)));
        number
    }

    fn small(&mut self, name: &str, limit: Limit) -> Option<u32> {
        self.number(name, limit).map(|number| number as u32)
    }

    fn text(&mut self, name: &str, what: &str, most: usize) -> String {
        let mut kept = String::new();
        self.value(name, &mut |text| limits::check_length(what, text, most).map(|()| kept = text.to_owned()));
        kept
    }

    fn choice<T: Named>(&mut self, name: &str) -> Option<T> {
        let mut choice = None;
        self.value(name, &mut |text| T::parse(name, text).map(|parsed| choice = Some(parsed)));
        choice
    }

    /// Hands each item of a list, still escaped, to `use_it`. A problem is noted once.
    fn each(&mut self, name: &str, use_it: &mut dyn FnMut(&str) -> Result<(), Refusal>) {
        for item in items(self.take(name)) {
            let problem = use_it(item).err().filter(|problem| self.problems.last() != Some(problem));
            self.problems.extend(problem);
        }
    }
}

fn items(list: Option<&str>) -> impl Iterator<Item = &str> {
    list.unwrap_or_default().split(',').filter(|item| !item.is_empty())
}

pub fn read(fragment: &str) -> (Link, Vec<Refusal>) {
    let parameters = fragment.split('&').filter(|part| !part.is_empty());
    let unread = parameters.map(|part| part.split_once('=').unwrap_or((part, ""))).collect();
    let mut reader = Reader { unread, problems: Vec::new() };
    if let Some(version) = reader.take("v").filter(|version| *version != VERSION) {
        let version = quoted(version);
        reader.problems.push(Refusal(format!("The link's format is {version}, but this page reads format {VERSION}.")));
    }

    let mut scenario = Scenario::new(read_start(&mut reader));
    scenario.scheme = reader.choice::<Scheme>("scheme").unwrap_or_default();
    scenario.versus = reader.choice("vs");
    read_history(&mut reader, &mut scenario);
    read_pins(&mut reader, &mut scenario);
    let step = reader.number("step", Limit::new("step", 0, scenario.last_step() as u64));
    scenario.seek(step.map_or(usize::MAX, |step| step as usize));
    let find = reader.text("find", "A key", limits::KEY_BYTES);
    let page = reader.choice("view").unwrap_or_default();
    scenario.client = reader.choice("client").unwrap_or_default();
    let database = Database {
        gigabytes: reader.small("gb", limits::GIGABYTES).unwrap_or(Database::DEFAULT.gigabytes),
        megabytes_per_second: reader
            .small("rate", limits::TRANSFER_RATE)
            .unwrap_or(Database::DEFAULT.megabytes_per_second),
    };

    for (name, _) in reader.unread {
        reader.problems.push(Refusal(format!("{} is not a parameter that this page knows.", quoted(name))));
    }
    (Link { scenario, find, page, database }, reader.problems)
}

fn read_start(reader: &mut Reader<'_>) -> Setup {
    let mut start = Setup::default();
    start.space.hash = reader.choice::<HashFn>("hash").unwrap_or_default();
    start.space.whiteboard = reader.number("space", limits::RING_SIZE);
    start.salt = reader.text("salt", "A salt", limits::NAME_BYTES);
    // A whiteboard that types its own points or keys gets no unasked-for ones.
    if start.space.whiteboard.is_some() && (reader.has("at") || reader.has("pin")) {
        start.keys = 0;
        if reader.has("at") {
            start.vnodes = 1;
        }
    }
    start.vnodes = reader.small("vnodes", limits::VIRTUAL_NODES).unwrap_or(start.vnodes);
    start.keys = reader.small("keys", limits::KEYS).unwrap_or(start.keys);
    start.replicas = reader.small("replicas", limits::REPLICAS).unwrap_or(start.replicas);

    let lists_nodes = reader.has("names") || reader.has("at");
    reader.each("names", &mut |name| start.join(Some(&decode(name)?), Points::at(&[])));
    let named = start.nodes.len() as u32;
    let nodes = reader.small("nodes", Limit { least: named.into(), ..limits::NODES });
    let resized = start.resize(nodes.unwrap_or(if lists_nodes { named } else { DEFAULT_NODES }));
    reader.problems.extend(resized.err());
    reader.each("at", &mut |item| place(&start, item).map(|placed| start = placed));
    start
}

/// Adds the point `name:position`, and its node if that is new.
fn place(start: &Setup, item: &str) -> Result<Setup, Refusal> {
    let Some((name, position)) = item.rsplit_once(':') else {
        return Err(Refusal(format!("A placed point is written like A:10, not {}.", quoted(item))));
    };
    let (name, position) = (decode(name)?.trim().to_owned(), limits::POSITION.parse(&decode(position)?)?);
    let change = match start.seat_of(&name) {
        Ok(seat) => Change::Place { at: [start.nodes[seat].points.chosen(), vec![position]].concat(), node: name },
        Err(_) => Change::Add { name: Some(name), at: vec![position] },
    };
    change.applied_to(start)
}

fn read_history(reader: &mut Reader<'_>, scenario: &mut Scenario) {
    for (number, step) in (1u32..).zip(items(reader.take("do"))) {
        if let Err(cause) = steps::read(step).and_then(|change| scenario.apply(change)) {
            // Later changes build on this one, so they would not mean what their author meant.
            let step = quoted(step);
            reader.problems.push(Refusal(format!("The history stops before change {number}, {step}. {cause}")));
            return;
        }
    }
}

fn read_pins(reader: &mut Reader<'_>, scenario: &mut Scenario) {
    // A pin has to fit only the step at which it was made, which may be the largest ring's.
    let size = |step: &usize| scenario.steps()[*step].setup.space.last();
    scenario.seek((0..=scenario.last_step()).max_by_key(size).unwrap_or_default());
    let on_whiteboard = scenario.setup().space.whiteboard.is_some();
    reader.each("pin", &mut |item| {
        let pin = match item.rsplit_once(':').filter(|_| on_whiteboard) {
            Some((key, position)) => Pin { key: decode(key)?, at: Some(limits::POSITION.parse(&decode(position)?)?) },
            None => Pin { key: decode(item)?, at: None },
        };
        scenario.pin(pin)
    });
}
