//! Everything flat that shows in a cannon game.
