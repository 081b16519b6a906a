//! The language, the ordering of instructions, and the errors.

use updraft_assembler::{Error, Program, assemble};

fn try_assemble(source: &str) -> Result<Program, Error> {
    assemble("main.rsp", &[("GIVEN", 6)], |name| match name {
        "main.rsp" => Some(source.into()),
        "part.rsp" => Some(".macro twice out\n addu {out}, {out}, {out}\n .end".into()),
        _ => None,
    })
}

/// The instructions' source lines in their final order, and the last one's cycle.
fn arranged(source: &str) -> (Vec<String>, u32) {
    let listing = try_assemble(source).unwrap().listing;
    let rows: Vec<_> = listing.lines().filter(|row| !row.ends_with(':')).collect();
    let cycle = rows.last().unwrap()[14..19].trim().parse().unwrap();
    (rows.iter().map(|row| row[21..].to_owned()).collect(), cycle)
}

#[test]
fn data_holds_expressions_labels_and_pooled_constants() {
    let source = "
        .vector pool = 0
        .data
        .at 2
        HERE: .half later, -GIVEN * (1 + 2) >> 1 & 0xFF | !-1
        .for bit in 0..2
            .byte HERE << {bit}
        .end
        .pool pool
        .code
        vadd sum, pool, #7
        later: vadd sum, pool, #-1
        vsub sum, sum, #7";
    assert_eq!(try_assemble(source).unwrap().data, [0x0000_0004, 0x00F7_0204, 0x0007_FFFF]);
}

#[test]
fn independent_work_fills_the_wait_for_a_load() {
    let (order, cycles) =
        arranged("lw a, 0(zero)\n addiu b, a, 1\n li c, 2\n li d, 3\n addu e, c, d\n addu f, b, e");
    assert_eq!((&order[1][..2], &order[2][..2], cycles), ("li", "li", 6));
}

#[test]
fn scalar_and_vector_instructions_pair_up() {
    let source = ".vector v = 0\n vor a, v, v\n vor b, v, v\n li c, 1\n li d, 2";
    assert_eq!(arranged(source).1, 2);
}

#[test]
fn nothing_comes_between_instructions_that_share_the_accumulator_or_a_carry() {
    for (first, second) in [("vmudn", "vmadh"), ("vsubc", "vsub")] {
        let source = format!(
            ".vector v = 0\n lqv late, 0(zero)\n {first} a, v, v\n {second} b, late, v\n vor c, v, v"
        );
        let (order, _) = arranged(&source);
        let position = order.iter().position(|line| line.starts_with(first)).unwrap();
        let next = order[position + 1..].iter().find(|line| line.starts_with('v')).unwrap();
        assert_eq!(*next, format!("{second} b, late, v"));
    }
}

#[test]
fn loads_stay_behind_stores() {
    let (order, _) = arranged("lw a, 0(zero)\n sw a, 4(zero)\n lw b, 4(zero)");
    assert_eq!(order[2], "lw b, 4(zero)");
}

#[test]
fn a_delay_slot_takes_only_what_the_branch_does_not_read() {
    let (order, _) =
        arranged(".scalar n\n .scalar m\n top: li m, 1\n addiu n, n, -1\n bnez n, top");
    assert_eq!(order, ["addiu n, n, -1", "bnez n, top", "li m, 1"]);
    let (order, _) = arranged(".scalar n\n top: addiu n, n, -1\n bnez n, top\n li n, 1");
    assert_eq!(order, ["addiu n, n, -1", "bnez n, top", "nop", "li n, 1"]);
}

#[test]
fn a_lent_register_serves_between_its_last_read_and_its_next_write() {
    let names: String = (0..32).map(|number| format!(".vector v{number} = {number}\n")).collect();
    let code = "vor a, v0, v1\n vor v0, a, a";
    assert!(try_assemble(&format!("{names}{code}")).is_err());
    assert!(try_assemble(&format!("{names}.lend v0\n{code}")).is_ok());
}

#[test]
fn a_constant_that_parallel_rsp_would_get_wrong_is_refused() {
    let names = ["a", "b", "c", "d", "e"].map(|name| format!(".scalar {name}\n")).concat();
    let chain = "top: subu b, zero, a\n and c, b, a\n addiu d, c, -1\n and e, d, c\n";
    let with = |ending: &str| try_assemble(&format!("{names}{chain}{ending}")).map(drop);
    let error = with("beqz e, top").unwrap_err().to_string();
    assert!(error.starts_with("main.rsp:10: ParaLLEl RSP may get"), "{error}");
    with("blez e, top").unwrap();
    with("mtc0 e, 0\n next: beqz e, top").unwrap();
}

#[test]
fn overlays_share_the_start_of_the_memory_and_know_their_places_in_ram() {
    let source = "
        kept: j second
        .overlay SHORT
        break
        .overlay LONG
        break
        second: j kept
        .data
        .half SHORT.offset, SHORT.bytes, LONG.offset, LONG.bytes";
    let Program { code, overlays, data, .. } = try_assemble(source).unwrap();
    let (stop, jump) = (0x0000_000D, |address: u32| 0x0800_0000 | (address / 4));
    assert_eq!(code, [stop, 0, 0, 0, jump(4), 0]);
    assert_eq!(overlays, [stop, 0, stop, jump(16), 0, 0]);
    assert_eq!(data, [0x0000_0008, 0x0008_0010]);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (source, expected) in [
        ("\nvmul a, b, c", "main.rsp:2: `vmul` is not an instruction"),
        ("li a, 1\n next: addu b, a, a", "main.rsp:2: `a` is not declared"),
        ("li a, 1\n vor b, a, a", "main.rsp:2: `a` is not a vector"),
        ("li a", "main.rsp:1: `li` takes 2 operands"),
        ("li a, 0x8000", "main.rsp:1: 32768 is not between -32768 and 32767"),
        ("j nowhere", "main.rsp:1: `nowhere` is not defined"),
        ("lqv a, 8(zero)", "main.rsp:1: the offset 8 is not a multiple of 16"),
        ("lsv a, 128(zero)", "main.rsp:1: the offset 128 is out of reach"),
        ("a: break\n a: break", "main.rsp:2: `a` is already defined"),
        (".overlay A\n a: break\n .overlay B\n j a", "main.rsp:4: that label is in another"),
        (".overlay A\n .overlay A", "main.rsp:2: `A.offset` is already defined"),
        (".const A = 1 / 0", "main.rsp:1: 1 / 0 has no value"),
        (".space 8\n .at 4", "main.rsp:2: data already reaches 0x8"),
        (".at 4095\n .half 0", "main.rsp:2: the data is 1 bytes too long"),
        (".include lost.rsp", "main.rsp:1: cannot read the file"),
        (".include main.rsp", "contains itself"),
        (".for a in 0..2", "main.rsp:1: there is no `.end`"),
        (".include part.rsp\n twice a", "part.rsp:2, from main.rsp:2: `a` is not declared"),
        (".include part.rsp\n twice", "main.rsp:2: `twice` takes out"),
        (
            ".for a in 0..5\n.for b in 0..205\nat_{a}_{b}: break\n.end\n.end",
            "1 instructions too long",
        ),
    ] {
        let error = try_assemble(source).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
