/* The RAM map of a stock 4 MiB console, and the program's place in it.
 *
 * RDRAM is four banks of 1 MiB, each with one open row. The RDP reads depth and writes colour
 * for every pixel, while the video reads the last picture, so the three lie in different banks.
 * That takes a program of under 1.8 MiB: with a larger one, drawing with depth is a third slower.
 *
 * The linker looks for each included file in the project's folder first, and then in this crate's. */
INCLUDE ld/console.ld

/* The first 0x400 bytes hold the exception vectors and the boot flags. The boot code works in the
 * top 64 KiB. */
MEMORY { program : ORIGIN = 0x80000400, LENGTH = 4M - 64K - 1K }

ENTRY(_start)

/* The boot code loads one segment. */
PHDRS { image PT_LOAD; }

SECTIONS {
    .text : {
        __text_start = .;
        KEEP(*(.text.start))
        INCLUDE ld/placement.ld
        *(.text .text.*)
        /* For the instructions that the build moves after linking: about a word in 150. */
        . = ALIGN(4);
        __detours_start = .;
        FILL(0) . += ALIGN((__detours_start - __text_start) / 100 + 1K, 4);
        __detours_end = .;
        __text_end = .;
    } > program :image

    .rodata ALIGN(. + CONSTANTS_LEAD_BYTES, 8K) - CONSTANTS_LEAD_BYTES : {
        *(.rodata.cst*) *(.rodata .rodata.*)
    } > program :image
    .data : ALIGN(16) { *(.data .data.* .sdata .sdata.*) . = ALIGN(16); } > program :image

    .bss (NOLOAD) : ALIGN(16) {
        __bss_start = .;
        /* libdragon declares its command ring as 32-bit words, but the RDP reads 64 at a time. */
        *(.bss.rdp_ringbuffer)
        *(.bss .bss.* .sbss .sbss.* COMMON)
        . = ALIGN(16);
        __bss_end = .;
    } > program :image

    /DISCARD/ : { *(.MIPS.abiflags .MIPS.options .reginfo .eh_frame .eh_frame_hdr .got) }
}

/* These follow the program up, and those below are fixed. The assets have all
 * that lies between, so what the program saves is theirs. */
__depth_start = ALIGN(__bss_end, 64);
__assets_start = __depth_start + 320 * 240 * 2;

/* libdragon takes its three colour buffers from the heap, and then its sound buffers. The first two
 * take turns while frames are on time, so a bank ends between them. */
__heap_start = 0x80300000 - (320 * 240 * 2 + 16);
__heap_end = __heap_start + 465K;
__lists_start = ALIGN(__heap_end, 64);  __lists_end = __lists_start + 2 * LIST_BYTES;
/* The stack ends the RAM if the stream leaves it room, and otherwise lies above the assets. Either
 * way, one that overflows spares what the fault screen needs. */
__is_stack_last = __lists_end + STREAM_BYTES + STACK_BYTES <= 0x80400000;
__stack_end = __is_stack_last ? 0x80400000 : (__heap_start & ~(8K - 1));
__stack_start = __stack_end - STACK_BYTES;
__stream_start = __lists_end;           __stream_end = __is_stack_last ? __stack_start : 0x80400000;
__assets_end = __is_stack_last ? (__heap_start & ~63) : __stack_start;

ASSERT(__assets_start <= __assets_end, "the program leaves no RAM for the assets: shrink it, or the stack in ld/console.ld")
ASSERT(__stream_end - __stream_start >= STREAM_BYTES, "the lists and the stream do not fit: shrink them in ld/console.ld")
