//! The targets.

use super::{Gmp, Library, LongDouble, Registers, TailCalls, Target, Tools};

impl Target {
    pub const ALL: [&Target; 8] =
        [&X86_64, &X86, &AARCH64, &POWERPC, &POWERPC64, &POWERPC64LE, &SPARC, &SPARC64];

    /// The machine that the compiler runs on.
    pub const HOST: &Target = &X86_64;
}

const FAST: u32 = 8;
const PRESERVE_NONE: u32 = 21;

/// LLVM 22 can lose the return address at a tail call from a leaf function on SPARC.
const NO_TAIL_CALLS: &str = "-fno-optimize-sibling-calls";

const POWERPC_REGISTERS: Registers = Registers {
    preserved: &[14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31],
    first_float: 32,
};

/// A window's `local` and `in` registers are out of a callee's reach.
const SPARC_REGISTERS: Registers = Registers {
    preserved: &[16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31],
    first_float: 32,
};

const X86_64: Target = Target {
    name: "x86-64",
    triple: "x86_64-unknown-linux-gnu",
    cpu: "x86-64",
    features: "",
    word_bytes: 8,
    is_big_endian: false,
    is_char_signed: true,
    long_double: LongDouble::Extended,
    has_register_windows: false,
    calling_convention: PRESERVE_NONE,
    tail_calls: TailCalls::Jump,
    word_arguments: 10,
    float_arguments: 8,
    registers: Registers { preserved: &[6], first_float: 17 },
    tools: None,
};

const X86: Target = Target {
    name: "x86",
    triple: "i686-unknown-linux-gnu",
    // The first with SSE2. The x87 unit would round doubles differently.
    cpu: "pentium4",
    features: "",
    word_bytes: 4,
    is_big_endian: false,
    is_char_signed: true,
    long_double: LongDouble::Extended,
    has_register_windows: false,
    calling_convention: FAST,
    tail_calls: TailCalls::Jump,
    word_arguments: 2,
    float_arguments: 3,
    registers: Registers { preserved: &[3, 5, 6, 7], first_float: 11 },
    tools: Some(Tools {
        prefix: "i686-linux-gnu",
        c_flags: &["-march=pentium4"],
        libc: Library { package: "libc6-dev-i386-cross", folder: "/usr/i686-linux-gnu/lib" },
        libgcc: Library {
            package: "libgcc-12-dev-i386-cross",
            folder: "/usr/lib/gcc-cross/i686-linux-gnu/12",
        },
        gmp: Gmp { package: Some("libgmp-dev:i386"), subfolder: "i386-linux-gnu" },
        emulator: "qemu-i386",
        emulator_root: "/",
    }),
};

const AARCH64: Target = Target {
    name: "aarch64",
    triple: "aarch64-unknown-linux-gnu",
    cpu: "generic",
    features: "",
    word_bytes: 8,
    is_big_endian: false,
    is_char_signed: false,
    long_double: LongDouble::Quadruple,
    has_register_windows: false,
    calling_convention: PRESERVE_NONE,
    tail_calls: TailCalls::Jump,
    word_arguments: 10,
    float_arguments: 8,
    registers: Registers { preserved: &[29], first_float: 64 },
    tools: Some(Tools {
        prefix: "aarch64-linux-gnu",
        c_flags: &[],
        libc: Library { package: "libc6-dev-arm64-cross", folder: "/usr/aarch64-linux-gnu/lib" },
        libgcc: Library {
            package: "libgcc-12-dev-arm64-cross",
            folder: "/usr/lib/gcc-cross/aarch64-linux-gnu/12",
        },
        gmp: Gmp { package: Some("libgmp-dev:arm64"), subfolder: "aarch64-linux-gnu" },
        emulator: "qemu-aarch64",
        emulator_root: "/",
    }),
};

const POWERPC: Target = Target {
    name: "powerpc",
    triple: "powerpc-unknown-linux-gnu",
    cpu: "ppc",
    features: "+secure-plt",
    word_bytes: 4,
    is_big_endian: true,
    is_char_signed: false,
    long_double: LongDouble::TwoDoubles,
    has_register_windows: false,
    calling_convention: FAST,
    tail_calls: TailCalls::Trampoline,
    word_arguments: 8,
    float_arguments: 8,
    registers: POWERPC_REGISTERS,
    tools: Some(Tools {
        prefix: "powerpc-linux-gnu",
        c_flags: &["-msecure-plt", "-Wl,--secure-plt", "-fforce-enable-int128"],
        libc: Library { package: "libc6-dev-powerpc-cross", folder: "/usr/powerpc-linux-gnu/lib" },
        libgcc: Library {
            package: "libgcc-12-dev-powerpc-cross",
            folder: "/usr/lib/gcc-cross/powerpc-linux-gnu/12",
        },
        gmp: Gmp { package: None, subfolder: "powerpc-linux-gnu" },
        emulator: "qemu-ppc",
        emulator_root: "/usr/powerpc-linux-gnu",
    }),
};

const POWERPC64: Target = Target {
    name: "powerpc64",
    triple: "powerpc64-unknown-linux-gnu",
    cpu: "ppc64",
    features: "",
    word_bytes: 8,
    is_big_endian: true,
    is_char_signed: false,
    long_double: LongDouble::TwoDoubles,
    has_register_windows: false,
    calling_convention: FAST,
    tail_calls: TailCalls::JumpWithinModule,
    word_arguments: 8,
    float_arguments: 13,
    registers: POWERPC_REGISTERS,
    tools: Some(Tools {
        prefix: "powerpc64-linux-gnu",
        c_flags: &[],
        libc: Library { package: "libc6-dev-ppc64-cross", folder: "/usr/powerpc64-linux-gnu/lib" },
        libgcc: Library {
            package: "libgcc-12-dev-ppc64-cross",
            folder: "/usr/lib/gcc-cross/powerpc64-linux-gnu/12",
        },
        gmp: Gmp { package: None, subfolder: "powerpc64-linux-gnu" },
        emulator: "qemu-ppc64",
        emulator_root: "/usr/powerpc64-linux-gnu",
    }),
};

const POWERPC64LE: Target = Target {
    name: "powerpc64le",
    triple: "powerpc64le-unknown-linux-gnu",
    cpu: "pwr8",
    is_big_endian: false,
    tools: Some(Tools {
        prefix: "powerpc64le-linux-gnu",
        c_flags: &[],
        libc: Library {
            package: "libc6-dev-ppc64el-cross",
            folder: "/usr/powerpc64le-linux-gnu/lib",
        },
        libgcc: Library {
            package: "libgcc-12-dev-ppc64el-cross",
            folder: "/usr/lib/gcc-cross/powerpc64le-linux-gnu/12",
        },
        gmp: Gmp { package: Some("libgmp-dev:ppc64el"), subfolder: "powerpc64le-linux-gnu" },
        emulator: "qemu-ppc64le",
        emulator_root: "/",
    }),
    ..POWERPC64
};

const SPARC: Target = Target {
    name: "sparc",
    triple: "sparc-unknown-linux-gnu",
    features: "+v8plus",
    word_bytes: 4,
    long_double: LongDouble::QuadrupleInMemory,
    tools: Some(Tools {
        prefix: "sparc64-linux-gnu",
        c_flags: &["-mcpu=v9", NO_TAIL_CALLS],
        libc: Library {
            package: "libc6-dev-sparc-sparc64-cross",
            folder: "/usr/sparc64-linux-gnu/lib32",
        },
        libgcc: Library {
            package: "lib32gcc-12-dev-sparc64-cross",
            folder: "/usr/lib/gcc-cross/sparc64-linux-gnu/12/32",
        },
        gmp: Gmp { package: None, subfolder: "sparc-linux-gnu" },
        emulator: "qemu-sparc32plus",
        emulator_root: "/usr/local/sparc-linux-gnu",
    }),
    ..SPARC64
};

const SPARC64: Target = Target {
    name: "sparc64",
    triple: "sparc64-unknown-linux-gnu",
    cpu: "v9",
    features: "",
    word_bytes: 8,
    is_big_endian: true,
    is_char_signed: true,
    long_double: LongDouble::Quadruple,
    has_register_windows: true,
    calling_convention: FAST,
    tail_calls: TailCalls::Jump,
    // Words and doubles compete for six places.
    word_arguments: 6,
    float_arguments: 0,
    registers: SPARC_REGISTERS,
    tools: Some(Tools {
        prefix: "sparc64-linux-gnu",
        c_flags: &[NO_TAIL_CALLS],
        libc: Library { package: "libc6-dev-sparc64-cross", folder: "/usr/sparc64-linux-gnu/lib" },
        libgcc: Library {
            package: "libgcc-12-dev-sparc64-cross",
            folder: "/usr/lib/gcc-cross/sparc64-linux-gnu/12",
        },
        gmp: Gmp { package: None, subfolder: "sparc64-linux-gnu" },
        emulator: "qemu-sparc64",
        emulator_root: "/usr/sparc64-linux-gnu",
    }),
};
