use gridfront_rules::battle::{Coordinate, Move, View};
use gridfront_rules::{MoveError, words};

/// The moves in a line that a person typed. Beyond the move language, `shoot` and `put` may be
/// left out, several cells may share a line, commas may stand between numbers, and `stop` is
/// `exit`.
pub fn typed_moves(line: &str, view: &View) -> Result<Vec<Move>, MoveError> {
    let line = line.replace([',', '(', ')'], " ");
    let words = words(&line);
    let Some(first) = words.first() else { return Ok(Vec::new()) };
    let (verb, whole) = (first.to_lowercase(), words.join(" "));
    let single = |text: &str| text.parse().map(|chosen| vec![chosen]);
    match verb.as_str() {
        "stop" if words.len() == 1 => Ok(vec![Move::Exit]),
        "undo" if words.len() == 1 && !view.aimed().is_empty() => Ok(vec![Move::Clear]),
        "random" if words.len() == 1 => Ok(vec![Move::PutRandom]),
        "shoot" if words.len() > 1 => shots(&words[1..], view),
        _ if Move::verbs().any(|known| known == verb) => single(&whole),
        _ if view.draft().is_some() && view.rules().kind_named(first).is_ok() => {
            single(&format!("put {whole}"))
        }
        _ if first.contains(|c: char| c.is_ascii_digit()) => shots(&words, view),
        _ => single(&whole),
    }
}

fn shots(words: &[&str], view: &View) -> Result<Vec<Move>, MoveError> {
    let dimensions = view.rules().grid().dimensions();
    let labelled = words[0].starts_with(char::is_alphabetic);
    let words_a_cell = match words.len() {
        count if labelled && (count == 1 || words[0].contains(|c: char| c.is_ascii_digit())) => 1,
        count if !labelled && count.is_multiple_of(dimensions) => dimensions,
        count => count,
    };
    let cell = |words: &[&str]| words.join(" ").parse::<Coordinate>().map(Move::Shoot);
    words.chunks(words_a_cell).map(cell).collect()
}
