//! Golden rules, baselines and `compare`.

mod baselines;
mod rules;
