//! Long work is written as `async` code that pauses every millisecond or so.
//!
//! The page polls it for a slice of time and drops it when it is no longer wanted.
//! Everyone else calls [`finish`].

use std::cell::Cell;
use std::future::poll_fn;
use std::ops::Range;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

/// How many cheap items to handle between pauses.
pub const BATCH: usize = 16_384;

/// Where a job reports what it is doing.
#[derive(Default)]
pub struct Work {
    stage: Cell<&'static str>,
    done: Cell<f64>,
}

impl Work {
    pub const HASHING: &str = "Hashing keys";
    pub const COUNTING: &str = "Counting keys";
    /// The stage in which a job hands over its result.
    pub const FINISHING: &str = "Finishing";
    /// The stage in which a job that has handed over a result lets the page show it, before going on.
    pub const SHOWING: &str = "Showing";

    /// The current stage, and the fraction of it that is done.
    pub fn progress(&self) -> (&'static str, f64) {
        (self.stage.get(), self.done.get())
    }

    /// Says how far a stage has got, without a pause.
    pub fn report(&self, stage: &'static str, done: usize, total: usize) {
        self.report_fraction(stage, done as f64 / total.max(1) as f64);
    }

    pub fn report_fraction(&self, stage: &'static str, done: f64) {
        self.stage.set(stage);
        self.done.set(done);
    }

    /// Starts a stage, with a pause so that the caller sees where the last one ended.
    pub fn begin(&self, stage: &'static str) -> impl Future<Output = ()> {
        self.stage.set(stage);
        self.pause(0, 1)
    }

    /// Hands control back to the caller, with `done` of `total` items handled.
    pub fn pause(&self, done: usize, total: usize) -> impl Future<Output = ()> {
        self.report(self.stage.get(), done, total);
        let mut paused = false;
        poll_fn(move |context| {
            if std::mem::replace(&mut paused, true) {
                return Poll::Ready(());
            }
            context.waker().wake_by_ref();
            Poll::Pending
        })
    }

    /// Calls `handle` on consecutive ranges of `0..total`, pausing after each.
    pub async fn in_batches(&self, total: usize, batch: usize, handle: &mut dyn FnMut(Range<usize>)) {
        let mut start = 0;
        while start < total {
            let end = total.min(start + batch.max(1));
            handle(start..end);
            self.pause(end, total).await;
            start = end;
        }
    }

    /// `vec![value; len]`, in pieces: first touching 80 MB takes longer than a frame.
    pub async fn filled<T: Copy>(&self, value: T, len: usize) -> Vec<T> {
        let mut items = Vec::with_capacity(len);
        let piece = vec![value; len.min(BATCH / 16)];
        self.in_batches(len, BATCH * 8, &mut |range| {
            while items.len() < range.end {
                items.extend_from_slice(&piece[..piece.len().min(range.end - items.len())]);
            }
        })
        .await;
        items
    }
}

/// Runs a job until it ends, or until it is no longer wanted at one of its pauses.
pub async fn while_wanted<T>(job: impl Future<Output = T>, is_wanted: impl Fn() -> bool) -> Option<T> {
    let mut job = pin!(job);
    poll_fn(|context| if is_wanted() { job.as_mut().poll(context).map(Some) } else { Poll::Ready(None) }).await
}

/// Runs a job to its end without pausing.
pub fn finish<T>(job: impl AsyncFnOnce(&Work) -> T) -> T {
    let work = Work::default();
    let mut job = pin!(job(&work));
    loop {
        if let Poll::Ready(result) = job.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}
