//! The labels that Allegro CL gives its explanations, which name our remarks too.
//!
//! `docs/labels.md` has the meaning of each, with an example and a fix.

use vivace_frontend::policy::Topics;

/// The six kinds of explanation. A label's first letter gives its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Boxing,
    Calls,
    Inlining,
    Tailmerging,
    Types,
    Variables,
}

impl Kind {
    pub const ALL: [Self; 6] = [
        Self::Boxing,
        Self::Calls,
        Self::Inlining,
        Self::Tailmerging,
        Self::Types,
        Self::Variables,
    ];

    pub fn name(self) -> &'static str {
        Topics::NAMES[self as usize].0.trim_start_matches(':')
    }

    pub fn topic(self) -> Topics {
        Topics::NAMES[self as usize].1
    }
}

impl Label {
    /// As in Allegro, `:inlining` includes what `:calls` and `:boxing` show.
    pub fn is_shown_by(self, topics: Topics) -> bool {
        let is_implied = matches!(self.kind(), Kind::Boxing | Kind::Calls);
        topics.contains(self.kind().topic()) || (is_implied && topics.contains(Topics::INLINING))
    }
}

macro_rules! labels {
    ($($kind:ident: $($label:ident)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Label {
            $($($label,)*)*
        }

        impl Label {
            pub const ALL: &[Label] = &[$($(Label::$label,)*)*];

            pub fn name(self) -> &'static str {
                match self {
                    $($(Label::$label => stringify!($label),)*)*
                }
            }

            pub fn kind(self) -> Kind {
                match self {
                    $($(Label::$label)|* => Kind::$kind,)*
                }
            }
        }
    };
}

labels! {
    Boxing: Bgen1;
    Calls: Call1 Call2 Call3 Call4;
    Inlining: Iadd1 Iadd2 Iadd3 Iarg1 Iarg2 Iarg3 Iash1 Iash2 Icmp1 Icmp2 Icon1 Icon2
        Idyn1 Idyn2 Idyn3 Idyn4 Ieql1 Ieql2 Ifnc1
        Igen1 Igen2 Igen3 Igen4 Igen5 Igen6 Igen7 Igen8 Igen9 Ihof1 Ihof2 Ihof3
        Ilen1 Ilen2 Ilen3 Ilen4 Imac1 Imac2 Iref1 Iref2 Iref3 Iref4 Iref5 Iref6 Iref7
        Itab1 Itab2 Itab3 Itab4 Ityp1 Ityp2 Ityp3;
    Tailmerging: Merg1 Merg2 Mnot1 Mnot2 Mnot3 Mnot4 Mnot5 Mnot6 Mnot7 Mnot8 Mnot9 Mnota Mnotb;
    Types: Targ1 Targ2 Targ3 Targ4 Tgen1 Tinf1 Tres1;
    Variables: Vreg1 Vreg2 Vflt1 Vflt2 Vmem1;
}
