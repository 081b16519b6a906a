//! The settings for what is heard and seen.

super::settings::screen!(
    SenseOptions,
    SoundAndPicture,
    "sense-options",
    "Sound and picture",
    "Volumes, 16:9, units and hints"
);
