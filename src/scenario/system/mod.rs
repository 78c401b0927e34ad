//! Real systems: each is a scheme, the settings that it fixes, and its quirks.

mod about;
mod rules;

pub use rules::{Tuning, node_label, point_counts};

use super::{Scheme, Setup};
use crate::hash::{HashFn, SystemHash};
use crate::named::Named;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum System {
    /// No real system: the plain schemes.
    #[default]
    None,
    Textbook,
    TextbookSingle,
    Libmemcached,
    Pymemcache,
    Nginx,
    EnvoyRing,
    EnvoyMaglev,
    Cassandra,
    RedisCluster,
    Kafka,
    GuavaJump,
    Dynamo,
    Riak,
}

impl Named for System {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::None, "none", "None"),
        (Self::Textbook, "textbook", "Textbook Python ring"),
        (Self::TextbookSingle, "textbook-single", "Textbook ring, one point"),
        (Self::Libmemcached, "libmemcached", "libmemcached"),
        (Self::Pymemcache, "pymemcache", "pymemcache"),
        (Self::Nginx, "nginx", "nginx"),
        (Self::EnvoyRing, "envoy-ring", "Envoy ring hash"),
        (Self::EnvoyMaglev, "envoy-maglev", "Envoy Maglev"),
        (Self::Cassandra, "cassandra", "Cassandra"),
        (Self::RedisCluster, "redis-cluster", "Redis Cluster"),
        (Self::Kafka, "kafka", "Kafka"),
        (Self::GuavaJump, "guava-jump", "Guava jump hash"),
        (Self::Dynamo, "dynamo", "Dynamo (modelled)"),
        (Self::Riak, "riak", "Riak (modelled)"),
    ];
}

impl System {
    /// The scheme that it is built on. Dynamo also has its later one beside it.
    pub fn schemes(self) -> &'static [Scheme] {
        match self {
            Self::None => &[],
            Self::Pymemcache => &[Scheme::Rendezvous],
            Self::EnvoyMaglev => &[Scheme::Maglev],
            Self::RedisCluster | Self::Riak => &[Scheme::Slots],
            Self::Kafka => &[Scheme::Modulo],
            Self::GuavaJump => &[Scheme::Jump],
            Self::Dynamo => &[Scheme::Ring, Scheme::Slots],
            _ => &[Scheme::Ring],
        }
    }

    /// Whose quirks apply under a scheme. One shown beside the system is the plain one.
    pub fn under(self, scheme: Scheme) -> Self {
        if self.schemes().contains(&scheme) { self } else { Self::None }
    }

    pub fn hash(self) -> HashFn {
        match self {
            Self::None | Self::Textbook | Self::TextbookSingle | Self::Dynamo => HashFn::Md5,
            Self::Pymemcache => HashFn::Murmur3,
            Self::Nginx => HashFn::Crc32,
            Self::Libmemcached => HashFn::System(SystemHash::Ketama),
            Self::EnvoyRing | Self::EnvoyMaglev => HashFn::System(SystemHash::Xxh64),
            Self::Cassandra => HashFn::System(SystemHash::Cassandra),
            Self::RedisCluster => HashFn::System(SystemHash::Redis),
            Self::Kafka => HashFn::System(SystemHash::Kafka),
            Self::GuavaJump => HashFn::System(SystemHash::Guava),
            Self::Riak => HashFn::System(SystemHash::Riak),
        }
    }

    /// Whether a down node's keys go to other nodes. In the other systems it keeps them.
    pub fn reroutes(self) -> bool {
        matches!(self, Self::Nginx | Self::EnvoyRing | Self::EnvoyMaglev | Self::Pymemcache)
    }

    /// Its default settings, with no nodes yet.
    pub fn defaults(self) -> Setup {
        let mut setup = Setup::default();
        (setup.system, setup.space.hash) = (self, self.hash());
        setup.vnodes = match self {
            Self::None => return setup,
            Self::Textbook => 100,
            Self::Libmemcached | Self::Nginx => 160,
            Self::Cassandra => 16,
            Self::Dynamo => 30,
            _ => 1,
        };
        setup.keys = 1_000;
        setup.replicas = if matches!(self, Self::Cassandra | Self::Dynamo | Self::Riak) { 3 } else { 1 };
        setup
    }

    /// How many nodes its example cluster has.
    pub fn usual_nodes(self) -> u32 {
        match self {
            Self::Textbook | Self::TextbookSingle | Self::RedisCluster => 3,
            Self::Cassandra | Self::Kafka | Self::Dynamo => 6,
            Self::Riak => 5,
            _ => 4,
        }
    }

    /// The generated name at `index`, in the style that such a cluster would use.
    pub fn node_name(self, index: u32) -> String {
        let address = |port: &str| format!("10.0.{}.{}{port}", index / 250, index % 250 + 1);
        match self {
            Self::None | Self::Dynamo => super::generated_name(index),
            Self::Textbook | Self::TextbookSingle => format!("node{}", index + 1),
            Self::Libmemcached | Self::Pymemcache => address(":11211"),
            Self::Nginx | Self::EnvoyRing | Self::EnvoyMaglev => address(":8080"),
            Self::RedisCluster => address(":6379"),
            Self::Cassandra => address(""),
            Self::Kafka => format!("partition-{index}"),
            Self::GuavaJump => format!("bucket-{index}"),
            Self::Riak => format!("riak{}", index + 1),
        }
    }
}
