//! Instruction sets, chosen at run time so that one binary is fast on every processor.
#![allow(unsafe_code)]

/// An instruction set that this processor has. Holding one is the proof that it may be used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Isa(Width);

/// How wide the vectors are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
enum Width {
    /// Whatever the compiler's target guarantees.
    #[default]
    Portable,
    /// With BMI, FMA and POPCNT.
    Avx2,
    /// AVX-512 F, BW, DQ and VL, with all the features of `Avx2`.
    Avx512,
}

impl Isa {
    /// Every instruction set of this processor, narrowest first.
    pub fn available() -> Vec<Self> {
        #[allow(unused_mut)]
        let mut all = vec![Self(Width::Portable)];
        #[cfg(target_arch = "x86_64")]
        {
            macro_rules! has {
                ($($feature:tt),*) => { $(std::is_x86_feature_detected!($feature))&&* };
            }
            if has!("avx2", "bmi1", "bmi2", "fma", "lzcnt", "popcnt") {
                all.push(Self(Width::Avx2));
                if has!("avx512f", "avx512bw", "avx512dq", "avx512vl") {
                    all.push(Self(Width::Avx512));
                }
            }
        }
        all
    }

    /// The one that `PEGSOLVE_ISA` names, if the processor has it; otherwise the widest.
    pub fn chosen() -> Self {
        let (all, wanted) = (Self::available(), std::env::var("PEGSOLVE_ISA").ok());
        let named = all.iter().find(|isa| Some(isa.name()) == wanted.as_deref());
        *named.unwrap_or(&all[all.len() - 1])
    }

    /// Whether it includes AVX2, for code that has a twin written with intrinsics.
    #[cfg(target_arch = "x86_64")]
    pub fn has_avx2(self) -> bool {
        self.0 != Width::Portable
    }

    /// `portable`, `avx2` or `avx512`.
    pub fn name(self) -> &'static str {
        ["portable", "avx2", "avx512"][self.0 as usize]
    }

    /// Runs `work` with this instruction set switched on, but no more than AVX2. Call it through [`with_isa`].
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self.0 {
            // SAFETY: `available` makes these values only after detecting the features.
            #[cfg(target_arch = "x86_64")]
            Width::Avx2 | Width::Avx512 => unsafe { with_avx2(work) },
            _ => work(),
        }
    }

    /// Like [`run`](Self::run), but with AVX-512 too. Only the linear programs gain from that, and a third copy of
    /// every other hot loop would lengthen the build.
    #[inline(always)]
    pub fn run_widest<R>(self, work: impl FnOnce() -> R) -> R {
        match self.0 {
            // SAFETY: as in `run`.
            #[cfg(target_arch = "x86_64")]
            Width::Avx512 => unsafe { with_avx512(work) },
            _ => self.run(work),
        }
    }
}

/// The vector instructions that searches use here: `portable`, `avx2` or `avx512`.
pub fn instruction_set() -> &'static str {
    Isa::chosen().name()
}

/// Runs a closure compiled for an [`Isa`]. Only inlined code gains, so mark the hot functions that
/// it calls `#[inline(always)]`.
macro_rules! with_isa {
    (widest: $isa:expr, || $body:expr $(,)?) => {
        $isa.run_widest(
            #[inline(always)]
            || $body,
        )
    };
    ($isa:expr, $($move:ident)? || $body:expr $(,)?) => {
        $isa.run(
            #[inline(always)]
            $($move)? || $body,
        )
    };
}
pub(crate) use with_isa;

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Asks for the cache line of `item` ahead of its use.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
