// The console in Chromium, against a real server. CHROMIUM names the browser if it is not `chromium` on PATH.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before, test } from "node:test";
import { chromium } from "playwright-core";

const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';
const OBJECTS = `
DEFINE TOPIC(RATES) TOPICSTR('rates/eur/gbp')
DEFINE QALIAS(RATES.IN) TARGTYPE(TOPIC) TARGET(RATES) DESCR('What the pricing job writes to')
DEFINE QLOCAL(ORDERS) DESCR('${MARKUP}')
DEFINE QLOCAL(LEDGER) STREAMQ(DEV.QUEUE.3)
DEFINE QLOCAL(TINY) MAXDEPTH(0)
DEFINE QLOCAL(LONDON) USAGE(XMITQ)
DEFINE QREMOTE(LONDON.RATES) RNAME(RATES) RQMNAME(LONDON)
DEFINE CHANNEL(TO.LONDON) CHLTYPE(SDR) CONNAME('127.0.0.1(1)') XMITQ(LONDON)
START CHANNEL(TO.LONDON)
DEFINE SUB(LEDGER) TOPICSTR('rates/#') DEST(LEDGER)
DEFINE SUB(LONDON) TOPICSTR('rates/+/gbp') DEST(LONDON.RATES)
DEFINE SUB(TINY) TOPICSTR('rates/eur/gbp') DEST(TINY)
DEFINE SUB(TYPO) TOPICSTR('Rates/EUR/GBP') DEST(DEV.QUEUE.1)
DEFINE SUB('${MARKUP}') TOPICSTR('${MARKUP}') DEST(DEV.QUEUE.2)
`;

const env = { MQ_DATA_PATH: mkdtempSync(join(tmpdir(), "openmqi-console-")), MQ_APP_PASSWORD: "sesäme" };
const openmqi = join(process.env.PREFIX, "bin/openmqi");
const troubles = [];
let server, browser, page, start;

const visit = (place) => page.goto(new URL(`#${place}`, start).href);
const see = (text) => page.getByText(text).first().waitFor();
const press = (name) => page.getByRole("button", { name, exact: true }).click();
const shoot = (name) => page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });

before(async () => {
  server = spawn(openmqi, ["serve", "QM1", "--dev", "--http", "0"], { env, stdio: ["ignore", "ignore", "pipe"] });
  for await (const line of createInterface(server.stderr)) {
    start ??= line.match(/http:\S+/)?.[0];
    if (line.includes("is running")) break;
  }
  server.stderr.resume();
  execFileSync(openmqi, ["runmqsc"], { env, input: OBJECTS });
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  browser = await chromium.launch({ executablePath });
  page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => /Security Policy|Trusted/.test(message.text()) && troubles.push(message.text()));
  page.on("request", (request) => new URL(request.url()).origin !== new URL(start).origin && troubles.push(request.url()));
});

afterEach(async () => {
  assert.deepEqual(troubles.splice(0), []);
  assert.equal(await page.locator("img").count(), 0, "text has become markup");
});

after(async () => {
  await browser?.close();
  server.kill();
  await once(server, "exit");
  rmSync(env.MQ_DATA_PATH, { recursive: true });
});

test("a password gives only its user's authority, until it logs out", async () => {
  await visit("queue?queue=ORDERS");
  await page.getByLabel("User").fill("app");
  await page.getByLabel("Password").fill("wrong");
  await press("Log in");
  await page.getByRole("alert").waitFor();
  await shoot("login");
  await page.getByLabel("Password").fill(env.MQ_APP_PASSWORD);
  await press("Log in");
  await see("MQRC_NOT_AUTHORIZED");
  const token = await page.evaluate(() => sessionStorage.getItem("openmqi-token"));
  await press("Log out");
  await see("Password or token");
  assert.equal((await fetch(new URL("api/session", start), { headers: { Authorization: `Bearer ${token}` } })).status, 401);
});

test("the printed link logs in, and leaves no token in the address", async () => {
  await page.goto(start);
  await see(MARKUP);
  assert.doesNotMatch(page.url(), /token/);
});

test("a message that is put shows as text beside hex, with its properties and descriptor", async () => {
  await page.getByRole("link", { name: "ORDERS" }).click();
  await page.getByLabel("Text").fill(`PAY £25 ${MARKUP}`);
  await page.getByLabel("Properties").fill(`branch=${MARKUP}`);
  await page.getByLabel("CCSID").fill("1047");
  await press("Put");
  await page.locator("summary", { hasText: "EBCDIC" }).click();
  assert.match(await page.locator(".dump").innerText(), /^0000 {2}D7 C1 E8 40 B1 F2 F5 .* PAY £25 <img src\n/);
  await page.getByRole("cell", { name: MARKUP }).waitFor();
  await see("8 (datagram)");
  await shoot("message");
});

test("depth and rates are drawn as messages come", async () => {
  const flood = () => execFileSync(openmqi, ["load", "ORDERS"], { env, stdio: "pipe", input: '{"body": "order"}\n'.repeat(30) });
  const timer = setInterval(flood, 1000);
  try {
    await page.waitForFunction(() => document.querySelector("polyline.in")?.points.length > 3);
    await page.locator(".key.in", { hasText: /in [1-9]\d/ }).waitFor();
    await press("Browse again");
    await press("Later");
    await page.locator(".ordinal", { hasText: "21" }).waitFor();
    await shoot("queue");
    await visit("queues");
    await page.locator(".sparkline").first().waitFor();
    await shoot("queues");
  } finally {
    clearInterval(timer);
  }
  await page.getByLabel("Filter").fill("lond");
  assert.equal(await page.locator("tbody tr").count(), 2);
});

test("the tree shows subscriptions and a retained publication", async () => {
  await visit("topics");
  await see(MARKUP);
  await page.getByLabel("Topic", { exact: true }).fill("rates/eur/gbp");
  await page.getByLabel("Text").fill("0.8612");
  await page.getByLabel("Retain").check();
  await press("Publish");
  await page.locator(".badge", { hasText: "retained" }).waitFor();
  await shoot("topics");
  await page.locator(".line", { hasText: "retained" }).getByRole("link").click();
  assert.equal(await page.locator("pre.text").innerText(), "0.8612");
});

test("a dead letter shows why it is one", async () => {
  await visit("queue?queue=DEV.DEAD.LETTER.QUEUE");
  await page.locator("summary", { hasText: "MQDLH" }).click();
  await see("MQRC_Q_FULL (2053)");
  await shoot("dead-letter");
});

test("the picture follows an alias to a channel, and marks each near miss", async () => {
  await visit("queues");
  await page.getByRole("link", { name: "RATES.IN" }).click();
  await page.locator(".hop.stops", { hasText: "TO.LONDON" }).waitFor();
  assert.deepEqual(await page.locator(".hop.misses b").allInnerTexts(), ["TINY", "TYPO"]);
  await shoot("way");
  await page.emulateMedia({ colorScheme: "dark" });
  await shoot("way-dark");
  await page.emulateMedia({ colorScheme: "light" });
});

test("the prompt runs MQSC, and recalls it", async () => {
  await page.getByRole("link", { name: "MQSC" }).click();
  for (const [command, answer] of [["DISPLAY QLOCAL(ORDERS) DESCR", `DESCR(${MARKUP})`], ["DEFINE QLOCL(X)", "AMQ8405I"]]) {
    await page.getByLabel("Command").fill(command);
    await page.keyboard.press("Enter");
    await see(answer);
  }
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.getByLabel("Command").inputValue(), "DEFINE QLOCL(X)");
  await shoot("mqsc");
});

test("channels and connections show how they stand", async () => {
  await visit("channels");
  await page.getByRole("row", { name: /TO.LONDON.*RETRYING/ }).waitFor();
  await shoot("channels");
  const program = spawn(openmqi, ["runmqsc"], { env });
  try {
    await visit("connections");
    await see(`process ${program.pid}`);
    await shoot("connections");
  } finally {
    program.stdin.end();
    await once(program, "exit");
  }
});

test("no page is wider than a phone", async () => {
  await page.setViewportSize({ width: 390, height: 800 });
  for (const [place, part] of [["topics", ".tree"], ["way?queue=RATES.IN", ".hop"], ["queue?queue=ORDERS", "summary"], ["queues", "td"]]) {
    await visit(place);
    await page.locator(part).first().waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390, place);
  }
  await shoot("phone");
});

test("each node of a group shows its members, and a replica nothing else", async (context) => {
  const [key, host] = [join(env.MQ_DATA_PATH, "group.key"), `127.1.${process.pid % 256}`];
  writeFileSync(key, "k".repeat(32));
  const OPENMQI_HTTP_TOKEN = "t".repeat(16);
  const settings = (name) => ({ env: { MQ_DATA_PATH: join(env.MQ_DATA_PATH, name), OPENMQI_HTTP_TOKEN }, stdio: "ignore" });
  const peers = ["--peers", `a=${host}.1:9414,b=${host}.2:9414,c=${host}.3:9414`, "--group-key", key];
  const nodes = ["a", "b", "c"].map((name, at) =>
    spawn(openmqi, ["serve", "QM1", "--node", name, "--http", `${host}.${at + 1}:9443`, ...peers], settings(name)),
  );
  const ends = nodes.map((node) => once(node, "exit"));
  context.after(() => Promise.all(nodes.map((node, at) => (node.kill("SIGKILL"), ends[at]))));
  const isInSync = (name) => /INSYNC.yes. QUORUM.3.3/.test(spawnSync(openmqi, ["dspmq", "-o", "nativeha"], { env: settings(name).env }).stdout);
  for (let tries = 0; !["a", "b", "c"].every(isInSync) && tries < 600; tries++) await page.waitForTimeout(100);
  execFileSync(openmqi, ["group", "handover", "a"], settings("a"));
  nodes[2].kill("SIGKILL");

  const tab = await browser.newPage({ viewport: { width: 1280, height: 480 } });
  for (const [number, tabs] of [[2, 1], [1, 7]]) {
    await tab.goto(`http://${host}.${number}:9443/#token=${OPENMQI_HTTP_TOKEN}`);
    await tab.getByRole("link", { name: "Group" }).click();
    await tab.getByText("2 of 3 connected").waitFor();
    assert.deepEqual(await tab.locator("tbody .badge").allTextContents(), ["Active", "Replica", "Unknown", "no"]);
    assert.equal(await tab.locator("nav a").count(), tabs);
  }
  await tab.screenshot({ path: join(process.env.SCREENSHOTS, "group.png") });
});
