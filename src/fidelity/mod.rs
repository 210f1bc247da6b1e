//! Token fidelity: fixtures, adapters, the comparator and the score.
