/* The game's sizes for the RAM map, which crates/n64/console/ld/link.ld lays out. */

/* The tests and the soak read these two lines. */
LIST_BYTES = 84K;
STREAM_BYTES = 484K;
STACK_BYTES = 56K;

/* The data cache is direct-mapped. Here the float constants miss the part of the stack that
 * drawing uses. `cargo xtask profile` says if a change has moved that part. */
CONSTANTS_LEAD_BYTES = 1K;
