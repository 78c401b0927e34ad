//! What a change costs: a cache's misses, a load balancer's sessions, or a database's transfers.

mod controls;

use std::sync::Arc;

use leptos::prelude::*;

pub use controls::CacheControls;

use crate::analysis::{CacheRun, Wanted};
use crate::export::Poster;
use crate::report::costs;
use crate::report::rebalance::Rebalance;
use crate::scenario::link::{Database, Service, Topic};
use crate::scene::{Scene, View, lanes, request_flow, shards};
use crate::ui::app::{App, use_app};
use crate::ui::browser::Job;
use crate::ui::components::{Figure, Subject};
use crate::ui::playback::Cue;
use crate::ui::stepping::Shown;

/// What the picture and the controls share.
#[derive(Clone, Copy)]
struct Costs {
    app: App,
    service: Memo<Service>,
    database: Memo<Database>,
    run: RwSignal<Option<Arc<CacheRun>>>,
    job: Job,
}

pub fn provide_state(topic: Memo<Topic>) {
    let (app, job, run) = (use_app(), Job::new(), RwSignal::new(None));
    let service = Memo::new(move |_| app.with_link(|link| link.service));
    let needs_run = Memo::new(move |_| topic.get() == Topic::Cache && service.get() != Service::Database);
    app.busy_while(job.is_running);
    Effect::new(move || match app.outcome.get() {
        Some(outcome) if needs_run.get() => {
            let (engine, is_light) = (app.counting.side_engine(), !outcome.question.is_heavy());
            job.start(async move |work| {
                run.set(Some(Arc::new(CacheRun::simulate(&engine, &outcome.question, work).await)));
                // The start of the change may have played while this was being counted.
                if job.progress.get_untracked().is_some() && app.playback.is_playing.get_untracked() {
                    app.playback.progress.set(0.0);
                }
            });
            if is_light {
                job.hurry();
            }
        }
        _ => {
            job.cancel();
            run.set(None);
        }
    });
    let database = Memo::new(move |_| app.with_link(|link| link.database));
    provide_context(Costs { app, service, database, run, job });
}

impl Costs {
    /// What requests look for, unless the nodes are a database.
    fn wanted(self) -> Option<Wanted> {
        match self.service.get() {
            Service::Cache => Some(Wanted::Entry),
            Service::Sessions => Some(Wanted::Session),
            Service::Database => None,
        }
    }

    fn with_rebalance<T: Default>(self, read: impl FnOnce(&Rebalance) -> T) -> T {
        let database = self.database.get();
        self.app.outcome.get().map(|outcome| read(&Rebalance { outcome: &outcome, database })).unwrap_or_default()
    }

    fn draw(self, view: &View) -> Scene {
        match self.wanted() {
            Some(wanted) => self.run.get().map(|run| request_flow::draw(&run, wanted, view)).unwrap_or_default(),
            None => self.with_rebalance(|rebalance| shards::draw(rebalance, view)),
        }
    }

    fn price(self) -> &'static str {
        costs::price_of_a_move(self.service.get(), &self.app.setup.read())
    }

    fn in_words(self) -> String {
        match self.wanted() {
            Some(wanted) => self.run.get().map(|run| costs::in_words(&run, wanted)).unwrap_or_default(),
            None => self.with_rebalance(|rebalance| rebalance.reading().0.to_string()),
        }
    }

    fn poster(self) -> Poster {
        let app = self.app;
        let view = View { progress: app.playback.reach(), ..View::still(920.0, 600.0, app.screen.palette()) };
        let headline = app.outcome.get().map(|outcome| Shown::of(app).sentence(app, &outcome).headline.to_string());
        let conditions = match self.wanted() {
            Some(wanted) => self.run.get().map(|run| costs::assumptions(&run, wanted)).unwrap_or_default(),
            None => self.with_rebalance(|rebalance| rebalance.assumptions()),
        };
        let notes = [self.price(), &conditions];
        Poster::new(&view, self.draw(&view), &headline.unwrap_or_default(), &notes)
    }

    fn choose(self, service: Service) {
        let has_change = untrack(|| self.app.with_scenario(|scenario| scenario.cursor() > 0));
        self.app.update(if has_change { Cue::PlayFrom(0.0) } else { Cue::Keep }, |session| {
            session.set_service(service);
            Ok(())
        });
    }
}

impl Subject for Costs {
    fn scene(&self, view: View) -> Scene {
        let playback = self.app.playback;
        // Undo shows the earlier step at once, since a flood that runs backwards would mean nothing.
        let progress = if playback.rewinding.read().is_some() { 1.0 } else { playback.progress.get() };
        self.draw(&View { progress, ..view })
    }
}

#[component]
pub fn CachePicture() -> impl IntoView {
    let costs = expect_context::<Costs>();
    costs.app.playback.last_for(lanes::SECONDS);
    costs.app.offer_poster(Callback::new(move |()| costs.poster()));
    let label = Memo::new(move |_| format!("{} {}", costs.price(), costs.in_words()));
    view! { <Figure label subject=costs /> }
}
