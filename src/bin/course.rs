//! Learn and Practice are a program of their own, which the page fetches when one is first opened.

fn main() {
    ringside::ui::course::start();
}
