//! Bakes assets and tasks into the cartridge pack.
