//! Keeps the figures on show in step with the scenario, without blocking the page.

use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;

use super::browser::{self, Job, now};
use super::playback::{Cue, Playback};
use super::rests::Rests;
use super::worker::{self, Asked};
use crate::analysis::{Engine, Outcome, Question};
use crate::scenario::link::Link;
use crate::work::{self, Work};

/// When hashing takes longer than this, the figures for the keys so far are shown.
const PATIENCE_MS: f64 = 130.0;
/// Showing them takes time from the hashing, so outside a drag they are brought up to date less often.
const LATER_PATIENCE_MS: f64 = 400.0;
const PATIENCE_IN_A_DRAG_MS: f64 = 40.0;
/// An answer that a drag has overtaken is dropped if it takes longer than this.
const LONGEST_OUTDATED_MS: f64 = 600.0;

/// How a question takes its turn.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// It is known to be small, and the first picture should not wait for a second task.
    AtOnce,
    /// It replaces the question in hand.
    Next,
    /// It waits for the answer in hand, or else a stream of questions would leave every one unanswered.
    InADrag,
}

#[derive(Clone, Copy)]
pub struct Counting {
    pub outcome: RwSignal<Option<Arc<Outcome>>>,
    pub job: Job,
    pub rests: Rests,
    playback: Playback,
    engine: StoredValue<Rc<Engine>, LocalStorage>,
    asked: StoredValue<Option<Arc<Asked>>>,
    /// How the picture will take up the answer when it comes.
    cue: StoredValue<Cue>,
}

impl Counting {
    pub fn new(playback: Playback) -> Self {
        Self {
            outcome: RwSignal::default(),
            job: Job::new(),
            rests: Rests::default(),
            playback,
            engine: StoredValue::new_local(Rc::default()),
            asked: StoredValue::new(None),
            cue: StoredValue::new(Cue::Keep),
        }
    }

    pub fn ask(self, link: Link, cue: Cue, pace: Pace) {
        let question = Question::on_show(&link);
        if cue != Cue::Keep {
            self.cue.set_value(cue);
        }
        let is_running = self.job.is_running.get_untracked();
        if self.is_asked(&question) {
            if !is_running {
                self.playback.cue(self.take_cue(), self.outcome.get_untracked());
            }
            return;
        }
        self.asked.set_value(Some(Arc::new(Asked { question: question.clone(), link })));
        if pace == Pace::InADrag {
            self.rests.expect_more();
        } else if browser::IS_PRESENT {
            self.rests.make_way();
        }
        match pace {
            Pace::AtOnce => {
                self.job.cancel();
                self.show(work::finish(async |work| self.engine.get_value().answer(question, work).await));
            }
            Pace::InADrag if is_running => {}
            _ => {
                self.job.start(async move |work| self.catch_up(pace, work).await);
                // At start-up, building the page is enough for one task.
                if self.outcome.read_untracked().is_some() {
                    let is_hurried = pace == Pace::Next && !question.is_heavy();
                    self.job.run_slice(if is_hurried { Job::HURRIED_SLICE_MS } else { Job::SLICE_MS });
                }
            }
        }
    }

    fn is_asked(self, question: &Question) -> bool {
        self.asked.read_value().as_ref().is_some_and(|asked| asked.question == *question)
    }

    /// Answers the latest question, again and again, until the figures on show are for all of its keys.
    async fn catch_up(self, pace: Pace, work: &Work) {
        let (mut patience, later_patience) = match pace {
            Pace::InADrag => (PATIENCE_IN_A_DRAG_MS, PATIENCE_MS),
            _ => (PATIENCE_MS, LATER_PATIENCE_MS),
        };
        work.report(Work::COUNTING, 0, 1);
        while let Some(asked) = self.asked.get_value() {
            let (question, start) = (&asked.question, now());
            let is_wanted = || now() - start < LONGEST_OUTDATED_MS || self.is_asked(question);
            let answer = self.answer(&asked, patience, work);
            let Some(outcome) = work::while_wanted(answer, is_wanted).await else { continue };
            work.begin(Work::FINISHING).await;
            // Only for the rest in hand, or the animation could take every turn.
            browser::until(self.rests.end()).await;
            let (is_complete, counted) = (!outcome.question.is_partial(), outcome.keys.count());
            self.show(outcome);
            if is_complete && self.is_asked(question) {
                return;
            }
            patience = if self.is_asked(question) { later_patience } else { PATIENCE_IN_A_DRAG_MS };
            self.rests.expect_more();
            work.begin(Work::SHOWING).await;
            let (stage, all) = (if is_complete { Work::COUNTING } else { Work::HASHING }, question.all_keys[1]);
            work.report(stage, counted as usize, all as usize);
        }
    }

    async fn answer(self, asked: &Asked, patience: f64, work: &Work) -> Outcome {
        let engine = self.engine.get_value();
        match worker::answer(&engine, asked, patience, work).await {
            Some(outcome) => outcome,
            None => engine.answer(asked.question.clone(), work).await,
        }
    }

    fn show(self, outcome: Outcome) {
        self.playback.cue(self.take_cue(), self.outcome.get_untracked());
        self.outcome.set(Some(Arc::new(outcome)));
    }

    fn take_cue(self) -> Cue {
        std::mem::replace(&mut *self.cue.write_value(), Cue::Keep)
    }

    /// An engine for side questions, which starts from what the main one has worked out.
    pub fn side_engine(self) -> Engine {
        self.engine.read_value().fork()
    }

    /// The figures for the scenario that was last asked about, even if they are still on their way.
    pub async fn settled_outcome(self, work: &Work) -> Option<Arc<Outcome>> {
        while self.job.is_running.get_untracked() {
            work.report("Waiting for the figures", 0, 1);
            browser::until(now() + Job::HURRIED_SLICE_MS).await;
        }
        self.outcome.get_untracked()
    }
}
