//! Wider vector instructions, where the processor turns out to have them.
//!
//! They change no result: the compiler may neither reorder nor fuse float operations.

/// Runs `work`, compiled for the widest instructions at hand. Only what is inlined into it gains,
/// so mark the functions that it calls `#[inline(always)]`.
macro_rules! with_simd {
    ($work:expr) => {
        $crate::battle::simd::run(
            #[inline(always)]
            || $work,
        )
    };
}
pub(super) use with_simd;

#[inline(always)]
pub(super) fn run<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[allow(unsafe_code)]
        // SAFETY: the processor has just been seen to have these features.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// The greatest of some numbers, or 0. Positive floats are ordered as their bits are, and a
/// maximum of integers is one that the compiler may vectorise.
#[inline]
pub(super) fn greatest(values: &[f32]) -> f32 {
    let most = with_simd!(values.iter().fold(0, |most: i32, x| most.max(x.to_bits() as i32)));
    f32::from_bits(most as u32)
}

/// Adds `scale` times each of `values` to `sums`.
pub(super) fn add_scaled(sums: &mut [f32], scale: f32, values: &[f32]) {
    with_simd!(sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value));
}

/// A sum in eight interleaved parts, which is quicker than in order and just as portable.
pub(super) fn sum(values: &[f32]) -> f32 {
    let mut parts = [0.0; 8];
    let (blocks, rest) = values.as_chunks::<8>();
    for block in blocks {
        parts.iter_mut().zip(block).for_each(|(part, value)| *part += value);
    }
    parts.iter().chain(rest).sum()
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn has_avx2() -> bool {
    #[cfg(test)]
    if tests::NARROW.get() {
        return false;
    }
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use gridfront_rules::Seed;
    use gridfront_rules::battle::{Game, RuleSet, play_out};

    use crate::battle::Strength;

    thread_local!(pub(super) static NARROW: Cell<bool> = const { Cell::new(false) });

    #[test]
    fn the_moves_are_the_same_without_wide_instructions() {
        for name in RuleSet::builtin_names() {
            let [wide, narrow] = [false, true].map(|narrow| {
                NARROW.set(narrow);
                let mut game = Game::new(RuleSet::builtin(name).unwrap(), Seed::new(3));
                play_out(
                    &mut game,
                    &mut Strength::Captain.player(),
                    &mut Strength::Admiral.player(),
                )
                .unwrap();
                game.public_view()
            });
            assert_eq!(wide, narrow, "{name}");
        }
    }
}
