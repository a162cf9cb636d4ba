//! The input-timing fuzzer.
