//! What holds for every code page. The `code_pages` suite compares each mapping with ICU.

use super::characters::single_byte_ccsids;
use super::*;

fn page(ccsid: i32) -> CodePage {
    CodePage::find(ccsid, MQENC_NORMAL).unwrap()
}

#[test]
fn a_direct_conversion_is_the_same_as_one_through_unicode() {
    for source in single_byte_ccsids().map(page) {
        for target in single_byte_ccsids().chain([1208]).map(page).filter(|&target| target != source) {
            for byte in (0..=u8::MAX).filter(|&byte| byte != 0x15 || !source.is_ebcdic()) {
                let expected = source.transcode(page(1200), &[byte]).and_then(|it| page(1200).transcode(target, &it));
                assert_eq!(source.transcode(target, &[byte]), expected, "{byte:#04X} from {source:?} to {target:?}");
            }
        }
    }
}

#[test]
fn characters_are_where_ibm_has_them() {
    for (ccsid, text, bytes) in [
        (278, "\\É", &b"\x71\xE0"[..]),
        (1143, "\\É", b"\x71\xE0"),
        (285, "¯", b"\xA1"),
        (871, "Þþ", b"\x4A\xC0"),
        (930, "\\~¥", b"\xB2\xA0\x5B"),
        (939, "\\~¥", b"\xE0\xA1\xB2"),
        (1399, "aか\u{309A}かa", b"\x81\x0E\xEC\xB5\x44\x86\x0F\x81"),
        (5348, "€", b"\x80"),
    ] {
        assert_eq!(page(ccsid).encode(text).unwrap(), bytes, "{ccsid}");
        assert_eq!(page(ccsid).decode(bytes).unwrap(), text, "{ccsid}");
    }
}

#[test]
fn every_single_byte_page_has_all_of_ascii() {
    let ascii: String = ('\0'..='\x7F').collect();
    for page in single_byte_ccsids().map(page) {
        assert_eq!(page.decode(&page.encode(&ascii).unwrap()).unwrap(), ascii, "{page:?}");
    }
}

#[test]
fn newline_becomes_line_feed_only_outside_ebcdic() {
    for (from, to, given, expected) in [
        (1047, 819, &b"\x15\x25"[..], &b"\n\n"[..]),
        (37, 1208, b"\x15\x25", b"\n\n"),
        (930, 1208, b"\x15\x25", b"\n\n"),
        (1208, 1047, b"\n", b"\x25"),
        (819, 500, b"\n\x85", b"\x25\x15"),
        (37, 500, b"\x15\x25", b"\x15\x25"),
        (37, 939, b"\x15\x25", b"\x15\x25"),
        (939, 37, b"\x15\x25", b"\x15\x25"),
    ] {
        assert_eq!(page(from).transcode(page(to), given).unwrap(), expected, "{from} to {to}");
    }
}

#[test]
fn fields_are_a_bijection_with_the_invariant_characters_right() {
    let invariant = "\0 ABCXYZabcxyz0189./_%";
    for ccsid in CodePage::every_ebcdic().map(CodePage::ccsid) {
        let all: Vec<u8> = (0..=u8::MAX).collect();
        let mut field = all.clone();
        page(ccsid).field_to_ascii(&mut field);
        page(ccsid).field_from_ascii(&mut field);
        assert_eq!(field, all, "{ccsid}");
        let mut field = page(ccsid).encode(invariant).unwrap().into_owned();
        page(ccsid).field_to_ascii(&mut field);
        assert_eq!(field, invariant.as_bytes(), "{ccsid}");
    }
}

#[test]
fn wide_text_round_trips_and_is_cut_between_characters() {
    for ccsid in [930, 933, 935, 937, 939, 1390, 1399, 943, 1386, 1200, 13488, 17584, 1208] {
        let text = if matches!(ccsid, 1200 | 1208) { "a日本\u{1F600}b中" } else { "a日本b中" };
        let bytes = page(ccsid).encode(text).unwrap();
        assert_eq!(page(ccsid).decode(&bytes).unwrap(), text);
        assert_eq!(page(ccsid).cut(&bytes, bytes.len()), bytes);
        for room in 0..bytes.len() {
            let cut = page(ccsid).cut(&bytes, room);
            let start = page(ccsid).decode(&cut).unwrap();
            assert!(text.starts_with(&*start) && cut.len() <= room && cut.len() + 4 > room, "{ccsid} in {room}");
            assert_eq!(page(ccsid).encode(&start).unwrap(), cut);
        }
    }
}

#[test]
fn nothing_is_substituted_or_dropped() {
    for (from, to, given) in [
        (1208, 37, "€".as_bytes()),
        (1208, 819, "\u{1F600}".as_bytes()),
        (1208, 930, "a\u{E0041}".as_bytes()),
        (1208, 943, "한".as_bytes()),
        (1208, 819, b"\xC3"),
        (1208, 819, b"\xC0\x80"),
        (1208, 819, b"\xE0\x82\xA0"),
        (1208, 819, b"\xC3a"),
        (1200, 1208, b"\xD8\x00"),
        (1200, 1208, b"\0a\0"),
        (367, 1208, b"\x81"),
        (1208, 930, b"\x0E"),
        (930, 1208, b"\x0E\0\xC1\x0F"),
        (1399, 1208, b"\x41"),
        (939, 1208, b"\x0E\x45"),
    ] {
        assert_eq!(page(from).transcode(page(to), given), Err(Unconvertible), "{given:X?} from {from} to {to}");
    }
}
