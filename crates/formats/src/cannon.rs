//! A baked level of a cannon game.
