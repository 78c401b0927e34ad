//! Native tests of everything but the browser.

mod balance;
mod csv;
mod links;
mod oracles;
mod properties;
mod scenes;
mod sentences;
mod support;
