//! How lucky a game's shots were.
//!
//! Given the other craft, one craft is equally likely to lie in any place that agrees with the
//! shots so far. So the chance that a salvo hits it can be counted exactly, and whether it did,
//! less that chance, averages zero however the shots are chosen. Taking a multiple of such terms
//! from a game's length leaves its mean as it is and removes most of its variance.

use gridfront_rules::battle::{Cell, Fleet, Report, RuleSet};

type Set = Vec<u64>;

/// A salvo's hits on one craft are told apart up to this many.
const MOST_HITS: usize = 3;

/// One craft's placements, as bit sets.
struct Tables {
    all: Set,
    /// By cell, the placements that cover it.
    through: Vec<Set>,
    /// By cell, the placements that another craft there rules out.
    barred: Vec<Set>,
}

#[derive(Clone, Default)]
struct Craft {
    cells: Vec<usize>,
    hits: usize,
    /// The placements that agree with the shots.
    open: Set,
    /// The placements that are clear of the other craft.
    clear: Set,
}

pub(crate) struct Luck {
    rules: RuleSet,
    tables: Vec<Tables>,
    craft: Vec<Craft>,
    rooms: Vec<f32>,
    /// Terms that each average zero.
    pub(crate) terms: Vec<f32>,
}

fn count(words: impl Iterator<Item = u64>) -> f32 {
    words.map(u64::count_ones).sum::<u32>() as f32
}

impl Luck {
    pub(crate) fn new(rules: &RuleSet) -> Result<Self, &'static str> {
        let single = rules.kinds().iter().all(|kind| kind.count == 1);
        let most_shots = if rules.report() == Report::Counts { MOST_HITS } else { 1 };
        if !single || rules.shots() > most_shots {
            return Err("fitting needs one craft of each kind, and one shot or a counted three");
        }
        let tables = |kind| {
            let none = vec![0; rules.placements(kind).len().div_ceil(64)];
            let by_cell = vec![none.clone(); rules.grid().cell_count()];
            let mut tables = Tables { all: none, through: by_cell.clone(), barred: by_cell };
            for (index, placement) in rules.placements(kind).enumerate() {
                let add = |set: &mut Set| set[index / 64] |= 1 << (index % 64);
                add(&mut tables.all);
                rules.cells(placement).for_each(|cell| add(&mut tables.through[cell.index()]));
                let halo = rules.halo(placement).filter(|_| !rules.touching());
                halo.chain(rules.cells(placement)).for_each(|c| add(&mut tables.barred[c.index()]));
            }
            tables
        };
        let kinds = rules.kinds().len();
        Ok(Self {
            rules: rules.clone(),
            tables: (0..kinds).map(tables).collect(),
            craft: vec![Craft::default(); kinds],
            rooms: vec![0.0; kinds],
            terms: vec![0.0; kinds * Self::terms_a_craft(kinds)],
        })
    }

    fn terms_a_craft(kinds: usize) -> usize {
        4 * kinds + 6
    }

    pub(crate) fn start(&mut self, fleet: &Fleet) {
        self.terms.fill(0.0);
        for &placement in fleet.craft() {
            let (craft, tables) =
                (&mut self.craft[placement.kind()], &self.tables[placement.kind()]);
            craft.cells.clear();
            craft.cells.extend(self.rules.cells(placement).map(Cell::index));
            craft.hits = 0;
            craft.open.clone_from(&tables.all);
            craft.clear.clone_from(&tables.all);
            for &other in fleet.craft().iter().filter(|&&other| other != placement) {
                for cell in self.rules.cells(other) {
                    remove(&mut craft.clear, &tables.barred[cell.index()]);
                }
            }
        }
    }

    /// The game's luck so far, given what each term is worth.
    pub(crate) fn in_shots(&self, worth: &[f64]) -> f64 {
        self.terms.iter().zip(worth).map(|(&term, worth)| f64::from(term) * worth).sum()
    }

    pub(crate) fn watch(&mut self, salvo: &[usize]) {
        for ((room, craft), tables) in self.rooms.iter_mut().zip(&self.craft).zip(&self.tables) {
            let share = || count(craft.open.iter().copied()) / (64 * tables.all.len()) as f32;
            *room = if craft.hits == 0 { share() } else { 0.0 };
        }
        for kind in 0..self.craft.len() {
            if self.craft[kind].hits < self.craft[kind].cells.len() {
                self.watch_craft(kind, salvo);
            }
        }
        if let (&[cell], false) = (salvo, self.rules.touching()) {
            let Some(struck) = self.craft.iter().position(|craft| craft.cells.contains(&cell))
            else {
                return;
            };
            for kind in (0..self.craft.len()).filter(|&kind| kind != struck) {
                remove(&mut self.craft[kind].open, &self.tables[kind].barred[cell]);
            }
        }
    }

    fn watch_craft(&mut self, kind: usize, salvo: &[usize]) {
        let kinds = self.craft.len();
        let (craft, tables) = (&mut self.craft[kind], &self.tables[kind]);
        let hits = salvo.iter().filter(|cell| craft.cells.contains(cell)).count();
        let mut by_hits = [0; MOST_HITS + 1];
        for (word, (open, &clear)) in craft.open.iter_mut().zip(&craft.clear).enumerate() {
            let mut exactly = [*open, 0, 0, 0];
            for through in salvo.iter().map(|&cell| tables.through[cell][word]) {
                let [none, one, two, three] = exactly;
                exactly = [
                    none & !through,
                    one & !through | none & through,
                    two & !through | one & through,
                    three | two & through,
                ];
            }
            for (sum, set) in by_hits.iter_mut().zip(exactly).take(salvo.len() + 1) {
                *sum += (set & clear).count_ones();
            }
            *open = exactly[hits];
        }
        let was_found = craft.hits > 0;
        craft.hits += hits;
        let by_hits = by_hits.map(|sum| sum as f32);
        let total: f32 = by_hits.iter().sum();
        if by_hits[hits] == total {
            return;
        }
        let surprise = f32::from(hits > 0) - (1.0 - by_hits[0] / total);
        let unfound = self.rooms.iter().filter(|&&room| room > 0.0).count();
        let terms = &mut self.terms[kind * Self::terms_a_craft(kinds)..];
        if was_found {
            let doubt = |places: f32| places.max(1.0).log2();
            let expected: f32 = by_hits.iter().map(|&places| places / total * doubt(places)).sum();
            let terms = &mut terms[4 * kinds + 3 * usize::from(unfound == 0)..];
            terms[0] += surprise;
            terms[1] += doubt(by_hits[hits]) - expected;
            terms[2] += surprise * doubt(total);
            return;
        }
        terms[2 * (unfound - 1)] += surprise;
        terms[2 * (unfound - 1) + 1] += surprise * self.rooms[kind];
        for (other, &room) in self.rooms.iter().enumerate() {
            if other != kind && room > 0.0 {
                let surprise = surprise / (unfound - 1) as f32;
                terms[2 * (kinds + other)] += surprise;
                terms[2 * (kinds + other) + 1] += surprise * room;
            }
        }
    }
}

fn remove(set: &mut Set, these: &Set) {
    set.iter_mut().zip(these).for_each(|(word, these)| *word &= !these);
}
