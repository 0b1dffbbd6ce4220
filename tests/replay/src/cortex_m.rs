//! The start on bare metal. Output and the exit status go to qemu through semihosting.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use linked_list_allocator::LockedHeap;

const HEAP_BYTES: usize = 2 << 20;

#[global_allocator]
static HEAP: LockedHeap = LockedHeap::empty();

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: [MaybeUninit<u8>; HEAP_BYTES] = [MaybeUninit::uninit(); HEAP_BYTES];
    HEAP.lock().init_from_slice(MEMORY);
    semihosting::println!(
        "{}",
        crate::replay::play(crate::SEED).expect("the replay plays")
    );
    semihosting::process::exit(0)
}
