// The heaviest things that the page accepts, and whether any of them blocks it.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Probe } from "./probe.ts";
import { isWanted, longest, MILLION, open, RING, TEN_MILLION, table } from "./session.ts";

type Use = (probe: Probe) => Promise<void>;

const folder = mkdtempSync(join(tmpdir(), "ringside-"));
const keyLines = (keys: number): string => Array.from({ length: keys }, (_, key) => `user:${key}:cart`).join("\n");

const look: Use = (probe) => probe.rest();

const change: Use = async (probe) => {
  for (const button of ["Add node", "Undo"]) await probe.click(button);
};

const chooseFile =
  (field: "nodes" | "keys", text: () => string): Use =>
  async (probe) => {
    const path = join(folder, "import.txt");
    writeFileSync(path, text());
    await probe.click("Import");
    await probe.page
      .locator("input[type=file]")
      .nth(field === "nodes" ? 0 : 1)
      .setInputFiles(path);
    await probe.page.waitForSelector("[data-menu=Import] :is(table, .problem)");
    await probe.click("Apply");
  };

const pasteKeys: Use = async (probe) => {
  await probe.click("Import");
  const clipboardData = await probe.page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.setData("text", text);
    return data;
  }, keyLines(100_000));
  await probe.page.evaluate((clipboardData) => {
    const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
    document.querySelector("textarea[placeholder='user:42']")?.dispatchEvent(paste);
  }, clipboardData);
  await probe.click("Apply");
};

const saveKeys: Use = async (probe) => {
  await probe.click("Share");
  await Promise.all([probe.page.waitForEvent("download"), probe.click("Download keys (CSV)")]);
};

const SMALL = "nodes=4";
/** Long enough for the page to fetch the rest of itself. */
const IDLE_MS = 2500;
const MOST_POINTS = "nodes=999&vnodes=1000";
const CASES: [name: string, fragment: string, use: Use][] = [
  ["Ten million keys", TEN_MILLION, change],
  ["Ten million keys, hashed three ways", `${TEN_MILLION}&do=hash:xxh3,keys:9000000,hash:crc32`, change],
  ["A million points beside mod N", `${MOST_POINTS}&keys=10000000&vs=mod`, change],
  [
    "Two million points, ten replicas",
    `${MOST_POINTS}&keys=2000&replicas=10&do=weight:A:1000,zones:3,spread:1`,
    change,
  ],
  ["Rendezvous, ten replicas", "nodes=999&keys=2000000&scheme=rendezvous&replicas=10&do=weight:A:3,fail:C", change],
  [
    "Bounded loads beside jump",
    `${MOST_POINTS}&keys=10000000&scheme=bounded&vs=jump&do=cap:1.000001,load:zipf,skew:1.2,remedy:bounded`,
    change,
  ],
  ["Maglev beside slots", "nodes=999&keys=10000000&scheme=maglev&vs=slots&replicas=10&do=weight:A:1000", change],
  ["To 999 nodes and back, fifty times", `nodes=26&do=zones:26${",nodes:999,nodes:26".repeat(50)}`, change],
  ["The same, five hundred times", `nodes=26&do=${"nodes:999,nodes:26,".repeat(499)}add`, change],
  ["100,000 keys pasted", RING, pasteKeys],
  ["A file of 4,000,000 keys", RING, chooseFile("keys", () => keyLines(4_000_000))],
  ["A file of 100,000 nodes, refused", RING, chooseFile("nodes", () => keyLines(100_000))],
  ["A file of 90 MB of newlines", RING, chooseFile("keys", () => `${"\n".repeat(90e6)}key`)],
  ["A million keys saved as CSV", `${MILLION}&do=add`, saveKeys],
  ["The Cache topic on a million keys", `${MILLION}&topic=cache&do=add`, look],
  ["Compare on a million keys", `${MILLION}&view=compare`, look],
  ["A worksheet of 50", "view=practice&mode=worksheet&count=50", look],
];

export async function limits(): Promise<void> {
  const row = table("At the limits", "Opens in", "Longest task", "Wasm memory");
  const report = async (name: string, probe: Probe, time: number) => {
    const { longestTask, megabytes } = await probe.strain();
    row(name, `${(time / 1000).toFixed(1)} s`, longest(longestTask), `${megabytes.toFixed(0)} MB`);
    await probe.page.close();
  };
  if (isWanted("limits, starting")) {
    const probe = await open(SMALL);
    await report("Starting the program", probe, await probe.timeToOpen());
  }
  for (const [name, fragment, use] of CASES.filter(([name]) => isWanted(`limits, ${name}`))) {
    // The program is running already, so that its start, which has its own row, hides nothing.
    const probe = await open(SMALL);
    await probe.watchWorker();
    await probe.page.waitForTimeout(IDLE_MS);
    const time = await probe.follow(fragment);
    await use(probe);
    await report(name, probe, time);
  }
  rmSync(folder, { recursive: true });
}
