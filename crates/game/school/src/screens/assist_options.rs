//! The assists, from the options or from the results.

super::settings::screen!(
    AssistOptions,
    Assists,
    "assist-options",
    "Assists",
    "A helping hand on the controls"
);
