use serde_json::{Value, json};

use crate::support::Home;

/// Each request with the answer that it must get, or the code of its error.
fn holds(exchanges: &[(Value, Value)]) {
    let requests: String = exchanges.iter().map(|(request, _)| format!("{request}\n")).collect();
    let answers = Home::new().run("oracle", requests);
    assert_eq!(answers.lines().count(), exchanges.len());
    for (line, (request, wanted)) in answers.lines().zip(exchanges) {
        let answer: Value = serde_json::from_str(line).unwrap();
        assert_eq!(answer.get("ok").unwrap_or(&answer["error"]), wanted, "{request}");
    }
}

#[test]
fn a_tile_can_start_with_a_bee_and_a_swarm() {
    let hornet = json!({"op": "hive.spawn", "tile": 0, "kind": "hornet", "health": 3, "attack": 4});
    let tanky = json!({"op": "hive.spawn", "tile": 0, "kind": "tanky", "attack": 2, "armor": 9});
    holds(&[
        (json!({"op": "hive.new", "tiles": 0}), json!(null)),
        (json!({"op": "hive.new_tile", "hive": true, "food": 7}), json!(0)),
        (hornet.clone(), json!(0)),
        (hornet, json!(1)),
        (tanky, json!(2)),
        (json!({"op": "hive.food", "tile": 0}), json!(7)),
        (json!({"op": "hive.attack", "insect": 0}), json!(4)),
        (json!({"op": "hive.armor", "insect": 2}), json!(9)),
        (json!({"op": "hive.new_swarm"}), json!(0)),
        (json!({"op": "hive.swarm_add", "swarm": 0, "insect": 1}), json!(null)),
        (json!({"op": "hive.swarm_add", "swarm": 0, "insect": 2}), json!("invalid_argument")),
        (json!({"op": "hive.swarm_remove", "swarm": 0, "insect": 0}), json!(false)),
        (json!({"op": "hive.swarm", "swarm": 0}), json!([1])),
        (json!({"op": "hive.new_tile", "swarm": 0}), json!("invalid_argument")),
        (json!({"op": "hive.new_tile", "nest": true, "bee": 2}), json!("invalid_argument")),
        (json!({"op": "hive.new_tile", "hive": true, "bee": 0}), json!("invalid_argument")),
        (json!({"op": "hive.new_tile", "path": true, "bee": 2, "swarm": 0}), json!(1)),
        (json!({"op": "hive.remove", "tile": 0, "insect": 1}), json!(false)),
        (json!({"op": "hive.insect", "insect": 2}), json!({"health": 30, "tile": 1, "cost": 3})),
        (json!({"op": "hive.set_position", "insect": 0, "tile": 1}), json!(null)),
        (json!({"op": "hive.equal", "a": 0, "b": 1}), json!(true)),
        (json!({"op": "hive.remove", "tile": 1, "insect": 0}), json!(false)),
    ]);
}

#[test]
fn a_board_can_be_of_any_game() {
    let add = |craft, facing, at| json!({"op": "fleet.add", "craft": craft, "orientation": facing, "at": at});
    let salvo = |shots| json!({"op": "fleet.salvo", "shots": shots});
    holds(&[
        (json!({"op": "fleet.new", "game": "classic", "dimensions": 3}), json!("invalid_argument")),
        (json!({"op": "fleet.new", "game": "clasic"}), json!("invalid_argument")),
        (json!({"op": "fleet.new", "game": "classic"}), json!(null)),
        (add("Submarine", "EAST", [0, 0]), json!(0)),
        (add("Destroyer", "EAST", [0, 1]), json!(1)),
        (json!({"op": "fleet.new", "game": "salvo"}), json!(null)),
        (add("A", "NORTH", [6, 3]), json!(0)),
        (add("W", "NORTH", [7, 3]), json!(1)),
        (salvo(json!([[6, 3]])), json!("invalid_argument")),
        (salvo(json!([[7, 3], [0, 0], [8, 0]])), json!("invalid_coordinate")),
        (salvo(json!([[6, 3], [6, 3], [0, 0]])), json!({"A": 1, "D": 0, "S": 0, "W": 0})),
        (json!({"op": "fleet.score"}), json!(125)),
        (json!({"op": "fleet.afloat"}), json!({"A": 0, "D": 0, "S": 0, "W": 1})),
        (json!({"op": "fleet.salvo_size"}), json!(3)),
    ]);
}
