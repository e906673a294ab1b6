//! The journal. The first byte says whether the input is the sectors of its files, a snapshot's stream, or the engine's
//! records. Checksums are made right, unless the input says otherwise, so that the fuzzer gets past them.

#![no_main]

use std::time::Duration;

use once_cell::sync::Lazy;
use openmqi_admin::Command;
use openmqi_engine::Record;
use openmqi_fuzz::{
    FuzzedQueueManager, Input, StoredRecords, commands, object, put, round_trip, samples, subscription, target,
};
use openmqi_journal::{Batch, Disk, FakeDisk, File, Journal, Key, SECTOR_BYTES, Sizes};
use openmqi_model::Name;
use openmqi_protocol::{PutOptions, SubscribeOptions};
use openmqi_runtime::host;

target!(run, seeds, "OMQIJRNL");

const SIZES: Sizes = Sizes { first_segment: 4096, full_segment: 4096, compaction_slack: 2048, spare: 4096 };
/// A sector's layout, from `docs/journal.md`.
const PAYLOAD: usize = 496;
const STAMP_MASK: u64 = 0x9d4f_6d71_a35c_e1b7;
const SIGNATURE: usize = 12;

/// Every kind of record but the sealed ones.
static RECORDS: Lazy<StoredRecords> = Lazy::new(|| {
    let mut manager = FuzzedQueueManager::start();
    let id = manager.connect();
    manager.call(id, subscription(1, "mine", "shop/+", "n > 1", SubscribeOptions::DURABLE)).unwrap();
    for (to, options) in [("Q", PutOptions::empty()), ("R", PutOptions::empty()), ("shop/a", PutOptions::RETAIN)] {
        let mut message = samples::messages().remove(1);
        manager.call(id, put(object(to), message.clone(), options)).unwrap();
        (message.descriptor.persistence, message.descriptor.expiry) = (0, 100);
        manager.call(id, put(object(to), message, PutOptions::empty())).unwrap();
    }
    for command in commands(samples::COMMANDS).into_iter().take(15) {
        let _ = manager.execute(command);
    }
    manager.stop()
});

fn run(mut input: Input) {
    match input.byte() {
        b'F' => files(&disk_of(input)),
        b'S' => stream(input),
        kind @ (b'R' | b'D' | b'V') => records(input, kind),
        _ => {}
    }
}

fn name_of(file: u8) -> String {
    if file == 0 { "snapshot".into() } else { format!("log-{file:012}") }
}

/// Each sector is its file, what is wrong with it, its run, and the two halves of its payload less trailing zeros.
fn disk_of(mut input: Input) -> FakeDisk {
    // A new journal's manifest asks for nothing that a later state lacks.
    let disk = FakeDisk::default();
    Journal::open_with(disk.clone(), SIZES).unwrap();
    disk.remove(&name_of(1)).unwrap();
    while !input.is_empty() {
        let (number, flaw, run) = (input.byte() % 8, input.byte(), input.byte());
        let file = disk.open(&name_of(number)).or_else(|_| disk.create(&name_of(number))).unwrap();
        let (offset, mut sector) = (file.size().unwrap(), Vec::new());
        for end in [PAYLOAD / 2, PAYLOAD] {
            sector.extend(input.counted());
            sector.resize(end, 0);
        }
        sector.extend(u32::from(run).to_le_bytes());
        let position = (offset / SECTOR_BYTES as u64) as u32;
        let mut checksum = crc32fast::Hasher::new_with_initial(position ^ u32::from(number).reverse_bits());
        checksum.update(&sector);
        sector.extend(checksum.finalize().to_le_bytes());
        sector.extend((u64::from(number) ^ STAMP_MASK).to_le_bytes());
        match flaw {
            0 => {}
            1 => sector.fill(0),
            2 => sector.truncate(100),
            at => sector[usize::from(at) * 2] ^= if at % 2 == 0 { 1 } else { 0xff },
        }
        file.write(offset, &sector).unwrap();
    }
    disk
}

fn contents(journal: &Journal<FakeDisk>) -> Vec<(Key, Vec<u8>)> {
    journal.snapshot().values().collect::<Result<_, _>>().expect("what was recovered should be readable")
}

fn batch(id: u64, length: usize) -> Batch {
    let mut batch = Batch::default();
    batch.set(Key { kind: 1, id }, |value| value.extend(vec![7; length]));
    batch.remove(Key { kind: 1, id: id + 1 });
    batch
}

/// A journal that opens takes another batch, and opens again with the same values.
fn append_and_reopen(disk: &FakeDisk, mut journal: Journal<FakeDisk>) {
    if journal.append(&[batch(1, 9)]).is_ok() {
        let before = contents(&journal);
        drop(journal);
        assert!(contents(&Journal::open_with(disk.clone(), SIZES).expect("it should open again")) == before);
    }
}

fn files(disk: &FakeDisk) {
    let _ = host::check(disk, |_| {});
    let into = FakeDisk::default();
    let mut salvaged = Journal::open_with(into.clone(), SIZES).unwrap();
    if openmqi_journal::salvage(disk, &mut salvaged, |_| {}).is_ok() {
        append_and_reopen(&into, salvaged);
    }
    if let Ok(journal) = Journal::open_with(disk.clone(), SIZES) {
        append_and_reopen(disk, journal);
    }
}

fn stream(mut input: Input) {
    let mut stream = input.take(SIGNATURE).to_vec();
    while !input.is_empty() {
        let piece = input.counted();
        stream.extend([&(piece.len() as u64).to_le_bytes()[..], &crc32fast::hash(piece).to_le_bytes(), piece].concat());
    }
    for stream in [&stream[..], &[&stream[..stream.len().min(SIGNATURE)], &stream[stream.len().min(24)..]].concat()] {
        let disk = FakeDisk::default();
        let mut journal = Journal::open_with(disk.clone(), SIZES).unwrap();
        if journal.install(stream).is_ok() {
            append_and_reopen(&disk, journal);
        }
    }
}

/// The input's records take the place of those of a valid queue manager. They go to an engine and not to a host, which
/// would look for keys in the folder that they name. `V` salvages them instead, and `D` adds the displays, which are
/// slow.
fn records(mut input: Input, kind: u8) {
    static DISPLAYS: Lazy<Vec<Command>> = Lazy::new(|| commands(samples::DISPLAYS));
    let mut records = RECORDS.clone();
    while let Some((id, record)) = input.decode::<(u64, Record)>() {
        round_trip(&record);
        records.insert((record.kind(), id), record);
    }
    if kind == b'V' {
        let (disk, mut batch) = (FakeDisk::default(), Batch::default());
        for (&(kind, id), record) in &records {
            batch.set(Key { kind: kind as u8, id }, |value| borsh::to_writer(value, record).unwrap());
        }
        Journal::open_with(disk.clone(), SIZES).unwrap().append(&[batch]).unwrap();
        let _ = host::salvage(Name::new("QM"), &disk, FakeDisk::default(), |_| {});
    } else if let Ok(mut manager) = FuzzedQueueManager::restore(records) {
        DISPLAYS.iter().filter(|_| kind == b'D').for_each(|command| drop(manager.execute(command.clone())));
        let id = manager.connect();
        for to in ["Q", "W", "R", "shop/a"] {
            let _ = manager.call(id, put(object(to), samples::message(b"        ", "m"), PutOptions::empty()));
        }
        manager.drain("Q");
        manager.pass(Duration::from_secs(3600));
        manager.stop();
    }
}

/// The reverse of [`disk_of`].
fn sectors_of(disk: &FakeDisk) -> Vec<u8> {
    let mut seed = vec![b'F'];
    for (number, file) in (0..8).filter_map(|number| Some((number, disk.open(&name_of(number)).ok()?))) {
        let mut bytes = vec![0; file.size().unwrap() as usize];
        file.read(0, &mut bytes).unwrap();
        for sector in bytes.chunks(SECTOR_BYTES) {
            let is_live = sector.ends_with(&(u64::from(number) ^ STAMP_MASK).to_le_bytes());
            seed.extend([number, u8::from(!is_live), sector[PAYLOAD]]);
            for half in sector[..PAYLOAD].chunks(PAYLOAD / 2) {
                let length = half.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
                seed.extend([&[length as u8], &half[..length]].concat());
            }
        }
    }
    seed
}

fn seeds() -> Vec<Vec<u8>> {
    let (disk, mut seeds) = (FakeDisk::default(), Vec::new());
    let mut journal = Journal::open_with(disk.clone(), SIZES).unwrap();
    for step in 0..14 {
        let index = journal.append(&[batch(step % 3, if step == 2 { 600 } else { 5 })]).unwrap();
        if step == 4 {
            journal.truncate_after(index - 1).unwrap();
        }
        while let Some(task) = journal.poll_task() {
            journal.finish(task.run()).unwrap();
        }
        seeds.push(sectors_of(&disk));
        let copy = disk_of(Input(&seeds[seeds.len() - 1][1..]));
        assert!(contents(&Journal::open_with(copy, SIZES).unwrap()) == contents(&journal), "the layout has changed");
    }

    let mut stream = Vec::new();
    journal.snapshot().write_to(&mut stream).unwrap();
    let mut rest = Input(&stream);
    let mut seed = [b"S", rest.take(SIGNATURE)].concat();
    while let Some((length, _checksum)) = rest.decode::<(u64, u32)>() {
        seed.extend([&[length as u8], rest.take(length as usize)].concat());
    }
    seeds.push(seed);

    for (&(_, id), record) in RECORDS.iter() {
        seeds.extend([b'R', b'D', b'V'].map(|kind| borsh::to_vec(&(kind, id, record)).unwrap()));
    }
    seeds
}
