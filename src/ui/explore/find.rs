//! Find a key, and the pinned keys.

use leptos::prelude::*;

use crate::limits::shortened;
use crate::report::{tables, trace};
use crate::scenario::Pin;
use crate::session::Edit;
use crate::ui::app::{App, use_app};
use crate::ui::browser;
use crate::ui::components::{DataTable, RichText};
use crate::ui::playback::Cue;

pub fn trace_key(app: App, key: &str) {
    app.update(Cue::Keep, |session| session.find(key));
}

#[component]
pub fn FindKey() -> impl IntoView {
    let app = use_app();
    let key = Memo::new(move |_| app.with_link(|link| link.find.clone()));
    let is_pinned = move || app.with_scenario(|scenario| scenario.pins().iter().any(|pin| pin.key == *key.read()));
    let toggle_pin = move |_| match untrack(|| (key.get(), is_pinned())) {
        (key, true) => _ = app.edit(Edit::Unpin(key)),
        (key, false) if key.is_empty() => {}
        (key, false) => {
            // On a whiteboard, a bare number is a position.
            let at = app.outcome.get_untracked().and_then(|outcome| outcome.keys.bare_position(&key));
            app.try_edit(at.transpose().map(|at| Edit::Pin(Pin { key, at })));
        }
    };
    let lines = move || {
        let lines = app.outcome.get().map(|outcome| trace::trace(&outcome, &key.read())).unwrap_or_default();
        lines.into_iter().map(|(term, text)| view! { <dt>{term}</dt> <dd><RichText text /></dd> }).collect_view()
    };

    view! {
        <div class="row">
            <input
                type="text"
                aria-label="Find a key"
                placeholder="Find a key, such as user:42"
                spellcheck="false"
                autocomplete="off"
                autocapitalize="off"
                prop:value=key
                on:input:target=move |event| trace_key(app, &event.target().value())
            />
            <button aria-disabled=move || key.read().is_empty().to_string() on:click=toggle_pin>
                {move || if is_pinned() { "Unpin" } else { "Pin" }}
            </button>
        </div>
        <Show when=move || !key.read().is_empty()>
            <section aria-label="Trace">
                <dl>{lines}</dl>
            </section>
        </Show>
        // A whiteboard lists its keys beside the form that places them.
        <Show when=move || app.setup.read().space.whiteboard.is_none()>
            <PinnedKeys />
        </Show>
    }
}

#[component]
pub fn PinnedKeys() -> impl IntoView {
    let app = use_app();
    let pins = Memo::new(move |_| app.with_scenario(|scenario| scenario.pins()));
    let table = Signal::derive(move || app.outcome.get().map(|outcome| tables::pins(&outcome)).unwrap_or_default());
    let unpin = move |Pin { key, .. }| {
        let label = format!("Unpin {}", shortened(&key, 16));
        let on_click = move |click| {
            if !browser::is_repeat(&click) {
                app.edit(Edit::Unpin(key.clone()));
            }
        };
        view! { <button on:click=on_click>{label}</button> }
    };
    view! {
        <Show when=move || !pins.read().is_empty()>
            <DataTable table />
            <div class="pills">
                <For each=move || pins.get() key=|pin| pin.key.clone() children=unpin />
            </div>
        </Show>
    }
}
