//! Every read and write through a caller's pointer.
//!
//! A [`Pointer`] is made only by C calling an entry point, from a field of a structure that C passed, or by
//! [`Pointer::lend`]. So it carries the caller's promise (see the parent module), and its methods can be safe. None
//! assumes alignment, which COBOL and packed structures do not give.

use std::ops::{Deref, DerefMut};
use std::{ptr, slice};

use super::text::Argument;
use openmqi_abi::*;
use openmqi_client::code_pages;
use openmqi_model::CodePage;

#[repr(transparent)]
pub(super) struct Pointer<T>(*mut T);

impl<T> Clone for Pointer<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Pointer<T> {}

impl<T: Copy> Pointer<T> {
    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    /// Lets one entry point pass the library's own memory to another. `values` stands in for a caller's memory, so
    /// `call` must neither keep the pointer nor claim a greater length.
    pub fn lend<R>(values: &mut [T], call: impl FnOnce(Self) -> R) -> R {
        call(Self(values.as_mut_ptr()))
    }

    /// Fails with `reason` if it is null.
    pub fn required(self, reason: Reason, what: &str) -> Result<Self, Failure> {
        if self.is_null() { Err(reason.because(format!("{what} is a null pointer"))) } else { Ok(self) }
    }

    /// Fails with `reason` if it is null and `count` is not 0.
    pub fn required_for(self, count: usize, reason: Reason, what: &str) -> Result<Self, Failure> {
        if count == 0 { Ok(self) } else { self.required(reason, what) }
    }

    pub fn read(self) -> Option<T> {
        // SAFETY: the caller's promise.
        (!self.is_null()).then(|| unsafe { self.0.read_unaligned() })
    }

    /// Does nothing if it is null.
    pub fn write(self, value: T) {
        if !self.is_null() {
            // SAFETY: the caller's promise.
            unsafe { self.0.write_unaligned(value) }
        }
    }

    /// The elements of an array, read one at a time, so that nothing past the last one taken is touched.
    pub fn elements(self) -> impl Iterator<Item = T> {
        (0..).map_while(move |index| (!self.is_null()).then(|| Self(self.0.wrapping_add(index)).read())?)
    }

    /// Fills the start of an array.
    pub fn write_all(self, values: &[T]) {
        if !self.is_null() {
            // SAFETY: the caller's promise; `values` is the library's own memory.
            unsafe { ptr::copy_nonoverlapping(values.as_ptr().cast::<u8>(), self.0.cast(), size_of_val(values)) }
        }
    }
}

impl Pointer<u8> {
    /// The bytes of a buffer, for as long as the call lasts.
    pub fn bytes(&self, length: usize) -> &[u8] {
        // SAFETY: the caller's promise.
        if self.is_null() { &[] } else { unsafe { slice::from_raw_parts(self.0, length) } }
    }

    /// The bytes of a buffer that is to be written and not read.
    pub fn bytes_mut(&mut self, length: usize) -> &mut [u8] {
        // SAFETY: the caller's promise.
        if self.is_null() { &mut [] } else { unsafe { slice::from_raw_parts_mut(self.0, length) } }
    }

    pub fn skip(self, length: usize) -> Self {
        Self(self.0.wrapping_add(length))
    }

    /// The bytes up to a NUL, and no more than `limit`.
    pub fn string(self, limit: usize) -> Vec<u8> {
        self.elements().take(limit).take_while(|&byte| byte != 0).collect()
    }
}

/// A caller's structure, and how many bytes its version has.
#[derive(Clone, Copy)]
pub(super) struct CheckedStructure<T> {
    origin: Pointer<T>,
    length: usize,
    /// The caller's code page, if the StrucId was in EBCDIC.
    ebcdic: Option<CodePage>,
}

/// A copy of a caller's structure, with its text in ASCII and the initial values in the fields beyond its version.
pub(super) struct StructureCopy<T> {
    checked: CheckedStructure<T>,
    value: T,
}

impl<T: Structure> Pointer<T> {
    /// Checks StrucId and Version. `reason` is the structure's own.
    pub fn structure(self, reason: Reason) -> Result<CheckedStructure<T>, Failure> {
        let name = || std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
        let Some([id, version]) = Pointer(self.0.cast::<[[u8; 4]; 2]>()).read() else {
            return Err(reason.because(format!("the {} is a null pointer", name())));
        };
        let ebcdic = (id[0] >= 0x80).then(code_pages::ebcdic).transpose()?;
        let mut letters = id;
        ebcdic.inspect(|page| page.field_to_ascii(&mut letters));
        if letters != T::STRUC_ID {
            return Err(reason.because(format!("the {} has StrucId \"{}\"", name(), id.escape_ascii())));
        }
        let version = MQLONG::from_ne_bytes(version);
        let length = usize::try_from(version).ok().and_then(|version| T::LENGTHS.get(version.checked_sub(1)?));
        let Some(&length) = length.filter(|&&length| length > 0) else {
            return Err(reason.because(format!("the {} has no version {version}", name())));
        };
        Ok(CheckedStructure { origin: self, length, ebcdic })
    }

    /// The caller's own structure, without a copy, if it is valid and in ASCII. Nothing else may use it meanwhile.
    #[inline(always)]
    pub fn fields(&mut self) -> Option<Fields<'_>> {
        let [id, version] = Pointer(self.0.cast::<[[u8; 4]; 2]>()).read()?;
        let length = *T::LENGTHS.get((MQLONG::from_ne_bytes(version) as usize).wrapping_sub(1))?;
        // SAFETY: the caller's promise covers the length of the version.
        (id == T::STRUC_ID && length > 0).then(|| Fields(unsafe { slice::from_raw_parts_mut(self.0.cast(), length) }))
    }

    /// As [`Pointer::structure`], but if the structure may be left out, a null pointer gives one that has the
    /// initial values and is never written back.
    pub fn structure_if(self, needed: bool, reason: Reason) -> Result<CheckedStructure<T>, Failure> {
        if self.is_null() && !needed {
            Ok(CheckedStructure { origin: self, length: 0, ebcdic: None })
        } else {
            self.structure(reason)
        }
    }
}

impl<T: Argument> CheckedStructure<T> {
    /// Copies the structure as far as its version reaches. It cannot fail, so the compiler builds the copy in its final
    /// place.
    #[inline(always)]
    pub fn load(self) -> StructureCopy<T> {
        let mut copy = StructureCopy { checked: self, value: T::default() };
        match self.ebcdic {
            None => self.read_over(&mut copy.value),
            Some(page) => copy.value = in_ascii(self.read_ebcdic(page), page),
        }
        copy
    }

    fn read_over(self, value: &mut T) {
        // SAFETY: the caller's promise covers `length` bytes, `T` has at least as many, and any bytes are a valid `T`.
        unsafe { ptr::copy_nonoverlapping(self.origin.0.cast::<u8>(), ptr::from_mut(value).cast(), self.length) };
    }

    fn write(self, value: &T) {
        // SAFETY: these are the bytes that were read.
        unsafe { ptr::copy_nonoverlapping(ptr::from_ref(value).cast::<u8>(), self.origin.0.cast(), self.length) };
    }

    #[cold]
    fn read_ebcdic(self, page: CodePage) -> T {
        let mut value = T::default();
        value.text_fields().iter_mut().for_each(|field| page.field_from_ascii(field.bytes()));
        self.read_over(&mut value);
        value
    }

    /// A field that the call left alone keeps the caller's own bytes, whatever code page they were in.
    #[cold]
    fn write_ebcdic(self, mut value: T, page: CodePage) {
        let mut given = self.read_ebcdic(page);
        let mut understood = in_ascii(given, page);
        let before = given.text_fields().into_iter().zip(understood.text_fields());
        for (mut field, (mut given, mut understood)) in value.text_fields().into_iter().zip(before) {
            if field.bytes() == understood.bytes() {
                field.bytes().copy_from_slice(given.bytes());
            } else {
                page.field_from_ascii(field.bytes());
            }
        }
        self.write(&value);
    }
}

fn in_ascii<T: Argument>(mut value: T, page: CodePage) -> T {
    value.text_fields().iter_mut().for_each(|field| field.make_ascii(page));
    value
}

impl<T: Argument> StructureCopy<T> {
    /// Copies the structure back, as far as the caller's version reaches.
    pub fn write_back(&self) {
        match self.checked.ebcdic {
            None => self.checked.write(&self.value),
            Some(page) => self.checked.write_ebcdic(self.value, page),
        }
    }
}

impl<T> StructureCopy<T> {
    pub fn ebcdic(&self) -> Option<CodePage> {
        self.checked.ebcdic
    }

    /// The code page of the caller's own text.
    pub fn page(&self) -> CodePage {
        self.checked.ebcdic.unwrap_or_else(code_pages::ascii)
    }

    /// The CCSID that a value in this structure stands for.
    pub fn resolve_ccsid(&self, ccsid: MQLONG) -> MQLONG {
        resolve_ccsid(ccsid, self.checked.ebcdic)
    }

    /// What a pair of this structure's fields locates: by address, or else by offset from the structure's start.
    pub fn locate<P, U>(&self, address: *mut P, offset: MQLONG) -> Pointer<U> {
        self.checked.origin.locate(address, offset)
    }
}

impl Pointer<MQCD> {
    /// Reads the first `length` bytes of an MQCD, and takes the other fields from `rest`.
    pub fn read_start(self, length: usize, mut rest: MQCD) -> MQCD {
        let bytes = self.cast::<u8>();
        let bytes = bytes.bytes(length.min(size_of::<MQCD>()));
        // SAFETY: no more than the structure's size is written, and any bytes are a valid MQCD.
        unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), (&raw mut rest).cast(), bytes.len()) };
        rest
    }
}

impl<T> Pointer<T> {
    pub const NULL: Self = Self(ptr::null_mut());

    /// As [`StructureCopy::locate`], for the fields of the structure that this points at.
    pub fn locate<P, U>(self, address: *mut P, offset: MQLONG) -> Pointer<U> {
        match offset {
            _ if !address.is_null() => Pointer(address.cast()),
            0 => Pointer(ptr::null_mut()),
            offset => Pointer(self.0.wrapping_byte_offset(offset as isize).cast()),
        }
    }

    pub fn cast<U>(self) -> Pointer<U> {
        Pointer(self.0.cast())
    }
}

impl<T> Deref for StructureCopy<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for StructureCopy<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

#[inline]
pub(super) fn resolve_ccsid(ccsid: MQLONG, ebcdic: Option<CodePage>) -> MQLONG {
    if matches!(ccsid, MQCCSI_APPL | MQCCSI_Q_MGR) { ebcdic.unwrap_or_else(code_pages::ascii).ccsid() } else { ccsid }
}

/// A length or count, which cannot be negative.
pub(super) fn count(value: MQLONG, reason: Reason, what: &str) -> Result<usize, Failure> {
    usize::try_from(value).map_err(|_| reason.because(format!("{what} cannot be {value}")))
}

/// Checks a BufferLength and its Buffer.
pub(super) fn buffer_length(length: MQLONG, buffer: Pointer<u8>) -> Result<usize, Failure> {
    let length = count(length, Reason::BUFFER_LENGTH_ERROR, "BufferLength")?;
    buffer.required_for(length, Reason::BUFFER_ERROR, "Buffer")?;
    Ok(length)
}

/// The library's own copy of a structure, in the form that [`Pointer::fields`] gives a caller's.
pub(super) fn fields_of<T: Structure>(structure: &mut T) -> Fields<'_> {
    // SAFETY: the bytes are those of `structure`, for which any bytes are valid. `Fields` reads only named fields.
    Fields(unsafe { slice::from_raw_parts_mut(ptr::from_mut(structure).cast(), size_of::<T>()) })
}
