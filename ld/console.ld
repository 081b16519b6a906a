/* The RAM map of a stock 4 MiB console, and the program's place in it.
 *
 * RDRAM is four banks of 1 MiB, each with one open row. The RDP reads depth and writes colour
 * for every pixel, so the two lie in different banks: sharing one costs a fifth more time. */

MEMORY {
    /* The first 0x400 bytes hold the exception vectors and the boot flags. */
    program : ORIGIN = 0x80000400, LENGTH = 607K
    stack   : ORIGIN = 0x80098000, LENGTH = 128K
    lists   : ORIGIN = 0x800B8000, LENGTH = 2 * 64K
    depth   : ORIGIN = 0x800D8000, LENGTH = 160K
    assets  : ORIGIN = 0x80100000, LENGTH = 2112K
    stream  : ORIGIN = 0x80310000, LENGTH = 496K
    /* libdragon takes its three colour buffers from here. */
    heap    : ORIGIN = 0x8038C000, LENGTH = 464K
}

__stack_start = ORIGIN(stack);    __stack_end = ORIGIN(stack) + LENGTH(stack);
__lists_start = ORIGIN(lists);    __lists_end = ORIGIN(lists) + LENGTH(lists);
__depth_start = ORIGIN(depth);
__assets_start = ORIGIN(assets);  __assets_end = ORIGIN(assets) + LENGTH(assets);
__stream_start = ORIGIN(stream);  __stream_end = ORIGIN(stream) + LENGTH(stream);
__heap_start = ORIGIN(heap);      __heap_end = ORIGIN(heap) + LENGTH(heap);

ASSERT(__heap_end <= 0x80400000, "the RAM map outgrows 4 MiB")
ASSERT(__depth_start >> 20 != __heap_start >> 20, "depth and colour share a bank")

ENTRY(_start)

/* The boot code loads one segment. */
PHDRS { image PT_LOAD; }

SECTIONS {
    .text : {
        __text_start = .;
        KEEP(*(.text.start))
        *(.text .text.*)
        /* For the multiplies that `cargo xtask rom` moves apart after linking. */
        . = ALIGN(4);
        __detours_start = .;
        FILL(0) . += 1K;
        __detours_end = .;
        __text_end = .;
    } > program :image

    .rodata : ALIGN(16) { *(.rodata .rodata.*) } > program :image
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
