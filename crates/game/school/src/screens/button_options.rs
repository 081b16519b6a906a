//! The player's own choice of buttons.

super::settings::screen!(
    ButtonOptions,
    Buttons,
    "button-options",
    "Own buttons",
    "Put any action on any button"
);
