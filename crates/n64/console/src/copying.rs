//! `memcpy` and `memset`, in as few instructions as will do.
//!
//! Most calls are for a few aligned words, and find the code gone from the cache. The compiler's own
//! versions are five times as long, and take longer to fetch than to run.

core::arch::global_asm!(
    r#"
    .section .text.copying, "ax"
    .set push
    .set noreorder
    .balign 32
    .globl memcpy
    .type memcpy, @function
memcpy:
    or      $8, $4, $5
    andi    $8, $8, 3
    move    $2, $4
    bnez    $8, 2f
    addu    $7, $4, $6      # where the copy ends
    andi    $8, $6, 7
    subu    $8, $7, $8      # where its pairs of words end
    beq     $4, $8, 2f
    nop
1:  lw      $9, 0($5)
    lw      $10, 4($5)
    addiu   $4, $4, 8
    addiu   $5, $5, 8
    sw      $9, -8($4)
    bne     $4, $8, 1b
    sw      $10, -4($4)
2:  beq     $4, $7, 4f
    nop
3:  lbu     $9, 0($5)
    addiu   $4, $4, 1
    addiu   $5, $5, 1
    bne     $4, $7, 3b
    sb      $9, -1($4)
4:  jr      $ra
    nop
    .size memcpy, . - memcpy

    .globl memset
    .type memset, @function
memset:
    andi    $8, $4, 3
    or      $8, $8, $5      # only aligned zeroes go by words
    move    $2, $4
    bnez    $8, 2f
    addu    $7, $4, $6
    andi    $8, $6, 7
    subu    $8, $7, $8
    beq     $4, $8, 2f
    nop
1:  addiu   $4, $4, 8
    sw      $0, -8($4)
    bne     $4, $8, 1b
    sw      $0, -4($4)
2:  beq     $4, $7, 4f
    nop
3:  addiu   $4, $4, 1
    bne     $4, $7, 3b
    sb      $5, -1($4)
4:  jr      $ra
    nop
    .size memset, . - memset
    .set pop
    "#
);
