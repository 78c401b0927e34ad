//! Everything in which one real system can differ from another, as plain data.

use crate::hash::{HashFn, mix};
use crate::limits::Refusal;
use crate::ordinal::Seat;
use crate::scenario::{Node, Scheme, Setup};

pub struct Rules {
    /// Its name in links.
    pub name: &'static str,
    pub title: &'static str,
    /// The scheme that it is built on, then any that it always has beside it.
    pub schemes: &'static [Scheme],
    pub hash: HashFn,
    pub example: Example,
    pub naming: Naming,
    /// What may be set. Anything else is refused.
    pub allowed: &'static [Setting],
    /// What the real software can do and this model cannot, so that a refusal does not blame the software.
    pub unmodelled: &'static [Setting],
    /// Refuses a setup for any further reason of its own.
    pub check: fn(&Setup) -> Result<(), Refusal>,
    pub placing: Placing,
    pub outage: Outage,
    pub words: Words,
}

/// The cluster that is shown when the system is chosen.
pub struct Example {
    pub nodes: u32,
    pub node_name: fn(u32) -> String,
    pub vnodes: u32,
    pub replicas: u32,
    pub keys: u32,
}

impl Example {
    /// A cluster with one copy of each key, and no virtual nodes to set.
    pub const fn of(nodes: u32, node_name: fn(u32) -> String) -> Self {
        Self { nodes, node_name, vnodes: 1, replicas: 1, keys: 1_000 }
    }
}

/// What a node's name has to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Naming {
    AnyText,
    /// A host name or an IP address.
    Host,
    /// `host:port`, or a socket's path. Where there is a default port, the port may be left out.
    HostAndPort {
        default_port: Option<u16>,
    },
}

/// Something that a scenario can set, and that a system may fix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    /// The hash function, and a whiteboard's size.
    Hash,
    Salt,
    VirtualNodes,
    Replicas,
    Spread,
    Weights,
    FractionalWeights,
    /// Typed and dragged points.
    Positions,
    /// Positions given as signed 64-bit tokens.
    Tokens,
    DataCentres,
    HashKey,
    /// Each node's exact slots.
    Slots,
    RingSize,
    TableSize,
    KeyType,
    /// Removing nodes.
    Shrinking,
}

/// How keys are placed. A system lists only where it differs from [`Placing::PLAIN`].
pub struct Placing {
    /// The text that is hashed for a node.
    pub label: fn(&Setup, &Node) -> String,
    /// How many points each node has.
    pub point_counts: fn(&Setup) -> Vec<u64>,
    pub points: PointRule,
    /// Whether a key that lands exactly on a point goes on to the next one.
    pub takes_strictly_after: bool,
    pub ties: Ties,
    pub failover: Failover,
    pub replicas: Replication,
    pub slots: SlotRule,
    /// Whether an empty key is dealt out by round robin instead of being hashed.
    pub round_robins_empty_keys: bool,
    /// The bits of a hash that mod N divides.
    pub dividend_mask: u64,
    /// Whether jump hash divides before it multiplies, which rounds differently and can overflow.
    pub jump_divides_first: bool,
    /// The two numbers from which a node's Maglev offset and skip come.
    pub maglev_seeds: fn(&Setup, &Node) -> [u64; 2],
    /// Set where rendezvous hashes the text of the node and key together, instead of mixing two numbers.
    pub text_score: Option<TextScore>,
}

impl Placing {
    pub const PLAIN: Self = Self {
        label: |setup, node| [setup.salt.as_str(), &node.name].concat(),
        point_counts: |setup| setup.nodes.iter().map(|node| node.point_count(setup.vnodes)).collect(),
        points: PointRule::PLAIN,
        takes_strictly_after: false,
        ties: Ties::FirstLabel,
        failover: Failover::None,
        replicas: Replication::DistinctNodes,
        slots: SlotRule::PLAIN,
        round_robins_empty_keys: false,
        dividend_mask: u64::MAX,
        jump_divides_first: false,
        maglev_seeds: |setup, node| [setup.seed(node), mix(setup.seed(node))],
        text_score: None,
    };
}

pub type PointHash = fn(&[u8], u32) -> u64;

/// Where a node's points go.
pub struct PointRule {
    /// Extends a node's label into the text of a point, given its index and the previous point's position.
    pub suffix: fn(&mut Vec<u8>, u32, u64),
    /// The position for that text and index, where it is not simply the text's hash.
    pub position: Option<PointHash>,
    /// Whether `suffix` uses the previous position, so that no point can be skipped.
    pub is_chained: bool,
    /// Whether the text is worth showing: it is readable, and the real system hashes it too.
    pub shows_text: bool,
}

impl PointRule {
    pub const PLAIN: Self = Self {
        suffix: |label, index, _| append_number(label, b'#', index),
        position: None,
        is_chained: false,
        shows_text: true,
    };
}

/// The separator keeps `member` + `10` apart from `member1` + `0`.
pub fn append_number(label: &mut Vec<u8>, separator: u8, number: u32) {
    label.push(separator);
    label.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// Which node wins when two have the same position or score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ties {
    FirstLabel,
    LastLabel,
    FirstListed,
}

/// Where the keys of a down node go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failover {
    /// Nowhere: it keeps them.
    None,
    /// It is passed over, and the runner-up takes each key.
    RunnerUp,
    /// Clockwise to the next live point. After this many points in all, hashing gives way to round robin.
    WalkOn { tries: usize },
    /// The placement is built again without it. With under half of the nodes up, all are used, which is called panic.
    Rebuild,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Replication {
    DistinctNodes,
    /// The owners of the next slots, even if one node has several of them.
    ConsecutiveSlots,
    /// Distinct nodes, chosen for each data centre separately when spreading is on. Nodes with no zone share one.
    ByDataCentre,
}

pub struct SlotRule {
    /// A power of two.
    pub count: usize,
    pub cut: SlotCut,
    pub planner: Planner,
}

impl SlotRule {
    /// Enough slots for the most nodes allowed, and few enough to draw each.
    pub const PLAIN: Self = Self { count: 1_024, cut: SlotCut::Remainder, planner: Planner::Blocks };
}

/// How a hash becomes a slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SlotCut {
    Remainder,
    /// Slots are equal ranges of the hash, and a key starts this many ranges after the one that it falls in.
    Range {
        offset: u64,
    },
}

/// Who gets which slots.
#[derive(Clone, Copy)]
pub enum Planner {
    /// Contiguous blocks at first. After that, nodes give up their lowest slots.
    Blocks,
    /// Dealt in turn at first. After that, a newcomer takes slots from all round the ring.
    InTurn,
    /// Plans a table for this many nodes when a cluster is created, grows or shrinks. Free slots have no owner.
    Own(fn(&mut [Option<Seat>], usize)),
}

/// A score is the hash of the node's label, the separator and the key.
pub struct TextScore {
    pub separator: &'static str,
    /// Turns UTF-8 into the bytes that are hashed.
    pub encode: fn(&[u8]) -> Vec<u8>,
}

/// What really happens while a node is down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outage {
    /// Its keys have no other home, and wait for it.
    KeysWait,
    /// Its keys go to other nodes, by [`Placing::failover`].
    Rerouted,
    /// Any other replicas serve its keys. Nothing is copied until an operator removes or replaces it.
    ReplicasServe,

    /// By default the whole cluster stops serving.
    ClusterStops,
}

pub struct Words {
    /// The software's name, as the subject of a sentence.
    pub product: &'static str,
    /// A title for each of [`Rules::schemes`], if there are several.
    pub scheme_titles: &'static [&'static str],
    pub explanation: &'static str,
    /// What the model was checked against.
    pub provenance: &'static str,
    /// Why keys can move between nodes that did not change. Empty if they cannot.
    pub bystanders: &'static str,
    /// What the real system does while a node is down, beyond what the figures show.
    pub outage: &'static str,
    /// What bears on one setup in particular.
    pub remarks: fn(&Setup) -> Vec<Remark>,
}

/// A sentence or two about one setup.
#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    /// Which of the system's modes is in use.
    Mode(String),
    /// Why some keys lack an owner or a copy, although no node has failed.
    Gap(String),
    /// Why the real system would place this setup's keys differently. It replaces the provenance.
    Inexact(String),
}

impl Remark {
    pub fn text(&self) -> &str {
        let (Self::Mode(text) | Self::Gap(text) | Self::Inexact(text)) = self;
        text
    }
}

/// An example cluster's address at `index`, followed by `port`.
pub fn example_address(index: u32, port: &str) -> String {
    format!("10.0.{}.{}{port}", index / 250, index % 250 + 1)
}

/// Splits `host:port`. An IPv6 address without brackets has no port.
pub fn host_and_port(name: &str) -> (&str, Option<&str>) {
    let has_port = |(host, port): &(&str, &str)| {
        port.bytes().all(|byte| byte.is_ascii_digit()) && (host.ends_with(']') || !host.contains(':'))
    };
    name.rsplit_once(':').filter(has_port).map_or((name, None), |(host, port)| (host, Some(port)))
}
