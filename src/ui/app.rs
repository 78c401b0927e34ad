//! The page's shared state, which every component gets from [`use_app`].
//!
//! The logic of editing is in [`Session`]. This adds what needs a browser: the address bar, counting and playback.

use std::sync::Arc;

use leptos::prelude::*;

use super::browser::{self, Job, address};
use super::counting::{Counting, Pace};
use super::playback::{Cue, Playback};
use super::screen::Screen;
use super::stepping;
use crate::analysis::Outcome;
use crate::export::Poster;
use crate::limits::Refusal;
use crate::numbers::counted;
use crate::report::Rich;
use crate::report::inspect::describe;
use crate::report::quirks::missing_keys;
use crate::scenario::link::{Framing, Link, Page};
use crate::scenario::{Scenario, Setup};
use crate::scene::{Hit, View};
use crate::session::{Edit, Mode, Session};

const IDLE_MS: i32 = 1_200;
const MOST_PROBLEMS: usize = 4;

pub type Film = Arc<dyn Fn(f64) -> Poster + Send + Sync>;

#[derive(Clone, Copy)]
pub struct App {
    session: RwSignal<Session>,
    pub page: Memo<Page>,
    /// The cluster at the cursor. Controls follow it at once, while `outcome` may lag behind.
    pub setup: Memo<Arc<Setup>>,
    pub outcome: Signal<Option<Arc<Outcome>>>,
    /// The fragment that was last navigated to. The course reads its place from this.
    pub visited: RwSignal<String>,
    pub alert: RwSignal<String>,
    /// The id of the selected node.
    pub selected: RwSignal<Option<u32>>,
    /// The magnifier's centre and width in turns, when it is open.
    pub lens: RwSignal<Option<(f64, f64)>>,
    pub framing: RwSignal<Framing>,
    /// Whether the demo editor is open.
    pub is_authoring: RwSignal<bool>,
    pub shows_help: RwSignal<bool>,
    /// What Share saves, when a view has a picture other than the scenario's own.
    pub poster: RwSignal<Option<Callback<(), Poster>>>,
    /// That picture at any moment of its step, if it can be saved as a GIF.
    pub film: RwSignal<Option<Film>>,
    pub counting: Counting,
    /// Reads the address.
    pub opening: Job,
    pub exporting: Job,
    pub playback: Playback,
    pub screen: Screen,
    busy_while: RwSignal<Vec<Signal<bool>>>,
}

pub fn use_app() -> App {
    expect_context()
}

impl App {
    pub fn provide() -> Self {
        let (session, playback) = (RwSignal::new(Session::new(Link::read("").0)), Playback::new());
        let (counting, opening) = (Counting::new(playback), Job::new());
        let app = Self {
            session,
            page: Memo::new(move |_| session.read().link().page),
            setup: Memo::new(move |_| session.read().scenario().setup().clone()),
            outcome: counting.outcome.into(),
            visited: RwSignal::default(),
            alert: RwSignal::default(),
            selected: RwSignal::default(),
            lens: RwSignal::default(),
            framing: RwSignal::default(),
            is_authoring: RwSignal::default(),
            shows_help: RwSignal::default(),
            poster: RwSignal::default(),
            film: RwSignal::default(),
            counting,
            opening,
            exporting: Job::new(),
            playback,
            screen: Screen::new(),
            busy_while: RwSignal::new(vec![counting.job.is_running.into(), opening.is_running.into()]),
        };
        provide_context(app);
        app.follow_address();
        app
    }

    /// Reads the session, and subscribes to it.
    pub fn with_session<T>(self, read: impl FnOnce(&Session) -> T) -> T {
        read(&self.session.read())
    }

    pub fn with_link<T>(self, read: impl FnOnce(&Link) -> T) -> T {
        read(self.session.read().link())
    }

    pub fn with_scenario<T>(self, read: impl FnOnce(&Scenario) -> T) -> T {
        read(self.session.read().scenario())
    }

    /// The link to what is on show.
    pub fn fragment(self) -> String {
        self.visited.track();
        if self.page.get().is_course() { address::fragment() } else { self.with_link(Link::write) }
    }

    /// Whether anything on show lags behind the input.
    pub fn is_busy(self) -> bool {
        self.busy_while.read().iter().any(|is_busy| is_busy.try_get() == Some(true))
    }

    /// Makes the page busy whenever the signal is set, for as long as the calling component lives.
    pub fn busy_while(self, is_busy: impl Into<Signal<bool>>) {
        let is_busy = is_busy.into();
        self.busy_while.write().push(is_busy);
        on_cleanup(move || _ = self.busy_while.try_update(|all| all.retain(|other| *other != is_busy)));
    }

    /// Runs something that can wait, once the page has settled and the visitor is not in the middle of anything.
    pub fn when_idle(self, then: Box<dyn FnOnce()>) {
        browser::later(IDLE_MS, move || {
            let is_active = self.counting.job.is_running.get_untracked() || self.playback.is_playing.get_untracked();
            if is_active || self.counting.rests.is_watching() { self.when_idle(then) } else { then() }
        });
    }

    /// Has Share save this picture, for as long as the calling component lives.
    pub fn offer_poster(self, poster: Callback<(), Poster>) {
        self.poster.set(Some(poster));
        on_cleanup(move || {
            // The next component may have made its own offer already.
            self.poster.try_update(|offered| offered.take_if(|offered| offered.matches(&poster)));
        });
    }

    /// Shows a refusal, or clears the last one. Returns whether there was none.
    pub fn report(self, result: Result<(), Refusal>) -> bool {
        let is_ok = result.is_ok();
        self.alert.set(result.err().map(|refusal| refusal.to_string()).unwrap_or_default());
        is_ok
    }

    /// A plain view, with the moment of the animation, the selection and the traced key put in.
    pub fn live_view(self, view: View) -> View {
        View {
            progress: self.playback.progress.get(),
            is_playing: self.playback.is_playing.get(),
            hides_result: stepping::withholds_result(self),
            selected: self.selected.get(),
            find: self.with_link(|link| link.find.clone()),
            lens: self.lens.get(),
            ..view
        }
    }

    /// What to say about the part of the scenario's picture that is pointed at.
    pub fn describe(self, hit: &Hit) -> Rich {
        if untrack(|| stepping::has_beats_left(self)) {
            return Rich::default();
        }
        let Some(outcome) = self.outcome.get_untracked() else { return Rich::default() };
        outcome.results.get(hit.result).map(|result| describe(&outcome, result, &hit.target)).unwrap_or_default()
    }

    pub fn toggle_selected(self, id: u32) {
        self.selected.update(|selected| *selected = if *selected == Some(id) { None } else { Some(id) });
    }
}

/// Editing.
impl App {
    /// Makes an edit, or shows why not. Returns whether it was accepted.
    pub fn edit(self, edit: impl Into<Edit>) -> bool {
        let edit = edit.into();
        let cue = match edit {
            Edit::Change(_) | Edit::Schemes { .. } => Cue::PlayFrom(0.0),
            Edit::Client(_) | Edit::DeleteStep => Cue::HoldAt(1.0),
            Edit::Pin(_) | Edit::Unpin(_) | Edit::Annotate(_) => Cue::Keep,
        };
        self.update(cue, |session| session.edit(edit))
    }

    /// As [`App::edit`], for one that was parsed from what the user typed.
    pub fn try_edit(self, edit: Result<impl Into<Edit>, Refusal>) -> bool {
        match edit {
            Ok(edit) => self.edit(edit),
            Err(refusal) => self.report(Err(refusal)),
        }
    }

    /// One moment of a drag, or one keystroke. See [`Session::adjust`].
    pub fn adjust(self, edit: Option<Edit>, cue: Cue) -> bool {
        let result = self.apply(|session| session.adjust(edit));
        self.settle(if self.session.read_untracked().has_adjusted() { cue } else { Cue::HoldAt(1.0) }, true);
        self.report(result)
    }

    pub fn end_gesture(self) {
        if self.session.read_untracked().is_in_gesture() {
            self.session.write().end_gesture();
            address::flush();
        }
    }

    /// Does anything else to the session, and brings the address and the figures up to date.
    pub fn update(self, cue: Cue, action: impl FnOnce(&mut Session) -> Result<(), Refusal>) -> bool {
        let before = self.session.read_untracked().link().clone();
        let result = self.apply(action);
        let after = self.session.read_untracked().link().clone();
        if after != before {
            // Find a key changes the link with every keystroke.
            self.settle(cue, after.find != before.find);
        }
        self.report(result)
    }

    fn apply(self, action: impl FnOnce(&mut Session) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let mut session = self.session.write();
        session.mode = if self.framing.get_untracked().is_bare() {
            Mode::Showing
        } else if self.is_authoring.get_untracked() {
            Mode::Authoring
        } else {
            Mode::Exploring
        };
        action(&mut session)
    }

    fn settle(self, cue: Cue, is_one_of_many: bool) {
        address::replace_soon(move || self.session.read_untracked().link().write());
        self.count(cue);
        if !is_one_of_many {
            self.write_address_when_counted();
        }
    }

    /// A new address keeps the browser busy for a while, so it waits for the figures, or else for its own short pause.
    fn write_address_when_counted(self) {
        if !self.counting.job.is_running.get_untracked() {
            address::flush();
        }
    }

    fn count(self, cue: Cue) {
        self.stop_opening();
        let session = self.session.read_untracked();
        let link = session.link();
        // A node that has left cannot stay selected, or the picture would show nothing.
        if self.selected.get_untracked().is_some_and(|id| link.scenario.setup().by_id(id).is_none()) {
            self.selected.set(None);
        }
        let pace = match self.outcome.get_untracked() {
            None if link.is_untouched() => Pace::AtOnce,
            _ if session.is_in_gesture() => Pace::InADrag,
            _ => Pace::Next,
        };
        let link = link.clone();
        drop(session);
        self.counting.ask(link, cue, pace);
    }
}

/// Navigating.
impl App {
    /// Goes to another view or topic of this visit, and leaves the present one for the Back button.
    pub fn visit(self, link: Link) {
        address::push(&link.write());
        self.alert.set(String::new());
        self.visited.set(address::fragment());
        self.open(link);
    }

    fn follow_address(self) {
        if browser::IS_PRESENT {
            window_event_listener(leptos::ev::hashchange, move |_| self.open_address());
            Effect::new(move || {
                self.counting.job.is_running.track();
                if !self.session.read_untracked().is_in_gesture() {
                    self.write_address_when_counted();
                }
            });
            self.open_address();
        } else {
            self.count(Cue::HoldAt(1.0));
        }
    }

    /// A damaged link stays in the address bar, to be mended, until the next edit.
    fn open_address(self) {
        address::cancel_replacing();
        let fragment = address::fragment();
        self.framing.set(Framing::of(&fragment));
        let page = Page::of(&fragment);
        if page.is_course() {
            // The scenario is kept, so that going back to Explore finds it as it was.
            self.stop_opening();
            self.alert.set(String::new());
            self.session.write().show_page(page);
            return self.visited.set(fragment);
        }
        self.opening.start(async move |work| {
            work.report("Reading the link", 0, 1);
            let (link, problems) = Link::read_in_slices(&fragment, work).await;
            self.open(link);
            self.alert.set(self.session.with_untracked(|session| link_problems(session.scenario(), &problems)));
            self.visited.set(fragment);
        });
        self.opening.run_slice(Job::SLICE_MS);
        if self.opening.is_running.get_untracked() {
            self.session.write().show_page(page);
        }
    }

    /// Whatever the visitor does while a long link is being read takes its place.
    fn stop_opening(self) {
        if self.opening.is_running.get_untracked() {
            self.opening.cancel();
        }
    }

    fn open(self, link: Link) {
        let is_other = !self.session.read_untracked().scenario().has_same_content(&link.scenario);
        let cue = stepping::opening_cue(&link.scenario);
        if is_other {
            self.selected.set(None);
            self.lens.set(None);
        }
        self.session.write().open(link);
        self.count(cue);
    }
}

fn link_problems(scenario: &Scenario, problems: &[Refusal]) -> String {
    if address::is_lost() {
        return "This scenario was too long for a link, so only the tab that made it can show it.".into();
    }
    let mut lines: Vec<String> = problems.iter().take(MOST_PROBLEMS).map(Refusal::to_string).collect();
    if problems.len() > MOST_PROBLEMS {
        lines.push(format!("It has {}.", counted((problems.len() - MOST_PROBLEMS) as u32, "more problem")));
    }
    if !lines.is_empty() {
        lines.insert(0, "Part of this link could not be used; the rest is shown.".into());
    }
    lines.extend(scenario.key_files().find(|file| file.contents.is_none()).map(missing_keys));
    lines.join("\n")
}
