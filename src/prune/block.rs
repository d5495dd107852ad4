//! The unit of both simplexes' matrices: a cache line of floats, on which the compiler uses vector
//! instructions. Without the alignment, each AVX-512 load would straddle two cache lines.

use bytemuck::{Pod, Zeroable};

/// Blocks, read as one list of numbers.
pub trait Flat<T> {
    fn flat(&self) -> &[T];
    fn flat_mut(&mut self) -> &mut [T];
}

macro_rules! block {
    ($name:ident, $float:ty, $len:literal, $key:ty, $least_index:literal) => {
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(C, align(64))]
        pub struct $name(pub [$float; $len]);

        impl $name {
            pub const LEN: usize = $len;
            pub const ZERO: Self = Self([0.0; $len]);

            /// Adds `factor` times `blocks` to `sum`, up to the end of the shorter one. Returns the
            /// sum of the squares of the new entries in each lane, which costs nothing if unused.
            #[inline(always)]
            pub fn add_scaled(sum: &mut [Self], blocks: &[Self], factor: $float) -> Self {
                let mut squares = Self::ZERO;
                for (sum, &block) in sum.iter_mut().zip(blocks) {
                    let mut new = *sum;
                    for i in 0..$len {
                        new.0[i] += factor * block.0[i];
                        squares.0[i] += new.0[i] * new.0[i];
                    }
                    *sum = new;
                }
                squares
            }

            /// The index of the greatest of some non-negative scores, unless all are zero. Each index
            /// replaces the low bits of its score, which leaves an integer maximum that vectorises.
            #[inline(always)]
            pub fn greatest(scores: impl ExactSizeIterator<Item = $float>) -> Option<usize> {
                let low = scores.len().next_power_of_two().max($least_index) as $key - 1;
                // A `fold` might not be inlined, and would then lack the caller's vector instructions.
                let mut best: $key = 0;
                for (index, score) in scores.enumerate() {
                    best = best.max(score.to_bits() as $key & !low | index as $key);
                }
                (best > low).then_some((best & low) as usize)
            }
        }

        impl Flat<$float> for [$name] {
            #[inline(always)]
            fn flat(&self) -> &[$float] {
                bytemuck::cast_slice(self)
            }

            #[inline(always)]
            fn flat_mut(&mut self) -> &mut [$float] {
                bytemuck::cast_slice_mut(self)
            }
        }
    };
}

block!(Singles, f32, 16, u32, 0x1000);
// The key is signed because AVX2 compares only signed 64-bit numbers.
block!(Doubles, f64, 8, i64, 0x10000);
