//! The page's side of the worker that hashes and counts keys, whose own program is `src/worker.rs`.

mod connection;

use std::cell::OnceCell;
use std::pin::Pin;
use std::rc::Rc;

use leptos::task::spawn_local;
use wasm_split_helpers::SplitLoaderError;

use crate::analysis::{Engine, Outcome, Question};
use crate::scenario::link::Link;
use crate::work::Work;

/// Up to this [size](Question::size), the page is done sooner than the worker is downloaded.
const WORTH_A_DOWNLOAD: u64 = 300_000;

/// A question, and the link by which the worker is told it.
pub struct Asked {
    pub question: Question,
    pub link: Link,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Loading,
    Ready,
    /// It did not load, or it crashed.
    Failed,
}

type Answer<'a> = Pin<Box<dyn Future<Output = Option<Outcome>> + 'a>>;

/// Start sees the connection only through this, which keeps its code out of the first download.
trait Remote {
    fn state(&self) -> State;

    fn answer<'a>(&'a self, engine: &'a Engine, asked: &'a Asked, patience: f64, work: &'a Work) -> Answer<'a>;
}

type Open = fn() -> Option<Rc<dyn Remote>>;

thread_local! {
    static REMOTE: OnceCell<Option<Rc<dyn Remote>>> = const { OnceCell::new() };
}

#[cfg_attr(split, wasm_split_helpers::wasm_split(worker, fallible))]
fn opener() -> Result<Open, SplitLoaderError> {
    Ok(connection::open)
}

/// Starts the worker, unless that has been done.
pub async fn start() {
    // Splitting makes it async.
    #[cfg(split)]
    let open = opener().await;
    #[cfg(not(split))]
    let open = opener();
    REMOTE.with(|remote| _ = remote.get_or_init(|| open.ok()?()));
}

/// The outcome for as many of the keys as are hashed within `patience` milliseconds.
/// It is `None` if the page had better count them itself, or has to.
pub async fn answer(engine: &Engine, asked: &Asked, patience: f64, work: &Work) -> Option<Outcome> {
    // A link cannot hold imported keys.
    if !asked.question.is_heavy() || asked.link.scenario.key_files().next().is_some() {
        return None;
    }
    let is_worth_waiting = || asked.question.size() > WORTH_A_DOWNLOAD;
    if REMOTE.with(|remote| remote.get().is_none()) {
        if is_worth_waiting() { start().await } else { spawn_local(start()) }
    }
    let remote = REMOTE.with(|remote| remote.get()?.clone())?;
    match remote.state() {
        State::Failed => None,
        State::Loading if !is_worth_waiting() => None,
        _ => remote.answer(engine, asked, patience, work).await,
    }
}
