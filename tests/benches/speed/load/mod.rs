//! Benchmarks under concurrent load.

pub mod offers;
pub mod peaks;
pub mod throughput;
