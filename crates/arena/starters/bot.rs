//! A Gridfront bot. It shoots at random: make it cleverer in `choose` and `learn`.
//!
//! The referee writes lines to standard input and reads your moves from standard output.
//! So print nothing else there; for debugging use `eprintln!`.
//! To see what you wrote there, add --log to "gridfront bot check".

/// `[x, y]` or `[x, y, z]`; x is the column.
type Cell = Vec<usize>;

/// What the bot knows in one game.
struct Bot {
    unshot: Vec<Cell>,
    dice: u64,
}

impl Bot {
    fn new(sizes: &[usize]) -> Self {
        let mut unshot = vec![Cell::new()];
        for &size in sizes {
            let extend = |cell: Cell| (0..size).map(move |at| [&cell[..], &[at]].concat());
            unshot = unshot.into_iter().flat_map(extend).collect();
        }
        Self { unshot, dice: 1 }
    }

    /// Picks the next cell to shoot at, and takes it out of `unshot`.
    fn choose(&mut self) -> Cell {
        self.dice = self.dice * 48_271 % 2_147_483_647;
        self.unshot.swap_remove(self.dice as usize % self.unshot.len())
    }

    /// Hears what a shot did: water, hit, destroyed or repeat.
    fn learn(&mut self, _cell: &[usize], _result: &str) {}
}

fn main() {
    let mut bot = Bot::new(&[]);
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let words: Vec<&str> = line.split(' ').collect();
        let numbers: Vec<usize> = words[1..].iter().map_while(|word| word.parse().ok()).collect();
        match words[0] {
            // board 10 10
            "board" => bot = Bot::new(&numbers),
            // With the seed, a game can be played again exactly.
            "seed" => bot.dice = numbers[0] as u64 % 2_147_483_646 + 1,
            // Or a line for each craft: put Cruiser EAST 2 7. `println!` flushes by itself.
            "place" => println!("put random\nendput"),
            // turn 3 asks for three shots.
            "turn" => {
                for _ in 0..numbers[0] {
                    let cell: Vec<String> = bot.choose().iter().map(usize::to_string).collect();
                    println!("shoot {}", cell.join(" "));
                }
            }
            // result 3 5 hit
            "result" => bot.learn(&numbers, words[1 + numbers.len()]),
            "quit" => break,
            // Any other line can be ignored.
            _ => {}
        }
    }
}
