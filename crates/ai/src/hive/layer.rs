//! The states of one turn, less those that another is at least as good as.

use std::cmp::Reverse;

use super::state::{Choice, Purse};

const NONE: u32 = u32::MAX;

/// A state, apart from its board, and how it was reached.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) purse: Purse,
    /// The perches whose bees have neither stung nor met a hornet since they were bought.
    pub(super) idle: u32,
    /// The last action before `choice`, in the search's trail.
    pub(super) trail: u32,
    /// The move that led here.
    pub(super) choice: Choice,
    /// How promising it looks. This steers the probes, and never decides a proof.
    pub(super) promise: i32,
}

struct Slot {
    node: Node,
    /// Its board runs from here to the next slot's start.
    board_start: u32,
    hash: u32,
    next_in_bucket: u32,
    dropped: bool,
}

#[derive(Default)]
pub(super) struct Layer {
    slots: Vec<Slot>,
    boards: Vec<u8>,
    buckets: Vec<u32>,
    /// The most bytes that it has held; clearing gives none of them back.
    peak_bytes: usize,
}

/// Whether `a` can do all that `b` can on the same board, for no more food, or as much and no more
/// effort.
fn covers(a: &Purse, b: &Purse) -> bool {
    (a.spent, a.effort) <= (b.spent, b.effort)
        && a.food >= b.food
        && a.meadows >= b.meadows
        && a.stock.iter().zip(&b.stock).all(|(a, b)| a >= b)
}

fn hash(board: &[u8]) -> u32 {
    let mixed = board.chunks(8).fold(0u64, |hash, chunk| {
        let word = chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    });
    ((mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

impl Layer {
    /// Boards are found by 32-bit offsets.
    pub(super) const MOST_BYTES: usize = 3 << 30;

    pub(super) fn clear(&mut self) {
        self.peak_bytes = self.bytes();
        self.slots.clear();
        self.boards.clear();
        self.buckets.clear();
    }

    pub(super) fn len(&self) -> usize {
        self.slots.len()
    }

    /// The memory that it holds, with room for [`most_promising`](Self::most_promising) to sort in.
    pub(super) fn bytes(&self) -> usize {
        let slots = self.slots.len() * (size_of::<Slot>() + size_of::<u32>());
        self.peak_bytes.max(slots + self.boards.len() + self.buckets.len() * size_of::<u32>())
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = (&Node, &[u8])> {
        let slots = self.slots.iter().enumerate().filter(|(_, slot)| !slot.dropped);
        slots.map(|(index, slot)| (&slot.node, self.board(index)))
    }

    /// Keeps a state unless one with the same board covers it, and drops those that it covers.
    /// True when it takes up a new slot.
    pub(super) fn offer(&mut self, node: Node, board: &[u8]) -> bool {
        if self.slots.len() >= self.buckets.len() {
            self.grow();
        }
        let hash = hash(board);
        let bucket = hash as usize & (self.buckets.len() - 1);
        let mut replaced = false;
        let mut index = self.buckets[bucket];
        while index != NONE {
            let slot = &self.slots[index as usize];
            let next = slot.next_in_bucket;
            if slot.hash == hash && !slot.dropped && self.board(index as usize) == board {
                let slot = &mut self.slots[index as usize];
                if covers(&slot.node.purse, &node.purse) {
                    return false;
                }
                if covers(&node.purse, &slot.node.purse) {
                    (slot.node, slot.dropped) = (node, replaced);
                    replaced = true;
                }
            }
            index = next;
        }
        if !replaced {
            let next_in_bucket =
                std::mem::replace(&mut self.buckets[bucket], self.slots.len() as u32);
            let board_start = self.boards.len() as u32;
            self.slots.push(Slot { node, board_start, hash, next_in_bucket, dropped: false });
            self.boards.extend_from_slice(board);
        }
        !replaced
    }

    /// The `width` most promising states for each amount of food spent.
    pub(super) fn most_promising(&self, width: usize) -> impl Iterator<Item = (&Node, &[u8])> {
        let node = |index: u32| &self.slots[index as usize].node;
        let mut order: Vec<u32> = (0..self.slots.len() as u32)
            .filter(|&index| !self.slots[index as usize].dropped)
            .collect();
        order.sort_unstable_by_key(|&index| {
            (node(index).purse.spent, Reverse(node(index).promise), index)
        });
        let same_food = order.chunk_by(|&a, &b| node(a).purse.spent == node(b).purse.spent);
        let chosen: Vec<u32> =
            same_food.flat_map(|states| states.iter().take(width).copied()).collect();
        chosen.into_iter().map(move |index| (node(index), self.board(index as usize)))
    }

    fn board(&self, index: usize) -> &[u8] {
        let end = self.slots.get(index + 1).map(|next| next.board_start as usize);
        &self.boards[self.slots[index].board_start as usize..end.unwrap_or(self.boards.len())]
    }

    fn grow(&mut self) {
        let size = (self.buckets.len() * 4).max(64);
        self.buckets.clear();
        self.buckets.resize(size, NONE);
        for (index, slot) in (0..).zip(&mut self.slots) {
            let head = &mut self.buckets[slot.hash as usize & (size - 1)];
            slot.next_in_bucket = std::mem::replace(head, index);
        }
    }
}
