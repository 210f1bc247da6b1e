//! The shipped suites, on sound, awkward and broken runtimes.

mod suites;
