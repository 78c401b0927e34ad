//! Find a key, and the pinned keys.

use std::rc::Rc;

use leptos::prelude::*;

use super::of_outcome;
use crate::analysis::Outcome;
use crate::limits::{self, shortened};
use crate::report::{tables, trace};
use crate::scenario::Pin;
use crate::ui::app::App;
use crate::ui::playback::Cue;
use crate::ui::widgets::{self, Button, group, input_of, labelled, rich, text, text_input};

pub fn set_key(app: App, key: &str) {
    app.edit_often(Cue::Keep, &|link| {
        limits::check_length("A key", key, limits::KEY_BYTES).map(|()| link.find = key.into())
    });
}

pub fn find(app: App) -> AnyView {
    let key = move || app.link.read().find.clone();
    let field = text_input("user:42", text(key), Rc::new(move |event| set_key(app, &input_of(&event).value())));
    let is_pinned = move || app.link.read().scenario.pins().iter().any(|pin| pin.key == key());
    let pin = Button::new("", "").labelled(move || if is_pinned() { "Unpin" } else { "Pin" }.into());
    let pin = pin.with("aria-disabled", move || key().is_empty()).on_click(move || {
        let (key, is_pinned) = untrack(|| (key(), is_pinned()));
        if is_pinned {
            unpin(app, &key);
        } else if !key.is_empty() {
            app.edit(Cue::Keep, &|link| link.scenario.pin(Pin { key: key.clone(), at: None }));
        }
    });
    let pins = widgets::show(move || app.setup().space.whiteboard.is_none(), move || pins(app));
    vec![group("row", vec![labelled("Find a key", field), pin]), of_outcome(app, steps), pins].into_any()
}

fn unpin(app: App, key: &str) {
    app.edit(Cue::Keep, &|link| {
        link.scenario.unpin(key);
        Ok(())
    });
}

fn steps(app: App, outcome: &Outcome) -> AnyView {
    let key = app.link.read().find.clone();
    widgets::when(!key.is_empty(), || {
        let line = |(heading, text): trace::Line| view! { <dt>{heading}</dt><dd>{rich(&text)}</dd> }.into_any();
        let lines: Vec<AnyView> = trace::trace(outcome, &key).into_iter().map(line).collect();
        view! { <section aria-label="Trace"><dl>{lines}</dl></section> }.into_any()
    })
}

pub fn pins(app: App) -> AnyView {
    of_outcome(app, |app, outcome| {
        let button = |pin: &Pin| {
            let key = pin.key.clone();
            Button::new("step", &format!("Unpin {}", shortened(&key, 16))).on_click(move || unpin(app, &key))
        };
        widgets::when(!outcome.question.pins.is_empty(), || {
            vec![
                widgets::table(&tables::pins(outcome)),
                group("wrap", outcome.question.pins.iter().map(button).collect()),
            ]
            .into_any()
        })
    })
}
