//! The top bar, and the Share menu.

use leptos::prelude::*;

use super::app::App;
use super::browser::download::Download;
use super::browser::{self, address};
use super::widgets::{self, Button, button, group};
use crate::report::csv;

pub fn header(app: App) -> AnyView {
    view! {
        <header>
            <h1><a href="#">"Ringside"</a></h1>
            <p class="tagline">"Consistent hashing, one change at a time"</p>
            {share(app)}
        </header>
    }
    .into_any()
}

fn share(app: App) -> AnyView {
    let is_open = RwSignal::new(false);
    let close_unless_inside = move |event: web_sys::Event| {
        let is_inside = event_target::<web_sys::Element>(&event).closest(".share").is_ok_and(|found| found.is_some());
        let is_escape =
            wasm_bindgen::JsCast::dyn_ref::<web_sys::KeyboardEvent>(&event).is_some_and(|key| key.key() == "Escape");
        if is_open.get_untracked() && (is_escape || (!is_inside && event.type_() != "keydown")) {
            is_open.set(false);
        }
    };
    for event in ["pointerdown", "focusin", "keydown"] {
        browser::listen(&document(), event, Box::new(close_unless_inside));
    }
    let toggle = Button::new("quiet", "Share").with("aria-expanded", move || is_open.get());
    let toggle = toggle.on_click(move || is_open.set(!is_open.get_untracked()));
    group("share", vec![toggle, widgets::show(move || is_open.get(), move || menu(app))])
}

fn menu(app: App) -> AnyView {
    let note = RwSignal::new(String::new());
    let link = move || address::with_fragment(&app.link.read().write());
    let copy = move || {
        let told = move |is_copied| {
            note.try_set(
                if is_copied { "Link copied." } else { "The browser would not copy. Select the link above." }.into(),
            );
        };
        browser::copy(&untrack(link), told);
    };
    view! {
        <div class="menu stack">
            <input type="text" readonly aria-label="Link to this scenario" prop:value=widgets::text(link) />
            {button("Copy link", copy)}
            {button("Download keys (CSV)", move || download_keys(app))}
            <p class="hint" aria-live="polite">{widgets::text(move || note.get())}</p>
        </div>
    }
    .into_any()
}

fn download_keys(app: App) {
    app.exporting.start(async move |work| {
        // The file is of the scenario asked for, even if its figures are still on their way.
        while app.counting.is_running.get_untracked() {
            work.begin("Waiting for the figures").await;
        }
        let Some(outcome) = app.outcome.get_untracked() else { return };
        let mut file = Download::default();
        csv::write(&outcome, work, &mut |bytes| file.push(bytes)).await;
        if file.save("ringside-keys.csv", "text/csv;charset=utf-8").is_err() {
            app.alert.set("The browser could not make the file. Try fewer keys.".into());
        }
    });
}
