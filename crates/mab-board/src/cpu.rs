//! Instructions that a portable build may only use after asking the processor.
//!
//! This is the only module with `unsafe`. `docs/performance.md` has its measured gain.
#![allow(unsafe_code)]

/// Proof that the processor has BMI1, BMI2 and POPCNT, and that its `pext` is fast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bmi(Proof);

#[cfg(target_arch = "x86_64")]
type Proof = ();
#[cfg(not(target_arch = "x86_64"))]
type Proof = std::convert::Infallible;

#[cfg(target_arch = "x86_64")]
impl Bmi {
    /// Asks the processor.
    pub fn detect() -> Option<Self> {
        static FAST: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
            is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("popcnt")
                && !pext_is_microcoded()
        });
        FAST.then_some(Self(()))
    }

    /// Packs the bits of `word` that `mask` selects.
    #[inline(always)]
    pub fn pext(self, word: u64, mask: u64) -> u64 {
        let packed;
        // The intrinsic would not inline into callers that are compiled without BMI2.
        // SAFETY: `self` proves that the instruction exists, and it touches registers only.
        unsafe {
            std::arch::asm!(
                "pext {}, {}, {}", lateout(reg) packed, in(reg) word, in(reg) mask,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        packed
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "bmi1,bmi2,popcnt")]
        fn with_bmi<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the processor has these features.
        unsafe { with_bmi(work) }
    }
}

/// AMD's processors before Zen 3, and Hygon's, take hundreds of cycles over `pext`.
#[cfg(target_arch = "x86_64")]
#[allow(unused_unsafe, reason = "older compilers declare `__cpuid` unsafe")]
fn pext_is_microcoded() -> bool {
    use std::arch::x86_64::__cpuid;
    const ZEN_3: u32 = 0x19;
    // SAFETY: every x86-64 processor has `cpuid`, with leaves 0 and 1.
    let (vendor, signature) = unsafe { (__cpuid(0).ebx.to_le_bytes(), __cpuid(1).eax) };
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    matches!(&vendor, b"Auth" | b"Hygo") && family < ZEN_3
}

#[cfg(not(target_arch = "x86_64"))]
impl Bmi {
    /// Only x86-64 has these instructions.
    pub fn detect() -> Option<Self> {
        None
    }

    /// Packs the bits of `word` that `mask` selects.
    pub fn pext(self, _word: u64, _mask: u64) -> u64 {
        match self.0 {}
    }

    fn run<R>(self, _work: impl FnOnce() -> R) -> R {
        match self.0 {}
    }
}

/// Runs `work` compiled for the newer instructions, if `bmi` allows.
///
/// Only what is inlined into `work` benefits, so mark the closure `#[inline(always)]`.
#[inline(always)]
pub fn accelerated<R>(bmi: Option<Bmi>, work: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn portable<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
    match bmi {
        Some(bmi) => bmi.run(work),
        None => portable(work),
    }
}
