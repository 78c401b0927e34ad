//! Runs long work a slice at a time, so that the page keeps answering.

use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Wake, Waker};

use leptos::prelude::*;
use web_sys::MessageChannel;

use super::{iframe, listen, now, object};
use crate::work::Work;

/// Work that ends sooner shows no progress bar, which would only flicker. The bar moves no more often than this.
const QUIET_MS: f64 = 120.0;

/// In a frame that is off screen, work beyond this waits until it is seen.
const UNSEEN_MS: f64 = 300.0;

struct Running {
    future: Pin<Box<dyn Future<Output = ()>>>,
    work: Rc<Work>,
    started: f64,
    /// When its progress was last shown.
    reported: f64,
    /// When its last slice ended.
    paused: f64,
    /// The time spent in its own slices.
    spent: f64,
}

struct Slot {
    running: Option<Running>,
    /// A message, unlike a timer, is neither delayed nor throttled in a background tab.
    channel: Option<MessageChannel>,
    is_queued: bool,
    /// Whether the job can go on. A pause says so at once, and a wait says so when it is over.
    is_awake: bool,
}

/// A place for one job at a time: starting another drops the first.
#[derive(Clone, Copy)]
pub struct Job {
    slot: StoredValue<Slot, LocalStorage>,
    pub is_running: RwSignal<bool>,
    /// The stage and how much of it is done, once the job has run for a while.
    pub progress: RwSignal<Option<(&'static str, f64)>>,
}

impl Job {
    /// Short enough to leave most of a frame free.
    pub const SLICE_MS: f64 = 5.0;
    /// Long enough to finish an ordinary change in one.
    pub const HURRIED_SLICE_MS: f64 = 18.0;

    /// The job ends with the component that made it.
    pub fn new() -> Self {
        let slot = StoredValue::new_local(Slot { running: None, channel: None, is_queued: false, is_awake: false });
        on_cleanup(move || _ = slot.try_with_value(|slot| slot.channel.iter().for_each(|ends| ends.port1().close())));
        Self { slot, is_running: RwSignal::new(false), progress: RwSignal::new(None) }
    }

    pub fn start(self, job: impl AsyncFnOnce(&Work) + 'static) {
        self.slot.write_value().running = None;
        self.start_next(job);
    }

    /// As [`Job::start`], but any job in hand is finished first.
    pub fn start_next(self, job: impl AsyncFnOnce(&Work) + 'static) {
        let (earlier, work) = self.slot.write_value().running.take().map(|job| (job.future, job.work)).unzip();
        let work = work.unwrap_or_default();
        let shared = work.clone();
        let future = Box::pin(async move {
            if let Some(earlier) = earlier {
                earlier.await;
            }
            job(&shared).await;
        });
        self.keep(Running { future, work, started: now(), reported: now(), paused: now(), spent: 0.0 }, true);
    }

    fn open_channel(self) -> Option<MessageChannel> {
        let channel = MessageChannel::new().ok()?;
        let resume = move |_| {
            if self.slot.try_update_value(|slot| slot.is_queued = false).is_some() {
                self.resume();
            }
        };
        listen(&channel.port1(), "message", Box::new(resume));
        channel.port1().start();
        Some(channel)
    }

    /// Runs the first slice now, so that an ordinary change is answered before the next frame.
    pub fn hurry(self) {
        self.run_slice(Self::HURRIED_SLICE_MS);
    }

    pub fn cancel(self) {
        self.slot.write_value().running = None;
        self.is_running.set(false);
        self.progress.set(None);
    }

    /// On a slow device each frame takes long and only one slice fits between two, so there a slice is longer.
    fn resume(self) {
        let waited = self.slot.read_value().running.as_ref().map_or(0.0, |running| now() - running.paused);
        self.run_slice(waited.clamp(Self::SLICE_MS, Self::HURRIED_SLICE_MS));
    }

    /// Works on the job now, for about this many milliseconds.
    pub fn run_slice(self, budget: f64) {
        let Some(mut running) = self.slot.write_value().running.take() else { return };
        let start = now();
        let (mut stage, mut stage_start) = (running.work.progress().0, start);
        let waker = Waker::from(Arc::new(self));
        loop {
            let is_done = running.future.as_mut().poll(&mut Context::from_waker(&waker)).is_ready();
            let is_awake = std::mem::take(&mut self.slot.write_value().is_awake);
            let (time, progress) = (now(), running.work.progress());
            // A long job's last stage ends in updating the page, which should not come on top of a full slice.
            let is_nearly_done =
                progress.0 == Work::FINISHING && stage != progress.0 && time - running.started > QUIET_MS;
            let is_over =
                is_done || !is_awake || is_nearly_done || progress.0 == Work::SHOWING || time - start >= budget;
            if is_over || progress.0 != stage {
                measure(stage, stage_start, time);
                (stage, stage_start) = (progress.0, time);
            }
            if is_done {
                return self.cancel();
            }
            if is_over {
                if time - running.reported > QUIET_MS && ![Work::FINISHING, Work::SHOWING].contains(&progress.0) {
                    self.progress.set(Some(progress));
                    running.reported = time;
                }
                (running.paused, running.spent) = (time, running.spent + time - start);
                return self.keep(running, is_awake);
            }
        }
    }

    fn keep(self, running: Running, is_awake: bool) {
        self.is_running.set(true);
        self.slot.write_value().running = Some(running);
        if is_awake {
            self.queue();
        }
    }

    /// Asks for another slice. In the middle of one, it only notes that the job can go on.
    fn queue(self) {
        let Some(mut slot) = self.slot.try_write_value() else { return };
        let Some(is_long) = slot.running.as_ref().map(|running| running.spent > UNSEEN_MS) else {
            return slot.is_awake = true;
        };
        if !std::mem::replace(&mut slot.is_queued, true) {
            slot.channel = slot.channel.take().or_else(|| self.open_channel());
            let port = slot.channel.as_ref().map(MessageChannel::port2);
            let resume = move || _ = port.map(|port| port.post_message(&0.into()));
            if is_long { iframe::when_in_view(Box::new(resume)) } else { resume() }
        }
    }
}

impl Wake for Job {
    fn wake(self: Arc<Self>) {
        self.queue();
    }
}

#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = measure)]
    fn measure_span(name: &str, span: &js_sys::Object);
}

/// Names a stage in the browser's profiler, where the benchmarks also read it.
fn measure(stage: &str, start: f64, end: f64) {
    let Some(performance) = window().performance().filter(|_| !stage.is_empty()) else { return };
    measure_span(stage, &object(&[("start", start.into()), ("end", end.into())]));
    performance.clear_measures_with_measure_name(stage);
}
