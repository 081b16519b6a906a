/* The sizes in the default RAM map. To change them, copy this file to ld/console.ld in your project.
 * What they leave is the assets'. */

/* Each of the two draw lists. */
LIST_BYTES = 64K;
/* One frame's commands for the RDP. A textured triangle takes 176 bytes. */
STREAM_BYTES = 512K;
STACK_BYTES = 128K;

/* The float constants start this far before a multiple of the data cache's 8 KiB. */
CONSTANTS_LEAD_BYTES = 0;
