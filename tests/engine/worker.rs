//! An answer that is counted in the worker and finished on the page equals one that is worked out in one place.

use proptest::prelude::*;
use ringside::analysis::remote::{self, Reply};
use ringside::analysis::{Engine, Outcome, Question, When};
use ringside::report::csv;
use ringside::report::loads::load_table;
use ringside::report::sentence::sentence;
use ringside::scenario::link::Link;
use ringside::work;

use crate::support::*;

#[derive(Default)]
struct Halves {
    page: Engine,
    worker: Engine,
}

impl Halves {
    fn answer(&self, link: &Link, is_time_up: bool) -> Outcome {
        work::finish(async |work| {
            let told = Question::on_show(&Link::read(&link.write()).0);
            let part = self.worker.prepare(&told, &|| is_time_up, work).await;
            let bytes = remote::count(&self.worker, &part, 7, work).await;
            let Some((7, Reply::Counted(counted))) = Reply::decode(&bytes) else { panic!("not the reply") };
            let asked = Question::on_show(link);
            counted.into_outcome(&asked, self.page.place(&asked, None, work).await, work).await
        })
    }

    fn assert_equals_one_engine(&self, link: &Link) {
        let (joined, whole) = (self.answer(link, false), answer(&link.scenario));
        let name = link.write();
        for (joined, whole) in joined.results.iter().zip(&whole.results) {
            assert_eq!((&joined.tally, &joined.each_key), (&whole.tally, &whole.each_key), "{name}");
        }
        assert_eq!(sentence(&joined).headline, sentence(&whole).headline, "{name}");
        assert_eq!(sentence(&joined).detail, sentence(&whole).detail, "{name}");
        assert!(load_table(&joined) == load_table(&whole), "{name}");
        for when in [When::Before, When::After] {
            assert!(holders(&joined, when) == holders(&whole, when), "{name}");
        }
        assert!(csv_with(&self.page, &joined) == csv_with(&Engine::default(), &whole), "{name}");
    }
}

fn csv_with(engine: &Engine, outcome: &Outcome) -> Vec<u8> {
    let mut file = Vec::new();
    work::finish(async |work| csv::write(engine, outcome, work, &mut |bytes| file.extend(bytes)).await).unwrap();
    file
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_step_of_a_scenario_under_any_scheme(
        mut scenario in any_scenario(),
        scheme in prop::sample::select(schemes().collect::<Vec<_>>()),
    ) {
        let halves = Halves::default();
        scenario.versus = Some(scheme);
        for step in 0..=scenario.last_step() {
            scenario.seek(step);
            halves.assert_equals_one_engine(&Link { scenario: scenario.clone(), ..Link::read("#view=explore").0 });
        }
    }
}

#[test]
fn schemes_that_keep_an_answer_for_each_key() {
    let halves = Halves::default();
    for settings in [
        "scheme=bounded&vs=jump&do=cap:1.01,add",
        "scheme=bounded&do=cap:1.01,keys:3000",
        "scheme=rendezvous&replicas=3&do=fail:B",
        "scheme=rendezvous&vs=jump&client=process",
        "do=system:pymemcache,add",
        "do=system:redis-cluster,add,load:zipf",
    ] {
        let (link, problems) = Link::read(&format!("#nodes=7&keys=2500&{settings}"));
        assert_eq!(problems, []);
        halves.assert_equals_one_engine(&link);
    }
}

#[test]
fn a_reply_for_some_of_the_keys_says_how_many() {
    let early = Halves::default().answer(&Link::read("#hash=xxh3&keys=10000000&do=add").0, true);
    let whole = outcome(&format!("#hash=xxh3&keys={}&do=add", early.key_count(When::After)));
    assert!(early.question.is_partial());
    assert_eq!(early.main().tally, whole.main().tally);
}
