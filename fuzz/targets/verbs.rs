//! The C verbs, on the queue manager in memory. An input is a series of calls.
//!
//! A structure is its initial value with some words overwritten. Its pointers are then made valid, as a caller
//! promises, and it is cut to its version. Every structure, string and buffer ends at a guard page.

#![no_main]

use std::ffi::c_void;
use std::ptr::{self, null_mut};
use std::{env, panic, process, slice};

use once_cell::sync::Lazy;
use openmqi_abi::*;
use openmqi_fuzz::samples::{self, CCSIDS};
use openmqi_fuzz::{Input, target};
use openmqi_model::CodePage;

target!(run, seeds, "MQHRF2 MQSTR MQADMIN usr.% Root.MQMD.Priority JMSType a/# n>1");

const SLOTS: usize = 16;
/// A slot and its guard each take this much, which is a multiple of any page size.
const SLOT_BYTES: usize = 64 << 10;
const VERBS: u8 = 24;
const QUEUES: [&str; 4] = ["SYSTEM.DEFAULT.MODEL.QUEUE", "DEV.QUEUE.1", "DEV.BASE.TOPIC", ""];

/// Calls a verb and gives whether it succeeded. Every argument is an integer or a pointer.
macro_rules! call {
    ($verb:ident($($argument:expr),*)) => {{
        let (mut completion, mut reason) = (-1, -1);
        unsafe extern "C" {
            fn $verb();
        }
        let verb = $verb as unsafe extern "C" fn();
        let arguments = [$($argument as usize,)* &raw mut completion as usize, &raw mut reason as usize];
        invoke(verb, &arguments);
        succeeded(completion, reason)
    }};
}

fn succeeded(completion: MQLONG, reason: MQLONG) -> bool {
    assert!(reason != MQRC_UNEXPECTED_ERROR && (completion == MQCC_OK) == (reason == MQRC_NONE), "{reason}");
    completion != MQCC_FAILED
}

/// On 64-bit Linux each argument has a register or a word to itself, and a function ignores those beyond its own.
fn invoke(verb: unsafe extern "C" fn(), arguments: &[usize]) {
    type W = usize;
    let [a, b, c, d, e, f, g, h, i, j, k] = std::array::from_fn(|at| arguments.get(at).copied().unwrap_or(0));
    // SAFETY: as above, and every pointer is null or points at as much as is claimed for it.
    unsafe {
        let verb =
            std::mem::transmute::<unsafe extern "C" fn(), unsafe extern "C" fn(W, W, W, W, W, W, W, W, W, W, W)>(verb);
        verb(a, b, c, d, e, f, g, h, i, j, k);
    }
}

/// The address of the slots. Making them also prepares the library.
static ARENA: Lazy<usize> = Lazy::new(|| {
    for (name, _) in
        env::vars_os().filter(|(name, _)| ["MQ", "OPENMQI"].iter().any(|it| name.to_string_lossy().starts_with(it)))
    {
        // SAFETY: no other thread reads the environment.
        unsafe { env::remove_var(name) };
    }
    // SAFETY: as above.
    unsafe { env::set_var("OPENMQI_EMBEDDED", "memory") };
    // The library's first call sets a hook that keeps panics quiet.
    call!(MQCMIT(0));
    panic::set_hook(Box::new(|info| {
        eprintln!("{info}\n{}", std::backtrace::Backtrace::capture());
        process::abort();
    }));
    // SAFETY: a new mapping, and changes within it.
    unsafe {
        let start = libc::mmap(null_mut(), 2 * SLOTS * SLOT_BYTES, 0, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS, -1, 0);
        for slot in 0..SLOTS {
            let slot = start.byte_add(2 * slot * SLOT_BYTES);
            assert_eq!(libc::mprotect(slot, SLOT_BYTES, libc::PROT_READ | libc::PROT_WRITE), 0);
        }
        start as usize
    }
});

extern "C" fn never_called() {}

struct FuzzedProgram<'a> {
    input: Input<'a>,
    /// How many slots the current call has taken.
    used: usize,
    hconn: MQHCONN,
    objects: [MQHOBJ; 4],
    messages: [MQHMSG; 3],
}

fn bytes_of<T>(value: &mut T) -> &mut [u8] {
    // SAFETY: the MQI's structures are plain data, for which any bytes are valid.
    unsafe { slice::from_raw_parts_mut(ptr::from_mut(value).cast(), size_of::<T>()) }
}

impl FuzzedProgram<'_> {
    fn place(&mut self, bytes: &[u8]) -> *mut c_void {
        assert!(self.used < SLOTS && bytes.len() <= SLOT_BYTES);
        let at = (*ARENA + (2 * self.used + 1) * SLOT_BYTES - bytes.len()) as *mut u8;
        self.used += 1;
        // SAFETY: it lies within a slot.
        unsafe { at.copy_from(bytes.as_ptr(), bytes.len()) };
        at.cast()
    }

    /// A length and a buffer. Either may be wrong in a way that a verb can tell.
    fn buffer(&mut self) -> (MQLONG, *mut c_void) {
        let form = self.input.byte();
        let mut bytes = self.input.counted().to_vec();
        for _ in 0..form % 4 {
            bytes.extend(self.input.counted());
        }
        match form {
            255 => (-1, self.place(&[])),
            254 => (bytes.len() as MQLONG, null_mut()),
            _ => (bytes.len() as MQLONG, self.place(&bytes)),
        }
    }

    fn string(&mut self) -> MQCHARV {
        let form = self.input.byte();
        if form == 0 {
            return MQCHARV::default();
        }
        let mut bytes = self.input.counted().to_vec();
        let ccsid = if form & 2 == 0 { MQCCSI_APPL } else { self.input.pick(&CCSIDS) };
        let mut length = bytes.len() as MQLONG;
        if form & 4 != 0 {
            bytes.resize(bytes.len().next_multiple_of(2) + 2, 0);
            length = if form & 8 == 0 { MQVS_NULL_TERMINATED } else { -2 };
        }
        let size = if form & 16 == 0 { bytes.len() as MQLONG } else { -MQLONG::from(form >> 7) };
        let address = if form & 32 == 0 { self.place(&bytes) } else { null_mut() };
        MQCHARV { VSPtr: address, VSOffset: 0, VSBufSize: size, VSLength: length, VSCCSID: ccsid }
    }

    fn name(&mut self) -> *mut c_void {
        let mut name = self.string();
        self.place(bytes_of(&mut name))
    }

    /// Up to three records of `size` bytes each, or none.
    fn records(&mut self, count: MQLONG, size: usize) -> *mut c_void {
        let mut bytes = self.input.counted().to_vec();
        let is_absent = bytes.is_empty();
        bytes.resize(count.max(0) as usize * size, 0);
        if is_absent { null_mut() } else { self.place(&bytes) }
    }

    fn overwrite(&mut self, bytes: &mut [u8]) {
        for _ in 0..self.input.byte() % 8 {
            let at = (usize::from(self.input.byte()) | usize::from(self.input.byte()) << 8) * 4 % bytes.len();
            bytes[at..at + 4].copy_from_slice(&self.input.integer().to_ne_bytes());
        }
    }

    fn structure<T: Structure>(&mut self, mut value: T, fix_pointers: impl FnOnce(&mut Self, &mut T)) -> *mut c_void {
        let form = self.input.byte();
        let latest = T::LENGTHS.len() as MQLONG;
        bytes_of(&mut value)[4..8].copy_from_slice(&(latest - MQLONG::from(form % 16) % latest).to_ne_bytes());
        self.overwrite(bytes_of(&mut value));
        fix_pointers(self, &mut value);
        let bytes = bytes_of(&mut value);
        if form >> 4 == 14 {
            CodePage::find(1047, MQENC_NATIVE).unwrap().field_from_ascii(&mut bytes[..4]);
        }
        let version = MQLONG::from_ne_bytes(bytes[4..8].try_into().unwrap());
        let length = T::LENGTHS.get((version as usize).wrapping_sub(1)).map_or(8, |&length| length.max(8));
        if form == 255 { null_mut() } else { self.place(&bytes[..length]) }
    }

    /// Makes a structure that holds no pointer.
    fn plain<T: Structure>(&mut self) -> *mut c_void {
        self.structure(T::default(), |_, _| {})
    }

    fn od(&mut self) -> *mut c_void {
        let (name, mut od) = (self.input.pick(&QUEUES), MQOD::default());
        od.ObjectName[..name.len()].copy_from_slice(name.as_bytes());
        od.ObjectType = if QUEUES[..2].contains(&name) { MQOT_Q } else { MQOT_TOPIC };
        self.structure(od, |this, od| {
            (od.ObjectString, od.SelectionString, od.ResObjectString) = (this.string(), this.string(), this.string());
            (od.RecsPresent, od.ObjectRecOffset, od.ResponseRecOffset) = (od.RecsPresent % 4, 0, 0);
            od.ObjectRecPtr = this.records(od.RecsPresent, size_of::<MQOR>());
            od.ResponseRecPtr = this.records(od.RecsPresent, size_of::<MQRR>());
        })
    }

    fn pmo(&mut self) -> *mut c_void {
        self.structure(MQPMO::default(), |this, pmo| {
            (pmo.OriginalMsgHandle, pmo.NewMsgHandle, pmo.Context) = (this.message(), this.message(), this.object());
            (pmo.RecsPresent, pmo.PutMsgRecOffset, pmo.ResponseRecOffset) = (pmo.RecsPresent % 4, 0, 0);
            let sizes = [24, 24, 24, 4, 32].into_iter().enumerate();
            let size = sizes.filter(|(bit, _)| pmo.PutMsgRecFields >> bit & 1 != 0).map(|(_, size)| size).sum();
            pmo.PutMsgRecPtr = this.records(pmo.RecsPresent, size);
            pmo.ResponseRecPtr = this.records(pmo.RecsPresent, size_of::<MQRR>());
        })
    }

    /// Makes an MQGMO with which the get never waits.
    fn gmo(&mut self) -> *mut c_void {
        self.structure(MQGMO::default(), |this, gmo| {
            gmo.MsgHandle = this.message();
            gmo.WaitInterval = if gmo.WaitInterval < MQWI_UNLIMITED { gmo.WaitInterval } else { 0 };
        })
    }

    fn object(&mut self) -> MQHOBJ {
        self.input.pick(&self.objects)
    }

    fn message(&mut self) -> MQHMSG {
        self.input.pick(&self.messages)
    }

    fn step(&mut self) {
        self.used = 0;
        let (hconn, out) = (self.hconn, self.place(&[0; 4]));
        let (verb, which) = (self.input.byte() % VERBS, usize::from(self.input.byte()));
        let (hobj, hmsg) = (self.objects[which % 4], self.messages[which % 2 + 1]);
        let (place, other) = (&raw mut self.objects[which % 4], &raw mut self.objects[(which + 1) % 4]);
        let (length, buffer) = self.buffer();
        match verb {
            0 => call!(MQPUT(hconn, hobj, self.plain::<MQMD>(), self.pmo(), length, buffer)),
            1 => call!(MQPUT1(hconn, self.od(), self.plain::<MQMD>(), self.pmo(), length, buffer)),
            2 => call!(MQGET(hconn, hobj, self.plain::<MQMD>(), self.gmo(), length, buffer, out)),
            3 => call!(MQOPEN(hconn, self.od(), self.input.integer(), place)),
            4 => call!(MQCLOSE(hconn, place, self.input.integer())),
            5 | 6 => {
                let ((selectors, selector), (integers, integer)) = (self.buffer(), self.buffer());
                let (selectors, integers) = (selectors.div_euclid(4), integers.div_euclid(4));
                if verb == 5 {
                    call!(MQINQ(hconn, hobj, selectors, selector, integers, integer, length, buffer))
                } else {
                    call!(MQSET(hconn, hobj, selectors, selector, integers, integer, length, buffer))
                }
            }
            7 => {
                let sd = self.structure(MQSD { Options: MQSO_CREATE | MQSO_MANAGED, ..MQSD::default() }, |this, sd| {
                    (sd.ObjectString, sd.SubName, sd.SubUserData) = (this.string(), this.string(), this.string());
                    (sd.SelectionString, sd.ResObjectString) = (this.string(), this.string());
                });
                call!(MQSUB(hconn, sd, place, other))
            }
            8 => call!(MQSUBRQ(hconn, hobj, self.input.byte(), self.plain::<MQSRO>())),
            9 => {
                let (smpo, name, pd) = (self.plain::<MQSMPO>(), self.name(), self.plain::<MQPD>());
                call!(MQSETMP(hconn, hmsg, smpo, name, pd, 1 << (self.input.byte() % 12), length, buffer))
            }
            10 => {
                let impo = self.structure(MQIMPO::default(), |this, impo| impo.ReturnedName = this.string());
                let kind = (1 << (self.input.byte() % 12) & !1 as MQLONG).to_ne_bytes();
                call!(MQINQMP(
                    hconn,
                    hmsg,
                    impo,
                    self.name(),
                    self.plain::<MQPD>(),
                    self.place(&kind),
                    length,
                    buffer,
                    out
                ))
            }
            11 => call!(MQDLTMP(hconn, hmsg, self.plain::<MQDMPO>(), self.name())),
            12 => call!(MQMHBUF(
                hconn,
                hmsg,
                self.plain::<MQMHBO>(),
                self.name(),
                self.plain::<MQMD>(),
                length,
                buffer,
                out
            )),
            13 => call!(MQBUFMH(hconn, hmsg, self.plain::<MQBMHO>(), self.plain::<MQMD>(), length, buffer, out)),
            14 => {
                let place = &raw mut self.messages[1];
                call!(MQDLTMH(hconn, place, self.plain::<MQDMHO>()))
                    && call!(MQCRTMH(hconn, self.plain::<MQCMHO>(), place))
            }
            15 => {
                let cbd = self.structure(MQCBD::default(), |_, cbd| {
                    (cbd.CallbackFunction, cbd.CallbackName) = (never_called as MQPTR, [0; 128]);
                });
                call!(MQCB(hconn, self.input.integer(), cbd, hobj, self.plain::<MQMD>(), self.gmo()))
            }
            // Starting would make a thread, or wait.
            16 => call!(MQCTL(hconn, self.input.integer() & !(MQOP_START | MQOP_START_WAIT), self.plain::<MQCTLO>())),
            17 => {
                let sts = self.structure(MQSTS::default(), |this, sts| {
                    (sts.ObjectString, sts.SubName) = (this.string(), this.string());
                });
                call!(MQSTAT(hconn, self.input.byte(), sts))
            }
            18 => {
                let (from, to, (room, target)) = (self.input.pick(&CCSIDS), self.input.pick(&CCSIDS), self.buffer());
                call!(MQXCNVC(hconn, self.input.integer(), from, length, buffer, to, room, target, out))
            }
            19 => call!(MQBEGIN(hconn, self.plain::<MQBO>())),
            20 if which % 2 == 0 => call!(MQCMIT(hconn)),
            20 => call!(MQBACK(hconn)),
            21 => self.connect_locally(),
            22 => self.describe_a_channel(out),
            _ => {
                let mut bag = MQHB_UNUSABLE_HBAG;
                let (room, target) = self.buffer();
                call!(mqCreateBag(which, &raw mut bag));
                call!(mqBufferToBag(MQHB_NONE, length, buffer, bag));
                call!(mqAddString(bag, self.input.integer(), length.max(0), buffer));
                call!(mqBagToBuffer(MQHB_NONE, bag, room, target, out));
                call!(mqDeleteBag(&raw mut bag))
            }
        };
    }

    /// With no channel and no table. With an MQCSP the name is wrong, since hashing a password takes too long.
    fn connect_locally(&mut self) -> bool {
        let csp = self.structure(MQCSP::default(), |this, csp| {
            ((csp.CSPUserIdLength, csp.CSPUserIdPtr), csp.CSPUserIdOffset) = (this.buffer(), 0);
            ((csp.CSPPasswordLength, csp.CSPPasswordPtr), csp.CSPPasswordOffset) = (this.buffer(), 0);
            (csp.InitialKeyPtr, csp.InitialKeyOffset, csp.TokenPtr, csp.TokenOffset) = (null_mut(), 0, null_mut(), 0);
        });
        let cno = self.structure(MQCNO { Options: MQCNO_HANDLE_SHARE_BLOCK, ..MQCNO::default() }, |_, cno| {
            let MQCNO { StrucId, Version, Options, ConnTag, ApplName, .. } = *cno;
            *cno = MQCNO {
                StrucId,
                Version,
                Options,
                ConnTag,
                ApplName,
                SecurityParmsPtr: csp.cast(),
                ..MQCNO::default()
            };
        });
        let (name, mut hconn) = (self.place(if csp.is_null() { b"\0" } else { b"OTHER\0" }), 0);
        call!(MQCONNX(name, cno, &raw mut hconn)) && hconn != self.hconn && call!(MQDISC(&raw mut hconn))
    }

    /// The MQCD and MQSCO are read, and then the MQCSP is refused, before anything is dialled.
    fn describe_a_channel(&mut self, hconn: *mut c_void) -> bool {
        let mut cd = MQCD::client_conn_default();
        cd.ChannelName[0] = b'C';
        self.overwrite(bytes_of(&mut cd));
        for field in [&mut cd.ConnectionName[..], &mut cd.ShortConnectionName] {
            field.fill(0);
            field[..12].copy_from_slice(b"127.0.0.1(0)");
        }
        (cd.SSLPeerNameLength, cd.SSLPeerNamePtr) = self.buffer();
        let version = usize::from(self.input.byte()) % CD_LENGTHS.len();
        cd.Version = version as MQLONG + 1;
        let sco = self.structure(MQSCO::default(), |_, sco| {
            (sco.KeyRepository, sco.AuthInfoRecPtr, sco.AuthInfoRecOffset) = ([0; 256], null_mut(), 0);
            (sco.KeyRepoPasswordPtr, sco.KeyRepoPasswordOffset) = (null_mut(), 0);
            (sco.HTTPSKeyStorePtr, sco.HTTPSKeyStoreOffset) = (null_mut(), 0);
        });
        let mut csp = MQCSP { AuthenticationType: -1, ..MQCSP::default() };
        let mut cno = MQCNO {
            Version: MQCNO_VERSION_5,
            ClientConnPtr: self.place(&bytes_of(&mut cd)[..CD_LENGTHS[version] as usize]),
            SSLConfigPtr: sco.cast(),
            SecurityParmsPtr: &raw mut csp,
            ..MQCNO::default()
        };
        assert!(!call!(MQCONNX(c"".as_ptr(), &raw mut cno, hconn)));
        false
    }
}

fn run(input: Input) {
    Lazy::force(&ARENA);
    let (mut hconn, mut objects, mut messages) = (0, [MQHO_NONE; 4], [MQHM_NONE; 3]);
    assert!(call!(MQCONN(c"".as_ptr(), &raw mut hconn)));
    let (mut od, mut cmho) = (MQOD::default(), MQCMHO::default());
    od.ObjectName[..QUEUES[0].len()].copy_from_slice(QUEUES[0].as_bytes());
    let options = MQOO_INPUT_SHARED | MQOO_BROWSE | MQOO_OUTPUT | MQOO_INQUIRE | MQOO_SET | MQOO_SET_ALL_CONTEXT;
    assert!(call!(MQOPEN(hconn, &raw mut od, options, &raw mut objects[0])));
    for message in &mut messages[1..] {
        assert!(call!(MQCRTMH(hconn, &raw mut cmho, ptr::from_mut(message))));
    }

    let mut program = FuzzedProgram { input, used: 0, hconn, objects, messages };
    while !program.input.is_empty() {
        program.step();
    }
    // The queue manager outlives the input, so leave it little.
    call!(MQBACK(hconn));
    for object in &mut program.objects {
        call!(MQCLOSE(hconn, ptr::from_mut(object), MQCO_REMOVE_SUB));
    }
    assert!(call!(MQDISC(&raw mut hconn)));
}

fn seeds() -> Vec<Vec<u8>> {
    let word = |index: u8, bytes: &[u8]| [&[index, 0], bytes].concat();
    let get = [&[2, 0, 0, 40][..], &[0; 40], &[0, 0, 0, 1], &word(2, &MQGMO_CONVERT.to_le_bytes()), &[1]].concat();
    let mut seeds: Vec<_> = (0..VERBS).map(|verb| [&[verb, 0, 0, 4][..], b"text", &[0; 24]].concat()).collect();
    for message in samples::messages() {
        let mut body = vec![3];
        let mut pieces = message.body.chunks(255);
        for piece in (0..4).map(|_| pieces.next().unwrap_or_default()) {
            body.extend([&[piece.len() as u8], piece].concat());
        }
        let format = message.descriptor.data.format.0;
        let md = [vec![0, 2], word(8, &format[..4]), word(9, &format[4..])].concat();
        seeds.push([&[0, 0][..], &body, &md, &[0; 7], &get].concat());
        seeds.push([&[13, 0][..], &body, &[0, 0], &md, &[12, 0], &body, b"\0\0\x01\x01%\0\0"].concat());
    }
    let set = b"\x09\0\0\x04text\0\0\x01\x01n\0\0\x0a";
    seeds.push(
        [set, &b"\x0a\0\0\x04....\0\0\x01\x03...\0\x01\x01%\0\0"[..], b"\0\0\0\0\0\0\0\0\0\x01\0\0\0", &get].concat(),
    );
    seeds.push(
        b"\x07\x01\0\0\0\0\x01\x03a/#\x01\x01S\x01\x01u\x01\x03n>1\x01\x02..\x01\0\0\x01m\x03\0\0\x01\x03a/b".into(),
    );
    seeds.push([&b"\x05\0\0\x30"[..], &[0; 48], b"\0\x08\x03\0\0\0\xe0\x07\0\0\0\x04...."].concat());
    seeds
}
