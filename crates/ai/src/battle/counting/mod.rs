//! Where craft can still lie, given the reports, and how likely each cell is to hold one.

mod belief;
mod count_estimate;
mod count_evidence;
mod explanations;
mod layouts;
mod prior;
mod shot_estimate;
mod shot_evidence;
mod spots;

pub(super) use belief::{Belief, Evidence};
pub(super) use count_estimate::{CountEstimate, log2};
pub(super) use count_evidence::CountEvidence;
pub(super) use layouts::Layouts;
pub(super) use prior::Prior;
pub(super) use shot_estimate::ShotEstimate;
pub(super) use shot_evidence::{Finding, ShotEvidence};
pub(super) use spots::{Class, Spot, SpotTable};
