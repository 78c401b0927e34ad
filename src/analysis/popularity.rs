//! How the requests are shared among the keys.

use std::ops::Range;

use crate::keys::{Key, KeySource};
use crate::scenario::{Pattern, Traffic};

/// From this rank on, the weights of a stride of keys differ by under 1%.
const SMOOTH_FROM: usize = 16_384;
const STRIDE: usize = 32;

/// How often each key is asked for, up to a common factor.
pub struct Popularity<'a> {
    /// Imported counts, and the id of the first key that they are for.
    counts: Option<(&'a [f64], usize)>,
    /// Zipf's exponent, or `None` where all but the hottest key are alike.
    skew: Option<f64>,
    /// The hottest key's text, place and weight. It may be outside the set.
    pub hottest: Option<(String, Key, f64)>,
}

impl<'a> Popularity<'a> {
    pub fn new(traffic: &Traffic, keys: &'a KeySource) -> Self {
        let imported = keys.imported().filter(|_| traffic.pattern == Pattern::Imported);
        let hottest = if traffic.pattern == Pattern::Hot {
            let key = keys.find(&traffic.hot_key);
            let others = keys.count() - u32::from(key.id.is_some());
            let odds = f64::from(traffic.hot_percent) / f64::from(100 - traffic.hot_percent);
            Some((traffic.hot_key.clone(), key, odds * f64::from(others.max(1))))
        } else if let Some(list) = imported {
            let id = list.hottest + keys.first_listed();
            Some((keys.text(id), keys.key(id), list.requests[list.hottest as usize]))
        } else {
            (keys.count() > 0).then(|| (keys.text(0), keys.key(0), 1.0))
        };
        Self {
            counts: imported.map(|list| (&list.requests[..], keys.first_listed() as usize)),
            skew: (traffic.pattern == Pattern::Zipf).then(|| traffic.skew.to_f64()),
            hottest,
        }
    }

    /// The weight of any key but the hottest, which gets 0 here.
    pub fn weight(&self, id: usize) -> f64 {
        match self.skew {
            _ if matches!(self.hottest, Some((_, Key { id: Some(hottest), .. }, _)) if hottest as usize == id) => 0.0,
            None => self.counts.map_or(1.0, |(counts, first)| id.checked_sub(first).map_or(0.0, |index| counts[index])),
            Some(1.0) => 1.0 / (id + 1) as f64,
            Some(skew) => libm::exp(-skew * libm::log((id + 1) as f64)),
        }
    }

    /// As [`Popularity::weight`] for each id. Zipf's logarithm and power would take most of a pass over the keys.
    pub fn weights(&self, ids: Range<usize>) -> Vec<f64> {
        let Some(skew) = self.skew.filter(|_| ids.start >= SMOOTH_FROM) else {
            return ids.map(|id| self.weight(id)).collect();
        };
        // From rank k to k(1 + x), the weight falls by (1 + x)⁻ˢ. Its binomial series is exact to the last digits here.
        let [a, b, c, d, e] = [0.0, 1.0, 2.0, 3.0, 4.0].map(|term| (skew + term) / (term + 1.0));
        let fall = |x: f64| 1.0 - a * x * (1.0 - b * x * (1.0 - c * x * (1.0 - d * x * (1.0 - e * x))));
        let mut weights = Vec::with_capacity(ids.len());
        for first in ids.clone().step_by(STRIDE) {
            let (weight, per_key) = (self.weight(first), 1.0 / (first + 1) as f64);
            weights.extend((0..STRIDE.min(ids.end - first) as i32).map(|key| weight * fall(f64::from(key) * per_key)));
        }
        weights
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::link::Link;

    #[test]
    fn a_run_of_weights_equals_them_one_by_one() {
        for skew in ["0.1", "1", "1.37", "3"] {
            let (link, problems) = Link::read(&format!("#keys=10000000&do=load:zipf,skew:{skew}"));
            assert_eq!(problems, []);
            let (setup, keys) = (link.scenario.setup(), KeySource::new(link.scenario.setup(), &[]));
            let popularity = Popularity::new(&setup.traffic, &keys);
            for ids in [0, SMOOTH_FROM, 9_999_000].map(|first| first..first + 100) {
                let weights = popularity.weights(ids.clone());
                assert_eq!(weights.len(), ids.len());
                assert!(ids.zip(weights).all(|(id, weight)| (weight - popularity.weight(id)).abs() <= weight * 1e-13));
            }
        }
    }
}
