//! Explore: a picture with its sentence and timeline, and the controls of one topic at a time.

mod code;
mod demo_editor;
mod find;
mod focus;
mod load_table;
mod magnifier;
mod node_editor;
mod pager;
mod panel;
mod picture;
mod positions;
mod sentence;
mod slide;
mod things_to_try;
mod timeline;
mod topics;
mod transfers;
mod withheld;

use leptos::prelude::*;

pub use slide::Slide;

use super::app::use_app;
use super::browser;
use super::components::RichText;
use super::shell::ViewLink;
use crate::named::Named;
use crate::scenario::link::{Link, Page, Topic};
use crate::scene::legend::legend;
use magnifier::Magnifier;
use panel::Panel;
use sentence::WhatHappened;
use timeline::{Timeline, UndoButtons};
use topics::{TopicNote, TopicPicture};

#[component]
pub fn Explore() -> impl IntoView {
    let app = use_app();
    let topic = Memo::new(move |_| app.with_link(Link::topic));
    topics::provide_state(topic);

    view! {
        <div class="explore" on:click=focus::keep_nearby>
            <h1 class="unseen">"Explore: " {move || topic.get().title()}</h1>
            <div class="topics">
                <TopicTabs topic />
                <UndoButtons />
            </div>
            <section class="stage" aria-label="Picture">
                <WhatHappened />
                <TopicPicture topic />
            </section>
            <div class="under-stage">
                <Panel topic />
                <Magnifier />
                <Show when=move || topic.get().shows_piles()>
                    <Legend />
                </Show>
                <TopicNote topic class="legend" />
                <Timeline />
            </div>
        </div>
    }
}

#[component]
fn TopicTabs(topic: Memo<Topic>) -> impl IntoView {
    // On a phone the row scrolls.
    Effect::new(move || {
        topic.track();
        browser::reveal(".topics [aria-current]");
    });
    let tab = move |&(tab, _, title): &(Topic, &str, &'static str)| {
        view! {
            <ViewLink page=Page::Explore topic=tab attr:aria-current=move || (topic.get() == tab).then_some("page")>
                {title}
            </ViewLink>
        }
    };
    view! { <nav aria-label="Topics">{Topic::ALL.iter().map(tab).collect_view()}</nav> }
}

#[component]
fn Legend() -> impl IntoView {
    let app = use_app();
    let lines = Memo::new(move |_| app.outcome.get().map(|outcome| legend(&outcome, app.selected.get())));
    let line = |text| view! { <span><RichText text /></span>" " };
    view! { <p class="legend">{move || lines.get().into_iter().flatten().map(line).collect_view()}</p> }
}
