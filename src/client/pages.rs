//! The code page of a program's own text, which is what MQCCSI_APPL stands for.

use std::cell::Cell;

use crate::abi::*;
use crate::message::CodePage;
use crate::system;

const DEFAULT_EBCDIC: MQLONG = 1047;

thread_local! {
    /// Of the queue manager that this thread last called.
    static ASCII: Cell<CodePage> = const { Cell::new(CodePage::UTF_8) };
}

/// For text that is not EBCDIC: the page of the connection.
pub fn ascii() -> CodePage {
    ASCII.get()
}

pub(super) fn set_ascii(page: CodePage) {
    ASCII.set(page);
}

/// The page that `MQCCSID` names, if it is set.
fn named() -> Result<Option<CodePage>, Failure> {
    let Some(value) = system::setting("MQCCSID") else { return Ok(None) };
    let page = value.to_str().and_then(|value| CodePage::find(value.trim().parse().ok()?, MQENC_NATIVE));
    // The names in the MQI's structures have one byte for each character, which rules out UTF-16.
    page.filter(|page| page.unit() == 1).map(Some).ok_or_else(|| {
        Reason::ENVIRONMENT_ERROR.because(format!("MQCCSID {value:?} is no code page that a program's text can be in"))
    })
}

/// A program may say, by `MQCCSID`, that its ASCII text is not in the queue manager's page.
pub(super) fn declared_ascii() -> Result<Option<i32>, Failure> {
    Ok(named()?.filter(|page| !page.is_ebcdic()).map(CodePage::ccsid))
}

/// The EBCDIC page that `MQCCSID` names, if it names one.
pub fn declared_ebcdic() -> Result<Option<CodePage>, Failure> {
    Ok(named()?.filter(|page| page.is_ebcdic()))
}

/// For text that is EBCDIC.
pub fn ebcdic() -> Result<CodePage, Failure> {
    let page = named()?.or(CodePage::find(DEFAULT_EBCDIC, MQENC_NATIVE));
    page.filter(|page| page.is_ebcdic()).ok_or_else(|| {
        Reason::ENVIRONMENT_ERROR.because("the program's text is EBCDIC, and MQCCSID names a page that is not")
    })
}
