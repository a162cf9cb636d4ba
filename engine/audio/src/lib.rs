//! Downbeat's Conductor, mixer, output device and decoders.
