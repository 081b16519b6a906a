//! Naming the things in a baked entry.

/// Declares an enum whose variants each have a source file.
#[macro_export]
macro_rules! baked_list {
    ($(#[$meta:meta])* $name:ident { $($variant:ident $file:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $(#[doc = concat!("From `", $file, ".toml`.")] $variant,)*
        }

        impl $name {
            /// Every one, in the order that they are baked.
            pub const ALL: [Self; [$($file),*].len()] = [$(Self::$variant),*];

            /// The stem of the source file.
            pub const fn file_stem(self) -> &'static str {
                match self {
                    $(Self::$variant => $file,)*
                }
            }
        }
    };
}
