//! What a canvas needs to know about the display.

use leptos::prelude::*;

use super::browser;
use crate::scene::{View, palette};

#[derive(Clone, Copy)]
pub struct Screen {
    pub pixel_ratio: RwSignal<f64>,
    is_dark: RwSignal<bool>,
}

impl Screen {
    pub fn new() -> Self {
        let pixel_ratio = RwSignal::new(1.0);
        browser::follow_pixel_ratio(pixel_ratio);
        Self { pixel_ratio, is_dark: browser::media("(prefers-color-scheme: dark)") }
    }

    /// For pictures that will be printed: light, and sharp.
    pub fn paper() -> Self {
        Self { pixel_ratio: RwSignal::new(3.0), is_dark: RwSignal::new(false) }
    }

    pub fn view(self, width: f64, height: f64) -> View {
        View::still(width, height, if self.is_dark.get() { &palette::DARK } else { &palette::LIGHT })
    }
}
