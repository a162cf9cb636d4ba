//! Downbeat's instruments, which render a written score into stems.
