// The topic tree with its subscriptions, and one topic with its retained publication.

import { Problem, get } from "./api.js";
import { box, element, errorMessage, field, fill, formatNumber, link, redrawing, span } from "./dom.js";
import { messageList } from "./messages.js";
import { sendForm } from "./send.js";

/** @typedef {import("./api.js").Row} Row */
/** @typedef {{string: string, status?: Row, subscriptions: Row[], children: Map<string, Level>}} Level */

const MAX_CHILDREN = 200;

/** @param {Row[]} topics @param {Row[]} subscriptions @returns {Level} */
function treeOf(topics, subscriptions) {
  /** @type {Level} */
  const root = { string: "", subscriptions: [], children: new Map() };
  /** @param {string} string @returns {Level} */
  function levelOf(string) {
    let level = root;
    for (const name of string ? string.split("/") : []) {
      const own = level === root ? name : `${level.string}/${name}`;
      const child = level.children.get(name) ?? { string: own, subscriptions: [], children: new Map() };
      level.children.set(name, child);
      level = child;
    }
    return level;
  }
  for (const topic of topics) levelOf(topic.TOPICSTR).status = topic;
  for (const subscription of subscriptions) levelOf(subscription.TOPICSTR).subscriptions.push(subscription);
  return root;
}

/** @param {Row} subscription @returns {HTMLElement} */
function subscriptionLine({ SUB, DEST, DESTQMGR, DURABLE, SELECTOR, NUMMSGS, DESTCLAS }) {
  const queue = link("way", { queue: DEST }, DESTCLAS === "MANAGED" ? "its managed queue" : DEST);
  queue.title = `${DEST} ${DESTQMGR}`;
  return element(
    "li",
    { className: "subscription" },
    span("badge", DURABLE === "YES" ? "durable subscription" : "subscription"),
    element("b", {}, SUB || "unnamed"),
    span("quiet", "to ", queue, SELECTOR && `, where ${SELECTOR}`, NUMMSGS !== undefined && `; ${formatNumber(NUMMSGS)} sent`),
  );
}

/** @param {Level} level @param {number} depth @returns {HTMLElement} */
function branches({ children, subscriptions }, depth) {
  const sorted = [...children].sort(([one], [other]) => one.localeCompare(other));
  const items = sorted.slice(0, MAX_CHILDREN).map(([name, child]) => {
    const { status, string } = child;
    const isPattern = string.split("/").some((part) => part === "#" || part === "+");
    const label = span("level", name || span("quiet", "(empty level)"));
    const line = box(
      "line",
      isPattern || !string ? label : link("topic", { topic: string }, label),
      status?.ADMIN && span("quiet", status.ADMIN),
      status?.RETAINED === "YES" && span("badge good", "retained"),
      status?.PUBCOUNT > 0 && span("badge", `${status?.PUBCOUNT} publishing`),
      status?.PUB === "DISABLED" && span("badge bad", "no publishing"),
      status?.SUB === "DISABLED" && span("badge bad", "no subscribing"),
    );
    return element("li", {}, line, depth > 0 ? branches(child, depth - 1) : box("quiet", "Deeper levels are not shown."));
  });
  const rest = sorted.length - items.length;
  const more = rest > 0 && element("li", { className: "quiet" }, `And ${formatNumber(rest)} more: narrow the filter.`);
  return element("ul", { className: "tree" }, ...subscriptions.map(subscriptionLine), ...items, more);
}

/** @returns {import("./dom.js").Page} */
export function topicsPage() {
  /** @type {{topics: Row[], subscriptions: Row[]}} */
  let all = { topics: [], subscriptions: [] };
  const filter = element("input", { type: "search", placeholder: "Filter by topic", ariaLabel: "Filter", oninput: draw });
  const tree = box("card");
  const redraw = redrawing(tree, (/** @type {Row[][]} */ [topics, subscriptions]) => {
    const root = treeOf(topics, subscriptions);
    return root.children.size > 0 ? branches(root, 64) : span("quiet", "No topic is defined or in use.");
  });
  function draw() {
    const wanted = filter.value.toLowerCase();
    redraw([all.topics, all.subscriptions].map((rows) => rows.filter((it) => it.TOPICSTR.toLowerCase().includes(wanted))));
  }
  async function refresh() {
    all = await get("topics");
    draw();
  }
  const topic = element("input", { required: true, placeholder: "weather/oslo" });
  const publish = sendForm(() => ({ topic: topic.value }), refresh, box("wide", field("Topic", topic)));
  const bar = box("bar", element("h1", {}, "Topics"), filter);
  return { element: box("", bar, tree, element("h2", {}, "Publish"), publish), refresh };
}

/** @param {URLSearchParams} query @returns {import("./dom.js").Page} */
export function topicPage(query) {
  const topic = query.get("topic") ?? "";
  const retained = box("card");
  async function look() {
    const none = () => messageList([], 0, "Nothing is retained on this topic.");
    const shown = await get("retained", { topic }).then(
      ({ messages }) => messageList(messages, 0, ""),
      (error) => (error instanceof Problem && error.status === 404 ? none() : errorMessage(error)),
    );
    fill(retained, shown).querySelector("details")?.toggleAttribute("open");
  }
  void look();
  const page = box(
    "",
    box("bar", element("h1", {}, topic), link("way", { topic }, "Who would get a publication?")),
    element("h2", {}, "Retained publication"),
    retained,
    element("h2", {}, "Publish"),
    sendForm(() => ({ topic }), look),
  );
  return { element: page };
}
