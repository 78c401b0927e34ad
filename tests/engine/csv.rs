use ringside::analysis::When;
use ringside::limits::Refusal;
use ringside::report::csv;
use ringside::scenario::Scenario;
use ringside::work;

use crate::support::*;

pub fn csv_for(scenario: &Scenario) -> Result<String, Refusal> {
    let (outcome, mut file) = (answer(scenario), Vec::new());
    work::finish(async |work| {
        csv::write(&ringside::analysis::Engine::default(), &outcome, work, &mut |bytes| file.extend(bytes)).await
    })?;
    Ok(String::from_utf8(file).unwrap())
}

pub fn csv_of(fragment: &str) -> String {
    csv_for(&scenario(fragment)).unwrap()
}

#[test]
fn rows_are_in_key_order_and_agree_with_the_placement() {
    for change in ["add", "hash:crc32", "keys:21000", "keys:10"] {
        let fragment = format!("#keys=20000&replicas=2&do={change}");
        let (outcome, file) = (outcome(&fragment), csv_of(&fragment));
        let (before, after, hash) =
            (owners(&outcome, When::Before), holders(&outcome, When::After), outcome.keys.space.hash);
        let mut expected = String::from("key,hash,owner,previous_owner,replicas\n");
        for (id, holders) in after.iter().enumerate() {
            let (value, width) = (hash.hash(format!("key-{id}").as_bytes()), hash.bits() as usize / 4);
            let previous = before.get(id).unwrap_or(&holders[0]);
            expected += &format!("key-{id},0x{value:0width$x},{},{previous},{}\n", holders[0], holders.join(";"));
        }
        assert!(file == expected, "{change}");
    }
}

#[test]
fn no_owner_is_an_empty_cell() {
    assert!(csv_of("#nodes=1&keys=1&do=remove:A").ends_with(",,A,\n"));
}

#[test]
fn users_text_stays_text() {
    let file = csv_of("#space=100&hash=crc32&at=%3D1%2B1:10,a%2C%22b:50&pin=-x:5,%E7%AF%80:20");
    let rows: Vec<&str> = file.lines().skip(1).collect();
    assert_eq!(rows, ["'-x,0x00000005,'=1+1,'=1+1,'=1+1", r#"節,0x00000014,"a,""b","a,""b","a,""b""#]);
}
