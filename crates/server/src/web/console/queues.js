// The list of queues, and one queue with its charts and messages.

import { get } from "./api.js";
import { chart, sparkline } from "./chart.js";
import { box, checkbox, element, errorMessage, fill, formatNumber, link, redrawing, span, table } from "./dom.js";
import { messageList } from "./messages.js";
import { sendForm } from "./send.js";

/** @typedef {import("./api.js").Row} Row */

const MAX_ROWS = 500;
const PAGE_LENGTH = 20;
/** @type {Record<string, string>} */
const TYPES = { QLOCAL: "local", QALIAS: "alias", QREMOTE: "remote", QMODEL: "model" };

/** @param {Row} queue @returns {HTMLElement} */
function describe(queue) {
  const target = queue.TARGET || (queue.RQMNAME && `${queue.RNAME} on ${queue.RQMNAME}`);
  const isFull = queue.TYPE === "QLOCAL" && queue.CURDEPTH >= queue.MAXDEPTH;
  const warnings = [isFull && "full", queue.PUT === "DISABLED" && "no puts", queue.GET === "DISABLED" && "no gets"];
  const type = queue.USAGE === "XMITQ" ? "transmission" : TYPES[queue.TYPE];
  return span("", type, target && ` for ${target}`, ...warnings.map((warning) => warning && span("badge bad", warning)));
}

/** @param {Row} queue @returns {HTMLElement} */
function nameOf(queue) {
  const isLocal = queue.TYPE === "QLOCAL";
  return span("name", link(isLocal ? "queue" : "way", { queue: queue.QUEUE }, queue.QUEUE), box("quiet", queue.DESCR));
}

/** @param {Row[]} queues @returns {HTMLElement} */
function queueTable(queues) {
  /** @param {Row} queue @param {"in" | "out"} side @returns {string} */
  const rate = (queue, side) => (queue.history ? formatNumber(queue.history.at(-1)?.[side] ?? 0) : "");
  /** @type {Record<string, (queue: Row) => import("./dom.js").Child>} */
  const columns = {
    Queue: nameOf,
    "#Depth": (queue) => formatNumber(queue.CURDEPTH),
    "Last 2 minutes": (queue) => sparkline(queue.history ?? []),
    "#In/s": (queue) => rate(queue, "in"),
    "#Out/s": (queue) => rate(queue, "out"),
    "#Readers": (queue) => formatNumber(queue.IPPROCS),
    "#Writers": (queue) => formatNumber(queue.OPPROCS),
    Type: describe,
  };
  const rest = queues.length - MAX_ROWS;
  const more = rest > 0 && box("quiet", `And ${formatNumber(rest)} more: narrow the filter.`);
  return box("", table(queues.slice(0, MAX_ROWS), columns, "No queue matches."), more);
}

/** @returns {import("./dom.js").Page} */
export function queuesPage() {
  /** @type {Row[]} */
  let queues = [];
  const filter = element("input", { type: "search", placeholder: "Filter by name", ariaLabel: "Filter", oninput: draw });
  const system = element("input", { onchange: draw });
  const list = box("card");
  const redraw = redrawing(list, queueTable);
  function draw() {
    const named = queues.filter(({ QUEUE }) => QUEUE.toLowerCase().includes(filter.value.trim().toLowerCase()));
    redraw(named.filter(({ QUEUE, CURDEPTH }) => system.checked || CURDEPTH > 0 || !QUEUE.startsWith("SYSTEM.")));
  }
  async function refresh() {
    ({ queues } = await get("queues"));
    draw();
  }
  const bar = box("bar", element("h1", {}, "Queues"), filter, checkbox("Empty SYSTEM queues", system));
  return { element: box("", bar, list), refresh };
}

/** @param {URLSearchParams} query @returns {import("./dom.js").Page} */
export function queuePage(query) {
  const queue = query.get("queue") ?? "";
  const [charts, messages] = [box("pair"), box("card")];
  let skip = 0;
  /** @param {number} from @returns {Promise<void>} */
  async function browse(from) {
    skip = from;
    try {
      const page = await get("messages", { queue, skip, limit: PAGE_LENGTH });
      const earlier = skip > 0 && element("button", { onclick: () => browse(skip - PAGE_LENGTH) }, "Earlier");
      const later = page.more && element("button", { onclick: () => browse(skip + PAGE_LENGTH) }, "Later");
      fill(messages, messageList(page.messages, skip, "The queue has no message to browse."), box("bar", earlier, later));
    } catch (error) {
      fill(messages, errorMessage(error));
    }
  }
  async function refresh() {
    const { history, depth } = await get("history", { queue });
    const now = { in: 0, out: 0, ...history.at(-1), depth };
    fill(charts, chart("Depth", history, now, ["depth"]), chart("Messages a second", history, now, ["in", "out"]));
  }
  void browse(0);
  const page = box(
    "",
    box("bar", element("h1", {}, queue), link("way", { queue }, "Where would a put go?")),
    charts,
    box("bar", element("h2", {}, "Messages"), element("button", { onclick: () => browse(skip) }, "Browse again")),
    messages,
    element("h2", {}, "Put a message"),
    sendForm(() => ({ queue }), () => browse(skip)),
  );
  return { element: page, refresh };
}
