//! libmemcached with weighted ketama switched on.

use super::rules::{
    Example, Naming, Outage, Placing, PointRule, Rules, Setting, Ties, Words, append_number, example_address,
    host_and_port,
};
use crate::hash::{HashFn, SystemHash, ketama_points};
use crate::scenario::{Node, Scheme, Setup};

pub static RULES: Rules = Rules {
    name: "libmemcached",
    title: "libmemcached",
    schemes: &[Scheme::Ring],
    hash: HashFn::System(SystemHash::Ketama),
    example: Example { vnodes: 160, ..Example::of(4, |index| example_address(index, ":11211")) },
    naming: Naming::HostAndPort { default_port: Some(11211) },
    allowed: &[Setting::Weights, Setting::Shrinking],
    unmodelled: &[Setting::Hash, Setting::Replicas, Setting::Spread, Setting::DataCentres],
    check: |_| Ok(()),
    placing: Placing {
        label,
        point_counts,
        points: PointRule {
            suffix: |label, index, _| append_number(label, b'-', index / 4),
            position: Some(|text, index| ketama_points(text)[index as usize % 4]),
            ..PointRule::PLAIN
        },
        ties: Ties::FirstListed,
        ..Placing::PLAIN
    },
    outage: Outage::KeysWait,
    words: Words {
        product: "libmemcached",
        scheme_titles: &[],
        explanation: "libmemcached’s own default is hash mod N; this is its weighted ketama, which you have to \
            switch on. A server gets about 160 points, cut four at a time from MD5 digests. The counts \
            depend on the whole list, so a change can move keys between other servers.",
        provenance: "Exact: checked against libmemcached 1.1.4.",
        bystanders: "libmemcached works out every server’s points from the whole list.",
        outage: "libmemcached keeps asking a failed server unless it is set to eject it, which counts as a \
            leave.",
        remarks: |_| Vec::new(),
    },
};

/// The default port is left out of what is hashed.
fn label(_: &Setup, node: &Node) -> String {
    match host_and_port(&node.name) {
        (host, Some("11211")) => host.into(),
        _ => node.name.clone(),
    }
}

/// The library's 32-bit rounding is followed operation for operation.
fn point_counts(setup: &Setup) -> Vec<u64> {
    let total = setup.nodes.iter().map(|node| node.weight.to_f64()).sum::<f64>() as f32;
    let nodes = setup.nodes.len() as f32;
    setup.nodes.iter().map(|node| 4 * (node.weight.to_f64() as f32 / total * 160.0 / 4.0 * nodes) as u64).collect()
}
