//! What surrounds every view: the header, alerts, shortcuts, and presenting or embedding.

pub mod framing;
mod header;
mod help;
mod remote;
mod shortcuts;

use leptos::prelude::*;

pub use header::ViewLink;
pub use help::Help;
pub use remote::{CourseRemote, Remote};

use super::app::{App, use_app};
use super::components::{Glyph, Icon, ProgressBar};
use super::painter;
use super::parts::{self, Lazy, Part};
use super::start::Start;
use crate::named::Named;
use crate::scenario::link::Page;
use header::Header;

#[component]
pub fn Site() -> impl IntoView {
    let app = App::provide();
    Effect::new(move || {
        shortcuts::listen(app);
        framing::follow(app);
        load_typeface(app);
        parts::load_when_idle(app);
    });
    Effect::new(move |was: Option<Page>| {
        let page = app.page.get();
        document().set_title(&title(page));
        if was.is_some() {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        page
    });
    let is_bare = move || app.framing.get().is_bare();
    // The course is one part, so that what is under way in it outlasts a move between Learn and Practice.
    let part = Memo::new(move |_| match app.page.get() {
        Page::Start | Page::Explore if is_bare() => Some(Part::Slide),
        Page::Start => None,
        Page::Explore => Some(Part::Explore),
        Page::Compare => Some(Part::Compare),
        Page::Learn | Page::Practice | Page::Teach => Some(Part::Course),
    });
    let is_busy = move || super::browser::IS_PRESENT.then(|| app.is_busy().to_string());

    view! {
        <Header />
        <main aria-busy=is_busy>
            {move || match part.get() {
                Some(part) => view! { <Lazy part /> }.into_any(),
                None => view! { <Start /> }.into_any(),
            }}
        </main>
        <Show when=move || is_bare() && part.get() != Some(Part::Slide)>
            <Lazy part=Part::Remote />
        </Show>
        <Show when=move || app.shows_help.get()>
            <Lazy part=Part::Help />
        </Show>
        <div class="notices">
            <ProgressBar job=app.opening />
            <ProgressBar job=app.counting.job />
            <ProgressBar job=app.exporting />
            <Alert />
        </div>
    }
}

fn load_typeface(app: App) {
    painter::load_font("A");
    // This has a character from each of the other files, which Start does not need.
    let load_the_rest = || painter::load_font("é→");
    if app.page.get_untracked() == Page::Start { app.when_idle(Box::new(load_the_rest)) } else { load_the_rest() }
}

fn title(page: Page) -> String {
    match page {
        Page::Start => "Ringside: consistent hashing, visualized".into(),
        _ => format!("{} · Ringside: consistent hashing", page.title()),
    }
}

#[component]
fn Alert() -> impl IntoView {
    let alert = use_app().alert;
    view! {
        <Show when=move || !alert.read().is_empty()>
            <div class="alert">
                <p role="alert">{alert}</p>
                <button class="quiet" aria-label="Dismiss" on:click=move |_| alert.set(String::new())>
                    <Icon glyph=Glyph::Close />
                </button>
            </div>
        </Show>
    }
}
