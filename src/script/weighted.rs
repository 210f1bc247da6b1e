//! Seeded random choice.

use fastrand::Rng;
use rhai::Dynamic;

use super::errors::thrown::Fallible;
use crate::data::Problem;

/// Picks an index with a probability proportional to its weight. Returns `None` if all are 0.
pub(super) fn draw(random: &mut Rng, weights: &[f64]) -> Option<usize> {
    let mut left = random.f64() * weights.iter().sum::<f64>();
    let reached = weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    });
    // Rounding may leave a little over.
    reached.or_else(|| weights.iter().rposition(|&weight| weight > 0.0))
}

pub(super) fn weight_of(value: &Dynamic) -> Fallible<f64> {
    let number = value.as_float().or_else(|_| value.as_int().map(|whole| whole as f64));
    number.ok().filter(|number| number.is_finite() && *number >= 0.0).ok_or_else(|| {
        Problem::mistake(format!("{value:?} is not a weight"))
            .help("write a number from 0 up, like 3 or 0.5")
            .into()
    })
}
