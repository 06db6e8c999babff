//! The coach: a heat map during a game, and a review after it.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use gridfront_ai::battle::{HeatMap, Review, ShotReview};
use gridfront_rules::battle::Seat;
use gridfront_text::plural;
use serde_json::{Value, json};

use super::picture::Point;
use crate::app::App;
use crate::refusal::{Answer, Refusal};
use crate::request::Link;

const WORST_SHOWN: usize = 3;

pub(crate) async fn hint(app: &App, link: &Link) -> Answer<Json<Value>> {
    let chart = link.battle()?.view(Seat::BOTH[link.place()?]).target().clone();
    let draw = move || {
        let (rules, heat) = (chart.rules(), HeatMap::of(&chart));
        let chances: Vec<Value> = (rules.grid().cells())
            .filter(|&cell| heat.chance(cell) > 0.0)
            .map(|cell| json!({ "at": Point::of(rules, cell), "chance": share(heat.chance(cell)) }))
            .collect();
        let best = heat.best(chart.salvo_size()).into_iter().map(|cell| Point::of(rules, cell));
        Ok(Json(json!({ "chances": chances, "best": best.collect::<Vec<_>>() })))
    };
    app.ponder(draw).await
}

pub(crate) async fn review(State(app): State<Arc<App>>, link: Link) -> Answer<Json<Value>> {
    let (game, seat) = (link.battle()?, Seat::BOTH[link.place()?]);
    if game.outcome().is_none() {
        return Err(Refusal::forbidden("a game is reviewed once it is over"));
    }
    let write = move || {
        let Some(review) = Review::of(&game, seat).filter(|review| !review.shots.is_empty()) else {
            return Ok(Json(
                json!({ "summary": ["You fired no shots."], "shots": [], "worst": [] }),
            ));
        };
        let shot = |shot: &ShotReview| {
            json!({
                "turn": shot.turn,
                "at": Point::of(game.rules(), shot.cell),
                "hit": shot.hit,
                "chance": share(shot.chance),
                "best": Point::of(game.rules(), shot.best),
                "best_chance": share(shot.best_chance),
            })
        };
        let shots: Vec<Value> = review.shots.iter().map(shot).collect();
        let worst: Vec<usize> =
            review.worst(WORST_SHOWN).iter().map(|shot| shot.number - 1).collect();
        Ok(Json(json!({ "summary": summary(&review), "shots": shots, "worst": worst })))
    };
    app.ponder(write).await
}

fn summary(review: &Review) -> Vec<String> {
    let hits = review.shots.iter().filter(|shot| shot.hit).count();
    let own = format!(
        "You made {} in {}, and took {:.0}% of the best chances on offer.",
        plural(hits, "hit"),
        plural(review.shots.len(), "shot"),
        review.accuracy() * 100.0
    );
    let captain = review.captain_shots.map(|shots| {
        format!("Captain needs about {} to destroy the same fleet.", plural(shots, "shot"))
    });
    std::iter::once(own).chain(captain).collect()
}

/// Three places are all that sampling can vouch for.
fn share(chance: f32) -> f64 {
    (f64::from(chance) * 1000.0).round() / 1000.0
}
