//! A block in one AVX2 register.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::cast;

use super::block::{Block, Vector};
use crate::runtime::Isa;

/// A token that exists only if the processor has AVX2.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    /// The token, if `isa` includes AVX2.
    #[inline(always)]
    pub fn of(isa: Isa) -> Option<Self> {
        isa.has_avx2().then_some(Self(()))
    }
}

/// A block in a register. Only an [`Avx2`] can make one, so it too shows that the processor has AVX2.
#[derive(Clone, Copy)]
pub struct Register(__m256i);

macro_rules! operator {
    ($op:ident $method:ident $intrinsic:ident) => {
        impl $op for Register {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a register exists only where AVX2 does.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    };
}
operator!(BitAnd bitand _mm256_and_si256);
operator!(BitOr bitor _mm256_or_si256);
operator!(BitXor bitxor _mm256_xor_si256);

/// For each XOR of a bit's index within its byte, the new byte for each value of the low and the high nibble.
static NIBBLES: [[[u8; 32]; 2]; 8] = {
    let mut tables = [[[0; 32]; 2]; 8];
    let mut i = 0;
    while i < 8 * 8 * 32 {
        let (change, bit, nibble) = (i / 256, i / 32 % 8, i % 32);
        tables[change][bit / 4][nibble] |= (nibble as u8 >> (bit % 4) & 1) << (bit ^ change);
        i += 1;
    }
    tables
};

impl Vector for Avx2 {
    type Bits = Register;
    /// The order of the 32-bit words, the order of their bytes, and the two tables of nibbles.
    type Shuffle = [__m256i; 4];

    #[inline(always)]
    fn load(self, block: &Block) -> Register {
        Register(cast(*block))
    }

    #[inline(always)]
    fn store(self, bits: Register) -> Block {
        cast(bits.0)
    }

    #[inline(always)]
    fn prepare(self, change: u8) -> Self::Shuffle {
        let (low, high) = (0x0706_0504_0302_0100, 0x0f0e_0d0c_0b0a_0908);
        // SAFETY: `self` proves AVX2.
        unsafe {
            let words = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
            let bytes = _mm256_setr_epi64x(low, high, low, high);
            let nibbles: [__m256i; 2] = cast(NIBBLES[usize::from(change % 8)]);
            [
                _mm256_xor_si256(words, _mm256_set1_epi32((change / 32).into())),
                _mm256_xor_si256(bytes, _mm256_set1_epi8((change / 8 % 4) as i8)),
                nibbles[0],
                nibbles[1],
            ]
        }
    }

    #[inline(always)]
    fn shuffle(self, bits: Register, [words, bytes, low, high]: Self::Shuffle) -> Register {
        // SAFETY: `self` proves AVX2.
        Register(unsafe {
            let moved = _mm256_shuffle_epi8(_mm256_permutevar8x32_epi32(bits.0, words), bytes);
            let nibble = _mm256_set1_epi8(0x0f);
            let upper = _mm256_srli_epi16::<4>(moved);
            _mm256_or_si256(
                _mm256_shuffle_epi8(low, _mm256_and_si256(moved, nibble)),
                _mm256_shuffle_epi8(high, _mm256_and_si256(upper, nibble)),
            )
        })
    }
}
