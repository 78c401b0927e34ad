//! On a slow device, one update of the picture and the figures takes several frames. While they keep coming, each is
//! followed by a rest, so that the slider in hand and the counting get their share of the time.

use leptos::prelude::*;

use super::browser::{next_frame, now};

const FRAME_MS: f64 = 1000.0 / 60.0;
/// A gap between frames that is longer than this has lost one.
const LATE_MS: f64 = FRAME_MS * 1.5;
/// How long a rest is for each millisecond that was lost, and at most.
const REST_FOR_LOSS: f64 = 2.0;
const LONGEST_REST_MS: f64 = 85.0;
/// Updates that come further apart than this need no rests.
const STREAM_MS: f64 = 300.0;

#[derive(Clone, Copy, Default)]
pub struct Rests {
    resting_until: StoredValue<f64>,
    making_way_until: StoredValue<f64>,
    /// Present while frames are being watched.
    watching_until: StoredValue<Option<f64>>,
}

impl Rests {
    /// Says that more updates are on their way.
    pub fn expect_more(self) {
        if self.watching_until.write_value().replace(now() + STREAM_MS).is_none() {
            self.watch(now());
        }
    }

    pub fn is_watching(self) -> bool {
        self.watching_until.get_value().is_some()
    }

    /// Has an animation that is under way sit out a frame or two, so that a press gets its figures first.
    pub fn make_way(self) {
        self.making_way_until.set_value(now() + 2.5 * FRAME_MS);
    }

    pub fn may_paint(self) -> bool {
        now() >= self.end().max(self.making_way_until.get_value())
    }

    /// When the latest rest ends.
    pub fn end(self) -> f64 {
        self.resting_until.get_value()
    }

    /// Whether updates have been costly enough to need a rest lately.
    pub fn is_strained(self) -> bool {
        now() < self.end() + STREAM_MS
    }

    fn watch(self, last_frame: f64) {
        next_frame(move || {
            let time = now();
            // A frame that fell within a rest was not made late by an update.
            if time - last_frame > LATE_MS && time - FRAME_MS > self.end() {
                let rest = (time - last_frame - FRAME_MS) * REST_FOR_LOSS;
                self.resting_until.set_value(time + rest.min(LONGEST_REST_MS));
            }
            if self.watching_until.write_value().take_if(|until| *until < time).is_none() {
                self.watch(time);
            }
        });
    }
}
