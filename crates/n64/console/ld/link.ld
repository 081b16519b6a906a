/* The RAM map of a stock 4 MiB console, and the program's place in it.
 *
 * RDRAM is four banks of 1 MiB, each with one open row. The RDP reads depth and writes colour
 * for every pixel, so the two lie in different banks: sharing one takes 1.3 times as long.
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

/* These follow the program up, and those below follow the top of RAM down. The assets have all
 * that lies between, so what the program saves is theirs. */
__lists_start = ALIGN(__bss_end, 64);  __lists_end = __lists_start + 2 * LIST_BYTES;
__depth_start = __lists_end;
__assets_start = __depth_start + 320 * 240 * 2;

/* libdragon takes its three colour buffers and its sound buffers from the heap. */
__heap_end = 0x80400000;               __heap_start = __heap_end - 465K;
__stream_end = __heap_start;           __stream_start = __stream_end - STREAM_BYTES;
/* A stack that overflows runs into the assets, and so spares what the fault screen needs. */
__stack_end = __stream_start;          __stack_start = __stack_end - STACK_BYTES;
__assets_end = __stack_start;

ASSERT(__assets_start <= __assets_end, "the program leaves no RAM for the assets: shrink it, or the sizes in ld/console.ld")
ASSERT(__assets_start >> 20 < __heap_start >> 20, "depth and colour share a bank")
