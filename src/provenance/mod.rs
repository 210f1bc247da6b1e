//! Hashing and the provenance lock.
