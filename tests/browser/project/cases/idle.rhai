//! Checks nothing, which gets a warning.
let unused = 1;
