//! An `upstream` block, alone or inside a whole nginx configuration.

use super::nodes::NodeList;
use super::on_line;
use crate::limits::{Limit, Refusal, quoted};
use crate::scenario::{Decimal, Listed, System};

const WEIGHT: Limit = Limit::new("An nginx weight", 1, 10_000);
const UNUSED: [&str; 9] =
    ["max_fails", "fail_timeout", "max_conns", "slow_start", "resolve", "service", "route", "drain", "sid"];

/// Words up to a `;`, `{` or `}`, with the line of the first.
struct Statement {
    line: u64,
    words: Vec<String>,
    end: char,
}

fn statements(text: &str) -> Vec<Statement> {
    let (mut all, mut line, mut letters) = (Vec::new(), 1, text.chars().peekable());
    let mut open = Statement { line, words: Vec::new(), end: ' ' };
    while let Some(letter) = letters.next() {
        match letter {
            '\n' => line += 1,
            '\r' if letters.peek() != Some(&'\n') => line += 1,
            '#' => while letters.next_if(|next| !matches!(next, '\n' | '\r')).is_some() {},
            ';' | '{' | '}' => all.push(Statement {
                end: letter,
                ..std::mem::replace(&mut open, Statement { line, words: Vec::new(), end: ' ' })
            }),
            _ if letter.is_whitespace() => {}
            _ => {
                if open.words.is_empty() {
                    open.line = line;
                }
                let mut word = String::new();
                if matches!(letter, '"' | '\'') {
                    word.extend(letters.by_ref().take_while(|&next| next != letter));
                    line += word.matches('\n').count() as u64;
                } else {
                    word.push(letter);
                    // A brace belongs to the word in ${variable}.
                    while let Some(next) = letters.next_if(|&next| match next {
                        '{' => word.ends_with('$'),
                        '}' => word.contains("${"),
                        _ => next != ';' && !next.is_whitespace(),
                    }) {
                        word.push(next);
                    }
                }
                open.words.push(word);
            }
        }
    }
    all.extend(Some(open).filter(|open| !open.words.is_empty()));
    all
}

fn opens_upstream(statement: &Statement) -> bool {
    statement.end == '{' && statement.words.first().is_some_and(|word| word == "upstream")
}

/// Whether the text is an upstream block, or the lines from inside one.
pub fn is_config(text: &str) -> bool {
    let is_server =
        |statement: &Statement| statement.end == ';' && statement.words.len() > 1 && statement.words[0] == "server";
    (text.contains("upstream") || text.contains("server "))
        && statements(text).iter().any(|statement| opens_upstream(statement) || is_server(statement))
}

pub fn read(text: &str, list: &mut NodeList) -> Result<(), Refusal> {
    let all = statements(text);
    let starts: Vec<usize> = (0..all.len()).filter(|&index| opens_upstream(&all[index])).collect();
    if let [_, second, ..] = starts[..] {
        return Err(on_line(
            all[second].line,
            &Refusal("This is a second upstream block. Paste only the one that you want.".into()),
        ));
    }
    let (mut has_hash, mut is_closed) = (false, starts.is_empty());
    for statement in &all[starts.first().map_or(0, |start| start + 1)..] {
        let words: Vec<&str> = statement.words.iter().map(String::as_str).collect();
        let result = match (&words[..], statement.end) {
            ([], '}') => {
                is_closed = true;
                break;
            }
            ([], _) => Ok(()),
            (_, '{' | '}' | ' ') => Err(Refusal("This statement lacks its closing semicolon.".into())),
            (["server", address, parameters @ ..], _) => server(address, parameters, has_hash, list),
            (["hash", _, rest @ ..], _) => {
                (has_hash, list.system) = (true, (rest == ["consistent"]).then_some(System::Nginx));
                Ok(())
            }
            (["include", ..], _) => {
                Err(Refusal("An include cannot be followed. Paste the servers from that file in its place.".into()))
            }
            (["zone", ..], _) => {
                list.note("“zone” is shared memory, not a failure zone, and is not used.".into());
                Ok(())
            }
            ([directive, ..], _) => {
                list.note(format!("{} is not used.", quoted(directive)));
                Ok(())
            }
        };
        result.map_err(|cause| on_line(statement.line, &cause))?;
    }
    if !is_closed {
        return Err(on_line(all[starts[0]].line, &Refusal("This upstream block is never closed.".into())));
    }
    if list.system.is_none() {
        list.note(
            "There is no “hash … consistent”, so in nginx this is not a ring. Only its servers are taken.".into(),
        );
    }
    Ok(())
}

fn server(address: &str, parameters: &[&str], has_hash: bool, list: &mut NodeList) -> Result<(), Refusal> {
    let (mut node, mut is_backup) = (Listed::new(address), false);
    for &parameter in parameters {
        match parameter.split_once('=').unwrap_or((parameter, "")) {
            ("weight", weight) => node.weight = Decimal::hundredths(100 * WEIGHT.parse(weight)?),
            ("down", "") => node.down = true,
            ("backup", "") if has_hash => {
                return Err(Refusal("nginx does not allow backup after the hash line.".into()));
            }
            ("backup", "") => is_backup = true,
            ("server", _) => return Err(Refusal("This statement lacks its closing semicolon.".into())),
            (name, _) if UNUSED.contains(&name) => list.note(format!("{} is not used.", quoted(name))),
            _ => return Err(Refusal(format!("{} is not a parameter of server.", quoted(parameter)))),
        }
    }
    if is_backup {
        list.note(format!("{} is a backup, which has no points, and is left out.", quoted(address)));
    } else if let Some(first) = list.nodes.iter_mut().find(|other| other.name == node.name) {
        // The same address makes the same chain of points, so only a longer chain adds any.
        (first.weight, first.down) = (first.weight.max(node.weight), first.down && node.down);
        list.note(format!("{} is repeated, and counts once, with its largest weight.", quoted(address)));
    } else {
        list.add(node)?;
    }
    Ok(())
}
