//! The scheme, the one beside it, the hash function and the salt.

use leptos::prelude::*;

use crate::scenario::{Change, Scheme};
use crate::ui::app::App;
use crate::ui::browser;
use crate::ui::controls::{Button, button, choice, entry};
use crate::ui::playback::Cue;
use crate::ui::widgets::{group, hint};

pub fn shuffle(app: App) -> AnyView {
    button("Shuffle", move || {
        app.change(Ok(Change::Salt(format!("{}:", browser::random() % 1_000_000))));
    })
}

pub fn beside(app: App) -> AnyView {
    let rival = move || if app.link.read().scenario.scheme == Scheme::Modulo { Scheme::Ring } else { Scheme::Modulo };
    let is_on = move || app.link.read().scenario.versus == Some(rival());
    let label = move || if rival() == Scheme::Modulo { "Beside mod N" } else { "Beside the ring" }.to_owned();
    Button::new("")
        .with("aria-pressed", is_on)
        .on_click(move || {
            let versus = untrack(|| Some(rival()).filter(|_| !is_on()));
            app.edit(Cue::PlayFrom(0.0), &|link| {
                link.scenario.versus = versus;
                Ok(())
            });
        })
        .saying_live(label)
}

pub fn settings(app: App) -> Vec<AnyView> {
    let set_scheme = move |scheme| {
        app.edit(Cue::PlayFrom(0.0), &|link| {
            link.scenario.scheme = scheme;
            Ok(())
        });
    };
    let set_hash = move |hash| {
        app.change(Ok(Change::Hash(hash)));
    };
    vec![
        choice("Scheme", move || app.link.read().scenario.scheme, set_scheme),
        group(
            "pair",
            vec![
                choice("Hash function", move || app.setup().space.hash, set_hash),
                entry("Salt", move || app.setup().salt.clone(), move |salt| app.change(Ok(Change::Salt(salt.into())))),
            ],
        ),
        hint("The salt goes before each node’s name when it is hashed. Keys are never salted."),
    ]
}
