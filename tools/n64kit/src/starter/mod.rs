//! Projects that use the `n64` crate. This is the program's and not the library's, so that xtask
//! is not built again whenever one of the files that it carries changes.

mod library;
mod names;
mod package;
mod template;

pub use package::Package;
pub use template::create;
