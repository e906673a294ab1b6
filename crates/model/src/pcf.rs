//! A PCF message as values: an MQCFH and its parameters. Text stays in the code page that it came in.

use super::header::ByteOrder;
use openmqi_abi::*;

/// The most parameters that a message may hold, counting those in groups and each string of a list.
pub const MAX_PARAMETERS: usize = 1 << 20;
/// How deep groups may nest.
pub const MAX_NESTING: usize = 32;

#[derive(Clone, Debug, Default)]
pub struct Pcf {
    pub header: MQCFH,
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub id: i32,
    pub value: PcfValue,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PcfValue {
    Integer(i32),
    Integer64(i64),
    Text { ccsid: i32, bytes: Vec<u8> },
    Bytes(Vec<u8>),
    Integers(Vec<i32>),
    Integers64(Vec<i64>),
    Texts { ccsid: i32, items: Vec<Vec<u8>> },
    IntegerFilter { operator: i32, value: i32 },
    TextFilter { operator: i32, ccsid: i32, bytes: Vec<u8> },
    BytesFilter { operator: i32, bytes: Vec<u8> },
    Group(Vec<Parameter>),
}

impl Pcf {
    /// Checks the layout, and leaves the meaning of the header's fields to the caller.
    pub fn decode(data: &[u8], encoding: i32) -> Result<Self, Failure> {
        let header = Self::decode_header(data, encoding)?;
        let count = usize::try_from(header.ParameterCount)
            .map_err(|_| Reason::CF_CFH_PARM_COUNT_ERROR.because("ParameterCount is negative"))?;
        let mut reader =
            PcfReader { rest: &data[size_of::<MQCFH>()..], order: order(encoding)?, budget: MAX_PARAMETERS };
        let parameters = reader.parameters(count, 0)?;
        // Programs often put a whole zeroed buffer.
        if reader.rest.iter().any(|&byte| byte != 0) {
            return Err(Reason::CF_MSG_LENGTH_ERROR.because("data follows the last of ParameterCount parameters"));
        }
        Ok(Self { header, parameters })
    }

    /// The MQCFH alone, which is enough to answer a request whose parameters are malformed.
    #[allow(non_snake_case)]
    pub fn decode_header(data: &[u8], encoding: i32) -> Result<MQCFH, Failure> {
        let mut fields = StructureReader { rest: data, order: order(encoding)? };
        let [Type, StrucLength, Version, Command, MsgSeqNumber, Control, CompCode, reason, ParameterCount] =
            fields.take().ok_or_else(|| Reason::CF_MSG_LENGTH_ERROR.because("the data is shorter than an MQCFH"))?;
        if StrucLength != MQCFH_STRUC_LENGTH {
            return Err(Reason::CF_CFH_LENGTH_ERROR.because(format!("the MQCFH's StrucLength is {StrucLength}")));
        }
        Ok(MQCFH {
            Type,
            StrucLength,
            Version,
            Command,
            MsgSeqNumber,
            Control,
            CompCode,
            Reason: reason,
            ParameterCount,
        })
    }

    /// An encoding that names no byte order is taken as this machine's. Strings in a list are padded with NULs to
    /// the longest.
    pub fn encode(&self, encoding: i32) -> Vec<u8> {
        let native = if cfg!(target_endian = "big") { ByteOrder::Big } else { ByteOrder::Little };
        let mut writer = PcfWriter { data: Vec::new(), order: ByteOrder::of(encoding).unwrap_or(native) };
        let header = &self.header;
        writer.integers(&[header.Type, MQCFH_STRUC_LENGTH, header.Version, header.Command, header.MsgSeqNumber]);
        writer.integers(&[header.Control, header.CompCode, header.Reason, self.parameters.len() as i32]);
        self.parameters.iter().for_each(|parameter| writer.parameter(parameter));
        writer.data
    }
}

fn order(encoding: i32) -> Result<ByteOrder, Failure> {
    ByteOrder::of(encoding)
        .ok_or_else(|| Reason::CF_ENCODING_ERROR.because(format!("Encoding {encoding} names no byte order")))
}

/// The part of one structure that is still to be read.
struct StructureReader<'a> {
    rest: &'a [u8],
    order: ByteOrder,
}

impl<'a> StructureReader<'a> {
    fn take<const N: usize>(&mut self) -> Option<[i32; N]> {
        let (bytes, rest) = self.rest.split_at_checked(4 * N)?;
        self.rest = rest;
        Some(std::array::from_fn(|index| self.order.read(bytes, 4 * index).unwrap_or(0)))
    }

    /// `count` elements of `width` bytes each.
    fn array(&self, count: i32, width: i32) -> Option<&'a [u8]> {
        self.rest.get(..usize::try_from(count).ok()?.checked_mul(usize::try_from(width).ok()?)?)
    }

    fn integers64(&self, count: i32) -> Option<Vec<i64>> {
        let read = if self.order == ByteOrder::Big { i64::from_be_bytes } else { i64::from_le_bytes };
        Some(self.array(count, 8)?.chunks(8).filter_map(|bytes| bytes.try_into().ok()).map(read).collect())
    }
}

struct PcfReader<'a> {
    rest: &'a [u8],
    order: ByteOrder,
    /// How many more values may be made. An empty string in a list takes no room, so the data's length is no bound.
    budget: usize,
}

impl PcfReader<'_> {
    fn parameters(&mut self, count: usize, depth: usize) -> Result<Vec<Parameter>, Failure> {
        (1..=count)
            .map(|number| {
                self.parameter(depth).map_err(|reason| reason.because(format!("PCF parameter {number} is malformed")))
            })
            .collect()
    }

    fn parameter(&mut self, depth: usize) -> Result<Parameter, Reason> {
        self.budget = self.budget.checked_sub(1).ok_or(Reason::CF_PARM_COUNT_TOO_BIG)?;
        let [kind, length, id] =
            StructureReader { rest: self.rest, order: self.order }.take().ok_or(Reason::CF_MSG_LENGTH_ERROR)?;
        let wrong_length = length_error(kind).ok_or(Reason::CF_STRUCTURE_TYPE_ERROR)?;
        let length = usize::try_from(length).ok().filter(|&length| length > 12 && length % 4 == 0);
        let (own, rest) = length.and_then(|length| self.rest.split_at_checked(length)).ok_or(wrong_length)?;
        self.rest = rest;

        let mut fields = StructureReader { rest: &own[12..], order: self.order };
        let [first] = fields.take().ok_or(wrong_length)?;
        let string =
            |fields: &StructureReader, length, reason| fields.array(length, 1).map(<[u8]>::to_vec).ok_or(reason);
        let value = match kind {
            MQCFT_INTEGER | MQCFT_GROUP if !fields.rest.is_empty() => return Err(wrong_length),
            MQCFT_INTEGER => PcfValue::Integer(first),
            MQCFT_INTEGER64 => PcfValue::Integer64(fields.integers64(1).ok_or(wrong_length)?[0]),
            MQCFT_INTEGER_LIST => {
                let values = fields.array(first, 4).ok_or(Reason::CF_CFIL_COUNT_ERROR)?;
                PcfValue::Integers(values.chunks(4).filter_map(|bytes| self.order.read(bytes, 0)).collect())
            }
            MQCFT_INTEGER64_LIST => PcfValue::Integers64(fields.integers64(first).ok_or(Reason::CF_CFIL_COUNT_ERROR)?),
            MQCFT_BYTE_STRING => PcfValue::Bytes(string(&fields, first, Reason::CF_CFBS_STRING_LENGTH_ERR)?),
            MQCFT_STRING => {
                let [length] = fields.take().ok_or(wrong_length)?;
                PcfValue::Text { ccsid: first, bytes: string(&fields, length, Reason::CF_CFST_STRING_LENGTH_ERR)? }
            }
            MQCFT_STRING_LIST => {
                let [count, width] = fields.take().ok_or(wrong_length)?;
                PcfValue::Texts { ccsid: first, items: self.strings(&fields, count, width)? }
            }
            MQCFT_INTEGER_FILTER => {
                let [value] = fields.take().ok_or(wrong_length)?;
                PcfValue::IntegerFilter { operator: first, value }
            }
            MQCFT_STRING_FILTER => {
                let [ccsid, length] = fields.take().ok_or(wrong_length)?;
                let bytes = string(&fields, length, Reason::CF_CFSF_FILTER_VAL_LEN_ERR)?;
                PcfValue::TextFilter { operator: first, ccsid, bytes }
            }
            MQCFT_BYTE_STRING_FILTER => {
                let [length] = fields.take().ok_or(wrong_length)?;
                let bytes = string(&fields, length, Reason::CF_CFBF_FILTER_VAL_LEN_ERR)?;
                PcfValue::BytesFilter { operator: first, bytes }
            }
            _ => {
                let count = usize::try_from(first).ok().filter(|_| depth < MAX_NESTING);
                let count = count.ok_or(Reason::CF_CFGR_PARM_COUNT_ERROR)?;
                PcfValue::Group(self.parameters(count, depth + 1).map_err(|failure| failure.reason)?)
            }
        };
        Ok(Parameter { id, value })
    }

    fn strings(&mut self, fields: &StructureReader, count: i32, width: i32) -> Result<Vec<Vec<u8>>, Reason> {
        let items = usize::try_from(count).map_err(|_| Reason::CF_CFSL_COUNT_ERROR)?;
        let each = usize::try_from(width).map_err(|_| Reason::CF_CFSL_STRING_LENGTH_ERR)?;
        let text = fields.array(count, width).ok_or(Reason::CF_CFSL_TOTAL_LENGTH_ERROR)?;
        self.budget = self.budget.checked_sub(items).ok_or(Reason::CF_CFSL_COUNT_ERROR)?;
        Ok((0..items).map(|index| text[index * each..][..each].to_vec()).collect())
    }
}

/// The reason for a wrong StrucLength, if `kind` is a type of parameter.
fn length_error(kind: i32) -> Option<Reason> {
    Some(match kind {
        MQCFT_INTEGER | MQCFT_INTEGER64 => Reason::CF_CFIN_LENGTH_ERROR,
        MQCFT_INTEGER_LIST | MQCFT_INTEGER64_LIST => Reason::CF_CFIL_LENGTH_ERROR,
        MQCFT_STRING => Reason::CF_CFST_LENGTH_ERROR,
        MQCFT_STRING_LIST => Reason::CF_CFSL_LENGTH_ERROR,
        MQCFT_BYTE_STRING => Reason::CF_CFBS_LENGTH_ERROR,
        MQCFT_INTEGER_FILTER => Reason::CF_CFIF_LENGTH_ERROR,
        MQCFT_STRING_FILTER => Reason::CF_CFSF_LENGTH_ERROR,
        MQCFT_BYTE_STRING_FILTER => Reason::CF_CFBF_LENGTH_ERROR,
        MQCFT_GROUP => Reason::CF_CFGR_LENGTH_ERROR,
        _ => return None,
    })
}

struct PcfWriter {
    data: Vec<u8>,
    order: ByteOrder,
}

impl PcfWriter {
    fn integers(&mut self, values: &[i32]) {
        self.data.extend(values.iter().flat_map(|&value| self.order.bytes(value)));
    }

    fn structure(&mut self, kind: i32, id: i32, fields: &[i32], tail: &[u8]) {
        let length = (12 + 4 * fields.len() + tail.len()).next_multiple_of(4);
        let end = self.data.len() + length;
        self.integers(&[kind, length as i32, id]);
        self.integers(fields);
        self.data.extend_from_slice(tail);
        self.data.resize(end, 0);
    }

    fn parameter(&mut self, parameter: &Parameter) {
        let id = parameter.id;
        let wide = if self.order == ByteOrder::Big { i64::to_be_bytes } else { i64::to_le_bytes };
        match &parameter.value {
            PcfValue::Integer(value) => self.structure(MQCFT_INTEGER, id, &[*value], &[]),
            PcfValue::Integer64(value) => self.structure(MQCFT_INTEGER64, id, &[0], &wide(*value)),
            PcfValue::Text { ccsid, bytes } => self.structure(MQCFT_STRING, id, &[*ccsid, bytes.len() as i32], bytes),
            PcfValue::Bytes(bytes) => self.structure(MQCFT_BYTE_STRING, id, &[bytes.len() as i32], bytes),
            PcfValue::Integers(values) => {
                let tail: Vec<u8> = values.iter().flat_map(|&value| self.order.bytes(value)).collect();
                self.structure(MQCFT_INTEGER_LIST, id, &[values.len() as i32], &tail);
            }
            PcfValue::Integers64(values) => {
                let tail: Vec<u8> = values.iter().copied().flat_map(wide).collect();
                self.structure(MQCFT_INTEGER64_LIST, id, &[values.len() as i32], &tail);
            }
            PcfValue::Texts { ccsid, items } => {
                let width = items.iter().map(Vec::len).max().unwrap_or(0);
                let padded = items.iter().flat_map(|item| item.iter().copied().chain(std::iter::repeat(0)).take(width));
                let tail: Vec<u8> = padded.collect();
                self.structure(MQCFT_STRING_LIST, id, &[*ccsid, items.len() as i32, width as i32], &tail);
            }
            PcfValue::IntegerFilter { operator, value } => {
                self.structure(MQCFT_INTEGER_FILTER, id, &[*operator, *value], &[]);
            }
            PcfValue::TextFilter { operator, ccsid, bytes } => {
                self.structure(MQCFT_STRING_FILTER, id, &[*operator, *ccsid, bytes.len() as i32], bytes);
            }
            PcfValue::BytesFilter { operator, bytes } => {
                self.structure(MQCFT_BYTE_STRING_FILTER, id, &[*operator, bytes.len() as i32], bytes);
            }
            PcfValue::Group(members) => {
                self.structure(MQCFT_GROUP, id, &[members.len() as i32], &[]);
                members.iter().for_each(|member| self.parameter(member));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(values: Vec<PcfValue>) -> Pcf {
        let parameters = values.into_iter().zip(1..).map(|(value, id)| Parameter { id, value }).collect();
        Pcf { parameters, ..Pcf::default() }
    }

    fn every_type() -> Pcf {
        of(vec![
            PcfValue::Integer(-5),
            PcfValue::Integer64(1 << 40),
            PcfValue::Text { ccsid: 819, bytes: b"abcde".to_vec() },
            PcfValue::Bytes(vec![1, 2, 3]),
            PcfValue::Integers(vec![1, 2]),
            PcfValue::Integers64(vec![-1, 1 << 33]),
            PcfValue::Texts { ccsid: 0, items: vec![b"abc".to_vec(), b"def".to_vec()] },
            PcfValue::IntegerFilter { operator: MQCFOP_LESS, value: 7 },
            PcfValue::TextFilter { operator: MQCFOP_LIKE, ccsid: 0, bytes: b"a*".to_vec() },
            PcfValue::BytesFilter { operator: MQCFOP_EQUAL, bytes: vec![9] },
            PcfValue::Group(of(vec![PcfValue::Integer(1)]).parameters),
        ])
    }

    #[test]
    fn every_type_survives_both_byte_orders() {
        for encoding in [MQENC_INTEGER_NORMAL, MQENC_INTEGER_REVERSED] {
            let decoded = Pcf::decode(&every_type().encode(encoding), encoding).unwrap();
            assert_eq!((decoded.header.ParameterCount, decoded.parameters), (11, every_type().parameters));
        }
    }

    #[test]
    fn a_message_cut_anywhere_is_refused() {
        let data = every_type().encode(MQENC_NATIVE);
        assert!((0..data.len()).all(|length| Pcf::decode(&data[..length], MQENC_NATIVE).is_err()));
    }

    #[test]
    fn a_wrong_field_has_its_own_reason() {
        for (word, value, reason) in [
            (1, 40, Reason::CF_CFH_LENGTH_ERROR),
            (8, -1, Reason::CF_CFH_PARM_COUNT_ERROR),
            (8, i32::MAX, Reason::CF_MSG_LENGTH_ERROR),
            (9, 99, Reason::CF_STRUCTURE_TYPE_ERROR),
            (10, 23, Reason::CF_CFSL_LENGTH_ERROR),
            (13, i32::MAX, Reason::CF_CFSL_COUNT_ERROR),
            (14, 1, Reason::CF_CFSL_TOTAL_LENGTH_ERROR),
        ] {
            let mut data = of(vec![PcfValue::Texts { ccsid: 0, items: vec![Vec::new()] }]).encode(MQENC_NATIVE);
            data[4 * word..][..4].copy_from_slice(&value.to_ne_bytes());
            assert_eq!(Pcf::decode(&data, MQENC_NATIVE).unwrap_err().reason, reason);
        }
    }
}
