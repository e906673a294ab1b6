// A picture of where a message would go, with each place that it would miss or stop at.

import { get, queryString } from "./api.js";
import { box, definitionList, dropdown, element, field, form, formatNumber, link, redrawing, span } from "./dom.js";

/** @typedef {{parent: number | null, kind: string, name: string, passes: boolean, cause: string, detail: string}} Hop */
/** @typedef {{hops: Hop[], facts: {name: string, value: string}[], omitted: number}} Route */

/** @param {Hop} hop @returns {HTMLElement} */
function card({ kind, name, passes, cause, detail }) {
  const isQueue = kind === "queue" || kind === "transmission queue";
  const title = isQueue ? link("queue", { queue: name }, name) : kind === "topic" ? link("topic", { topic: name }, name) : name;
  const verdict = !passes && span("badge bad", `\u2715 ${cause}`);
  const state = passes ? "passes" : kind === "subscription" ? "misses" : "stops";
  return box(`hop ${state}`, box("kind", kind, verdict), element("b", {}, title), detail && box("quiet", detail));
}

/** @param {Route} route @returns {HTMLElement} */
function picture(route) {
  const branches = route.hops.map(() => element("ul"));
  const roots = element("ul", { className: "way" });
  route.hops.forEach((hop, index) => {
    const item = element("li", { className: hop.passes ? "" : "broken" }, card(hop), branches[index]);
    (hop.parent === null ? roots : branches[hop.parent]).append(item);
  });
  const omitted = route.omitted > 0 && box("quiet", `And ${formatNumber(route.omitted)} more subscriptions.`);
  return box("card", box("scroll", roots), omitted, definitionList(route.facts.filter(({ name }) => !PICTURED.includes(name))));
}

const PICTURED = ["queue", "topic", "way"];

/** @param {URLSearchParams} query @returns {import("./dom.js").Page} */
export function routePage(query) {
  const kind = dropdown({ topic: "topic", queue: "queue" });
  kind.value = query.has("queue") ? "queue" : "topic";
  const asked = query.has(kind.value) && { [kind.value]: query.get(kind.value) ?? "" };
  const name = element("input", { value: query.get(kind.value) ?? "", required: true, size: 48, autofocus: !asked });
  async function ask() {
    location.hash = `way${queryString({ [kind.value]: name.value })}`;
    return null;
  }
  const advice = "Name a queue or a topic to see each place that a message would reach or just miss. Nothing is put.";
  const answer = box("", !asked && element("p", { className: "quiet" }, advice));
  const redraw = redrawing(answer, picture);
  const question = box("card", form("Show", ask, field("To a", kind), field("Name", name)));
  const page = box("", element("h1", {}, "Where would a message go?"), question, answer);
  return { element: page, refresh: asked ? async () => redraw(await get("way", asked)) : undefined };
}
