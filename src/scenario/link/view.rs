//! Which part of the site a link opens.

use std::sync::{Arc, LazyLock};

use super::{Link, OPENING, Reader, WHITEBOARD};
use crate::named::Named;
use crate::scenario::{Change, OtherClient, Pattern, Quorum, Scenario, Scheme, Setup, Step};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Page {
    Start,
    #[default]
    Explore,
    Learn,
    Practice,
    Compare,
    Teach,
}

impl Named for Page {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Start, "start", "Start"),
        (Self::Explore, "explore", "Explore"),
        (Self::Learn, "learn", "Learn"),
        (Self::Practice, "practice", "Practice"),
        (Self::Compare, "compare", "Compare"),
        (Self::Teach, "teach", "Teach"),
    ];
}

impl Page {
    pub fn of(fragment: &str) -> Self {
        match fragment.trim_start_matches('#') {
            "" => Self::Start,
            fragment => Reader::new(fragment).choice("view").unwrap_or_default(),
        }
    }

    /// Links to these views hold a place in the course, and no scenario.
    pub fn is_course(self) -> bool {
        matches!(self, Self::Learn | Self::Practice | Self::Teach)
    }
}

/// A subject of Explore, with its own picture and controls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Ring,
    Whiteboard,
    Replicas,
    HotKeys,
    Cache,
    Quorums,
    Chord,
    Schemes,
    Systems,
}

impl Named for Topic {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Ring, "ring", "Ring"),
        (Self::Whiteboard, "whiteboard", "Whiteboard"),
        (Self::Replicas, "replicas", "Replicas"),
        (Self::HotKeys, "hot-keys", "Hot keys"),
        (Self::Cache, "cache", "Cache"),
        (Self::Quorums, "quorums", "Quorums"),
        (Self::Chord, "chord", "Chord"),
        (Self::Schemes, "schemes", "Schemes"),
        (Self::Systems, "systems", "Real systems"),
    ];
}

impl Topic {
    /// What the topic shows to someone who brings no scenario of their own.
    pub fn example_link(self) -> &'static str {
        match self {
            Self::Ring => OPENING,
            Self::Whiteboard => WHITEBOARD,
            Self::Replicas => "#nodes=6&vnodes=2&keys=120&replicas=3&salt=2512:&find=cart",
            Self::HotKeys => "#nodes=6&vnodes=100&keys=5000&salt=2512:&do=hot:celebrity",
            // Naming E tells this apart from a visitor's own first press of Add node, which has to be kept.
            Self::Cache => "#nodes=4&vnodes=3&keys=300&salt=2512:&do=add:E",
            Self::Quorums => {
                "#space=100&at=A:4,B:18,C:32,D:46,E:61,F:75,G:89&pin=cart:11&replicas=3&sloppy=1\
                 &do=put:cart:milk,fail:C,put:cart:eggs"
            }
            Self::Chord => super::CHORD_PAPER,
            Self::Schemes => "#nodes=4&vnodes=50&keys=300&scheme=rendezvous&do=add",
            Self::Systems => "#system=nginx&do=add",
        }
    }

    /// Whether its picture is the usual one, of nodes and their piles of keys.
    pub fn shows_piles(self) -> bool {
        !matches!(self, Self::Cache | Self::Quorums | Self::Chord)
    }

    pub fn example(self) -> Scenario {
        Link::read(self.example_link()).0.scenario
    }

    pub fn examples() -> &'static [Scenario] {
        static EXAMPLES: LazyLock<Vec<Scenario>> =
            LazyLock::new(|| Topic::ALL.iter().map(|topic| topic.0.example()).collect());
        &EXAMPLES
    }

    /// Every step counts, so that the topic's controls do not vanish when one of them is set back.
    pub fn suiting(scenario: &Scenario) -> Self {
        let any_step = |holds: fn(&Setup) -> bool| scenario.steps().iter().any(|step| holds(&step.setup));
        let has_operations = scenario.steps().iter().any(|step| matches!(step.change, Some(Change::Store(_))));
        // A join or a leave brings neither, and a long history of those has too many nodes to look through.
        let has_failures_or_zones = |step: &Arc<Step>| {
            !matches!(step.change, Some(Change::Nodes(_) | Change::Add { .. } | Change::Remove(_)))
                && step.setup.nodes.iter().any(|node| node.down || !node.zone.is_empty())
        };
        if has_operations || any_step(|setup| setup.quorum != Quorum::default()) {
            Self::Quorums
        } else if scenario.setup().space.whiteboard.is_some() {
            Self::Whiteboard
        } else if any_step(|setup| setup.system.is_real()) {
            Self::Systems
        } else if any_step(|setup| setup.traffic.pattern != Pattern::Keys) {
            Self::HotKeys
        } else if any_step(|setup| setup.replicas > 1) || scenario.steps().iter().any(has_failures_or_zones) {
            Self::Replicas
        } else if scenario.scheme != Scheme::Ring
            || scenario.versus.is_some_and(|versus| versus != Scheme::Modulo)
            || scenario.client != OtherClient::None
        {
            Self::Schemes
        } else {
            Self::Ring
        }
    }
}

/// What the nodes are taken to be in the Cache topic, which decides what a moved key costs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Service {
    #[default]
    Cache,
    Sessions,
    Database,
}

impl Named for Service {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Cache, "cache", "Cache"),
        (Self::Sessions, "sessions", "Sessions"),
        (Self::Database, "database", "Database"),
    ];
}
