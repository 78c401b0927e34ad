//! Explore as it is presented or embedded: the sentence, the picture and a few buttons.

use leptos::prelude::*;

use super::sentence::WhatHappened;
use super::topics::{self, TopicNote, TopicPager, TopicPicture, TopicTable};
use super::withheld::UntilPlayed;
use crate::scenario::link::Link;
use crate::scene::legend;
use crate::ui::app::use_app;
use crate::ui::components::{Toggle, remove_a_node};
use crate::ui::shell::Remote;

#[component]
pub fn Slide() -> impl IntoView {
    let (app, shows_table) = (use_app(), RwSignal::new(false));
    let topic = Memo::new(move |_| app.with_link(Link::topic));
    topics::provide_state(topic);
    let join = topics::use_join(topic);
    let is_wide =
        move || !topic.get().shows_piles() || app.outcome.get().is_some_and(|outcome| outcome.results.len() > 1);

    view! {
        <div class="slide" class:wide=is_wide>
            // Long words may scroll, so the keyboard has to be able to reach them.
            <section class="speech" aria-label="Words" tabindex="0">
                <WhatHappened />
            </section>
            <div class="show">
                <TopicPicture topic />
                <Show when=move || topic.get().shows_piles()>
                    <p class="sampling">{move || app.outcome.get().map(|outcome| legend::sampling(&outcome))}</p>
                </Show>
                <TopicNote topic class="sampling" />
                <Show when=move || shows_table.get()>
                    <div class="overlay stack">
                        <UntilPlayed><TopicTable topic /></UntilPlayed>
                    </div>
                </Show>
            </div>
            <Remote>
                <TopicPager />
                <div class="changes">
                    <button data-key="a" on:click=move |_| _ = app.edit(join())>"Add node"</button>
                    <button data-key="r" aria-label="Remove a node" on:click=move |_| remove_a_node(app)>"Remove"</button>
                    <Toggle is_on=shows_table on_toggle=move |shows| shows_table.set(shows) attr:data-key="t">
                        "Table"
                    </Toggle>
                </div>
            </Remote>
        </div>
    }
}
