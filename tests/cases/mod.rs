//! The shipped suites, on correct, awkward and broken runtimes.

mod suites;
