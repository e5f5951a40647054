//! Holds libraries that are about to be used.
