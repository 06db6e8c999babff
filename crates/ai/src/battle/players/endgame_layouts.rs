//! The layouts that remain in an endgame, each reduced to the cells that are still to be hit.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use gridfront_rules::battle::Report;

use crate::battle::counting::{Belief, Finding, Layouts};

/// A set of the cells that some layout covers, which are numbered afresh.
pub(super) type Cells = u128;

/// What the shooter is told of a salvo: a byte for each shot. Under count-only reports a hit names
/// its class as if it had destroyed the craft, and the bytes are sorted.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Answer(u32);

impl Answer {
    pub(super) const MOST_SHOTS: usize = 4;
    /// The byte of a named hit on the first class.
    const NAMED: u8 = 128;

    pub(super) fn findings(self) -> impl Iterator<Item = Finding> {
        self.0.to_le_bytes().into_iter().map(|byte| match byte {
            0 => Finding::Water,
            1 => Finding::Hit,
            Self::NAMED.. => Finding::Named(usize::from(byte - Self::NAMED)),
            _ => Finding::Destroyed(usize::from(byte) - 2),
        })
    }
}

#[derive(Clone, Copy)]
struct Layout {
    cells: Cells,
    weight: f32,
    /// To the last salvo fired at it.
    answer: Answer,
    /// Where its craft start and end in the list of all craft.
    craft: (u32, u32),
}

/// The layouts are kept in an order that makes each group of the search a range.
pub(super) struct EndgameLayouts {
    layouts: Vec<Layout>,
    /// The cells and class of each craft.
    craft: Vec<(Cells, u8)>,
    /// For each cell of the board, itself as a set; empty if no layout covers it.
    bits: Vec<Cells>,
    report: Report,
}

impl EndgameLayouts {
    /// There is no list if it takes more than `budget` tries, or has too many cells for a set.
    pub(super) fn list(belief: &Belief, budget: usize) -> Option<Self> {
        let table = belief.table();
        let mut list = Self {
            layouts: Vec::new(),
            craft: Vec::new(),
            bits: vec![0; table.cells],
            report: table.rules.report(),
        };
        let mut numbered = 0;
        let mut seen: HashMap<u64, usize> = HashMap::new();
        let complete = Layouts::new(belief)?.list(budget, |spots, weight| {
            let start = list.craft.len();
            for &spot in spots {
                let mut cells = 0;
                let body = table.body(spot).iter().map(|&cell| usize::from(cell));
                for cell in body.filter(|&cell| !belief.is_shot(cell)) {
                    if list.bits[cell] == 0 {
                        list.bits[cell] = 1 << (numbered % Cells::BITS);
                        numbered += 1;
                    }
                    cells |= list.bits[cell];
                }
                if cells != 0 {
                    list.craft.push((cells, table.class_of(spot) as u8));
                }
            }
            let layout = Layout {
                cells: list.craft[start..].iter().fold(0, |all, (cells, _)| all | cells),
                weight: weight as f32,
                answer: Answer::default(),
                craft: (start as u32, list.craft.len() as u32),
            };
            match seen.entry(list.hash(&layout, 0)) {
                Entry::Occupied(twin) => list.layouts[*twin.get()].weight += layout.weight,
                Entry::Vacant(slot) => {
                    slot.insert(list.layouts.len());
                    list.layouts.push(layout);
                }
            }
        });
        let sound = list.weight(0..list.len()).is_normal();
        (complete && sound && numbered <= Cells::BITS).then_some(list)
    }

    pub(super) fn len(&self) -> usize {
        self.layouts.len()
    }

    pub(super) fn weight(&self, group: Range<usize>) -> f64 {
        self.layouts[group].iter().map(|layout| f64::from(layout.weight)).sum()
    }

    pub(super) fn cells_left(&self, index: usize, shot: Cells) -> usize {
        (self.layouts[index].cells & !shot).count_ones() as usize
    }

    /// The same for groups whose craft have the same cells left, whatever led to them.
    pub(super) fn key(&self, group: Range<usize>, shot: Cells) -> u64 {
        self.layouts[group].iter().map(|layout| self.hash(layout, shot)).fold(0, u64::wrapping_add)
    }

    fn hash(&self, layout: &Layout, shot: Cells) -> u64 {
        let mix = |x: u64| {
            let product = u128::from(x) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        };
        let left =
            craft_of(&self.craft, layout).iter().map(|&(cells, class)| (cells & !shot, class));
        let hashes = left.filter(|&(cells, _)| cells != 0).map(|(cells, class)| {
            mix(mix(mix(cells as u64) ^ mix(!(cells >> 64) as u64).rotate_left(17))
                ^ u64::from(class))
        });
        mix(hashes.fold(0, u64::wrapping_add))
    }

    /// Fires a salvo at a group, and sorts it by the answers. Returns the cells shot so far.
    pub(super) fn fire(&mut self, group: Range<usize>, shot: Cells, salvo: &[usize]) -> Cells {
        let mut targets = [0; Answer::MOST_SHOTS];
        targets.iter_mut().zip(salvo).for_each(|(target, &cell)| *target = self.bits[cell] & !shot);
        self.fire_at(group, shot, &targets[..salvo.len()])
    }

    fn fire_at(&mut self, group: Range<usize>, shot: Cells, targets: &[Cells]) -> Cells {
        let all_targets = targets.iter().fold(0, |all, target| all | target);
        let group = &mut self.layouts[group];
        let mut hit = 0;
        for index in 0..group.len() {
            let layout = &mut group[index];
            layout.answer = Answer::default();
            if layout.cells & all_targets == 0 {
                continue;
            }
            let (mut bytes, mut shot) = ([0; Answer::MOST_SHOTS], shot);
            for (byte, target) in bytes.iter_mut().zip(targets) {
                shot |= target;
                let mut craft = craft_of(&self.craft, layout).iter();
                if let Some((cells, class)) = craft.find(|(cells, _)| cells & target != 0) {
                    *byte = match self.report {
                        Report::Each if cells & !shot != 0 => 1,
                        Report::Named if cells & !shot != 0 => Answer::NAMED + class,
                        _ => 2 + class,
                    };
                }
            }
            if self.report == Report::Counts {
                bytes.sort_unstable();
            }
            layout.answer = Answer(u32::from_le_bytes(bytes));
            group.swap(hit, index);
            hit += 1;
        }
        let struck = &mut group[..hit];
        if !struck.is_sorted_by_key(|layout| layout.answer) {
            struck.sort_unstable_by_key(|layout| (layout.answer, layout.craft));
        }
        shot | all_targets
    }

    /// The answer of a fired-at group's first layout, and all that gave it.
    pub(super) fn alike(&self, group: Range<usize>) -> (Answer, Range<usize>) {
        let answer = self.layouts[group.start].answer;
        let alike = self.layouts[group.clone()].partition_point(|other| other.answer == answer);
        (answer, group.start..group.start + alike)
    }

    /// The weighted shots that a group needs if each goes to the likeliest cell.
    pub(super) fn greedy_cost(&mut self, group: Range<usize>, shot: Cells) -> f64 {
        let weight = self.weight(group.clone());
        let left = self.cells_left(group.start, shot);
        if group.len() == 1 || left == 0 {
            return left as f64 * weight;
        }
        let shot = self.fire_at(group.clone(), shot, &[self.likeliest(group.clone(), shot)]);
        let (mut cost, mut start) = (weight, group.start);
        while start < group.end {
            let (_, alike) = self.alike(start..group.end);
            start = alike.end;
            cost += self.greedy_cost(alike, shot);
        }
        cost
    }

    /// A cell that most of up to 15 layouts cover. Their counts are added in all cells at once,
    /// with a set for each binary digit.
    fn likeliest(&self, group: Range<usize>, shot: Cells) -> Cells {
        let mut digits = [0; 4];
        for layout in &self.layouts[group] {
            let mut carry = layout.cells & !shot;
            for digit in &mut digits {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
        }
        let narrow =
            |best: Cells, digit: &Cells| if best & digit == 0 { best } else { best & digit };
        let best = digits.iter().rev().fold(!shot, narrow);
        best & best.wrapping_neg()
    }
}

fn craft_of<'a>(craft: &'a [(Cells, u8)], layout: &Layout) -> &'a [(Cells, u8)] {
    &craft[layout.craft.0 as usize..layout.craft.1 as usize]
}
