//! Zeroed arrays that are charged to a budget. Large ones go straight back to the system on drop.
#![allow(unsafe_code)]

use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
use memmap2::{MmapOptions, MmapRaw};

use super::budget::{Budget, Reservation};
use super::limits::Limit;

/// The size of a huge page. Random probes run about twice as fast on them.
const HUGE_PAGE: usize = 2 << 20;

/// A slice that starts as zeros. At `MAPPED` bytes or more it is mapped from the system, since the allocator
/// may keep what is freed, and the process would then outgrow its limit. WebAssembly has only its heap.
#[derive(Debug)]
pub struct Buffer<'a, T, const MAPPED: usize> {
    /// Points into `_heap` or `_map`, so that reaching an item takes no branch. Those two only own the memory.
    items: *mut [T],
    _heap: Vec<T>,
    /// Raw, since a map that lent out `&[u8]` would forbid writing to atomics in it.
    _map: Option<MmapRaw>,
    _reservation: Reservation<'a>,
}

/// A [`Buffer`] that is mapped unless it is so small that the calls to the system would cost more than its use.
pub type Pages<'a, T> = Buffer<'a, T, { 8 << 10 }>;

// SAFETY: a buffer owns its items, and lends them out as a `Vec` does.
unsafe impl<T: Send, const MAPPED: usize> Send for Buffer<'_, T, MAPPED> {}
// SAFETY: as above.
unsafe impl<T: Sync, const MAPPED: usize> Sync for Buffer<'_, T, MAPPED> {}

impl<'a, T: Zeroable, const MAPPED: usize> Buffer<'a, T, MAPPED> {
    pub fn empty(budget: &'a Budget) -> Self {
        Self::on_heap(Vec::new(), budget.reserve_nothing())
    }

    /// `len` zeros, if the budget and the system have room.
    pub fn zeroed(len: usize, budget: &'a Budget) -> Result<Self, Limit> {
        const { assert!(align_of::<T>() <= 4096 && !std::mem::needs_drop::<T>()) };
        let bytes = len.checked_mul(size_of::<T>()).ok_or(Limit::Memory)?;
        let reservation = budget.reserve(bytes)?;
        if bytes < MAPPED || cfg!(target_family = "wasm") {
            let heap = bytemuck::try_zeroed_vec(len).map_err(|()| Limit::Memory)?;
            return Ok(Self::on_heap(heap, reservation));
        }
        let map = map_zeros(bytes).ok_or(Limit::Memory)?;
        let items = std::ptr::slice_from_raw_parts_mut(map.as_mut_ptr().cast(), len);
        Ok(Self { items, _heap: Vec::new(), _map: Some(map), _reservation: reservation })
    }

    fn on_heap(mut heap: Vec<T>, reservation: Reservation<'a>) -> Self {
        let items = std::ptr::slice_from_raw_parts_mut(heap.as_mut_ptr(), heap.len());
        Self { items, _heap: heap, _map: None, _reservation: reservation }
    }
}

impl<T, const MAPPED: usize> Deref for Buffer<'_, T, MAPPED> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the memory is aligned, stays in place until the drop, and began as zeros, which are valid.
        unsafe { &*self.items }
    }
}

impl<T, const MAPPED: usize> DerefMut for Buffer<'_, T, MAPPED> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is borrowed exclusively.
        unsafe { &mut *self.items }
    }
}

/// Maps `bytes` zeros at the start of a page. The pages of a large map become resident only when touched.
fn map_zeros(bytes: usize) -> Option<MmapRaw> {
    let mut options = MmapOptions::new();
    if bytes < HUGE_PAGE {
        // Otherwise a page that is read before it is written would fault twice.
        options.populate();
    }
    let map = MmapRaw::from(options.len(bytes.max(1)).map_anon().ok()?);
    if bytes >= HUGE_PAGE {
        // Only a hint: without it everything still works.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
    }
    Some(map)
}
