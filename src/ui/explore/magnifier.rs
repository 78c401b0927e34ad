//! The magnifier: a short stretch of a dense ring, unrolled.

use std::sync::Arc;

use leptos::prelude::*;

use super::find;
use crate::analysis::{Outcome, Slice, When};
use crate::numbers::{count, percent};
use crate::report::inspect::Target;
use crate::report::{Rich, tables};
use crate::scene::{Hit, Scene, View, lens};
use crate::ui::app::{App, use_app};
use crate::ui::browser::{self, Job};
use crate::ui::components::{Figure, Glyph, Icon, Slider, Subject, Toggle};

/// Each step of zoom halves the slice, from half of the ring down.
const MOST_ZOOM: u32 = 24;
const POSITIONS: u32 = 1_000;
/// With fewer points than this, the ring itself shows them all.
const FEWEST_POINTS: u64 = 60;

fn width_at(zoom: u32) -> f64 {
    0.5 / f64::from(1u32 << zoom.min(MOST_ZOOM))
}

fn zoom_of(width: f64) -> u32 {
    ((0.5 / width) as u32).max(1).ilog2()
}

/// Opens close enough to show a dozen or two points, or moves the slice if it is open.
pub fn open_at(app: App, centre: f64) {
    let points = app.setup.get_untracked().point_count().max(1);
    let width = app.lens.get_untracked().map_or(width_at(points.ilog2().saturating_sub(4).max(2)), |lens| lens.1);
    app.lens.set(Some((centre, width)));
}

fn has_ring(app: App) -> bool {
    app.outcome.get().is_some_and(|outcome| outcome.ring_result().is_some())
}

/// Offered only when the ring is too dense to show every point or key.
#[component]
pub fn MagnifyButton() -> impl IntoView {
    let app = use_app();
    let is_open = Signal::derive(move || app.lens.get().is_some());
    let is_dense = |outcome: Arc<Outcome>| {
        outcome.setup(When::After).point_count() >= FEWEST_POINTS || outcome.main().each_key.is_none()
    };
    let toggle = move |opens: bool| match app.outcome.get_untracked() {
        Some(outcome) if opens => {
            open_at(app, place_of_interest(&outcome, &untrack(|| app.with_link(|link| link.find.clone()))))
        }
        _ => app.lens.set(None),
    };
    view! {
        <Show when=move || has_ring(app) && (is_open.get() || app.outcome.get().is_some_and(is_dense))>
            <Toggle is_on=is_open on_toggle=toggle attr:class="magnify">
                <Icon glyph=Glyph::Magnify />
                <span>"Magnify"</span>
            </Toggle>
        </Show>
    }
}

/// The traced key, or else the first arc that changed hands.
fn place_of_interest(outcome: &Outcome, traced: &str) -> f64 {
    if !traced.is_empty() {
        return outcome.keys.space.turn(outcome.keys.find(traced).position);
    }
    let changed = outcome.ring_result().and_then(|result| result.arcs.as_ref()?.changed.as_ref()?.first());
    changed.map_or(0.0, |stretch| stretch.end)
}

#[component]
pub fn Magnifier() -> impl IntoView {
    let app = use_app();
    view! {
        <Show when=move || app.lens.get().is_some() && has_ring(app)>
            <OpenMagnifier />
        </Show>
    }
}

#[component]
fn OpenMagnifier() -> impl IntoView {
    let (app, job, shown) = (use_app(), Job::new(), RwSignal::new(None));
    Effect::new(move || {
        let Some(((centre, width), outcome)) = app.lens.get().zip(app.outcome.get()) else { return };
        job.start(async move |work| {
            let slice = Slice::of(&app.counting.side_engine(), &outcome, centre, width, work).await;
            shown.set(slice.map(|slice| (outcome, Arc::new(slice))));
        });
    });
    browser::reveal(".magnifier");
    let summary = Signal::derive(move || {
        shown.get().map(|(outcome, slice)| tables::slice_summary(&outcome, &slice)).unwrap_or_default()
    });
    let lens = move || app.lens.get().unwrap_or((0.0, 0.5));
    let set = move |centre: f64, width: f64| app.lens.set(Some((centre - centre.floor(), width)));
    let shift = move |way: f64| untrack(|| set(lens().0 + way * lens().1 / 2.0, lens().1));

    view! {
        <section class="magnifier" aria-label="Magnifier">
            <Figure label=summary subject=Strip { app, shown } />
            <div class="row">
                <button class="quiet" aria-label="Back" on:click=move |_| shift(-1.0)><Icon glyph=Glyph::Left /></button>
                <Slider
                    label="Slice"
                    most=POSITIONS
                    value=Signal::derive(move || (lens().0 * f64::from(POSITIONS) + 0.5) as u32)
                    spoken=Signal::derive(move || format!("{} of the way round", percent(lens().0)))
                    on_slide=Callback::new(move |stop| {
                        app.lens.set(Some((f64::from(stop) / f64::from(POSITIONS), untrack(lens).1)));
                    })
                />
                <button class="quiet" aria-label="On" on:click=move |_| shift(1.0)><Icon glyph=Glyph::Right /></button>
                <span class="hint" aria-hidden="true">"Zoom"</span>
                <Slider
                    label="Zoom"
                    most=MOST_ZOOM
                    value=Signal::derive(move || zoom_of(lens().1))
                    spoken=Signal::derive(move || format!("{} times", count(2u32 << zoom_of(lens().1))))
                    on_slide=Callback::new(move |zoom| set(untrack(lens).0, width_at(zoom)))
                />
            </div>
            <p class="hint">{summary}</p>
        </section>
    }
}

struct Strip {
    app: App,
    shown: RwSignal<Option<(Arc<Outcome>, Arc<Slice>)>>,
}

impl Subject for Strip {
    fn scene(&self, view: View) -> Scene {
        let view = &self.app.live_view(view);
        self.shown.get().map(|(outcome, slice)| lens::draw(&outcome, &slice, view)).unwrap_or_default()
    }

    fn describe(&self, hit: &Hit) -> Rich {
        self.app.describe(hit)
    }

    fn tap(&self, hit: Option<&Hit>) {
        if let Some(Target::Key(key)) = hit.map(|hit| &hit.target) {
            find::trace_key(self.app, key);
        }
    }
}
