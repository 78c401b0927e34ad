//! A slide's Previous and Next, which a clicker presses.

use leptos::prelude::*;

use crate::scenario::Scenario;
use crate::session::Move;
use crate::ui::app::use_app;
use crate::ui::components::{Glyph, Icon};
use crate::ui::playback::Cue;
use crate::ui::stepping;

#[component]
pub fn Pager(
    #[prop(into)] place: Signal<String>,
    #[prop(into)] is_first: Signal<bool>,
    #[prop(into)] is_last: Signal<bool>,
    on_previous: Callback<()>,
    on_next: Callback<()>,
) -> impl IntoView {
    view! {
        <button
            data-key="previous"
            aria-label="Previous"
            aria-disabled=move || is_first.get().to_string()
            on:click=move |_| on_previous.run(())
        >
            <Icon glyph=Glyph::Left />
        </button>
        <button
            class="primary"
            data-key="next"
            aria-label="Next"
            aria-disabled=move || is_last.get().to_string()
            on:click=move |_| on_next.run(())
        >
            <Icon glyph=Glyph::Right />
        </button>
        <span class="counter">{place}</span>
    }
}

/// Steps through the timeline.
#[component]
pub fn StepPager() -> impl IntoView {
    let app = use_app();
    let is_on_detour = move || app.with_scenario(|scenario| scenario.detour().is_some());
    let place = move || match is_on_detour() {
        true => "A detour".into(),
        false => app.with_scenario(|scenario| format!("Step {} of {}", scenario.place(), scenario.last_step())),
    };
    let go_on = move |()| match untrack(|| stepping::is_at_end(app)) {
        true => stepping::go(app, Move::EndDetour, Some(Cue::HoldAt(1.0))),
        false => stepping::next(app),
    };
    view! {
        <Pager
            place=Signal::derive(place)
            is_first=Signal::derive(move || app.with_scenario(Scenario::place) == 0)
            is_last=Signal::derive(move || stepping::is_at_end(app) && !is_on_detour())
            on_previous=Callback::new(move |()| stepping::previous(app))
            on_next=Callback::new(go_on)
        />
    }
}
