// An MQSC prompt. Its transcript and history last as long as the tab.

import { call } from "./api.js";
import { box, element, field, form } from "./dom.js";

const transcript = element("div", { className: "transcript", role: "log" });
/** @type {string[]} */
const typed = [];

/** @returns {import("./dom.js").Page} */
export function mqscPage() {
  const input = element("textarea", { rows: 2, required: true, autofocus: true, spellcheck: false, onkeydown });
  input.placeholder = "DISPLAY QLOCAL(DEV.*) CURDEPTH";
  let recalled = typed.length;
  async function run() {
    const script = input.value;
    const { ok, output } = await call("POST", "mqsc", { body: { script } });
    recalled = typed.push(script);
    input.value = "";
    const answer = element("pre", { className: ok ? "" : "failed" }, output.trimEnd());
    transcript.append(element("pre", { className: "typed" }, script), answer);
    transcript.scrollTop = transcript.scrollHeight;
    return null;
  }
  const prompt = form("Run", run, box("wide", field("Command", input)));
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      prompt.requestSubmit();
    } else if (step && !input.value.includes("\n")) {
      event.preventDefault();
      recalled = Math.min(typed.length, Math.max(0, recalled + step));
      input.value = typed[recalled] ?? "";
    }
  }
  const advice = "Enter runs it, Shift+Enter adds a line, and the arrow keys recall earlier commands.";
  const card = box("card", transcript, prompt, element("p", { className: "quiet" }, advice));
  return { element: box("", element("h1", {}, "MQSC"), card) };
}

/** Clears the transcript and the history, when the user logs out. */
export function forgetCommands() {
  transcript.replaceChildren();
  typed.length = 0;
}
