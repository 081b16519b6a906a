//! ares's settings file.
//!
//! A file, because ares ignores the names in it that it does not know, whereas it refuses to
//! start on such a name in a `--setting` argument, and its names change between versions.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use updraft_rumble::Port;

use crate::Control;

/// The section that holds the first controller's bindings.
pub const PAD_SECTION: &str = "VirtualPad1";

/// Values by section and name.
pub struct Settings(BTreeMap<&'static str, BTreeMap<&'static str, String>>);

impl Settings {
    /// A console without the Expansion Pak, with the keyboard as its first controller.
    pub fn stock_console() -> Self {
        let mut settings = Self(BTreeMap::new());
        settings.set("Nintendo64", "ExpansionPak", false).set("General", "NoFilePrompt", true);
        settings.bind(Port::One);
        settings
    }

    /// Gives a controller its keys.
    pub fn bind(&mut self, port: Port) {
        let section = [PAD_SECTION, "VirtualPad2", "VirtualPad3", "VirtualPad4"][port as usize];
        for control in Control::ALL {
            self.set(section, control.setting, control.key_on(port).binding());
        }
    }

    /// Sets one value.
    pub fn set(
        &mut self,
        section: &'static str,
        name: &'static str,
        value: impl ToString,
    ) -> &mut Self {
        self.0.entry(section).or_default().insert(name, value.to_string());
        self
    }

    /// The file's text.
    pub fn to_bml(&self) -> String {
        let mut text = String::new();
        for (section, values) in &self.0 {
            text += &format!("{section}\n");
            text.extend(values.iter().map(|(name, value)| format!("  {name}: {value}\n")));
        }
        text
    }
}

/// The value in a file that ares or [`Settings::to_bml`] wrote; empty if there is none.
pub fn value<'a>(bml: &'a str, section: &str, name: &str) -> &'a str {
    let lines = bml.lines().skip_while(|line| *line != section).skip(1);
    lines
        .map_while(|line| line.strip_prefix("  "))
        .find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))
        .unwrap_or_default()
        .trim()
}

/// Has `ares` open `rom` with these settings, in an X11 window, which its keyboard driver needs.
pub fn open(ares: &mut Command, settings_file: &Path, rom: &Path) {
    ares.env("GDK_BACKEND", "x11").arg("--settings-file").arg(settings_file);
    ares.args(["--system", "Nintendo 64"]).arg(rom);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_read_back_from_their_own_section() {
        let bml = Settings::stock_console().set("Audio", "Driver", "None").to_bml();
        assert_eq!(value(&bml, PAD_SECTION, "A..South"), "0x1/0/58");
        assert_eq!(value(&bml, "Audio", "Driver"), "None");
        assert_eq!(value(&bml, "Audio", "Start"), "");
    }
}
