//! The pieces of a page that is made for printing.

use std::sync::Arc;

use leptos::prelude::*;

use crate::course::Card;
use crate::course::route::Route;
use crate::named::Named;
use crate::scene::{Scene, View, Xy};
use crate::ui::components::{Figure, Glyph, Icon, Subject};
use crate::ui::screen::Screen;

/// A fixed shape, so that a ring stays round when the printer lays the page out at another width.
const DRAWING: Xy = Xy { x: 330.0, y: 270.0 };

/// `home` is the view that it was opened from.
#[component]
pub fn Paper(
    #[prop(into)] title: String,
    home: Route,
    /// Holds back printing while the page is still being built.
    #[prop(optional, into)]
    is_unfinished: Signal<bool>,
    /// Controls that stand beside Print.
    #[prop(optional, into)]
    tools: ViewFn,
    children: Children,
) -> impl IntoView {
    view! {
        <div class="paper-page">
            <div class="paper-actions">
                <a class="button quiet" href=home.write()><Icon glyph=Glyph::Left /> "Back to " {home.page.title()}</a>
                {tools.run()}
                <button class="primary" disabled=is_unfinished on:click=|_| _ = window().print()>"Print"</button>
            </div>
            <div class="card paper light">
                <h1 tabindex="-1">{title}</h1>
                {children()}
            </div>
        </div>
    }
}

pub struct Still {
    pub card: Arc<Card>,
    pub is_revealed: bool,
}

impl Subject for Still {
    fn scene(&self, view: View) -> Scene {
        self.card.draw(self.is_revealed, view)
    }
}

/// A card's picture, if it is a whiteboard. Others do not read in a small space.
#[component]
pub fn Drawing(card: Arc<Card>, is_revealed: bool) -> impl IntoView {
    let shot = card.shot(is_revealed)?;
    shot.outcome.keys.space.whiteboard?;
    let (label, subject) = (shot.in_words(), Still { card: card.clone(), is_revealed });
    Some(view! { <Figure label subject size=DRAWING screen=Screen::paper() /> })
}
