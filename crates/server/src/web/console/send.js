// The form that puts or publishes.

import { call } from "./api.js";
import { box, checkbox, dropdown, element, field, form } from "./dom.js";

/** @param {string} lines Each `name=value`. @returns {object[]} */
function propertiesOf(lines) {
  return lines
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => {
      const at = line.indexOf("=");
      if (at < 0) throw new Error(`The property "${line}" needs an equals sign.`);
      return { name: line.slice(0, at).trim(), type: "string", value: line.slice(at + 1) };
    });
}

/**
 * @param {() => {queue: string} | {topic: string}} destination
 * @param {() => unknown} onSent
 * @param {...HTMLElement} first Controls that go before the others.
 * @returns {HTMLElement}
 */
export function sendForm(destination, onSent, ...first) {
  const publishes = "topic" in destination();
  const text = element("textarea", { rows: 3 });
  const properties = element("textarea", { rows: 3, placeholder: "colour=red" });
  const persistence = dropdown({ 2: "as defined", 1: "persistent", 0: "not persistent" });
  persistence.value = "2";
  const priority = element("input", { type: "number", min: "0", max: "9", placeholder: "as defined" });
  const ccsid = element("input", { type: "number", min: "1", value: "1208", required: true, title: "1047 or 37 is EBCDIC" });
  const retain = element("input");
  async function send() {
    const MQMD = { Persistence: +persistence.value, Priority: +(priority.value || -1), CodedCharSetId: +ccsid.value };
    const body = { MQMD, properties: propertiesOf(properties.value), body: text.value };
    const query = publishes ? { ...destination(), retain: retain.checked } : destination();
    const { MsgId, warning } = await call("POST", publishes ? "publications" : "messages", { query, body });
    onSent();
    const done = publishes ? "Published." : `Put, with MsgId ${MsgId}.`;
    return element("p", { className: warning ? "warning" : "done" }, done, warning && ` ${warning}`);
  }
  const contents = box("wide", field("Text", text), field("Properties, one on each line", properties));
  const settings = [field("Persistence", persistence), field("Priority", priority), field("CCSID", ccsid)];
  const controls = [...first, contents, ...settings, publishes && checkbox("Retain", retain)];
  return box("card", form(publishes ? "Publish" : "Put", send, ...controls));
}
