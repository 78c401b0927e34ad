//! The messages to and from the worker.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Poll, Waker};

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};

use super::{Answer, Asked, Remote, State};
use crate::analysis::remote::Reply;
use crate::analysis::{Engine, Outcome};
use crate::ui::browser::{iframe, listen, object};
use crate::work::{BATCH, Work};

#[wasm_bindgen]
extern "C" {
    /// In `head-start.js`, which may have started the worker already.
    #[wasm_bindgen(js_name = engineWorker)]
    fn engine_worker() -> Option<Worker>;
}

struct Connection {
    worker: Worker,
    state: Cell<State>,
    /// The number of the latest question.
    number: Cell<u32>,
    replies: RefCell<VecDeque<Uint8Array>>,
    waiting: Cell<Option<Waker>>,
}

pub fn open() -> Option<Rc<dyn Remote>> {
    let connection = Rc::new(Connection {
        worker: engine_worker()?,
        state: Cell::new(State::Loading),
        number: Cell::default(),
        replies: RefCell::default(),
        waiting: Cell::default(),
    });
    for (name, state) in [("message", State::Ready), ("error", State::Failed)] {
        let listener = connection.clone();
        listen(&connection.worker, name, Box::new(move |event| listener.receive(event.unchecked_ref(), state)));
    }
    // Its answer for the opening scene shows that it is ready.
    connection.ask("", 0.0);
    Some(connection)
}

impl Remote for Connection {
    fn state(&self) -> State {
        self.state.get()
    }

    fn answer<'a>(&'a self, engine: &'a Engine, asked: &'a Asked, patience: f64, work: &'a Work) -> Answer<'a> {
        Box::pin(self.ask_and_wait(engine, asked, patience, work))
    }
}

impl Connection {
    fn receive(&self, event: &MessageEvent, state: State) {
        self.state.set(state);
        match state {
            State::Failed => event.prevent_default(),
            _ => self.replies.borrow_mut().push_back(event.data().unchecked_into()),
        }
        self.waiting.take().into_iter().for_each(Waker::wake);
    }

    fn ask(&self, link: &str, patience: f64) {
        self.number.update(|number| number + 1);
        let fields = [("number", self.number.get().into()), ("link", link.into()), ("patience", patience.into())];
        let _ = self.worker.post_message(&object(&fields));
    }

    async fn ask_and_wait(&self, engine: &Engine, asked: &Asked, patience: f64, work: &Work) -> Option<Outcome> {
        iframe::in_view().await;
        self.ask(&asked.link.write(), patience);
        let unanswered = Unanswered(self);
        // The progress on show is the worker's, which takes longer.
        let placed = engine.place(&asked.question, None, &Work::default()).await;
        loop {
            let bytes = copied(&self.next_reply().await?).await;
            match Reply::decode(&bytes)? {
                (number, _) if number != self.number.get() => {}
                (_, Reply::Hashing(done)) => work.report_fraction(Work::HASHING, done),
                (_, Reply::Counting(done)) => work.report_fraction(Work::COUNTING, done),
                (_, Reply::Counted(counted)) => {
                    std::mem::forget(unanswered);
                    return Some(counted.into_outcome(&asked.question, placed, work).await);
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
struct Unanswered<'a>(&'a Connection);

impl Drop for Unanswered<'_> {
    fn drop(&mut self) {
        let _ = self.0.worker.post_message(&JsValue::NULL);
    }
}

/// A reply may be tens of megabytes, so it is brought into the program's memory in pieces.
async fn copied(reply: &Uint8Array) -> Vec<u8> {
    let (work, length) = (Work::default(), reply.length() as usize);
    let mut bytes = work.filled(0, length).await;
    work.in_batches(length, BATCH * 64, &mut |range| {
        reply.subarray(range.start as u32, range.end as u32).copy_to(&mut bytes[range]);
    })
    .await;
    bytes
}
