//! Makes the program report what each region gives back.

use crate::mir::{Inst, Op, Program};
use vivace_frontend::hir::{ForeignAction, ForeignFunction, ForeignType, Kinds};

/// Passes C the allocation pointer from before each release and from after it.
pub fn report_releases(program: &mut Program) {
    let report = program.tables.foreign.push(ForeignFunction {
        action: ForeignAction::CallRuntime,
        origin: None,
        name: "vv_trace_region".into(),
        parameters: vec![ForeignType::Object; 2],
        result: ForeignType::Void,
    });
    for function in program.functions.values_mut() {
        for block in function.blocks.keys() {
            let mut insts = Vec::new();
            for inst in std::mem::take(&mut function.blocks[block].insts) {
                if inst.op != Op::ReleaseRegion {
                    insts.push(inst);
                    continue;
                }
                let origin = inst.origin;
                let marks = [(); 2].map(|()| function.add_value(Kinds::FIXNUM));
                let [before, after] = marks.map(|it| Inst::new(it, Op::RegionMark, &[], origin));
                let result = function.add_value(Kinds::UNSPECIFIED);
                let call = Inst::new(result, Op::Foreign(report), &marks, origin);
                insts.extend([before, inst, after, call]);
            }
            function.blocks[block].insts = insts;
        }
    }
}
