// The console's frame: who is logged in, which page the address names, and keeping that page up to date.

import { Problem, call, get, hasToken, keepToken } from "./api.js";
import { box, element, errorMessage, fill, link, span } from "./dom.js";
import { groupPage } from "./group.js";
import { loginPage } from "./login.js";
import { forgetCommands, mqscPage } from "./mqsc.js";
import { channelsPage, connectionsPage } from "./network.js";
import { queuePage, queuesPage } from "./queues.js";
import { topicPage, topicsPage } from "./topics.js";
import { routePage } from "./route.js";

const REFRESH_MILLISECONDS = 3000;

/** @type {Record<string, {make: (query: URLSearchParams) => import("./dom.js").Page, tab: string}>} */
const PAGES = {
  queues: { make: queuesPage, tab: "Queues" },
  queue: { make: queuePage, tab: "Queues" },
  topics: { make: topicsPage, tab: "Topics" },
  topic: { make: topicPage, tab: "Topics" },
  way: { make: routePage, tab: "Where would it go?" },
  channels: { make: channelsPage, tab: "Channels" },
  connections: { make: connectionsPage, tab: "Connections" },
  group: { make: groupPage, tab: "Group" },
  mqsc: { make: mqscPage, tab: "MQSC" },
};

/** Counts the pages shown, so that one which has been left stops its work. */
let visit = 0;

function logOut() {
  keepToken(null);
  forgetCommands();
  void show();
}

/** @typedef {{queueManager: string, user: string | null, node: string | null, active: boolean}} Session */

/** @param {Session} session @param {string} current @returns {HTMLElement} */
function header(session, current) {
  const firsts = Object.entries(PAGES).filter(([, { tab }], at, all) => all[at - 1]?.[1].tab !== tab);
  const offered = firsts.filter(([name]) => (name === "group" ? session.node : session.active));
  const tabs = offered.map(([name, { tab }]) => Object.assign(link(name, {}, tab), { ariaCurrent: String(tab === current) }));
  const leave = element("button", { onclick: () => call("DELETE", "session").then(logOut, logOut) }, "Log out");
  const brand = box("brand", "openmqi ", element("b", {}, session.queueManager));
  return element("header", {}, brand, element("nav", {}, ...tabs), span("quiet", session.user ?? "owner"), leave);
}

/** @param {() => Promise<void>} work @param {HTMLElement} notice @returns {Promise<boolean>} Whether it went well. */
async function attempt(work, notice) {
  try {
    await work();
    fill(notice);
    return true;
  } catch (error) {
    if (error instanceof Problem && error.status === 401) logOut();
    fill(notice, errorMessage(error));
    return false;
  }
}

/** @returns {Promise<void>} */
function pause() {
  return new Promise((resume) => setTimeout(resume, REFRESH_MILLISECONDS));
}

async function show() {
  const own = ++visit;
  if (location.hash.startsWith("#token=")) {
    keepToken(location.hash.slice("#token=".length));
    history.replaceState(null, "", "#queues");
  }
  if (!hasToken()) return void fill(document.body, loginPage(show));
  const [name, query] = location.hash.slice(1).split("?");
  const { make, tab } = Object.hasOwn(PAGES, name) ? PAGES[name] : PAGES.queues;
  const [page, notice] = [make(new URLSearchParams(query)), box("")];
  async function open() {
    const session = await get("session");
    if (own !== visit) return;
    // A replica has nothing else to show.
    if (!session.active && name !== "group") return void location.replace("#group");
    document.title = `${tab} - ${session.queueManager} - openmqi`;
    fill(document.body, header(session, tab), element("main", {}, notice, page.element));
    const first = page.element.querySelector("[autofocus]");
    if (first instanceof HTMLElement) first.focus();
  }
  while (own === visit && !(await attempt(open, notice))) {
    if (own === visit) fill(document.body, element("main", {}, notice));
    await pause();
  }
  for (let isFirst = true; own === visit && page.refresh; isFirst = false) {
    if (isFirst || !document.hidden) await attempt(page.refresh, notice);
    await pause();
  }
}

addEventListener("hashchange", show);
void show();
