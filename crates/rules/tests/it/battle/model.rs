//! The bit masks against a plain cell-by-cell model.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;

type Point = [i32; 3];

struct Plain {
    sizes: Point,
    touching: bool,
    craft: Vec<Vec<Point>>,
    hit: BTreeSet<Point>,
    seen: BTreeSet<Point>,
}

fn near(a: Point, b: Point) -> bool {
    (0..3).all(|axis| (a[axis] - b[axis]).abs() <= 1)
}

impl Plain {
    fn on_board(&self, cell: Point) -> bool {
        (0..3).all(|axis| (0..self.sizes[axis]).contains(&cell[axis]))
    }

    fn points(&self) -> Vec<Point> {
        let [width, height, layers] = self.sizes;
        (0..width * height * layers)
            .map(|i| [i % width, i / width % height, i / width / height])
            .collect()
    }

    fn add(&mut self, cells: Vec<Point>) -> Result<usize, &'static str> {
        let mut taken = self.craft.iter().flatten();
        if !cells.iter().all(|&cell| self.on_board(cell)) {
            Err("invalid_coordinate")
        } else if taken.clone().any(|other| cells.contains(other)) {
            Err("occupied_coordinate")
        } else if !self.touching && taken.any(|&other| cells.iter().any(|&own| near(own, other))) {
            Err("next_to_another_craft")
        } else {
            self.craft.push(cells);
            Ok(self.craft.len() - 1)
        }
    }

    fn shoot(&mut self, cell: Point) -> &'static str {
        self.seen.insert(cell);
        let Some(craft) = self.craft.iter().find(|craft| craft.contains(&cell)) else {
            return "water";
        };
        if !self.hit.insert(cell) {
            return "coordinate_already_hit";
        }
        if !craft.iter().all(|own| self.hit.contains(own)) {
            return "hit";
        }
        if !self.touching {
            let around =
                self.points().into_iter().filter(|&p| craft.iter().any(|&own| near(own, p)));
            self.seen.extend(around);
        }
        "destroyed"
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn boards_agree_with_the_plain_model(
        sizes in prop::collection::vec(5..=20usize, 2..=3),
        touching: bool,
        seed: u128,
    ) {
        let grid = Grid::new(&sizes).unwrap();
        let mut blueprint = Board::standard(grid).rules().blueprint().clone();
        blueprint.touching = touching;
        let rules = RuleSet::new(blueprint).unwrap();
        let mut board = Board::new(&rules);
        let sizes = [grid.width(), grid.height(), grid.layers()].map(|size| size as i32);
        let mut plain = Plain { sizes, touching, craft: vec![], hit: [].into(), seen: [].into() };
        let mut dice = Seed::new(seed).dice();

        for _ in 0..60 {
            let kind = dice.pick(rules.kinds()).unwrap();
            let (orientation, shape) = dice.pick(&kind.shapes).unwrap();
            let [x, y] = [0, 1].map(|axis| dice.below(sizes[axis] as usize + 2) as i32 - 3);
            let z = dice.below(grid.layers()) as i32;
            let cells = shape.offsets().iter().map(|&(a, b)| [x + i32::from(a), y + i32::from(b), z]);
            let added = board.add(&Put::new(&kind.name, *orientation, grid.point(x, y, z)));
            prop_assert_eq!(added.map_err(|error| error.code()), plain.add(cells.collect()));
        }

        let targets: Vec<Point> = plain.craft.concat();
        let anywhere = plain.points();
        for shot in 0..3 * targets.len() {
            let [x, y, z] = *dice.pick(if shot % 3 > 0 { &targets } else { &anywhere }).unwrap();
            let result = match board.hit(grid.point(x, y, z)) {
                Ok(ShotResult::Hit) => "hit",
                Ok(ShotResult::Destroyed(_)) => "destroyed",
                Ok(_) => "water",
                Err(error) => error.code(),
            };
            prop_assert_eq!(result, plain.shoot([x, y, z]));
        }
        for (cell, point) in grid.cells().zip(anywhere) {
            prop_assert_eq!(board.is_seen(cell), plain.seen.contains(&point));
            prop_assert_eq!(board.craft_at(cell), plain.craft.iter().position(|c| c.contains(&point)));
        }
        prop_assert_eq!(board.all_destroyed(), plain.hit.len() == targets.len());
    }
}

#[test]
fn every_placement_is_listed_once_and_is_found_again_from_its_put() {
    for rules in every_rule_set() {
        for kind in 0..rules.kinds().len() {
            let mut covered = BTreeSet::new();
            for placement in rules.placements(kind) {
                assert_eq!(rules.locate(&rules.put_for(placement)), Ok(placement));
                assert!(covered.insert(rules.cells(placement).collect::<Vec<_>>()));
            }
        }
    }
    assert_eq!(rules("fleet").placements(1).len(), 2 * 6 * 10);
}
