//! The story: short sections, each with a live figure that has one thing to touch.

use leptos::prelude::*;

use crate::course::story::{self, Section};
use crate::report::inspect::in_words;
use crate::ui::browser;
use crate::ui::components::{Figure, Glyph, Icon, Problem, RichText};
use crate::ui::live_figure::{LiveFigure, TouchControl};

#[component]
pub fn Story() -> impl IntoView {
    let sections = match story::sections() {
        Ok(sections) => sections,
        Err(refusal) => return view! { <Problem text=refusal.to_string() /> }.into_any(),
    };
    let (total, is_measured) = (sections.len(), RwSignal::new(false));
    Effect::new(move || browser::next_frame(move || browser::next_frame(move || _ = is_measured.try_set(true))));
    let section = |(index, section): (usize, Section)| view! { <StorySection section number=index + 1 total /> };
    view! {
        <article class="story" class:measured=is_measured aria-label="How it works">
            {sections.into_iter().enumerate().map(section).collect_view()}
            <p class="wrap next-steps">
                <a class="button primary" href="#view=learn">"Try the lessons" <Icon glyph=Glyph::Right /></a>
                <a class="button" href="#topic=ring">"Explore on your own"</a>
            </p>
        </article>
    }
    .into_any()
}

#[component]
fn StorySection(section: Section, number: usize, total: usize) -> impl IntoView {
    let Section { title, paragraphs, figure } = section;
    let figure = LiveFigure::new(figure);
    let outcome = figure.outcome;
    // A whiteboard says it in the middle of its ring.
    let is_said_inside = outcome.read_untracked().keys.space.whiteboard.is_some();

    view! {
        <section>
            <div class="prose">
                <p class="eyebrow">"How it works · " {number} " of " {total}</p>
                <h2>{title}</h2>
                {paragraphs.into_iter().map(|text| view! { <p><RichText text /></p> }).collect_view()}
            </div>
            <figure>
                <Figure label=Signal::derive(move || in_words(&outcome.read())) size=story::FIGURE subject=figure />
                <figcaption class:unseen=is_said_inside aria-live="polite">
                    <RichText text=Signal::derive(move || figure.caption()) />
                </figcaption>
                <TouchControl figure />
            </figure>
        </section>
    }
}
