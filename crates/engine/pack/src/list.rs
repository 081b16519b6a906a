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

/// Declares an enum whose variants each have a name in source files, and are baked as a byte.
#[macro_export]
macro_rules! named_list {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident $word:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[$doc])* $variant,)*
        }

        impl $name {
            /// Every one with its name. The first is the default.
            pub const NAMED: [(&str, Self); [$($word),*].len()] = [$(($word, Self::$variant)),*];

            /// The one that was baked as this byte.
            #[inline]
            pub fn of(byte: u8) -> Self {
                let all = [$(Self::$variant),*];
                all.get(usize::from(byte)).copied().unwrap_or(all[0])
            }
        }
    };
}
