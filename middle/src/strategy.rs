//! Departures from the compiler's usual choices, each of which can be asked for by name.

macro_rules! strategies {
    ($($variant:ident $name:literal $effect:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Strategy {
            $(#[doc = $effect] $variant,)*
        }

        impl Strategy {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Also a feature, by which the standard library does its part.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            pub fn effect(self) -> &'static str {
                [$($effect),*][self as usize]
            }
        }
    };
}

strategies! {
    MergeSymbols "merge-symbols" "Flow analysis does not tell symbols apart",
    MergeLiteralPairs "merge-literal-pairs" "All literal pairs have one type",
    MergeAllocatedPairs "merge-allocated-pairs" "All allocated pairs have one type",
    MergeLiteralVectors "merge-literal-vectors" "All literal vectors have one type",
    MergeAllocatedVectors "merge-allocated-vectors" "All allocated vectors have one type",
    WideUnions "wide-unions" "A type tells more allocation sites apart",
    CopyAtEveryCall "copy-at-every-call" "Copy a procedure even where its arguments are no news",
    AllocateClosures "allocate-closures" "Every local procedure is allocated as a closure",
    IndirectCalls "indirect-calls" "Flow analysis makes no call direct",
    HeapContinuations "heap-continuations" "No continuation becomes a jump",
    EscapeOnlyContinuations "escape-only-continuations"
        "A continuation ends when its call/cc returns, and `guard` cannot be used",
    KeepFrames "keep-frames" "A tail call to another procedure keeps the caller's frame",
    EagerRegions "eager-regions" "Every loop and call that allocates tries a region",
    TraceRegions "trace-regions" "The program reports each region that it gives back",
    FixedNursery "fixed-nursery" "The nursery, which holds the regions, never grows",
}
