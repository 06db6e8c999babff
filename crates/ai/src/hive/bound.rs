use super::{state::State, terrain::Terrain};
pub(super) struct Bound;
impl Bound {
    pub(super) fn new(_: &Terrain) -> Self {
        Self
    }
    pub(super) fn is_hopeless(&mut self, _: &Terrain, _: &State, _: u32, _: u32) -> bool {
        false
    }
}
