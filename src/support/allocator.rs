//! The [`CountingAllocator`], by which a script is held to its limit on memory.
#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static ALLOCATED: Cell<isize> = const { Cell::new(0) };
}

/// The system's allocator, with a count of bytes for each thread.
pub struct CountingAllocator;

/// The bytes that this thread has allocated, less those that it has freed. It is always 0 in a
/// program that does not use the [`CountingAllocator`].
pub(crate) fn allocated() -> isize {
    ALLOCATED.get()
}

fn count(added: usize, removed: usize) {
    ALLOCATED.set(ALLOCATED.get().wrapping_add_unsigned(added).wrapping_sub_unsigned(removed));
}

// SAFETY: Each method passes its arguments on to `System` unchanged. Counting neither allocates nor
// panics, since the thread-local is a constant with no destructor.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(new_size, layout.size());
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, layout.size());
        unsafe { System.dealloc(block, layout) }
    }
}
