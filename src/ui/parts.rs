//! Parts of the program that are downloaded apart from Start. `scripts/lib/program.sh` cuts them out of the build.

use std::cell::RefCell;

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_split_helpers::SplitLoaderError;

use super::app::{App, use_app};
use super::browser::iframe;
use super::components::Problem;

type Component = fn() -> AnyView;

/// Each line names a part, the file that it goes in, and its component. Whatever only that component uses goes with it.
macro_rules! parts {
    ($($part:ident in $file:ident = $component:path;)*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub enum Part { $($part),* }

        impl Part {
            const ALL: &[Self] = &[$(Self::$part),*];

            // Each function takes its part's name, since the splitter needs their names to differ.
            #[allow(non_snake_case, clippy::let_and_return)]
            async fn fetch(self) -> Result<Component, SplitLoaderError> {
                match self {
                    $(Self::$part => {
                        #[cfg_attr(split, wasm_split_helpers::wasm_split($file, fallible))]
                        fn $part() -> Result<Component, SplitLoaderError> {
                            Ok(|| $component().into_any())
                        }
                        // Splitting makes it async. A debug build is not split, and already holds every part.
                        #[cfg(split)]
                        let component = $part().await;
                        #[cfg(not(split))]
                        let component = $part();
                        component
                    })*
                }
            }
        }
    };
}

parts! {
    Story in story = super::start::Rest;
    Explore in explore = super::explore::Explore;
    Course in course = super::course::Course;
    Coding in coding = super::coding::CodingRound;
    Share in explore = super::share::ShareMenu;
    Compare in explore = super::compare::Compare;
    Slide in slide = super::explore::Slide;
    Help in slide = super::shell::Help;
    Remote in slide = super::shell::CourseRemote;
    Import in import = super::import::ImportMenu;
}

thread_local! {
    static LOADED: RefCell<Vec<(Part, Component)>> = const { RefCell::new(Vec::new()) };
}

impl Part {
    fn loaded(self) -> Option<Component> {
        LOADED.with_borrow(|loaded| loaded.iter().find(|entry| entry.0 == self).map(|entry| entry.1))
    }

    async fn load(self) -> Option<Component> {
        let component = self.fetch().await.ok()?;
        LOADED.with_borrow_mut(|loaded| loaded.push((self, component)));
        Some(component)
    }
}

/// Fetches every part, and starts the worker, while the visitor reads, so that no click waits.
/// An embed fetches only what it shows.
pub fn load_when_idle(app: App) {
    let load_all = async {
        for part in Part::ALL {
            part.load().await;
        }
        super::worker::start().await;
    };
    if !iframe::is_inside() {
        app.when_idle(Box::new(|| spawn_local(load_all)));
    }
}

/// A part's component, as soon as its code is here.
#[component]
pub fn Lazy(part: Part) -> impl IntoView {
    let component = use_part(part);
    use_app().busy_while(Signal::derive(move || component.read().is_none()));
    move || component.get().map(untrack)
}

/// Starts fetching a part, unless it is here already.
pub fn use_part(part: Part) -> RwSignal<Option<Component>> {
    let component = RwSignal::new(part.loaded());
    if component.read_untracked().is_none() {
        spawn_local(async move {
            let failed: Component = || {
                view! { <Problem text="This part of the page did not load. Check the connection, then reload." /> }
                    .into_any()
            };
            component.try_set(Some(part.load().await.unwrap_or(failed)));
        });
    }
    component
}
