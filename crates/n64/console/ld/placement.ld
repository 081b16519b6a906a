/* The functions that come first in the program, side by side in the instruction cache. By default
 * there are none. List yours in ld/placement.ld in your project, with lines like this one:
 *
 *     *(.text.*my_game7physics*)
 */
