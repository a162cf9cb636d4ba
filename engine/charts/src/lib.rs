//! Chart formats, read into Downbeat's charts.
