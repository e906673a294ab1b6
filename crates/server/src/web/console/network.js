// Channels and connections.

import { get } from "./api.js";
import { box, checkbox, element, formatNumber, link, redrawing, span, table } from "./dom.js";

/** @typedef {import("./api.js").Row} Row */
/** @typedef {Record<string, (row: Row) => import("./dom.js").Child>} Columns */

/** @type {Columns} */
const CHANNEL = {
  Channel: (row) => span("name", row.CHANNEL, box("quiet", row.DESCR)),
  Type: (row) => row.CHLTYPE,
  Status: ({ STATUS = "INACTIVE", CAUSE }) => {
    const className = STATUS === "RUNNING" ? "good" : STATUS === "INACTIVE" ? "" : "bad";
    return span("", span(`badge ${className}`, STATUS), STATUS !== "RUNNING" && box("quiet", CAUSE));
  },
  "Other end": (row) => [row.RQMNAME || row.RAPPLTAG, row.CONNAME].filter(Boolean).join(" at "),
  "Transmission queue": (row) => row.XMITQ && link("queue", { queue: row.XMITQ }, row.XMITQ),
  "#Waiting": (row) => row.XMITQ && formatNumber(row.XQMSGSA),
  "#Messages": (row) => formatNumber(row.MSGS),
  TLS: (row) => row.SSLCIPH,
};

/** @type {Columns} */
const CONNECTION = {
  Program: (row) => span("name", row.APPLTAG),
  User: (row) => row.USERID,
  From: (row) => (row.CHANNEL ? `${row.CONNAME} on ${row.CHANNEL}` : `process ${row.PID}`),
  "Unit of work": (row) => (row.UOWSTATE === "ACTIVE" ? span("badge", "open") : span("quiet", "none")),
  CONN: (row) => span("quiet", row.CONN.slice(-16)),
};

/** A row for each instance of a channel, or one for a channel that has none. @returns {import("./dom.js").Page} */
export function channelsPage() {
  const [list, system] = [box("card"), element("input", { onchange: refresh })];
  const redraw = redrawing(list, (/** @type {Row[]} */ rows) => table(rows, CHANNEL, "No channel is defined."));
  async function refresh() {
    /** @type {{channels: Row[], statuses: Row[]}} */
    const { channels, statuses } = await get("channels");
    const rows = channels.flatMap((channel) => {
      const instances = statuses.filter((status) => status.CHANNEL === channel.CHANNEL);
      return instances.length > 0 ? instances.map((status) => ({ ...channel, ...status })) : [channel];
    });
    redraw(rows.filter((row) => system.checked || row.STATUS || !row.CHANNEL.startsWith("SYSTEM.")));
  }
  const bar = box("bar", element("h1", {}, "Channels"), checkbox("Idle SYSTEM channels", system));
  return { element: box("", bar, list), refresh };
}

/** @returns {import("./dom.js").Page} */
export function connectionsPage() {
  const list = box("card");
  const redraw = redrawing(list, (/** @type {Row[]} */ rows) => table(rows, CONNECTION, "No program is connected."));
  const refresh = async () => redraw((await get("connections")).connections);
  return { element: box("", element("h1", {}, "Connections"), list), refresh };
}
