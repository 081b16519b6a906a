#!/bin/sh
# Runs `cargo xtask "$@"`, after seeing to the two things that xtask cannot set up for itself
# because cargo needs them to build it: a C linker and the pinned Rust.
set -eu
cd "$(dirname "$0")/.."
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

has() { command -v "$1" >/dev/null; }
fail() { echo "error: $1" >&2; exit 1; }

has rustup || fail "rustup is missing: install it from https://rustup.rs"

# Without the C library's start-up files, cc is there but cannot link.
if ! has cc || { has apt-get && [ "$(cc -print-file-name=crt1.o)" = crt1.o ]; }; then
    has apt-get || fail "this machine lacks a C compiler (cc), which Rust links with: install one"
    sudo=
    if [ "$(id -u)" != 0 ]; then
        has sudo || fail "there is no sudo; as root, run: apt-get install gcc libc6-dev"
        sudo=sudo
    fi
    echo "Installing with ${sudo:+sudo }apt-get: gcc libc6-dev" >&2
    $sudo apt-get -qq update || echo "Trying the package lists as they are" >&2
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq install --yes --no-install-recommends \
        -o DPkg::Lock::Timeout=300 gcc libc6-dev
fi

# Any installed toolchain of the pinned version will do. Naming it also keeps rustup from
# fetching rust-src, which only some commands need, and which xtask fetches with a deadline.
pinned=$(sed -n 's/^channel = "\(.*\)"$/\1/p' rust-toolchain.toml)
export RUSTUP_AUTO_INSTALL=0
export RUSTUP_TOOLCHAIN="$pinned"
is_pinned() { rustup run "$1" rustc --version 2>/dev/null | grep -qF "rustc $pinned "; }
for toolchain in $(rustup toolchain list | cut -d ' ' -f 1 | sort); do
    if is_pinned "$toolchain"; then
        RUSTUP_TOOLCHAIN=$toolchain
        break
    fi
done
is_pinned "$RUSTUP_TOOLCHAIN" ||
    rustup toolchain install "$pinned" --no-self-update --profile minimal -c clippy -c rustfmt
for tool in clippy:cargo-clippy rustfmt:rustfmt; do
    rustup which "${tool#*:}" >/dev/null 2>&1 || rustup component add "${tool%:*}"
done

# Unlike the alias, this shows progress while xtask itself compiles.
cargo build --package xtask
exec cargo xtask "$@"
