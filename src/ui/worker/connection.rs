//! The page's side of the worker that hashes and counts keys.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Poll, Waker};

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};

use super::{listen, object};
use crate::analysis::remote::Reply;
use crate::analysis::{Engine, Outcome, Question};
use crate::work::{BATCH, Work};

#[wasm_bindgen]
extern "C" {
    /// In `head-start.js`, which may have started the worker already.
    #[wasm_bindgen(js_name = engineWorker)]
    fn engine_worker() -> Option<Worker>;
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum State {
    #[default]
    Loading,
    Ready,
    /// It did not load, or it crashed.
    Failed,
}

#[derive(Default)]
pub struct EngineWorker {
    worker: OnceCell<Option<Worker>>,
    pub state: Cell<State>,
    /// The number of the latest question.
    asked: Cell<u32>,
    replies: RefCell<VecDeque<Uint8Array>>,
    waiting: Cell<Option<Waker>>,
}

impl EngineWorker {
    /// Starts the worker, unless that has been done. It is [`State::Ready`] once it has answered for the opening scene.
    pub fn start(self: &Rc<Self>) {
        self.worker.get_or_init(|| {
            let Some(worker) = engine_worker() else {
                self.state.set(State::Failed);
                return None;
            };
            for (name, state) in [("message", State::Ready), ("error", State::Failed)] {
                let this = self.clone();
                listen(&worker, name, Box::new(move |event| this.receive(event.unchecked_ref(), state)));
            }
            worker.post_message(&question(0, "", 0.0)).ok().map(|()| worker)
        });
    }

    fn receive(&self, event: &MessageEvent, state: State) {
        self.state.set(state);
        match state {
            State::Failed => event.prevent_default(),
            _ => self.replies.borrow_mut().push_back(event.data().unchecked_into()),
        }
        self.waiting.take().into_iter().for_each(Waker::wake);
    }

    fn post(&self, message: &JsValue) {
        if let Some(Some(worker)) = self.worker.get() {
            let _ = worker.post_message(message);
        }
    }

    /// The outcome of a link's question, for as many of the keys as are hashed within `patience` milliseconds.
    /// It is `None` if the worker fails.
    pub async fn answer(
        &self,
        engine: &Engine,
        (link, asked): (&str, &Question),
        patience: f64,
        work: &Work,
    ) -> Option<Outcome> {
        self.asked.update(|number| number + 1);
        self.post(&question(self.asked.get(), link, patience));
        let unanswered = Unanswered(self);
        // The progress on show is the worker's, which takes longer.
        let placed = engine.place(asked, None, &Work::default()).await;
        loop {
            let bytes = copied(&self.next_reply().await?).await;
            match Reply::decode(&bytes)? {
                (number, _) if number != self.asked.get() => {}
                (_, Reply::Hashing(done)) => work.report_fraction(Work::HASHING, done),
                (_, Reply::Counting(done)) => work.report_fraction(Work::COUNTING, done),
                (_, Reply::Counted(counted)) => {
                    std::mem::forget(unanswered);
                    return Some(counted.into_outcome(asked, placed, work).await);
                }
            }
        }
    }

    async fn next_reply(&self) -> Option<Uint8Array> {
        poll_fn(|context| {
            let reply = self.replies.borrow_mut().pop_front();
            if reply.is_some() || self.state.get() == State::Failed {
                return Poll::Ready(reply);
            }
            self.waiting.set(Some(context.waker().clone()));
            Poll::Pending
        })
        .await
    }
}

/// Stops the worker if the page gives up on a question.
struct Unanswered<'a>(&'a EngineWorker);

impl Drop for Unanswered<'_> {
    fn drop(&mut self) {
        self.0.post(&JsValue::NULL);
    }
}

fn question(number: u32, link: &str, patience: f64) -> JsValue {
    object(&[("number", number.into()), ("link", link.into()), ("patience", patience.into())]).into()
}

/// A reply may be tens of megabytes, so it is brought into the program's memory in pieces.
async fn copied(reply: &Uint8Array) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(reply.length() as usize);
    Work::default()
        .in_batches(reply.length() as usize, BATCH * 64, &mut |range| {
            bytes.extend_from_slice(&reply.subarray(range.start as u32, range.end as u32).to_vec());
        })
        .await;
    bytes
}
