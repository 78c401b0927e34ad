//! Chord: a node's fingers, a lookup hop by hop, and what a join changes.

mod controls;
mod pager;

use std::sync::Arc;

use leptos::prelude::*;

pub use controls::{ChordControls, ChordFolds, FingerTable};
pub use pager::HopPager;

use crate::chord::{Situation, picture, words};
use crate::export::Poster;
use crate::report::Rich;
use crate::report::inspect::Target;
use crate::report::sentence::Sentence;
use crate::scenario::Change;
use crate::scenario::link::{ChordQuery, Topic};
use crate::scene::{Hit, Scene, View};
use crate::ui::app::{App, use_app};
use crate::ui::components::{Figure, Subject};
use crate::ui::playback::Cue;

const SECONDS: f64 = 0.9;

/// What the picture, the sentence and the controls share.
#[derive(Clone, Copy)]
pub struct Chord {
    app: App,
    topic: Memo<Topic>,
    /// It is worked out only when it is read, so other topics pay nothing for it.
    situation: Memo<Arc<Situation>>,
}

pub fn provide_state(topic: Memo<Topic>) {
    let app = use_app();
    provide_context(Chord { app, topic, situation: Memo::new(move |_| Arc::new(app.with_link(Situation::of))) });
}

impl Chord {
    /// The topic's sentence, while it is the one on show.
    pub fn sentence(self) -> Option<Sentence> {
        (self.topic.get() == Topic::Chord).then(|| words::sentence(&self.situation.get()))
    }

    pub fn has_lookup(self) -> bool {
        self.topic.get() == Topic::Chord && self.situation.get().lookup.is_some()
    }

    /// A node joins where Chord would have it.
    pub fn join(self) -> Change {
        self.situation.get_untracked().join()
    }

    /// Alters who asks, for what or by which rule, and plays the whole lookup.
    fn ask(self, alter: impl FnOnce(&mut ChordQuery, &mut String)) {
        let mut link = untrack(|| self.app.with_link(Clone::clone));
        alter(&mut link.chord, &mut link.find);
        let situation = Situation::of(&link);
        // This takes the stage back from the last change.
        link.chord.hop = situation.churn.map(|_| situation.lookup.map_or(0, |lookup| lookup.hops() as u32));
        self.app.update(Cue::PlayFrom(0.0), |session| session.find(&link.find).map(|()| session.set_chord(link.chord)));
    }

    fn show_hop(self, hop: usize, cue: Cue) {
        self.app.update(cue, |session| {
            session.set_chord(ChordQuery { hop: Some(hop as u32), ..session.link().chord.clone() });
            Ok(())
        });
    }

    fn poster(self) -> Poster {
        let (situation, view) = (self.situation.get(), View::still(920.0, 560.0, self.app.screen.palette()));
        let Sentence { headline, detail } = words::sentence(&situation);
        let notes = [detail.to_string(), words::caveats(&situation)];
        Poster::new(&view, picture::draw_with_table(&situation, &view), &headline.to_string(), &[&notes[0], &notes[1]])
    }
}

impl Subject for Chord {
    fn scene(&self, view: View) -> Scene {
        let playback = self.app.playback;
        let progress = if playback.rewinding.read().is_some() { 1.0 } else { playback.progress.get() };
        // A slide has no panel to hold the table.
        let draw = if self.app.framing.get().is_bare() { picture::draw_with_table } else { picture::draw };
        draw(&self.situation.get(), &View { progress, ..view })
    }

    fn describe(&self, hit: &Hit) -> Rich {
        match hit.target {
            Target::Stop(node) => words::node(&self.situation.get_untracked(), node),
            _ => Rich::default(),
        }
    }

    fn tap(&self, hit: Option<&Hit>) {
        let situation = self.situation.get_untracked();
        match hit.map(|hit| &hit.target) {
            Some(&Target::Stop(node)) if node < situation.network.nodes.len() => {
                self.ask(|query, _| query.from.clone_from(&situation.network.nodes[node].name));
            }
            Some(Target::Key(key)) => self.ask(|_, find| find.clone_from(key)),
            _ => {}
        }
    }
}

#[component]
pub fn ChordPicture() -> impl IntoView {
    let chord = expect_context::<Chord>();
    chord.app.playback.last_for(SECONDS);
    chord.app.offer_poster(Callback::new(move |()| chord.poster()));
    view! { <Figure label=Signal::derive(move || words::ring(&chord.situation.get())) subject=chord /> }
}

#[component]
pub fn ChordCaveats(class: &'static str) -> impl IntoView {
    let chord = expect_context::<Chord>();
    view! { <p class=class>{move || words::caveats(&chord.situation.get())}</p> }
}
