//! The controls beside the picture: those that every topic has, the topic's own, and a few more that fold away.

use leptos::prelude::*;

use super::code::ShowCode;
use super::demo_editor::DemoEditor;
use super::find::FindKey;
use super::load_table::LoadTable;
use super::positions::positions;
use super::things_to_try::ThingsToTry;
use super::topics::{RingButtons, TopicControls, TopicFolds, TopicSelection};
use super::transfers::Transfers;
use super::withheld::UntilPlayed;
use crate::report::caveats::caveats;
use crate::scenario::Change;
use crate::scenario::link::Topic;
use crate::ui::app::use_app;
use crate::ui::components::{Amounts, Choice, Disclosure, NodeButtons, PairForm, RichText, SettingField};

#[component]
pub fn Panel(topic: Memo<Topic>) -> impl IntoView {
    let app = use_app();
    // A link that names no topic gets every documented control, as scripts and old instructions expect.
    let shows_all = Memo::new(move |_| app.with_link(|link| matches!(link.topic, None | Some(Topic::Ring))));
    // Someone who opens a scenario's link has come for its figures, so those go before the suggestions.
    let has_brought_work = untrack(|| app.with_link(|link| !link.is_untouched()));
    let leads_with_figures = move || has_brought_work && app.with_link(|link| link.topic.is_none());
    let is_board = move || matches!(topic.get(), Topic::Whiteboard | Topic::Quorums);
    let is_hashed = move || !is_board() && topic.get() != Topic::Chord;
    let leads_with_sliders = move || shows_all.get() || topic.get() == Topic::Cache;
    let general = || view! { <NodeButtons /> <Amounts /> };

    view! {
        <section class="panel" class:figures-first=leads_with_figures aria-label="Controls">
            <Show when=move || app.is_authoring.get()>
                <DemoEditor />
            </Show>
            <Show when=is_hashed>
                <div class="stack">
                    <NodeButtons />
                    <Show when=leads_with_sliders>
                        <Amounts />
                    </Show>
                </div>
            </Show>
            <div class="stack">
                <TopicControls topic />
                <Show when=move || is_hashed() && !leads_with_sliders()>
                    <Amounts />
                </Show>
                <Show when=move || shows_all.get()>
                    {move || is_board().then(general)}
                    <RingButtons />
                </Show>
                <Caveats />
            </div>
            <ThingsToTry topic />
            <div class="folds">
                <TopicFolds topic shows_all />
            </div>
            <TopicSelection topic />
        </section>
    }
}

#[component]
pub fn Folds(topic: Topic, shows_all: bool) -> impl IntoView {
    let has_code = matches!(topic, Topic::Ring | Topic::Whiteboard | Topic::Replicas);
    view! {
        <Disclosure title="Load per node" open=shows_all>
            <UntilPlayed><LoadTable /></UntilPlayed>
        </Disclosure>
        <Disclosure title="Follow one key" open=shows_all || matches!(topic, Topic::Schemes | Topic::Systems)>
            <FindKey />
        </Disclosure>
        <Disclosure title="Who gave keys to whom">
            <UntilPlayed><Transfers /></UntilPlayed>
        </Disclosure>
        {has_code.then(|| view! { <Disclosure title="Show code"><ShowCode /></Disclosure> })}
        <Disclosure title="Advanced">
            <Advanced />
        </Disclosure>
    }
}

/// Settings that the scheme on show cannot honour.
#[component]
fn Caveats() -> impl IntoView {
    let app = use_app();
    let offers_vnodes = move || app.with_link(|link| link.topic != Some(Topic::Schemes));
    let notes = Memo::new(move |_| app.outcome.get().map(|now| caveats(&now, offers_vnodes())).unwrap_or_default());
    move || notes.get().into_iter().map(|text| view! { <p class="note"><RichText text /></p> }).collect_view()
}

#[component]
fn Advanced() -> impl IntoView {
    let app = use_app();
    let join = move |[name, at]: [String; 2]| {
        app.try_edit(positions(&app.setup.get_untracked(), &at).map(|at| Change::Add { name: Some(name), at }))
    };
    view! {
        <Show when=move || !app.setup.read().system.is_real()>
            <div class="row">
                <Choice
                    label="Hash function"
                    chosen=move || app.setup.read().space.hash
                    on_choose=move |hash| _ = app.edit(Change::Hash(hash))
                />
                <SettingField label="Salt" read=|setup| setup.salt.clone() change=|salt| Ok(Change::Salt(salt.into())) />
            </div>
            <p class="hint">"The salt goes before each node’s name when it is hashed. Keys are never salted."</p>
        </Show>
        <PairForm
            fields=[("New node’s name", "cache-1"), ("Positions", "hashed")]
            action="Join"
            on_submit=Callback::new(join)
        />
    }
}
