//! Free fall, and the firing computer.
