//! The Share menu: the link, the embed code, and files.

mod pictures;

use leptos::prelude::*;

pub use pictures::{Format, save};

use super::app::{App, use_app};
use super::browser::address;
use super::browser::download::Download;
use super::components::CopyButton;
use super::shell::framing;
use crate::export::svg::escaped;
use crate::numbers::count;
use crate::report::csv;
use crate::report::quirks::KEYS_NOT_IN_LINK;
use crate::scenario::link::{Framing, Link, Page};

/// Many chat apps and mail programs cut a longer link short.
const LONGEST_TO_SEND: usize = 8_000;

#[component]
pub fn ShareMenu() -> impl IntoView {
    let app = use_app();
    let fragment = Memo::new(move |_| match app.page.get() {
        // Start as it opens needs no fragment at all.
        Page::Start if app.with_link(|link| *link == Link::read("").0) => String::new(),
        _ => Framing::default().on(&app.fragment()),
    });
    let link = move || address::with_fragment(&fragment.read());
    let embed = move || embed_code(&address::with_fragment(&Framing::EMBEDDED.on(&app.fragment())));
    let has_scenario = move || !app.page.get().is_course();
    let has_own_picture = move || matches!(app.page.get(), Page::Start | Page::Explore);
    let has_film = move || (has_own_picture() && app.poster.read().is_none()) || app.film.read().is_some();
    let has_picture = move || has_own_picture() || app.poster.read().is_some();

    view! {
        <Show when=move || { fragment.read().len() <= address::LONGEST }>
            <CopyField label="Link to this page" action="Copy link" text=Signal::derive(link) />
            <CopyField label="Embed code" action="Copy embed code" text=Signal::derive(embed) />
        </Show>
        {move || length_warning(fragment.read().len()).map(|warning| view! { <p class="note">{warning}</p> })}
        <Show when=move || has_scenario() && app.with_scenario(|scenario| scenario.key_files().next().is_some())>
            <p class="note">{KEYS_NOT_IN_LINK}</p>
        </Show>
        <div class="grid-of-two">
            <Show when=has_picture>
                <button on:click=move |_| pictures::save_still(app, Format::Png)>"Download PNG"</button>
                <button on:click=move |_| pictures::save_still(app, Format::Svg)>"Download SVG"</button>
            </Show>
            <Show when=has_film>
                <button on:click=move |_| pictures::save_film(app)>"Download GIF"</button>
            </Show>
            <Show when=has_scenario>
                <button on:click=move |_| save_keys(app)>"Download keys (CSV)"</button>
            </Show>
        </div>
        <Show when=has_film>
            <p class="hint">"PNG and SVG are the picture as it stands. The GIF plays the last change."</p>
        </Show>
        <Show when=move || app.page.get() != Page::Teach>
            <button on:click=move |_| framing::present(app, true)>"Present"</button>
        </Show>
    }
}

#[component]
fn CopyField(label: &'static str, action: &'static str, text: Signal<String>) -> impl IntoView {
    view! {
        <div class="row copy-field">
            <input type="text" readonly aria-label=label prop:value=text on:focus:target=|event| event.target().select() />
            <CopyButton label=action text=move || text.get_untracked() />
        </div>
    }
}

fn length_warning(length: usize) -> Option<String> {
    let characters = count(length as u64);
    match length {
        ..=LONGEST_TO_SEND => None,
        _ if length <= address::LONGEST => Some(format!(
            "This link has {characters} characters, which is too long to send in many chat apps. Send the list that you \
             imported instead."
        )),
        _ => Some(format!(
            "This scenario needs {characters} characters, which is too long to send as a link. This tab keeps it, even \
             after a reload. To pass it on, send the list that you imported."
        )),
    }
}

/// On a phone the frame is narrower, and so taller.
pub fn embed_code(address: &str) -> String {
    format!(
        r#"<iframe src="{}" title="Ringside: consistent hashing" width="620" height="345" loading="lazy" style="max-width:100%;height:clamp(345px,1400px - 200vw,520px);border:1px solid #8886"></iframe>"#,
        escaped(address)
    )
}

fn save_keys(app: App) {
    app.exporting.start_next(async move |work| {
        let Some(outcome) = app.counting.settled_outcome(work).await else { return };
        let mut file = Download::default();
        let written = csv::write(&app.counting.side_engine(), &outcome, work, &mut |bytes| file.push(bytes)).await;
        app.report(written.and_then(|()| file.save("ringside-keys.csv", "text/csv;charset=utf-8")));
    });
}
