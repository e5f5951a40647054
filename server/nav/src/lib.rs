//! Routes and reachability on a grid of walking costs.
