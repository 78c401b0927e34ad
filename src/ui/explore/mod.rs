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
use super::widgets::{self, Button, fold, group, live, paragraph};
use crate::analysis::Outcome;
use crate::report::sentence::sentence;
use crate::report::tables;
use crate::scenario::Change;
use crate::scene::legend::legend;

pub fn explore(app: App) -> AnyView {
    let stage_class =
        widgets::text(move || if app.link.read().scenario.versus.is_some() { "stage paired" } else { "stage" }.into());
    view! {
        <section class=stage_class aria-label="Picture">
            <div class="sentence" role="status" aria-label="What happened">{of_outcome(app, what_happened)}</div>
            {picture::picture(app)}
            {group("jobs", vec![widgets::progress_bar(app.counting), widgets::progress_bar(app.exporting)])}
        </section>
        <div class="below">
            <section class="panel stack" aria-label="Controls">{panel(app)}</section>
            {magnifier::magnifier(app)}
            {timeline::timeline(app)}
            {group("legend", vec![of_outcome(app, |app, outcome| {
                legend(outcome, app.selected.get()).iter().map(|line| paragraph("", line)).collect::<Vec<_>>().into_any()
            })])}
        </div>
    }
    .into_any()
}

/// A view of the figures on show.
fn of_outcome(app: App, view: fn(App, &Outcome) -> AnyView) -> AnyView {
    live(move || app.outcome.get().map_or_else(widgets::nothing, |outcome| view(app, &outcome)))
}

fn what_happened(_: App, outcome: &Outcome) -> AnyView {
    let sentence = sentence(outcome);
    vec![paragraph("headline", &sentence.headline), " ".to_owned().into_any(), paragraph("detail", &sentence.detail)]
        .into_any()
}

fn panel(app: App) -> Vec<AnyView> {
    let add = Button::new("primary", "Add node").on_click(move || {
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
        group("actions", vec![add, settings::shuffle(app), settings::beside(app)]),
        whiteboard::whiteboard(app),
        amounts::amounts(app),
        load_table::load_table(app),
        node_editor::node_editor(app),
        find::find(app),
        group("folds", folds),
    ]
}
