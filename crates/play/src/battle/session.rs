use gridfront_ai::battle::Strength;
use gridfront_arena::{PlayerSpec, SpecError, Timing};
use gridfront_files::FileError;
use gridfront_rules::Seed;
use gridfront_rules::battle::{
    Agent, Cell, Error, Game, Mark, Move, Outcome, Phase, Player, PlayerError, PublicView, Record,
    RuleSet, Seat, View,
};

use crate::SaveFile;

/// Who sits in a seat.
pub struct Contestant {
    name: String,
    program: Option<Box<dyn Player + Send>>,
}

impl Contestant {
    /// What records and `--vs` call a person.
    pub const HUMAN: &str = "human";

    /// A person, whose moves come through [`Session::submit`].
    pub fn person() -> Self {
        Self { name: Self::HUMAN.to_owned(), program: None }
    }

    /// A built-in player.
    pub fn builtin(strength: Strength) -> Self {
        Self::program(strength.name(), strength.player())
    }

    /// The person or built-in player that a record names. Any other name gives nothing, since a
    /// file must never choose a program to run.
    pub fn recorded(name: &str) -> Option<Self> {
        let person = name.eq_ignore_ascii_case(Self::HUMAN).then(Self::person);
        person.or_else(|| name.parse().ok().map(Self::builtin))
    }

    /// A player as the user has typed it: `human`, or whatever [`PlayerSpec::parse`] takes. That
    /// may build and run a program, so never pass it text from a file or from the network.
    pub fn typed(player: &str, rules: &RuleSet) -> Result<Self, SpecError> {
        if player.eq_ignore_ascii_case(Self::HUMAN) {
            return Ok(Self::person());
        }
        let spec = PlayerSpec::parse(player)?;
        spec.check_rules(rules)?;
        // A bot in `captain.py` must not be resumed as the built-in captain.
        let mistakable = spec.strength().is_none() && Self::recorded(spec.name()).is_some();
        let name =
            if mistakable { format!("{} (bot)", spec.name()) } else { spec.name().to_owned() };
        Ok(Self::program(&name, spec.player(Timing::default())))
    }

    /// A script, a bot or any other program.
    pub fn program(name: &str, player: Box<dyn Player + Send>) -> Self {
        Self { name: name.to_owned(), program: Some(player) }
    }
}

/// Why a person's move is not made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The rules forbid it.
    #[error(transparent)]
    Rules(#[from] Error),
    /// The shot would be wasted; the text says why.
    #[error("{0}")]
    KnownCell(String),
    /// The computer will not stop the game.
    #[error("the computer is behind, and plays on; you can still resign")]
    StopDeclined,
    /// A program has this seat.
    #[error("that seat is the computer's")]
    NotAPerson,
}

/// A game in progress. People's moves are handed in, and programs move when [`Session::advance`]
/// is called, so nothing here waits for a person.
pub struct Session {
    record: Record,
    programs: [Option<(Agent, Box<dyn Player + Send>)>; 2],
    stop_offer: Option<Seat>,
    person_has_moved: bool,
    save: Option<SaveFile>,
    save_failure: Option<FileError>,
}

impl Session {
    /// A new game. The contestants are in the order of the seats.
    pub fn new(rules: RuleSet, seed: Seed, seated: [Contestant; 2]) -> Result<Self, PlayerError> {
        Self::resume(Game::new(rules, seed), seated)
    }

    /// A game from where it stands. It fails if a script or bot does not repeat its moves.
    pub fn resume(game: Game, seated: [Contestant; 2]) -> Result<Self, PlayerError> {
        let names = [seated[0].name.clone(), seated[1].name.clone()];
        let mut programs = [None, None];
        for (seat, contestant) in Seat::BOTH.into_iter().zip(seated) {
            if let Some(mut player) = contestant.program {
                programs[seat.index()] = Some((Agent::join(&game, seat, &mut player)?, player));
            }
        }
        let record = Record::new(game, names);
        Ok(Self {
            record,
            programs,
            stop_offer: None,
            person_has_moved: false,
            save: None,
            save_failure: None,
        })
    }

    /// A new game with the seats swapped. The programs stay, so they may have learnt something.
    /// It is not saved until it is given a file.
    pub fn rematch(self, seed: Seed) -> Result<Self, PlayerError> {
        let rules = self.rules().clone();
        let ([one, two], [first, second]) = (self.record.players, self.programs);
        let seated = [(two, second), (one, first)]
            .map(|(name, program)| Contestant { name, program: program.map(|(_, player)| player) });
        Self::new(rules, seed, seated)
    }

    /// Saves the game after every move.
    pub fn save_to(&mut self, mut file: SaveFile) -> Result<(), FileError> {
        if self.person_has_moved { file.write(&self.record) } else { file.claim(&self.record) }?;
        self.save = Some(file);
        Ok(())
    }

    /// The file that the game is saved in.
    pub fn save_file(&self) -> Option<&SaveFile> {
        self.save.as_ref()
    }

    /// Why the last move is not on disk, if it is not. The game goes on, and so do the attempts.
    pub fn save_failure(&self) -> Option<&FileError> {
        self.save_failure.as_ref()
    }

    /// The whole game with both fleets: for storing, and for people only once it is over.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The rule set.
    pub fn rules(&self) -> &RuleSet {
        self.record.game.rules()
    }

    /// Where the game stands.
    pub fn phase(&self) -> Phase {
        self.record.game.phase()
    }

    /// What a seat may see.
    pub fn view(&self, seat: Seat) -> View {
        self.record.game.view(seat)
    }

    /// What a spectator may see.
    pub fn public_view(&self) -> PublicView {
        self.record.game.public_view()
    }

    /// Whether a person has this seat.
    pub fn is_person(&self, seat: Seat) -> bool {
        self.programs[seat.index()].is_none()
    }

    /// The first person whom the game waits for.
    pub fn person_due(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.is_person(seat) && self.record.game.awaits(seat))
    }

    /// The first program that the game waits for.
    pub fn program_due(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| !self.is_person(seat) && self.record.game.awaits(seat))
    }

    /// The person who has offered to stop and awaits the other's [`Move::Exit`]. The offer lapses
    /// when the other makes any other move.
    pub fn stop_offer(&self) -> Option<Seat> {
        self.stop_offer
    }

    /// Turns down the offer to stop.
    pub fn decline_stop(&mut self) {
        self.stop_offer = None;
    }

    /// Has the program that is due place its fleet or fire its salvo. It may think for a while.
    pub fn advance(&mut self) -> Result<(), PlayerError> {
        let due = self.program_due().and_then(|seat| self.programs[seat.index()].as_mut());
        if let Some((agent, player)) = due {
            agent.act(&mut self.record.game, player)?;
            self.moved();
        }
        Ok(())
    }

    /// Makes a person's move. [`Move::Exit`] needs the other side's consent: a program gives it
    /// unless it is behind, and a person by making the same move.
    pub fn submit(&mut self, seat: Seat, chosen: &Move) -> Result<(), Refusal> {
        self.submit_all(seat, std::slice::from_ref(chosen))
    }

    /// Makes several moves of a person's, such as the shots of a salvo: all of them or none.
    pub fn submit_all(&mut self, seat: Seat, moves: &[Move]) -> Result<(), Refusal> {
        if !self.is_person(seat) {
            return Err(Refusal::NotAPerson);
        }
        let mut game = self.record.game.clone();
        let mut offer = self.stop_offer;
        for chosen in moves {
            match chosen {
                Move::Exit if game.outcome().is_some() => {}
                Move::Exit if self.is_person(seat.other()) && offer != Some(seat.other()) => {
                    offer = Some(seat);
                    continue;
                }
                Move::Exit
                    if !self.is_person(seat.other())
                        && Outcome::leader(game.scores()) == Some(seat) =>
                {
                    return Err(Refusal::StopDeclined);
                }
                Move::Shoot(at) if game.phase() == Phase::Turn(seat) => {
                    let view = game.view(seat);
                    check_aim(&view, view.aimed(), game.rules().grid().cell(*at)?)?;
                }
                _ => {}
            }
            game.apply(seat, chosen)?;
            offer = offer.filter(|&by| by == seat);
        }
        self.record.game = game;
        self.stop_offer = offer;
        self.person_has_moved = true;
        self.moved();
        Ok(())
    }

    /// Gives the game to the other side, as when a person has left for good.
    pub fn forfeit(&mut self, seat: Seat, reason: &str) -> Result<(), Refusal> {
        if self.record.game.outcome().is_some() {
            return Err(Error::GameOver.into());
        }
        self.record.game.forfeit(seat, reason)?;
        self.moved();
        Ok(())
    }

    fn moved(&mut self) {
        if let Some(file) = &mut self.save
            && (self.person_has_moved || file.exists())
        {
            self.save_failure = file.write(&self.record).err();
        }
        if self.record.game.outcome().is_some() {
            self.stop_offer = None;
            for (agent, player) in self.programs.iter_mut().flatten() {
                agent.inform(&self.record.game, player);
            }
        }
    }
}

/// Whether a person may add `cell` to a salvo in which the `aimed` cells are chosen already.
pub fn check_aim(view: &View, aimed: &[Cell], cell: Cell) -> Result<(), Refusal> {
    let (chart, grid) = (view.target(), view.rules().grid());
    let open = |cell: Cell| chart.mark(cell) == Mark::Unknown && !aimed.contains(&cell);
    let why = match chart.mark(cell) {
        _ if aimed.contains(&cell) => "is in this salvo already",
        Mark::Unknown => return Ok(()),
        // A salvo must be filled even when only known water is left.
        Mark::Clear if !grid.cells().any(open) => return Ok(()),
        Mark::Clear => "lies beside a wreck, so it is water",
        _ => "has been shot already",
    };
    Err(Refusal::KnownCell(format!("{} {why}", grid.label(cell))))
}
