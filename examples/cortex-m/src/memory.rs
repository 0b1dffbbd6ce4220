//! The heap, and a measure of the memory that the program has touched.
//!
//! RAM holds the statics, then the heap, then the stack, which grows down from the top.

use core::alloc::{GlobalAlloc, Layout};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use linked_list_allocator::LockedHeap;

const RAM_START: usize = 0x2000_0000;
const RAM_BYTES: usize = 256 << 10;
const STACK_BYTES: usize = 48 << 10;
const STACK_START: usize = RAM_START + RAM_BYTES - STACK_BYTES;

/// What cortex-m-rt fills free RAM with at the start.
const PAINT: u32 = 0xcccc_cccc;

struct Heap {
    blocks: LockedHeap,
    /// The end of the highest block so far, so that holes count too.
    top: AtomicUsize,
}

#[global_allocator]
static HEAP: Heap = Heap {
    blocks: LockedHeap::empty(),
    top: AtomicUsize::new(0),
};

// SAFETY: each call goes on to an allocator as it is.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the same.
        let block = unsafe { self.blocks.alloc(layout) };
        self.top.fetch_max(block.addr() + layout.size(), Relaxed);
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are the same.
        unsafe { self.blocks.dealloc(block, layout) }
    }
}

pub fn start_heap() {
    let start = cortex_m_rt::heap_start().cast::<u8>();
    // SAFETY: this runs once, and nothing else uses the RAM between the statics and the stack.
    unsafe { HEAP.blocks.lock().init(start, STACK_START - start.addr()) };
}

/// Prints the flash and the peak RAM.
///
/// # Panics
/// The stack has outgrown its share. A heap that outgrows its own fails to allocate.
pub fn report() {
    unsafe extern "C" {
        /// The last thing that cortex-m-rt's script puts into flash, which starts at 0.
        static __veneer_limit: u8;
    }
    let flash = (&raw const __veneer_limit).addr();

    // SAFETY: these addresses are RAM, which was painted before `main`.
    let is_untouched = |&at: &usize| unsafe { (at as *const u32).read_volatile() } == PAINT;
    let words = (STACK_START..STACK_START + STACK_BYTES).step_by(4);
    let stack = STACK_BYTES - 4 * words.take_while(is_untouched).count();
    let heap_start = cortex_m_rt::heap_start().addr();
    let heap = HEAP.top.load(Relaxed) - heap_start;
    let statics = heap_start - RAM_START;
    let ram = statics + heap + stack;

    semihosting::println!("flash: {flash} bytes");
    semihosting::println!("peak RAM: {ram} bytes ({statics} static, {heap} heap, {stack} stack)");
    assert!(stack < STACK_BYTES && ram < RAM_BYTES);
}
