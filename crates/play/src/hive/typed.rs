use gridfront_rules::hive::Action;
use gridfront_rules::{MoveError, words};

/// The move in a line that a person typed: the move language, or its first word cut to a letter.
pub fn typed_move(line: &str) -> Result<Action, MoveError> {
    let line = line.to_lowercase();
    let mut words = words(&line);
    if let Some(first) = words.first_mut() {
        *first = match *first {
            "w" => "wait",
            "b" => "busy",
            "s" => "stingy",
            "t" => "tanky",
            "a" => "angry",
            "x" => "sniper",
            "f" => "fire",
            "move" => "fly",
            "buy" => "place",
            word => word,
        };
    }
    words.join(" ").parse()
}
