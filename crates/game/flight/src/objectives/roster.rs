//! The only matches on every kind of objective, written out from one list.

/// Takes each kind, with its folder and its state, in the order that they are flown and scored.
macro_rules! roster {
    ($($(#[$doc:meta])* $kind:ident: $folder:ident::$state:ident,)*) => {
        /// A kind of thing that a task can ask for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum ObjectiveKind {
            $($(#[$doc])* $kind,)*
        }

        impl ObjectiveKind {
            /// In the order that they are flown, counted and scored.
            pub const ALL: [Self; [$(Self::$kind),*].len()] = [$(Self::$kind),*];
        }

        /// How far a flight has come with every kind.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(crate) struct Objectives {
            $(pub $folder: $folder::$state,)*
        }

        /// Asks the state of one kind.
        macro_rules! ask {
            ($all:expr, $which:expr, $one:ident => $body:expr) => {
                match $which {
                    $($crate::ObjectiveKind::$kind => {
                        let $one = &$all.$folder;
                        $body
                    })*
                }
            };
        }

        /// Tells each state in turn.
        macro_rules! tell {
            ($all:expr, $one:ident => $body:expr) => {
                $({
                    let $one = &mut $all.$folder;
                    $body;
                })*
            };
        }

        use {ask, tell};
    };
}
