//! The gyrocopter's missiles.
