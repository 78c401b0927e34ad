//! A step with everything worked out: its words, its question and its two pictures.

use std::sync::Arc;

use super::facts::{Fact, Facts};
use super::{Answer, Picture, Protocol, Step, Task, prose};
use crate::analysis::{CacheRun, Engine, Outcome, Question, When};
use crate::limits::{Limit, Refusal};
use crate::report::chart::Chart;
use crate::report::{Rich, costs, inspect};
use crate::scenario::Change;
use crate::scenario::link::Link;
use crate::scene::{self, Beats, Scene, View, number_line};
use crate::work::{self, Work};

/// As `@before`, for a picture that would give the answer away.
const NO_PICTURE: &str = "none";
/// A step is worked out at once, with no progress bar.
const KEYS: Limit = Limit::new("A lesson’s keys", 0, 100_000);
const POINTS: Limit = Limit::new("A lesson’s points", 0, 50_000);

/// An outcome, and how it is shown.
#[derive(Clone)]
pub struct Shot {
    pub outcome: Arc<Outcome>,
    /// Where it stands, or starts playing from.
    pub progress: f64,
    pub hides_owners: bool,
    pub find: String,
    /// If there is one, it is drawn in place of the outcome.
    pub protocol: Option<Protocol>,
}

impl Shot {
    fn still(outcome: Arc<Outcome>) -> Self {
        Self { outcome, progress: 1.0, hides_owners: false, find: String::new(), protocol: None }
    }

    /// The picture for someone who cannot see it.
    pub fn in_words(&self) -> String {
        self.protocol.as_ref().map_or_else(|| inspect::in_words(&self.outcome), Protocol::in_words)
    }
}

pub struct Card {
    pub step: Step,
    pub body: Vec<Rich>,
    pub question: Option<(Rich, Answer)>,
    /// What the reader is asked to do, in place of a question.
    pub task: Option<(Rich, Task)>,
    /// The right answer in words.
    pub solution: Rich,
    pub reveal: Vec<Rich>,
    pub ticks: Vec<Rich>,
    pub caption: Rich,
    pub notes: Vec<Rich>,
    /// Before and after the reveal. A step with no scenario has neither.
    pub shots: Option<[Shot; 2]>,
    /// The link to the scenario once revealed.
    pub fragment: String,
    cache_run: Option<Arc<CacheRun>>,
}

fn open(fragment: &str) -> Result<Link, Refusal> {
    let (link, problems) = Link::read(fragment);
    for step in link.scenario.steps() {
        KEYS.check(step.setup.keys.into())?;
        POINTS.check(step.setup.point_count())?;
    }
    problems.into_iter().next().map_or(Ok(link), Err)
}

impl Card {
    /// Also holds the step's claims against the engine, so a false one is never shown.
    pub fn new(step: Step) -> Result<Self, Refusal> {
        work::finish(async |work| Self::prepare(step, work).await)
    }

    /// As [`Card::new`], but pausing now and then.
    pub async fn prepare(step: Step, work: &Work) -> Result<Self, Refusal> {
        let title = step.title.clone();
        Self::work_out(step, work).await.map_err(|cause| Refusal(format!("In the step “{title}”: {cause}")))
    }

    /// This task's card with the reader's own solution in its reveal. It is refused if that misses the goal.
    pub fn solved_at(&self, setting: u32) -> Result<Self, Refusal> {
        Self::new(Step { solution: Some(setting), checks: Vec::new(), ..self.step.clone() })
    }

    async fn work_out(step: Step, work: &Work) -> Result<Self, Refusal> {
        let engine = Engine::default();
        let answer = async |link: &Link| Arc::new(engine.answer(Question::about(&link.scenario), work).await);
        let written = open(&step.show)?;
        let task = Task::of(&step, &written)?;
        let (link, fragment) = match &task {
            Some(task) => {
                let solved = task.figure.link_at(task.solution);
                let fragment = solved.write();
                (solved, fragment)
            }
            None => (written.clone(), format!("#{}", step.show.trim_start_matches('#'))),
        };
        let outcome = answer(&link).await;
        let mut facts = Facts::new(&outcome);
        facts.protocol = Protocol::of(&link, work).await;
        let has_chart = matches!(step.picture, Picture::Cache | Picture::Backend);
        if has_chart || step.checks.iter().any(|claim| Facts::is_about_the_cache(claim)) {
            facts.simulate_cache(work).await;
        }
        step.goals.iter().chain(&step.checks).try_for_each(|claim| facts.check(claim))?;

        // A task's opening words describe the figure before the reader has touched it.
        let untouched = if task.is_some() { Some(answer(&written).await) } else { None };
        let untouched_facts = untouched.as_deref().map(Facts::new);
        let opening_facts = untouched_facts.as_ref().unwrap_or(&facts);
        let fill = |texts: &[String], facts: &Facts<'_>| {
            texts.iter().map(|text| prose::fill(text, facts)).collect::<Result<Vec<_>, _>>()
        };
        let ask = prose::fill(&step.ask, opening_facts)?;
        let (question, task, solution) = match task {
            Some(task) => {
                let solution = task.status(&outcome)?;
                (None, Some((ask, task)), solution)
            }
            None if step.ask.is_empty() => (None, None, Rich::default()),
            None => {
                let (answer, solution) = expected(&step, &facts)?;
                (Some((ask, answer)), None, solution)
            }
        };

        // On a whiteboard the reader needs to see where a newcomer is, but not what it takes.
        let is_puzzle = matches!(question, Some((_, Answer::Names { .. })))
            && outcome.keys.space.whiteboard.is_some()
            && facts.protocol.is_none()
            && step.before.is_empty();
        let before = if let Some(outcome) = untouched.clone() {
            Shot { find: link.find.clone(), ..Shot::still(outcome) }
        } else if matches!(facts.protocol, Some(Protocol::Chord(_))) && step.before.is_empty() {
            // The bare ring gives no finger or hop away.
            Shot { hides_owners: true, protocol: facts.protocol.clone(), ..Shot::still(outcome.clone()) }
        } else if is_puzzle {
            let progress =
                if matches!(outcome.question.change(), Some(Change::Remove(_))) { 0.0 } else { Beats::LANDED };
            Shot { progress, hides_owners: true, ..Shot::still(outcome.clone()) }
        } else {
            let mut earlier =
                if step.before.is_empty() || step.before == NO_PICTURE { link.clone() } else { open(&step.before)? };
            if step.before.is_empty() {
                earlier.scenario.seek(link.scenario.cursor().saturating_sub(1));
                earlier.scenario.client = Default::default();
            }
            Shot { protocol: Protocol::of(&earlier, work).await, ..Shot::still(answer(&earlier).await) }
        };
        let after = Shot {
            outcome: outcome.clone(),
            progress: if is_puzzle { before.progress } else { 0.0 },
            hides_owners: false,
            find: link.find,
            protocol: facts.protocol.clone(),
        };
        Ok(Self {
            body: fill(&step.body, opening_facts)?,
            question,
            task,
            solution,
            reveal: fill(&step.reveal, &facts)?,
            ticks: fill(&step.ticks, &facts)?,
            caption: prose::fill(&step.caption, &facts)?,
            notes: fill(&step.notes, &facts)?,
            shots: (!step.show.is_empty()).then_some([before, after]),
            fragment,
            cache_run: has_chart.then(|| facts.cache_run().clone()),
            step,
        })
    }

    /// Whether the reader answers or acts before the rest is shown.
    pub fn is_gated(&self) -> bool {
        self.prompt().is_some() || !self.step.action.is_empty()
    }

    /// The question, or the task's instruction.
    pub fn prompt(&self) -> Option<&Rich> {
        self.question.as_ref().map(|question| &question.0).or(self.task.as_ref().map(|task| &task.0))
    }

    pub fn shot(&self, is_revealed: bool) -> Option<&Shot> {
        Some(&self.shots.as_ref().filter(|_| is_revealed || self.step.before != NO_PICTURE)?[usize::from(is_revealed)])
    }

    /// The chart that stands in for the picture, as far as it has played.
    pub fn chart(&self, progress: f64) -> Option<Chart> {
        let ticks = CacheRun::CHANGE_AT + (progress * (CacheRun::TICKS - CacheRun::CHANGE_AT) as f64) as usize;
        costs::cache_charts(self.cache_run.as_ref()?, ticks)
            .into_iter()
            .nth(usize::from(self.step.picture == Picture::Backend))
    }

    /// The words that the picture illustrates: the question, and then the answer and its explanation.
    pub fn words(&self, is_revealed: bool) -> Vec<&Rich> {
        let question = self.prompt().into_iter();
        if is_revealed { question.chain([&self.solution]).chain(&self.reveal).collect() } else { question.collect() }
    }

    /// The picture. Until the reveal it stands still, whatever the view's progress.
    pub fn draw(&self, is_revealed: bool, view: View) -> Scene {
        let Some(shot) = self.shot(is_revealed) else {
            return scene::placeholder(&view, "The picture comes with the answer");
        };
        let played = if is_revealed { view.progress } else { 0.0 };
        let progress = if is_revealed { view.progress } else { shot.progress };
        let view = View { progress, hides_owners: shot.hides_owners, find: shot.find.clone(), ..view };
        let view = view.mentioning(self.words(is_revealed));
        if let Some(protocol) = &shot.protocol {
            return protocol.draw(&view);
        }
        match (self.step.picture, self.chart(played)) {
            (_, Some(chart)) => scene::chart::draw(&chart, &view),
            (Picture::Line, _) => number_line::draw(&shot.outcome, &view, 0.0),
            (Picture::Bend, _) => number_line::draw(&shot.outcome, &view, played),
            (Picture::Search, _) => scene::search::draw(&shot.outcome, &view),
            _ => scene::draw(&shot.outcome, &view),
        }
    }

    /// The code, or for a small space only the paragraphs of it that get lit.
    pub fn code(&self, is_brief: bool) -> String {
        let light = &self.step.light;
        let is_kept = |part: &&str| !is_brief || self.shots.is_none() || light.iter().any(|piece| part.contains(piece));
        self.step.code.split("\n\n").filter(is_kept).collect::<Vec<_>>().join("\n\n")
    }

    /// The line of `code` to light at this moment of the picture.
    pub fn lit_line(&self, code: &str, progress: f64) -> Option<usize> {
        let light = &self.step.light;
        let piece = light.get(((progress * light.len() as f64) as usize).min(light.len().checked_sub(1)?))?;
        code.lines().position(|line| line.contains(piece))
    }
}

fn expected(step: &Step, facts: &Facts<'_>) -> Result<(Answer, Rich), Refusal> {
    if step.answer.is_empty() {
        let options = step.options.iter().map(|option| prose::fill(&option.0, facts)).collect::<Result<Vec<_>, _>>()?;
        let right: Vec<usize> = (0..options.len()).filter(|&index| step.options[index].1).collect();
        let [right] = right[..] else {
            return Err(Refusal("@ask needs an @answer, or exactly one @right option.".into()));
        };
        return Ok((Answer::Choice { right, options: options.clone() }, options[right].clone()));
    }
    if let Ok(number) = step.answer.parse() {
        return Ok((Answer::Count(number), facts.show(&Fact::Count(number))));
    }
    let (fact, outcome) = (facts.get(&step.answer)?, facts.outcome);
    let answer = match (&fact, facts.names(&fact)) {
        (Fact::Share(share), _) => Answer::Share(*share),
        (Fact::Count(count), _) => Answer::Count(*count),
        (Fact::Sequence(..), Some(right)) => {
            let offered = outcome.roster.members.iter().map(|member| member.node.name.clone()).collect();
            Answer::Sequence { right, offered }
        }
        (Fact::Keys(_), Some(right)) => Answer::Names {
            right,
            offered: outcome.question.pins.iter().map(|pin| pin.key.clone()).collect(),
            are_keys: true,
        },
        (_, Some(right)) => {
            let offered = outcome
                .roster
                .members
                .iter()
                .filter(|member| member.is_in(When::After) || right.contains(&member.node.name));
            Answer::Names { offered: offered.map(|member| member.node.name.clone()).collect(), right, are_keys: false }
        }
        _ => return Err(Refusal("An @answer must be a share, a whole number, or a list of nodes or keys.".into())),
    };
    Ok((answer, facts.show(&fact)))
}
