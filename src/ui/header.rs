//! The top bar, and the Share menu.

use leptos::prelude::*;

use super::app::App;
use super::browser::download::Download;
use super::browser::{self, address};
use super::controls::{Button, button, copy_button, key_of, target, text_input};
use super::element::{el, show, text};
use super::widgets::group;
use crate::named::Named;
use crate::report::csv;
use crate::scenario::link::{Link, Page};

pub fn header(app: App) -> AnyView {
    el("header").around(vec![
        el("h1").holding(el("a").attr("href", "#").saying("Ringside")),
        el("nav").named("Views").around(Page::ALL.iter().map(|page| tab(app, page.0)).collect()),
        share(app),
    ])
}

/// A real link, so that Back and opening in a new tab both work.
fn tab(app: App, page: Page) -> AnyView {
    let address =
        text(
            move || {
                if page.is_course() {
                    format!("#view={}", page.name())
                } else {
                    Link { page, ..app.link.get() }.write()
                }
            },
        );
    let current = text(move || if app.link.read().page == page { "page" } else { "false" }.into());
    el("a").live_attr("href", address).live_attr("aria-current", current).saying(page.title())
}

fn share(app: App) -> AnyView {
    let is_open = RwSignal::new(false);
    let close_unless_inside = move |event: web_sys::Event| {
        let is_inside = target(&event).closest(".share").is_ok_and(|found| found.is_some());
        let is_escape = key_of(&event) == "Escape";
        if is_open.get_untracked() && (is_escape || (!is_inside && event.type_() != "keydown")) {
            is_open.set(false);
        }
    };
    for event in ["pointerdown", "focusin", "keydown"] {
        browser::listen(&document(), event, Box::new(close_unless_inside));
    }
    let toggle = Button::new("quiet").with("aria-expanded", move || is_open.get());
    let toggle = toggle.on_click(move || is_open.set(!is_open.get_untracked())).saying("Share");
    group("share", vec![toggle, show(move || is_open.get(), move || menu(app))])
}

fn menu(app: App) -> AnyView {
    let link =
        move || address::with_fragment(&if app.is_in_course() { address::fragment() } else { app.link.read().write() });
    group(
        "menu stack",
        vec![
            text_input("", text(link)).attr("readonly", "").named("Link to this page").view(),
            copy_button("Copy link", link),
            show(move || !app.is_in_course(), move || button("Download keys (CSV)", move || download_keys(app))),
        ],
    )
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
        if let Err(refusal) = file.save("ringside-keys.csv", "text/csv;charset=utf-8") {
            app.alert.set(refusal.0);
        }
    });
}
