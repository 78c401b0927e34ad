//! Naming nodes, and the whiteboard: a small ring with typed positions.

use leptos::prelude::*;

use super::find;
use crate::limits::{self, POSITION, Refusal};
use crate::scenario::link::{OPENING, WHITEBOARD};
use crate::scenario::{Change, Pin};
use crate::ui::app::App;
use crate::ui::browser::address;
use crate::ui::controls::{button, entry, form};
use crate::ui::element::{all, show};
use crate::ui::playback::Cue;
use crate::ui::widgets::{group, hint, section};

thread_local! {
    /// Where Leave goes back to.
    static LEFT_BEHIND: std::cell::Cell<Option<String>> = const { std::cell::Cell::new(None) };
}

/// Positions separated by commas, semicolons or spaces.
pub fn positions(typed: &str) -> Result<Vec<u64>, Refusal> {
    typed.split([',', ';', ' ']).filter(|part| !part.is_empty()).map(|part| POSITION.parse(part)).collect()
}

fn is_on_whiteboard(app: App) -> bool {
    app.setup().space.whiteboard.is_some()
}

pub fn invitation(app: App) -> AnyView {
    let start = move || {
        LEFT_BEHIND.set(Some(app.link.read_untracked().write()));
        address::go(WHITEBOARD);
    };
    let away = move || {
        let join =
            move |name: &str, at: &str| app.change(positions(at).map(|at| Change::Add { name: Some(name.into()), at }));
        all(vec![
            form([("New node’s name", "cache-1"), ("Positions", "hashed")], "Join", Box::new(join)),
            hint("A whiteboard is a small ring, such as 0 to 99, where you type every position."),
            button("Start a whiteboard", start),
        ])
    };
    all(vec![
        hint("To rename a node or move its points, select it in the table."),
        show(move || !is_on_whiteboard(app), away),
    ])
}

pub fn whiteboard(app: App) -> AnyView {
    show(move || is_on_whiteboard(app), move || board(app))
}

fn board(app: App) -> AnyView {
    let size = move || app.setup().space.whiteboard.unwrap_or_default();
    let join = move |name: &str, at: &str| {
        let name = Some(name.to_owned()).filter(|name| !name.is_empty() || at.trim().is_empty());
        app.change(positions(at).map(|at| Change::Add { name, at }))
    };
    let put = move |key: &str, at: &str| {
        let at = Some(at).filter(|at| !at.trim().is_empty()).map(|at| untrack(|| app.setup()).space.limit().parse(at));
        app.edit(Cue::Keep, &|link| link.scenario.pin(Pin { key: key.into(), at: at.clone().transpose()? }))
    };
    let resize = move |typed: &str| app.change(limits::RING_SIZE.parse(typed).map(Change::RingSize));
    let parts = vec![
        form([("Node", "D"), ("Node’s position", "30")], "Place node", Box::new(join)),
        form([("Key", "dave"), ("Key’s position", "70")], "Place key", Box::new(put)),
        find::pins(app),
        group(
            "row",
            vec![
                entry("Ring size", move || size().to_string(), resize),
                button("Wipe", move || address::go(&format!("#space={}&nodes=0&vnodes=1&keys=0", untrack(size)))),
                button("Leave", || address::go(&LEFT_BEHIND.take().unwrap_or_else(|| OPENING.into()))),
            ],
        ),
    ];
    section("card stack", "Whiteboard", parts)
}
