// Messages, each of which opens to show its descriptor, headers, properties and data.

import { box, definitionList, element, errorMessage, formatNumber, span, table } from "./dom.js";

/** @typedef {{name: string, length: number, ccsid: number, fields: {name: string, value: string}[]}} Header */
/** @typedef {{format: string, ccsid: number, ebcdic: boolean, length: number, hex: string, characters: string, text: string | null}} Data */
/** @typedef {{name: string, type: string, value: unknown}} Property */
/** @typedef {{MQMD: Record<string, any>, headers: Header[], properties: Property[], fault: string | null, data: Data}} Message */

const ROW_BYTES = 16;
const PREVIEW_LENGTH = 120;
/** The MQMD's fields, in its own order. */
const FIELDS = `Report MsgType Expiry Feedback Encoding CodedCharSetId Format Priority Persistence MsgId CorrelId
  BackoutCount ReplyToQ ReplyToQMgr UserIdentifier AccountingToken ApplIdentityData PutApplType PutApplName PutDate
  PutTime ApplOriginData GroupId MsgSeqNumber Offset MsgFlags OriginalLength`.split(/\s+/);
/** @type {Record<string, Record<string, string>>} */
const MEANINGS = {
  MsgType: { 1: "request", 2: "reply", 4: "report", 8: "datagram" },
  Persistence: { 0: "not persistent", 1: "persistent" },
  Expiry: { "-1": "never" },
  Encoding: { 273: "big-endian", 546: "little-endian", 785: "z/OS" },
  OriginalLength: { "-1": "undefined" },
};

/** @param {string} name @param {any} value @returns {string} */
function explained(name, value) {
  if (typeof value === "object") return `X'${value.hex}'`;
  if (/^0{48,}$/.test(value)) return "none";
  const meaning = MEANINGS[name]?.[value];
  return meaning ? `${value} (${meaning})` : String(value);
}

/** @param {Data} data @returns {HTMLElement} */
function dump({ hex, characters }) {
  const [bytes, letters] = [hex.match(/../g) ?? [], [...characters]];
  const rows = [];
  for (let at = 0; at < bytes.length; at += ROW_BYTES) {
    const digits = bytes.slice(at, at + ROW_BYTES).join(" ").padEnd(3 * ROW_BYTES);
    rows.push(`${at.toString(16).padStart(4, "0")}  ${digits} ${letters.slice(at, at + ROW_BYTES).join("")}`);
  }
  return element("pre", { className: "dump" }, rows.join("\n"));
}

/** @param {Header} header @returns {HTMLElement} */
function headerPart({ name, length, ccsid, fields }) {
  return box("", element("h3", {}, name, span("quiet", ` ${length} bytes, CCSID ${ccsid}`)), definitionList(fields));
}

/** @param {Message} message @returns {HTMLElement} */
function messageDetails({ MQMD, headers, properties, fault, data }) {
  const about = ` ${formatNumber(data.length)} bytes, format ${data.format || "none"}, CCSID ${data.ccsid}`;
  const shown = data.hex.length / 2;
  /** @type {Record<string, (property: Property) => string>} */
  const columns = { Name: (it) => it.name, Type: (it) => it.type, Value: (it) => String(it.value) };
  const contents = box(
    "",
    element("h3", {}, "Data", span("quiet", about, data.ebcdic && " (EBCDIC)")),
    data.text && element("pre", { className: "text" }, data.text),
    shown > 0 && dump(data),
    shown < data.length && box("quiet", `Only the first ${formatNumber(shown)} bytes are shown.`),
    properties.length > 0 && box("", element("h3", {}, "Properties"), table(properties, columns, "")),
    ...headers.map(headerPart),
    fault && errorMessage(fault),
  );
  const descriptor = definitionList(FIELDS.map((name) => ({ name, value: explained(name, MQMD[name]) })));
  return box("inside", contents, box("", element("h3", {}, "MQMD"), descriptor));
}

/** @param {Message} message @param {number} number @returns {HTMLElement} */
function entry(message, number) {
  const { MQMD, headers, data } = message;
  const time = `${MQMD.PutDate}${MQMD.PutTime}`.match(/^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)/);
  const badges = [MQMD.Persistence === 1 && "persistent", data.ebcdic && "EBCDIC", ...headers.map(({ name }) => name)];
  const summary = element(
    "summary",
    {},
    span("quiet ordinal", number),
    span("preview", (data.text ?? `X'${data.hex}'`).slice(0, PREVIEW_LENGTH) || "(empty)"),
    ...badges.map((badge) => badge && span("badge", badge)),
    span("quiet size", `${formatNumber(data.length)} B`),
    span("quiet", time && `${time.slice(1, 4).join("-")} ${time.slice(4).join(":")} UTC`),
  );
  const details = element("details", { className: "message" }, summary);
  details.addEventListener("toggle", () => details.append(messageDetails(message)), { once: true });
  return details;
}

/** @param {Message[]} messages @param {number} skipped @param {string} whenEmpty @returns {HTMLElement} */
export function messageList(messages, skipped, whenEmpty) {
  if (messages.length === 0) return element("p", { className: "quiet" }, whenEmpty);
  return box("", ...messages.map((message, index) => entry(message, skipped + index + 1)));
}
