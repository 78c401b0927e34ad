//! Native tests of everything but the browser.

mod balance;
mod costs;
mod csv;
mod failures;
mod links;
mod oracles;
mod properties;
mod scenes;
mod schemes;
mod sentences;
mod support;
mod traffic;
