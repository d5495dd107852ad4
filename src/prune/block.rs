//! The unit of both simplexes' matrices: a cache line of floats, which the compiler turns into vector
//! operations. Unaligned, each of AVX-512's loads would straddle two lines.

use std::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};

/// Blocks, read as one list of numbers.
pub trait Flat<T> {
    fn flat(&self) -> &[T];
    fn flat_mut(&mut self) -> &mut [T];
}

macro_rules! block {
    ($name:ident, $float:ty, $len:literal) => {
        #[derive(Clone, Copy, Pod, Zeroable)]
        #[repr(C, align(64))]
        pub struct $name(pub [$float; $len]);

        impl $name {
            pub const LEN: usize = $len;
            pub const ZERO: Self = Self([0.0; $len]);
        }

        impl Index<usize> for $name {
            type Output = $float;

            #[inline(always)]
            fn index(&self, lane: usize) -> &$float {
                &self.0[lane]
            }
        }

        impl IndexMut<usize> for $name {
            #[inline(always)]
            fn index_mut(&mut self, lane: usize) -> &mut $float {
                &mut self.0[lane]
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

block!(Singles, f32, 16);
block!(Doubles, f64, 8);
