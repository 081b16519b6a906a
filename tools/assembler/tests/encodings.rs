//! Every mnemonic, read back by an independent disassembler.

use rabbitizer::{Instruction, InstructionDisplayFlags, InstructionFlags, IsaExtension, Vram};

const NAMES: &str = "
    .scalar at\n .scalar v0\n .scalar v1
    .vector v5 = 5\n .vector v8 = 8\n .vector v22 = 22\n .vector v31 = 31";

/// The disassembly of `line`, at address 8, without spaces or dollar signs.
fn read_back(line: &str) -> String {
    let source = format!("{NAMES}\n back: break\n break\n {line}\n ahead: break");
    let program = updraft_assembler::assemble("test", &[], |_| Some(source.clone())).unwrap();
    let flags = InstructionFlags::new_extension(IsaExtension::RSP).with_enable_pseudos(false);
    let instruction = Instruction::new(program.code[2], Vram::new(0x0400_1008), flags);
    assert!(instruction.is_valid(), "{line}");
    let text = instruction.display::<&str>(&InstructionDisplayFlags::new(), None, 0).to_string();
    text.replace([' ', '$'], "")
}

/// Checks `mnemonic ours` against `mnemonic theirs`, for each of the mnemonics.
fn check(mnemonics: &str, ours: &str, theirs: &str) {
    for mnemonic in mnemonics.split_whitespace() {
        let expected = format!("{mnemonic}{theirs}").replace(' ', "");
        assert_eq!(read_back(&format!("{mnemonic} {ours}")), expected);
    }
}

#[test]
fn scalar_instructions() {
    check("addu subu and or xor nor slt sltu sllv srlv srav", "at, v0, v1", "at, v0, v1");
    check("sll srl sra", "at, v0, 31", "at, v0, 31");
    check("addiu slti sltiu", "at, v0, -0x8000", "at, v0, -0x8000");
    check("andi ori xori", "at, v0, 0xFFFF", "at, v0, 0xFFFF");
    check("lui", "v1, 0x1234", "v1, 0x1234");
    check("lb lh lw lbu lhu sb sh sw", "at, -4(v1)", "at, -0x4(v1)");
    check("break", "", "0");
    assert_eq!(read_back("li at, -1"), read_back("addiu at, zero, -1"));
    assert_eq!(read_back("move at, v1"), read_back("or at, v1, zero"));
}

#[test]
fn branches() {
    check("beq bne", "at, v0, back", "at, v0, . + 4 + (-0x3 << 2)");
    check("blez bgtz bltz bgez", "v1, ahead", "v1, . + 4 + (0x1 << 2)");
    check("j jal", "ahead", "func_00000010");
    check("jr jalr", "v1", "v1");
    assert_eq!(read_back("beqz at, back"), read_back("beq at, zero, back"));
    assert_eq!(read_back("bnez at, back"), read_back("bne at, zero, back"));
}

#[test]
fn moves() {
    check("mfc0 mtc0", "v1, 11", "v1, 11");
    check("cfc2 ctc2", "v1, 1", "v1, 1");
    check("mfc2 mtc2", "v1, v22[3]", "v1, v22[6]");
}

#[test]
fn vector_computations() {
    let all = "vmulf vmulu vmudl vmudm vmudn vmudh vmacf vmacu vmadl vmadm vmadn vmadh vadd vsub \
        vabs vaddc vsubc vlt veq vne vge vmrg vand vnand vor vnor vxor vnxor";
    for element in ["", "[0q]", "[1q]", "[0h]", "[3h]", "[0]", "[7]"] {
        let operands = format!("v5, v22, v31{element}");
        check(all, &operands, &operands);
    }
    // It spells the lane that is written like a broadcast of the same number: 2 as 0q, 7 as 3h.
    check("vrcp vrcpl vrcph vmov vrsq vrsql vrsqh", "v5[2], v31[7]", "v5[0q], v31[7]");
    check("vrcp", "v5[7], v31[0]", "v5[3h], v31[0]");
    check("vsar", "v5, 9", "v5, v0, v0[1]");
}

#[test]
fn vector_loads_and_stores() {
    check("lbv lsv llv ldv sbv ssv slv sdv", "v22[4], 0x38(v1)", "v22[8], 0x38(v1)");
    check("lqv lpv luv sqv spv suv", "v31, 0x30(at)", "v31[0], 0x30(at)");
    check("ltv stv", "v8[3], 0x70(at)", "v8[6], 0x70(at)");
    // It does not extend the sign of these 7-bit offsets.
    check("lqv", "v5, -0x10(at)", "v5[0], 0x7F0(at)");
    assert_eq!(read_back("ldv v5, 0xFF8(zero)"), read_back("ldv v5, -8(zero)"));
}
