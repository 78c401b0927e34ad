//! Explore: the picture, its sentence and timeline, and the controls.

mod amounts;
mod find;
mod load_table;
mod magnifier;
mod node_editor;
mod picture;
mod settings;
mod timeline;
mod whiteboard;

use leptos::prelude::*;

use super::app::App;
use crate::analysis::Outcome;
use crate::report::sentence::sentence;
use crate::report::tables;
use crate::scenario::Change;
use crate::scene::legend::legend;
use crate::scene::names_every_key;
use crate::ui::controls::Button;
use crate::ui::element::{all, el, live, nothing, plain, text};
use crate::ui::widgets::{self, fold, group, paragraph, section};

pub fn explore(app: App) -> AnyView {
    let stage_class = text(move || {
        match app.outcome.get() {
            Some(outcome) if outcome.sides.len() > 1 => "stage paired",
            Some(outcome) if outcome.ring_side().is_some() && !names_every_key(&outcome) => "stage round",
            _ => "stage",
        }
        .into()
    });
    let status = el("div").class("sentence").attr("role", "status").named("What happened");
    let stage = el("section").live_attr("class", stage_class).named("Picture").around(vec![
        status.holding(of_outcome(app, what_happened)),
        picture::picture(app),
        group("jobs", vec![widgets::progress_bar(app.counting), widgets::progress_bar(app.exporting)]),
    ]);
    let legend = of_outcome(app, |app, outcome| {
        all(legend(outcome, app.selected.get()).iter().map(|line| paragraph("", line)).collect())
    });
    let below = vec![
        section("panel stack", "Controls", panel(app)),
        magnifier::magnifier(app),
        timeline::timeline(app),
        group("legend", vec![legend]),
    ];
    all(vec![stage, group("below", below)])
}

/// A view of the figures on show.
fn of_outcome(app: App, view: fn(App, &Outcome) -> AnyView) -> AnyView {
    live(move || app.outcome.get().map_or_else(nothing, |outcome| view(app, &outcome)))
}

fn what_happened(_: App, outcome: &Outcome) -> AnyView {
    let sentence = sentence(outcome);
    all(vec![paragraph("headline", &sentence.headline), plain(" "), paragraph("detail", &sentence.detail)])
}

fn panel(app: App) -> Vec<AnyView> {
    let add = Button::new("primary").on_click(move || {
        app.change(Ok(Change::JOIN));
    });
    let flows = of_outcome(app, |app, outcome| {
        widgets::table(&tables::flows(outcome, "Keys moved", &outcome.main().tally.moves, app.selected.get()))
    });
    let folds = vec![
        fold("Who gave keys to whom", vec![flows]),
        fold("Names and whiteboard", vec![whiteboard::invitation(app)]),
        fold("Scheme and hash", settings::settings(app)),
    ];
    vec![
        group("actions", vec![add.saying("Add node"), settings::shuffle(app), settings::beside(app)]),
        whiteboard::whiteboard(app),
        amounts::amounts(app),
        load_table::load_table(app),
        node_editor::node_editor(app),
        find::find(app),
        group("folds", folds),
    ]
}
