// The nodes of a replicated queue manager.

import { get } from "./api.js";
import { box, element, formatNumber, redrawing, span, table } from "./dom.js";

/** @typedef {import("./api.js").Row} Row */

/** @type {Record<string, (row: Row) => import("./dom.js").Child>} */
const NODE = {
  Node: (row) => span("name", row.name),
  Role: (row) => {
    const className = row.role === "Active" ? "good" : row.connected ? "" : "bad";
    return span("", span(`badge ${className}`, row.role), row.trouble && box("quiet", row.trouble));
  },
  Address: (row) => row.address,
  "In sync": (row) => (row.inSync ? "yes" : span("badge bad", "no")),
  "#Bytes behind": (row) => row.backlog !== null && formatNumber(row.backlog),
};

/** @param {Row | null} group @returns {HTMLElement} */
function draw(group) {
  if (!group) return element("p", {}, "This queue manager is not replicated.");
  const hasQuorum = 2 * group.connected > group.voters;
  const quorum = span(`badge ${hasQuorum ? "good" : "bad"}`, `${group.connected} of ${group.voters} connected`);
  const summary = element("p", {}, `This is node ${group.node}. `, quorum, !hasQuorum && " There is no majority.");
  return box("", summary, box("card", table(group.nodes, NODE, "")));
}

/** @returns {import("./dom.js").Page} */
export function groupPage() {
  const view = box("");
  const redraw = redrawing(view, draw);
  const refresh = async () => redraw((await get("group")).group);
  return { element: box("", element("h1", {}, "Group"), view), refresh };
}
