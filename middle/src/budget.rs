//! The limits on everything that can grow. Past one, precision drops and compilation goes on.

/// Rounds of HIR simplification. One inlines `map`, the next its lambda, the last tidies up.
pub const SIMPLIFY_ROUNDS: usize = 3;

/// HIR nodes in a procedure that is inlined at every call.
pub const SMALL_PROCEDURE: usize = 24;
/// HIR nodes in a procedure that is inlined where it is passed a known procedure to call.
pub const HIGHER_ORDER_PROCEDURE: usize = 160;
/// HIR nodes in a procedure that is inlined at its only call.
pub const SINGLE_USE_PROCEDURE: usize = 240;
/// HIR nodes in a library procedure that is inlined at each deferred call.
pub const DEFERRED_PROCEDURE: usize = 1200;
/// Rounds of simplification for the deferred calls: one inlines them, the other their lambdas.
pub const DEFERRED_ROUNDS: usize = 2;
/// Operands waiting for their call, past which nothing is inlined. Each would be live throughout.
pub const PENDING_OPERANDS: usize = 32;
/// Inlined calls within inlined calls.
pub const INLINE_DEPTH: usize = 12;
/// HIR nodes that a round may copy, for each node of the program and beyond that.
pub const COPIES_PER_NODE: usize = 4;
pub const FREE_COPIES: usize = 20_000;
/// Statements between the making of a vector and a loop that is seen to fill it.
pub const FILL_DISTANCE: usize = 16;

/// Operations on the longest path of a procedure past which it is cut into pieces, and in a piece.
pub const LONG_PROCEDURE: usize = 800;
pub const PIECE: usize = 128;

/// Rounds of splitting. Each takes sharper types one call deeper.
pub const SPLIT_ROUNDS: usize = 3;
/// HIR nodes in a procedure that is copied for the types of its arguments.
pub const SPLIT_PROCEDURE: usize = 400;
/// Copies that one round makes of one procedure.
pub const SPLIT_COPIES: usize = 6;
/// HIR nodes that splitting may add, beyond one for every two of the program.
pub const FREE_SPLIT_NODES: usize = 1000;
/// Levels of pairs and vectors within which splitting looks for floats.
pub const SIGNATURE_DEPTH: usize = 4;
/// Levels of nested vectors in one literal that have types of their own.
pub const LITERAL_LEVELS: usize = 3;

/// Nested operations in one formula on machine words.
pub const FORMULA_DEPTH: usize = 12;
/// Rounds in which words spread from one variable, result or field to the next.
pub const CARRIER_ROUNDS: usize = 16;

/// MIR instructions that may be inlined into the loop of one fused chain.
pub const SPECULATED_CODE: usize = 3000;
/// Turns of inner loops for one element, past which a fused chain runs as it was written.
pub const SPECULATED_TURNS: i64 = 1 << 28;

/// Rounds of simplification that tidy up after partial evaluation.
pub const ROUNDS_AFTER_UNFOLDING: usize = 2;
/// HIR nodes in a procedure that partial evaluation unfolds.
pub const UNFOLDED_PROCEDURE: usize = 2000;
/// HIR nodes that may be left of an unfolded call: for each element of a literal that it has read,
/// at most, and over the whole program.
pub const UNFOLDED_PER_READ: usize = 40;
pub const UNFOLDED_CALL: usize = 4000;
pub const UNFOLDED_IN_TOTAL: usize = 20_000;
/// HIR nodes visited: to unfold one call, all calls, and the calls that stay in the end.
pub const UNFOLDING_STEPS: usize = 60_000;
pub const UNFOLDING_STEPS_IN_TOTAL: usize = 1_000_000;
pub const WASTED_UNFOLDING_STEPS: usize = 200_000;
/// Unfoldings of a procedure that fail, beyond those that succeed, before it is left alone.
pub const FAILED_UNFOLDINGS: isize = 3;
/// Calls that are unfolded on trial within one another.
pub const NESTED_UNFOLDINGS: usize = 64;
/// Recursive calls in a row that are unfolded without reading a literal.
pub const IDLE_UNFOLDINGS: usize = 64;
/// Pairs of a literal that are counted to tell whether a recursion descends into it.
pub const WEIGHED_PAIRS: usize = 1000;

/// Allocation sites of one kind that a flow node lists before it refers to the shared pool.
pub const SITES_PER_KIND: usize = 16;
/// Expressions that are predicted to be both floats and exact. So many mean that some float has met
/// the program's integers in a shared structure, and they are all predicted to be exact.
pub const MIXED_PREDICTIONS: usize = 10_000;
/// Facts that one test passes to a branch.
pub const FACTS_PER_TEST: usize = 16;

/// Possible callees that a call tests for in turn, rather than calling indirectly.
pub const DISPATCHED_CALLEES: usize = 4;
/// With more, it tests for the leaves, if there are no more than so many among so many callees.
pub const DISPATCHED_LEAVES: usize = 6;
pub const CALLEES_WITH_LEAVES: usize = 48;
/// HIR nodes in a procedure that makes no calls and counts as a leaf.
pub const LEAF_PROCEDURE: usize = 16;

/// Possible combinations of classes that a call of a generic procedure tests for inline.
pub const INLINE_METHOD_CASES: usize = 9;

/// Top-level variables that are kept as locals. Each may be live across all of the top level.
pub const TOP_LEVEL_LOCALS: usize = 128;

/// Free variables that a procedure takes as extra arguments rather than from a closure.
pub const LIFTED_VARIABLES: usize = 5;

/// Free variables that a procedure takes out of its closure as it starts.
pub const UNPACKED_VARIABLES: usize = 64;

/// MIR instructions in a function that is inlined at every call.
pub const SMALL_FUNCTION: usize = 30;
/// MIR instructions in a function that is inlined at a call that a profile finds hot.
pub const HOT_FUNCTION: usize = 300;
/// MIR instructions that inlining a function into itself may add.
pub const UNROLLED_FUNCTION: usize = 160;
/// MIR instructions past which nothing more is inlined into a function.
pub const INLINING_HOST: usize = 1500;

/// MIR instructions in a block past which it is taken for a table, and nothing is inlined into it.
pub const INLINING_BLOCK: usize = 200;

/// With a profile, a call is hot if it is made this often, and once in so many instructions. That
/// also bounds the number of hot calls.
pub const FEWEST_HOT_CALLS: u64 = 100;
pub const INSTRUCTIONS_PER_HOT_CALL: u64 = 1000;

/// Bytes past which a run of allocations no longer shares one test for room. The test also ends a
/// block, and LLVM schedules a block in quadratic time.
pub const ALLOCATION_RUN_BYTES: u64 = 1024;

/// Specialized copies of a block, beside its generic one.
pub const BLOCK_VERSIONS: usize = 4;
/// MIR instructions in a function whose blocks get only one specialized copy.
pub const LARGE_FUNCTION: usize = 4000;
/// Values that are live into a function's merges, in total, past which it is not specialized.
pub const MERGED_VALUES: usize = 100_000;
/// Loops within loops in a function past which it is not specialized. Each level has those inside
/// it written again.
pub const NESTED_LOOPS: usize = 24;
/// Times that the ranges at a merge may grow before they are widened, as those of a loop always are.
pub const EXACT_JOINS: usize = 3;
/// Specialized copies of a function, beside its generic one.
pub const FUNCTION_VERSIONS: usize = 3;

/// Block parameters that may be added to keep one function's mutable objects in registers.
pub const PROMOTION_PARAMETERS: usize = 50_000;

/// Values and outcomes of tests that are remembered for reuse at one point of a function.
pub const AVAILABLE_FACTS: usize = 48;
/// MIR instructions in a loop that gets a copy without its checks.
pub const VERSIONED_LOOP: usize = 160;

/// Rounds of `flatten` and of `embed`. Each takes apart one more level of nested objects.
pub const FLATTENING_ROUNDS: usize = 4;
pub const EMBEDDING_ROUNDS: usize = 2;
/// Fields that are handed on in place of an object.
pub const FLATTENED_FIELDS: usize = 8;
/// Parameters or results of a function past which no more of them are flattened.
pub const FLATTENED_PARAMETERS: usize = 14;
/// Places where an existing object is taken apart, for each place where making one is saved.
pub const OLD_OBJECTS_PER_FRESH: usize = 3;
/// Fields of a record that is embedded in another.
pub const EMBEDDED_FIELDS: usize = 4;

/// Entries of a jump table for each of its cases. Sparser keys are searched for.
pub const TABLE_ENTRIES_PER_CASE: usize = 10;
/// Holders to which one object is followed before it is taken to escape.
pub const TRACED_HOLDERS: usize = 400;
/// Bytes of objects in one function's frame, and of those that are declared `dynamic-extent`.
pub const STACK_BYTES: u64 = 256;
pub const DECLARED_STACK_BYTES: u64 = 2048;
/// Rounds in which one `call/cc` that captures can rule out others.
pub const ESCAPE_ROUNDS: usize = 8;
/// Literals that a packed field can choose among. An index is a fixnum that fits in a byte.
pub const ENUMERATED_VALUES: usize = 12;

/// How many later statements are searched for a procedure's only call.
pub const SINK_DISTANCE: usize = 16;
/// Rounds of `dissolve`. Each frees the objects that the last one took out of others.
pub const DISSOLVING_ROUNDS: usize = 8;
/// So many values are not worth a slot for the sake of a loop that cannot collect.
pub const FEW_ROOTS: usize = 8;
/// More values than this at a merge would not fit in the machine's registers anyway.
pub const MERGED_REGISTERS: usize = 32;
/// The branches above a use that are searched for a test of its value.
pub const ENCLOSING_TESTS: usize = 8;
