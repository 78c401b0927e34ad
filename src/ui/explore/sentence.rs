//! The step's caption, and what happened, or what is about to.

use leptos::prelude::*;

use super::topics;
use crate::analysis::When;
use crate::numbers::counted;
use crate::report::costs::price_of_a_move;
use crate::report::sentence::{Sentence, invitation};
use crate::rich;
use crate::scenario::link::Topic;
use crate::scenario::{Scenario, Scheme};
use crate::session::Move;
use crate::ui::app::use_app;
use crate::ui::components::RichText;
use crate::ui::playback::Cue;
use crate::ui::stepping::{self, Shown};

#[component]
pub fn WhatHappened() -> impl IntoView {
    let app = use_app();
    // Memos, so that typing a caption does not have the sentence built and read out again.
    let shown = Memo::new(move |_| Shown::of(app));
    let is_fresh = Memo::new(move |_| app.with_scenario(Scenario::last_step) == 0);
    let price = Memo::new(move |_| {
        app.with_link(|link| {
            (link.topic() == Topic::Cache).then(|| price_of_a_move(link.service, link.scenario.setup()))
        })
    });
    let own_sentence = topics::use_own_sentence();
    let sentence = Memo::new(move |_| {
        if let Some(sentence) = own_sentence(&shown.read()) {
            return sentence;
        }
        let Some(outcome) = app.outcome.get() else {
            return Sentence { headline: rich!["Placing the keys…"], ..Sentence::default() };
        };
        let mut sentence = shown.read().sentence(app, &outcome);
        if let Some(price) = price.get()
            && *shown.read() == Shown::All
            && outcome.key_count(When::After) > 0
        {
            // The rest of the detail is about the ring, which this topic does not draw.
            sentence.detail = rich![price];
            if outcome.roster.is_resized() && outcome.main().scheme() != Scheme::Modulo {
                sentence.detail.then(rich!["Under hash mod N, that is ", counted(outcome.modulo.total, "key"), "."]);
            }
        } else if is_fresh.get() {
            sentence.detail.then(invitation(&outcome));
        }
        sentence
    });

    view! {
        <div class="sentence">
            <p class="caption" aria-live="polite">
                {move || app.with_scenario(|scenario| scenario.note().caption.clone())}
            </p>
            <div role="status" aria-label="What happened">
                <p class="headline"><RichText text=Signal::derive(move || sentence.read().headline.clone()) /></p>
                " "
                <p class="detail"><RichText text=Signal::derive(move || sentence.read().detail.clone()) /></p>
            </div>
            <Show when=move || app.with_scenario(Scenario::is_asking)>
                <button class="primary reveal" on:click=move |_| stepping::next(app)>"Reveal"</button>
            </Show>
            <Show when=move || app.with_scenario(|scenario| scenario.detour().is_some())>
                <button class="reveal" on:click=move |_| stepping::go(app, Move::EndDetour, Some(Cue::HoldAt(1.0)))>
                    "Back to the demo"
                </button>
            </Show>
        </div>
    }
}
