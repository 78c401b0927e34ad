//! The program of the page's worker, which hashes and counts keys. `web/engine.js` runs it.
//!
//! It is built for speed, where the page is built for size.

use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Waker};

use ringside::analysis::remote::{self, Reply};
use ringside::analysis::{Engine, Question};
use ringside::scenario::link::Link;
use ringside::work::Work;
use wasm_bindgen::prelude::*;

/// A new question waits no longer than this.
const SLICE_MS: f64 = 3.0;
const PROGRESS_MS: f64 = 100.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    /// Sends a reply to the page.
    fn send(bytes: Vec<u8>);
}

struct Job {
    future: Pin<Box<dyn Future<Output = ()>>>,
    work: Rc<Work>,
    number: u32,
    /// When its progress was last sent.
    reported: f64,
}

/// One question at a time: asking another drops the first, and keeps what it had hashed.
#[wasm_bindgen]
#[derive(Default)]
pub struct Worker {
    engine: Rc<Engine>,
    job: Option<Job>,
}

#[wasm_bindgen]
impl Worker {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts on a link. If hashing takes longer than `patience` milliseconds, the reply is for the keys so far.
    pub fn ask(&mut self, number: u32, link: &str, patience: f64) {
        let (engine, work, start) = (self.engine.clone(), Rc::<Work>::default(), now());
        let (question, shared) = (Question::on_show(&Link::read(link).0), work.clone());
        let future = Box::pin(async move {
            let part = engine.prepare(&question, &|| now() - start > patience, &shared).await;
            send(remote::count(&engine, &part, number, &shared).await);
            // The page will want the rest of the keys next, and then most likely a join.
            shared.report(Work::FINISHING, 0, 1);
            engine.prepare(&question, &|| false, &Work::default()).await;
            engine.prepare_for_join(&question, &Work::default()).await;
        });
        self.job = Some(Job { future, work, number, reported: start });
    }

    pub fn stop(&mut self) {
        self.job = None;
    }

    /// Works for a moment. Returns whether there is more to do.
    pub fn work(&mut self) -> bool {
        let (Some(job), start) = (&mut self.job, now()) else { return false };
        while now() - start < SLICE_MS {
            if job.future.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready() {
                self.stop();
                return false;
            }
        }
        if start - job.reported > PROGRESS_MS {
            job.reported = start;
            match job.work.progress() {
                (Work::FINISHING, _) => {}
                (Work::HASHING, done) => send(Reply::Hashing(done).encode(job.number)),
                (_, done) => send(Reply::Counting(done).encode(job.number)),
            }
        }
        true
    }
}

fn main() {}
