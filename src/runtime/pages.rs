//! Large zeroed arrays, charged to a budget and handed straight back to the system on drop.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
use memmap2::{MmapMut, MmapRaw};

use super::budget::{Budget, Reservation};
use super::limits::Limit;

/// The size of a huge page. Random probes run about twice as fast on them.
const HUGE_PAGE: usize = 2 << 20;

/// A slice that starts as zeros. Its pages become resident only when touched.
#[derive(Debug)]
pub struct Pages<'a, T> {
    /// Raw, since a map that lent out `&[u8]` would forbid writing to atomics in it.
    map: MmapRaw,
    len: usize,
    _reservation: Reservation<'a>,
    _items: PhantomData<T>,
}

impl<'a, T: Zeroable> Pages<'a, T> {
    /// `len` zeros, if the budget and the system have room.
    pub fn zeroed(len: usize, budget: &'a Budget) -> Result<Self, Limit> {
        const { assert!(align_of::<T>() <= 4096 && !std::mem::needs_drop::<T>()) };
        let bytes = len.checked_mul(size_of::<T>()).ok_or(Limit::Memory)?;
        let reservation = budget.reserve(bytes)?;
        let map = MmapRaw::from(MmapMut::map_anon(bytes.max(1)).map_err(|_| Limit::Memory)?);
        if bytes >= HUGE_PAGE {
            // Only a hint: without it everything still works.
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        Ok(Self { map, len, _reservation: reservation, _items: PhantomData })
    }
}

impl<T: Zeroable> Deref for Pages<'_, T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the map is page-aligned, holds `len` items, and began as zeros, which are valid.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.len) }
    }
}

impl<T: Zeroable> DerefMut for Pages<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.map.as_mut_ptr().cast(), self.len) }
    }
}
