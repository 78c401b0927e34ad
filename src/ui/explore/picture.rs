//! The main canvas, and what pointing at it does.

use std::cell::RefCell;

use leptos::prelude::*;

use super::{find, magnifier};
use crate::analysis::{Outcome, When};
use crate::named::Named;
use crate::numbers::counted;
use crate::report::Rich;
use crate::report::inspect::Target;
use crate::report::sentence::{Sentence, sentence};
use crate::scenario::{Change, Pin};
use crate::scene::{self, Beats, Hit, Scene, View, Xy};
use crate::ui::app::{App, use_app};
use crate::ui::components::{Figure, Press, Subject};
use crate::ui::playback::Cue;

#[component]
pub fn Picture() -> impl IntoView {
    let app = use_app();
    let label = Signal::derive(move || {
        let scheme = app.with_scenario(|scenario| scenario.schemes()[0].title());
        let nodes = counted(app.setup.read().nodes.len() as u32, "node");
        format!("{scheme} with {nodes}. The table Load per node has its figures.")
    });
    let words = Memo::new(move |_| app.outcome.get().map(|outcome| sentence(&outcome)).unwrap_or_default());
    view! { <Figure label subject=MainPicture { app, words, grabbed: RefCell::default() } /> }
}

struct MainPicture {
    app: App,
    /// The nodes that these name stay labelled in a crowd.
    words: Memo<Sentence>,
    /// What is being dragged, and its angle from the pointer when it was grabbed.
    grabbed: RefCell<Option<(Handle, f64)>>,
}

enum Handle {
    Point { node: String, point: u32 },
    Key(String),
}

impl Handle {
    /// What a target is if it can be dragged, and its position.
    fn at(outcome: &Outcome, target: &Target) -> Option<(Self, u64)> {
        let setup = outcome.setup(When::After);
        match target {
            Target::Point { row, index } if setup.system.has_movable_points() => {
                let member = outcome.roster.members.get(usize::from(*row))?;
                let position = outcome.point_position(member.seat(When::After)?, *index)?;
                Some((Self::Point { node: member.node.name.clone(), point: *index }, position))
            }
            Target::Key(key) if setup.space.whiteboard.is_some() => {
                let pin = outcome.question.pins.iter().find(|pin| pin.key == *key)?;
                Some((Self::Key(pin.key.clone()), outcome.keys.find(key).position))
            }
            _ => None,
        }
    }

    fn moved_to(&self, to: u64) -> Change {
        match self {
            Self::Point { node, point } => Change::MovePoint { node: node.clone(), point: *point, to },
            Self::Key(key) => Change::PlaceKey(Pin { key: key.clone(), at: Some(to) }),
        }
    }
}

impl MainPicture {
    fn handle(&self, hit: &Hit) -> Option<(Handle, u64)> {
        Handle::at(self.app.outcome.get_untracked().as_deref()?, &hit.target)
    }
}

impl Subject for MainPicture {
    fn scene(&self, view: View) -> Scene {
        let words = self.words.read();
        let view = &self.app.live_view(view).mentioning([&words.headline, &words.detail]);
        let shown = self.app.playback.rewinding.get().or(self.app.outcome.get());
        shown.map_or_else(|| scene::placeholder(view, "Hashing…"), |outcome| scene::draw(&outcome, view))
    }

    fn describe(&self, hit: &Hit) -> Rich {
        self.app.describe(hit)
    }

    fn tap(&self, hit: Option<&Hit>) {
        let (app, Some(outcome)) = (self.app, self.app.outcome.get_untracked()) else { return };
        match hit.map(|hit| &hit.target) {
            None => app.selected.set(None),
            Some(Target::Key(key)) => find::trace_key(app, key),
            Some(Target::Pile(row) | Target::Point { row, .. }) => {
                if let Some(member) = outcome.roster.members.get(usize::from(*row)) {
                    app.toggle_selected(member.node.id);
                }
            }
            Some(Target::Stop(_)) => {}
            Some(Target::Arc(position)) => {
                let is_dense = outcome.results.iter().flat_map(|result| &result.arcs).any(|arcs| arcs.is_sampled);
                if is_dense || app.lens.get_untracked().is_some() {
                    magnifier::open_at(app, outcome.keys.space.turn(*position));
                }
            }
        }
    }

    fn can_drag(&self, hit: &Hit) -> bool {
        self.handle(hit).is_some()
    }

    fn drag(&self, press: &Press, to: Xy, scene: &Scene) {
        let Some(hit) = &press.hit else { return };
        let Some(dial) = scene.dials.iter().find(|dial| dial.result == hit.result) else { return };
        if !press.is_drag {
            self.app.end_gesture();
            let offset = |position| dial.space.turn(position) - dial.centre.turn_to(press.at);
            self.grabbed.replace(self.handle(hit).map(|(handle, position)| (handle, offset(position))));
        }
        if let Some((handle, offset)) = &*self.grabbed.borrow() {
            let change = handle.moved_to(dial.space.at_turn(dial.centre.turn_to(to) + offset));
            self.app.adjust(Some(change.into()), Cue::HoldAt(1.0));
        }
    }

    fn let_go(&self) {
        self.app.end_gesture();
        self.app.playback.cue(Cue::PlayFrom(Beats::TAKE_OFF), None);
    }
}
