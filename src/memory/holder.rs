//! Adds up the memory that an object holds, in a way that cannot miss a field.

use super::Buffer;

/// Something that owns memory from an allocator. A struct implements it with [`holds!`].
pub(crate) trait Holder {
    /// The size of all the blocks that it owns, not counting the value itself.
    fn held(&self) -> usize;
}

/// Implements [`Holder`] for a struct, and for a [`Buffer`] of them, given the fields that own memory and then the
/// rest:
///
/// ```text
/// holds!(Goals { points, tree } besides { area, bounds });
/// ```
///
/// The build fails if a field is in neither list, or if one that owns memory is in the second.
macro_rules! holds {
    (
        $name:ident $(<$element:ident>)? { $($owner:tt),+ $(,)? }
        $(besides { $($(#[$condition:meta])* $plain:ident),+ $(,)? })?
    ) => {
        impl$(<$element: Copy>)? $crate::memory::Holder for $name$(<$element>)? {
            #[cold]
            fn held(&self) -> usize {
                let Self { $($owner: _,)+ $($($(#[$condition])* $plain,)+)? } = self;
                $($($(#[$condition])* $crate::memory::owns_nothing($plain);)+)?
                [$($crate::memory::Holder::held(&self.$owner)),+].iter().sum()
            }
        }

        impl$(<$element: Copy>)? $crate::memory::Holder for $crate::memory::Buffer<$name$(<$element>)?> {
            fn held(&self) -> usize {
                self.bytes() + <[_] as $crate::memory::Holder>::held(self)
            }
        }
    };
}
pub(crate) use holds;

/// Whatever owns memory must free it, so a type with nothing to drop owns none.
pub(crate) fn owns_nothing<T>(_: &T) {
    const { assert!(!std::mem::needs_drop::<T>(), "a field that owns memory belongs in the first list of `holds!`") }
}

impl<T: Copy> Holder for Buffer<T> {
    fn held(&self) -> usize {
        self.bytes()
    }
}

impl<T: Copy> Holder for Buffer<Buffer<T>> {
    fn held(&self) -> usize {
        self.bytes() + self[..].held()
    }
}

impl<T: Holder> Holder for [T] {
    fn held(&self) -> usize {
        self.iter().map(T::held).sum()
    }
}

impl<T: Holder, const N: usize> Holder for [T; N] {
    fn held(&self) -> usize {
        self[..].held()
    }
}

impl<T: Holder> Holder for Option<T> {
    fn held(&self) -> usize {
        self.as_slice().held()
    }
}
