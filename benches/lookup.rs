//! Native lookups, hashing included, beside other ring crates. Prints a Markdown table.

use std::hint::black_box;
use std::net::SocketAddr;
use std::time::Instant;

use pingora_ketama::{Bucket, Continuum};
use ringside::placement::Placement;
use ringside::scenario::Scheme;
use ringside::scenario::link::Link;

const KEYS: usize = 200_000;
const POINTS: u16 = 160;

/// Nanoseconds a key, at the best of several rounds.
fn time<T>(keys: &[Vec<u8>], lookup: impl Fn(&[u8]) -> T) -> f64 {
    let round = |_| {
        let start = Instant::now();
        for key in keys {
            black_box(lookup(black_box(key)));
        }
        start.elapsed().as_nanos() as f64 / keys.len() as f64
    };
    (0..9).map(round).fold(f64::MAX, f64::min)
}

fn ours(keys: &[Vec<u8>], nodes: u16, hash: &str) -> f64 {
    let (link, _) = Link::read(&format!("#nodes={nodes}&vnodes={POINTS}&hash={hash}"));
    let ring = Placement::new(Scheme::Ring, link.scenario.setup());
    time(keys, |key| ring.owner(key))
}

fn main() {
    println!("\n| Nodes | Key bytes | pingora-ketama | hashring | Ours, CRC32 | Ours, XXH3 | Ours, MD5 |");
    println!("|---|---|---|---|---|---|---|");
    for (nodes, length) in [(10, 10), (100, 10), (1000, 10), (100, 100)] {
        let keys: Vec<Vec<u8>> = (0..KEYS).map(|key| format!("u:{:0>1$}", key * 37, length - 2).into()).collect();
        let addresses = (0..nodes).map(|node| SocketAddr::from(([127, 0, 0, 1], 1024 + node)));
        let ketama = Continuum::new(&addresses.map(|address| Bucket::new(address, 1)).collect::<Vec<_>>());
        let mut hashring = hashring::HashRing::new();
        hashring.batch_add((0..nodes).flat_map(|node| (0..POINTS).map(move |point| (node, point))).collect());

        let theirs = [time(&keys, |key| ketama.node(key)), time(&keys, |key| hashring.get(&key))];
        print!("| {nodes} | {length} | {:.1} ns | {:.1} ns |", theirs[0], theirs[1]);
        for hash in ["crc32", "xxh3", "md5"] {
            let nanoseconds = ours(&keys, nodes, hash);
            print!(" {nanoseconds:.1} ns ({:.1}×) |", theirs[0].min(theirs[1]) / nanoseconds);
        }
        println!();
    }
}
