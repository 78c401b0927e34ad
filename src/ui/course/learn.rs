//! The list of lessons, and a lesson step by step.

use std::sync::Arc;

use leptos::prelude::*;

use super::player::{Setting, header, player, step_before, step_of};
use super::{Course, heading, link};
use crate::course::progress::Event;
use crate::course::route::{Mode, Route};
use crate::course::{Card, Lesson, Script};
use crate::limits::Refusal;
use crate::ui::element::{el, live, nothing, when};
use crate::ui::widgets::{group, hint};

/// The lessons that every interview touches.
const CORE: usize = 7;

pub fn contents(course: Course) -> AnyView {
    let list = move |is_core: bool| {
        live(move || {
            let progress = course.store.progress();
            let item = |lesson: Lesson| {
                let done = when(progress.has_finished(lesson.name), || el("span").class("hint").saying("✓ Finished"));
                el("li")
                    .attr("value", &lesson.number.to_string())
                    .child(link("", lesson.title(), &Route::learn(Some(lesson))))
                    .holding(done)
            };
            el("ol")
                .class("contents")
                .around(Lesson::all().filter(|lesson| (lesson.number <= CORE) == is_core).map(item).collect())
        })
    };
    group(
        "page stack",
        vec![
            heading("Learn consistent hashing"),
            hint("Each step asks you to predict what will happen, and then shows you. No background is needed."),
            el("h3").saying("The core"),
            list(true),
            el("h3").saying("Going further"),
            list(false),
        ],
    )
}

pub fn lesson(course: Course, route: &Route, lesson: Lesson) -> Result<AnyView, Refusal> {
    let script = Script::read(lesson.text)?;
    if route.step as usize == script.steps.len() && !course.store.progress().has_finished(lesson.name) {
        course.store.record(&Event::Finished { lesson: lesson.name.into() });
    }
    let onward = match Lesson::all().nth(lesson.number) {
        Some(next) => ("Next lesson".into(), Route::learn(Some(next))),
        None => ("On to Practice".into(), Route::practice(Mode::Menu)),
    };
    walk_through(course, route, &format!("Lesson {}: {}", lesson.number, script.title), &script, onward)
}

/// One step of a script. `onward` is where its last step leads.
pub fn walk_through(
    course: Course,
    route: &Route,
    place: &str,
    script: &Script,
    onward: (String, Route),
) -> Result<AnyView, Refusal> {
    let card = Card::new(step_of(route, &script.steps)?.clone())?;
    let next = if (route.step as usize) < script.steps.len() {
        ("Next".into(), route.at_step(route.step + 1))
    } else {
        onward
    };
    let header = header(place, route, script.steps.len());
    Ok(player(
        course,
        card,
        Setting {
            header,
            back: step_before(route),
            next: Arc::new(move || next.clone()),
            on_marked: None,
            afterword: |_, _| nothing(),
        },
    ))
}
