//! C's pointers as references. Each function asks that its pointer be null or good for what it is made into.

use std::mem::MaybeUninit;

use crate::status::{Failure, NIBLICK_NO_ROOM, NIBLICK_NULL_POINTER, NIBLICK_OUT_OF_RANGE, failure};

fn null(name: &str) -> Failure {
    failure(NIBLICK_NULL_POINTER, format_args!("`{name}` is a null pointer"))
}

#[inline]
pub unsafe fn shared<'a, T>(pointer: *const T, name: &str) -> Result<&'a T, Failure> {
    // SAFETY: the caller's promise.
    unsafe { pointer.as_ref() }.ok_or_else(|| null(name))
}

#[inline]
pub unsafe fn exclusive<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut T, Failure> {
    // SAFETY: the caller's promise.
    unsafe { pointer.as_mut() }.ok_or_else(|| null(name))
}

/// Room for one result, which may hold anything so far.
#[inline]
pub unsafe fn result<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut MaybeUninit<T>, Failure> {
    // SAFETY: the caller's promise.
    unsafe { exclusive(pointer.cast(), name) }
}

#[inline]
fn check<T>(pointer: *const T, count: usize, name: &str) -> Result<(), Failure> {
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(failure(
            NIBLICK_OUT_OF_RANGE,
            format_args!("the count for `{name}` is larger than memory"),
        ));
    }
    if pointer.is_null() && count > 0 { Err(null(name)) } else { Ok(()) }
}

#[inline]
pub unsafe fn items<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T], Failure> {
    check(pointer, count, name)?;
    // SAFETY: the caller's promise, and the pointer is not null.
    Ok(if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(pointer, count) } })
}

/// Room for numbers, which is zeroed.
#[inline]
pub unsafe fn zeroed<'a>(pointer: *mut u32, count: usize, name: &str) -> Result<&'a mut [u32], Failure> {
    check(pointer, count, name)?;
    if count == 0 {
        return Ok(&mut []);
    }
    // SAFETY: the caller's promise, and the pointer is not null. The numbers are written before they are lent.
    unsafe {
        pointer.write_bytes(0, count);
        Ok(std::slice::from_raw_parts_mut(pointer, count))
    }
}

/// Writes how many items there are, and the items if there is room for them.
pub unsafe fn give<T: Copy>(
    items: &[T],
    into: *mut T,
    room: usize,
    count: *mut usize,
) -> Result<(), Failure> {
    check(into, room, "the room for the results")?;
    // SAFETY: the caller's promise.
    unsafe { result(count, "count") }?.write(items.len());
    if items.len() > room {
        return Err(failure(
            NIBLICK_NO_ROOM,
            format_args!("there are {} results, and room for {room}", items.len()),
        ));
    }
    if !items.is_empty() {
        // SAFETY: the caller's promise covers `room` items, and `items` is this library's own memory.
        unsafe { into.copy_from_nonoverlapping(items.as_ptr(), items.len()) };
    }
    Ok(())
}

pub fn handle<T>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

pub unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: the caller's promise that it came from `handle`.
        drop(unsafe { Box::from_raw(handle) });
    }
}
