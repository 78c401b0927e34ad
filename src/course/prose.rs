//! A lesson's sentences: `{facts}`, `` `code` `` and `*strong words*`.

use super::facts::Facts;
use crate::limits::{Refusal, quoted};
use crate::report::{Piece, Rich, code, strong};

pub fn fill(mut text: &str, facts: &Facts<'_>) -> Result<Rich, Refusal> {
    let mut rich = Rich::default();
    while let Some(start) = text.find(['{', '`', '*']) {
        text[..start].add_to(&mut rich);
        let (opener, rest) = text[start..].split_at(1);
        let closer = if opener == "{" { "}" } else { opener };
        let (inside, after) = rest
            .split_once(closer)
            .ok_or_else(|| Refusal(format!("{} lacks its closing {closer}.", quoted(&text[start..]))))?;
        match opener {
            "{" => facts.show(&facts.get(inside.trim())?).add_to(&mut rich),
            "`" => code(inside).add_to(&mut rich),
            _ => strong(inside).add_to(&mut rich),
        }
        text = after;
    }
    text.add_to(&mut rich);
    Ok(rich)
}
