//! What an import was understood to be, shown before it is applied.

use super::{Rich, Table, code};
use crate::import::nodes::NodeList;
use crate::limits::shortened;
use crate::named::Named;
use crate::numbers::{counted, fixed};
use crate::rich;
use crate::scenario::{KeyFile, Setup};

const MOST_NODES: usize = 60;
const MOST_KEYS: u32 = 8;

pub fn nodes(list: &NodeList, now: &Setup) -> Table {
    let mut table =
        Table::new(&format!("Understood: {}", counted(list.nodes.len() as u32, "node")), &["Name", "Settings"]);
    for node in list.nodes.iter().take(MOST_NODES) {
        let settings: Vec<String> =
            node.attributes().iter().map(|(name, value)| format!("{name}={}", shortened(value, 24))).collect();
        table.rows.push(vec![rich![code(&node.name)], rich![settings.join(" ")]]);
    }
    let staying = list.nodes.iter().filter(|node| now.seat_of(&node.name).is_ok()).count();
    let effect = match list.system.filter(|&system| system != now.system) {
        Some(system) => format!("It starts a new {} cluster.", system.title()),
        None if staying == 0 => "It shares no node with the present list, so it starts a new cluster.".into(),
        None => format!("{staying} stay, {} join and {} leave.", list.nodes.len() - staying, now.nodes.len() - staying),
    };
    table.note = [&[effect][..], &list.notes].concat().join(" ");
    table
}

pub fn keys(file: &KeyFile, notes: &[String]) -> Table {
    let headers: &[&str] = if file.has_requests { &["First keys", "Requests"] } else { &["First keys"] };
    let mut table = Table::new(&format!("Understood: {}", counted(file.count, "key")), headers);
    for (list, id) in file.contents.iter().flat_map(|list| (0..list.count().min(MOST_KEYS)).map(move |id| (list, id))) {
        let requests = list.requests.get(id as usize).map(|&requests| rich![fixed(requests, 0)]);
        let key: Rich = rich![code(&shortened(&String::from_utf8_lossy(list.get(id)), 60))];
        table.rows.push([key].into_iter().chain(requests).collect());
    }
    table.note = [notes, &["Imported keys stay in this tab, and out of links.".into()]].concat().join(" ");
    table
}
