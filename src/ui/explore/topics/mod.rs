//! What each topic of Explore puts on the stage, in the panel and on a slide.

mod cache;
mod chord;
mod hot_keys;
pub mod quorums;
mod replicas;
mod ring;
mod schemes;
mod systems;
mod whiteboard;

use leptos::prelude::*;

pub use ring::RingButtons;

use super::load_table::LoadTable;
use super::magnifier::MagnifyButton;
use super::node_editor::SelectedNode;
use super::pager::StepPager;
use super::panel::Folds;
use super::picture::Picture;
use crate::report::sentence::Sentence;
use crate::scenario::link::Topic;
use crate::scenario::{Change, Scenario};
use crate::ui::app::use_app;
use crate::ui::stepping::Shown;
use chord::Chord;
use quorums::Quorums;

/// Sets up what a topic's picture and its controls share.
pub fn provide_state(topic: Memo<Topic>) {
    cache::provide_state(topic);
    quorums::provide_state(topic);
    chord::provide_state(topic);
}

#[component]
pub fn TopicPicture(topic: Memo<Topic>) -> impl IntoView {
    view! {
        <Show when=move || topic.get().shows_piles()>
            <Picture />
            <MagnifyButton />
        </Show>
        {move || match topic.get() {
            Topic::Cache => cache::CachePicture().into_any(),
            Topic::Quorums => quorums::QuorumPicture().into_any(),
            Topic::Chord => chord::ChordPicture().into_any(),
            _ => ().into_any(),
        }}
    }
}

#[component]
pub fn TopicControls(topic: Memo<Topic>) -> impl IntoView {
    move || match topic.get() {
        // The ring's controls are the ones that every topic starts from.
        Topic::Ring => ().into_any(),
        Topic::Whiteboard => view! { <whiteboard::Whiteboard /> }.into_any(),
        Topic::Replicas => view! { <replicas::Replicas /> }.into_any(),
        Topic::HotKeys => view! { <hot_keys::HotKeys /> }.into_any(),
        Topic::Cache => view! { <cache::CacheControls /> }.into_any(),
        Topic::Quorums => view! { <quorums::QuorumControls /> }.into_any(),
        Topic::Chord => view! { <chord::ChordControls /> }.into_any(),
        Topic::Schemes => view! { <schemes::Schemes /> }.into_any(),
        Topic::Systems => view! { <systems::Systems /> }.into_any(),
    }
}

/// Gives the sentence of a topic that is about something other than where the keys went.
pub fn use_own_sentence() -> impl Fn(&Shown) -> Option<Sentence> {
    let (chord, quorums) = (expect_context::<Chord>(), expect_context::<Quorums>());
    move |shown| {
        let is_revealed = matches!(shown, Shown::All | Shown::Beats(_));
        chord.sentence().filter(|_| is_revealed).or_else(|| quorums.sentence(shown))
    }
}

/// Gives the change that Add node makes.
pub fn use_join(topic: Memo<Topic>) -> impl Fn() -> Change + Copy {
    let chord = expect_context::<Chord>();
    move || if topic.get_untracked() == Topic::Chord { chord.join() } else { Change::JOIN }
}

/// What the picture leaves out, where it has no legend.
#[component]
pub fn TopicNote(topic: Memo<Topic>, class: &'static str) -> impl IntoView {
    move || (topic.get() == Topic::Chord).then(|| view! { <chord::ChordCaveats class /> })
}

/// `shows_all` asks for every documented control.
#[component]
pub fn TopicFolds(topic: Memo<Topic>, shows_all: Memo<bool>) -> impl IntoView {
    move || match (topic.get(), shows_all.get()) {
        (Topic::Chord, _) => view! { <chord::ChordFolds /> }.into_any(),
        (Topic::Quorums, false) => view! { <quorums::QuorumFolds /> }.into_any(),
        (topic @ Topic::Quorums, true) => view! { <quorums::QuorumFolds /> <Folds topic shows_all=true /> }.into_any(),
        (topic, shows_all) => view! { <Folds topic shows_all /> }.into_any(),
    }
}

/// The controls of the node that is selected.
#[component]
pub fn TopicSelection(topic: Memo<Topic>) -> impl IntoView {
    view! {
        <Show when=move || topic.get() == Topic::Quorums fallback=SelectedNode>
            <quorums::SelectedReplica />
        </Show>
    }
}

/// The table that a slide lays over its picture.
#[component]
pub fn TopicTable(topic: Memo<Topic>) -> impl IntoView {
    move || match topic.get() {
        Topic::Chord => view! { <chord::FingerTable /> }.into_any(),
        Topic::Quorums => view! { <quorums::Copies /> }.into_any(),
        _ => view! { <h2>"Load per node"</h2> <LoadTable /> }.into_any(),
    }
}

/// A slide's Previous and Next, if there is anything to step through.
#[component]
pub fn TopicPager() -> impl IntoView {
    let (app, chord) = (use_app(), expect_context::<Chord>());
    view! {
        <Show when=move || chord.has_lookup()>
            <chord::HopPager />
        </Show>
        <Show when=move || { app.with_scenario(Scenario::last_step) > 0 && !chord.has_lookup() }>
            <StepPager />
        </Show>
    }
}
