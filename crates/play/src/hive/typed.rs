use gridfront_rules::hive::Move;
use gridfront_rules::{MoveError, words};

/// The move in a line that a person typed: the move language, or its first word cut to a letter.
pub fn typed_move(line: &str) -> Result<Move, MoveError> {
    let line = line.to_lowercase();
    let mut words = words(&line);
    if let Some(first) = words.first_mut() {
        *first = match *first {
            "w" => "wait",
            "b" => "busy",
            "s" => "stingy",
            "t" => "tanky",
            "buy" => "place",
            word => word,
        };
    }
    words.join(" ").parse()
}
