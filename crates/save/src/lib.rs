//! Saves in 4 kbit EEPROM.

#![no_std]
#![forbid(unsafe_code)]
