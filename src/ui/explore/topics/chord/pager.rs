//! On a slide, a clicker steps through the lookup's hops and then through the timeline.

use leptos::prelude::*;

use super::Chord;
use crate::scenario::Scenario;
use crate::ui::explore::pager::Pager;
use crate::ui::playback::Cue;
use crate::ui::stepping;

#[derive(Clone, Copy, PartialEq)]
enum Click {
    Hop(usize),
    Timeline,
    Nothing,
}

impl Chord {
    fn forward(self) -> Click {
        let situation = self.situation.get();
        match situation.progress() {
            Some((shown, hops)) if shown < hops => Click::Hop(shown + 1),
            _ if !stepping::is_at_end(self.app) => Click::Timeline,
            // A lookup that was shown whole can still be stepped through.
            _ if situation.query.hop.is_none() => Click::Hop(0),
            _ => Click::Nothing,
        }
    }

    fn backward(self) -> Click {
        let situation = self.situation.get();
        let is_at_start = self.app.with_scenario(Scenario::place) == 0;
        match situation.progress() {
            Some((shown @ 1.., _)) if is_at_start || situation.query.hop.is_some() => Click::Hop(shown - 1),
            _ if is_at_start => Click::Nothing,
            _ => Click::Timeline,
        }
    }
}

#[component]
pub fn HopPager() -> impl IntoView {
    let chord = expect_context::<Chord>();
    let follow = move |click, cue, along_timeline: fn(_)| match click {
        Click::Hop(hop) => chord.show_hop(hop, cue),
        Click::Timeline => along_timeline(chord.app),
        Click::Nothing => {}
    };
    let place = move || chord.situation.get().progress().map(|(shown, hops)| format!("Hop {shown} of {hops}"));
    view! {
        <Pager
            place=Signal::derive(move || place().unwrap_or_default())
            is_first=Signal::derive(move || chord.backward() == Click::Nothing)
            is_last=Signal::derive(move || chord.forward() == Click::Nothing)
            on_previous=Callback::new(move |()| follow(untrack(|| chord.backward()), Cue::HoldAt(1.0), stepping::previous))
            on_next=Callback::new(move |()| follow(untrack(|| chord.forward()), Cue::PlayFrom(0.0), stepping::next))
        />
    }
}
