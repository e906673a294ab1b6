// Line charts of a queue's depth and rates over time.

import { box, formatNumber, span } from "./dom.js";

/** @typedef {{time: number, depth: number, in: number, out: number}} Sample */
/** @typedef {"depth" | "in" | "out"} Series */

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...Node} children @returns {Element} */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {Sample[]} samples @param {Series[]} series @param {number} top @param {string} className @returns {Element} */
function plot(samples, series, top, className) {
  const start = samples[0].time;
  const length = Math.max(1, samples[samples.length - 1].time - start);
  const lines = series.map((name) => {
    const points = samples.map((it) => `${(100 * (it.time - start)) / length},${100 - (100 * it[name]) / top}`);
    return shape("polyline", { class: name, points: points.join(" ") });
  });
  const label = `${series.join(" and ")} over time`;
  const frame = { class: className, viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img" };
  return shape("svg", { ...frame, "aria-label": label }, ...lines);
}

/** A round number that no value exceeds. @param {Sample[]} samples @param {Series[]} series @returns {number} */
function axisMaximum(samples, series) {
  const most = Math.max(1, ...series.flatMap((name) => samples.map((sample) => sample[name])));
  const unit = 10 ** Math.floor(Math.log10(most));
  return Math.ceil(most / unit) * unit;
}

/** @param {Sample[]} samples @returns {Element | null} */
export function sparkline(samples) {
  return samples.length < 2 ? null : plot(samples, ["depth"], axisMaximum(samples, ["depth"]), "sparkline");
}

/** @param {string} title @param {Sample[]} samples @param {Sample} now @param {Series[]} series */
export function chart(title, samples, now, series) {
  const last = samples[samples.length - 1];
  const keys = series.map((name) => span(`key ${name}`, `${name} ${formatNumber(now[name])}`));
  const heading = box("heading", span("title", title), ...keys);
  if (samples.length < 2) return box("chart card", heading, box("quiet", "Nothing to draw yet."));
  const top = axisMaximum(samples, series);
  const times = [samples[0], last].map(({ time }) => span("", new Date(time).toLocaleTimeString("en-GB")));
  const scale = box("scale", span("", formatNumber(top)), span("", "0"));
  return box("chart card", heading, scale, plot(samples, series, top, "plot"), box("times", ...times));
}
