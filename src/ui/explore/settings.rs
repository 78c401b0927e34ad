//! The scheme, the one beside it, the hash function and the salt.

use std::sync::Arc;

use leptos::prelude::*;

use crate::named::Named;
use crate::scenario::{Change, Decimal, Scheme};
use crate::ui::app::App;
use crate::ui::browser;
use crate::ui::controls::{Button, button, choice, menu};
use crate::ui::element::show;
use crate::ui::playback::Cue;
use crate::ui::widgets::{group, hint};

pub fn shuffle(app: App) -> AnyView {
    button("Shuffle", move || {
        app.change(Ok(Change::Salt(format!("{}:", browser::random() % 1_000_000))));
    })
}

pub fn beside(app: App) -> AnyView {
    let rival = move || if schemes(app).0 == Scheme::Modulo { Scheme::Ring } else { Scheme::Modulo };
    let is_on = move || schemes(app).1 == Some(rival());
    let label = move || if rival() == Scheme::Modulo { "Beside mod N" } else { "Beside the ring" }.to_owned();
    let flip = move || set_schemes(app, schemes(app).0, Some(rival()).filter(|_| !is_on()));
    Button::new("").with("aria-pressed", is_on).on_click(flip).saying_live(label)
}

pub fn load_factor(app: App, label: &str) -> AnyView {
    app.setting(label, |setup| setup.cap.to_string(), |typed| Decimal::cap(typed).map(Change::Cap))
}

fn set_schemes(app: App, scheme: Scheme, versus: Option<Scheme>) {
    app.edit(Cue::PlayFrom(0.0), &|link| {
        (link.scenario.scheme, link.scenario.versus) = (scheme, versus);
        Ok(())
    });
}

fn schemes(app: App) -> (Scheme, Option<Scheme>) {
    let link = app.link.read();
    (link.scenario.scheme, link.scenario.versus)
}

pub fn settings(app: App) -> Vec<AnyView> {
    let titles: Vec<&str> = ["Nothing"].into_iter().chain(Scheme::ALL.iter().map(|option| option.2)).collect();
    let versus = menu(
        "Beside it",
        &titles,
        Arc::new(move || schemes(app).1.map_or(0, |versus| versus as usize + 1)),
        Box::new(move |index| {
            set_schemes(app, schemes(app).0, Scheme::ALL.get(index.wrapping_sub(1)).map(|option| option.0))
        }),
    );
    let is_bounded = move || schemes(app).0 == Scheme::Bounded || schemes(app).1 == Some(Scheme::Bounded);
    vec![
        group(
            "pair",
            vec![
                choice("Scheme", move || schemes(app).0, move |scheme| set_schemes(app, scheme, schemes(app).1)),
                versus,
            ],
        ),
        show(is_bounded, move || load_factor(app, "Load factor")),
        group(
            "pair",
            vec![
                choice(
                    "Hash function",
                    move || app.setup().space.hash,
                    move |hash| _ = app.change(Ok(Change::Hash(hash))),
                ),
                app.setting("Salt", |setup| setup.salt.clone(), |salt| Ok(Change::Salt(salt.into()))),
            ],
        ),
        hint("The salt goes before each node’s name when it is hashed. Keys are never salted."),
    ]
}
