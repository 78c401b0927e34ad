// Explore's ring, timeline, sliders and whiteboard.

import { boxOf, expect, OPENING, test } from "./site.ts";

const BOARD = "#space=100&at=A:10,B:50&pin=alice:25,bob:50,eve:95";

test("a join is told at once, animates, and then draws no more frames", async ({ ringside, page }) => {
  await ringside.open(OPENING);
  await expect(page).toHaveTitle(/Ringside/);
  await expect(ringside.status).toContainText("300 keys on 4 nodes");
  await ringside.press("Add node");
  await expect(ringside.status).toContainText("E joined: 57 of 300 keys moved");
  await ringside.press("Pause");
  const midway = await ringside.picture();
  expect((await ringside.rows("Load per node"))[4].slice(0, 5)).toEqual(["E", "−5%", "57", "19.0%", "+57"]);
  await ringside.press("Play");
  await ringside.atRest();
  expect(await ringside.picture()).not.toBe(midway);

  const frames = await page.evaluate(async () => {
    let frames = 0;
    window.requestAnimationFrame = () => ++frames;
    await new Promise((resolve) => setTimeout(resolve, 300));
    return frames;
  });
  expect(frames).toBe(0);
  await ringside.unfold("Who gave keys to whom");
  await expect
    .poll(() => ringside.rows("Keys moved"))
    .toEqual([
      ["D", "E", "24"],
      ["A", "E", "17"],
      ["C", "E", "16"],
    ]);
});

test("any node can leave, and undo and redo walk the timeline", async ({ ringside, page }) => {
  await ringside.open(OPENING);
  await ringside.press("Remove B");
  await expect(ringside.status).toContainText("B left: 54 of 300 keys moved");
  await expect(ringside.role("table", "Load per node").getByRole("button", { name: /^Remove / })).toHaveCount(3);
  await ringside.press("Undo");
  await expect(ringside.status).toContainText("300 keys on 4 nodes");
  await ringside.press("Redo");
  await expect(ringside.status).toContainText("B left");
  await page.keyboard.press("Control+z");
  await ringside.press("Add node");
  await expect(ringside.role("button", "Redo")).toBeDisabled();
});

test("scrubbing gives the same frame each time, and Play runs to the end", async ({ ringside }) => {
  await ringside.open("#do=add,remove:A,vnodes:8");
  const frameAt = async (stop: string, step: string) => {
    await ringside.role("slider", "Scrub").fill(stop);
    await expect(ringside.status).toContainText(step);
    return ringside.picture();
  };
  const frame = await frameAt("33", "E joined");
  expect(await frameAt("83", "A left")).not.toBe(frame);
  expect(await frameAt("33", "E joined")).toBe(frame);
  await ringside.choose("Speed", "4×");
  await ringside.press("Play");
  await expect(ringside.status).toContainText("Virtual nodes went from 3 to 8");
});

test("one drag of a slider is one step, and the sliders span the limits", async ({ ringside, page }) => {
  await ringside.open("#keys=300");
  const slider = ringside.role("slider", "Nodes");
  const box = await boxOf(slider);
  await page.mouse.move(box.x + 14, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width, box.y + box.height / 2, { steps: 12 });
  await page.mouse.up();
  await expect(slider).toHaveAttribute("aria-valuetext", "1,000");
  await expect(page).toHaveURL(/do=nodes:1000$/);
  await ringside.press("Undo");
  await expect(ringside.role("spinbutton", "Nodes")).toHaveValue("4");

  for (const [name, key, value] of [
    ["Virtual nodes", "End", "1,000"],
    ["Virtual nodes", "Home", "1"],
    ["Keys", "End", "10,000,000"],
    ["Keys", "Home", "0"],
    ["Keys", "ArrowRight", "1"],
  ]) {
    await ringside.role("slider", name).press(key);
    await expect(ringside.role("slider", name)).toHaveAttribute("aria-valuetext", value);
  }
  await expect(ringside.status).toContainText("Keys went from 0 to 1");
});

test("typing a number keeps the focus and makes one step; too large a one changes nothing", async ({
  ringside,
  page,
}) => {
  await ringside.open("#v=1");
  const field = ringside.role("spinbutton", "Nodes");
  await field.selectText();
  await page.keyboard.type("120");
  await page.keyboard.press("Enter");
  await expect(field).toBeFocused();
  await expect(page).toHaveURL(/do=nodes:120$/);
  await field.selectText();
  await page.keyboard.type("5000");
  await page.keyboard.press("Tab");
  await expect(ringside.alert).toContainText("from 0 to 1,000, not 5,000");
  await expect(field).toHaveValue("120");
  await expect(page).toHaveURL(/do=nodes:120$/);
});

test("the changed node is scrolled into view in a long table", async ({ ringside }) => {
  await ringside.open("#nodes=600");
  await ringside.press("Add node");
  await expect(ringside.role("button", "Remove WC")).toBeInViewport();
  await expect(ringside.role("table", "Load per node")).toHaveAttribute("aria-rowcount", "602");
});

test("a long table holds only the rows near its view, and the keyboard walks through them all", async ({
  ringside,
  page,
}) => {
  await ringside.open("#nodes=600");
  expect((await ringside.rows("Load per node")).length).toBeLessThan(30);
  await ringside.role("button", "Remove A").focus();
  for (let row = 1; row <= 30; row++) {
    for (let button = 0; button < 2; button++) await page.keyboard.press("Tab", { delay: 20 });
  }
  await expect(ringside.role("button", "Remove AE")).toBeFocused();
  await page.locator(".loads").evaluate((box) => box.scrollTo(0, box.scrollHeight));
  await expect(ringside.role("button", "Remove WB")).toBeInViewport();
});

test("hash mod N stands beside the ring on the same change", async ({ ringside, page }) => {
  await ringside.open("#salt=2512:&do=add");
  await ringside.press("Beside mod N");
  await expect(page).toHaveURL(/vs=mod/);
  await expect(ringside.status).toContainText("Hash mod N moved 242");
  expect((await ringside.rows("Load per node")).map((row) => row[5])).toEqual(["67", "64", "55", "53", "61"]);
});

test("a trace stays current, and a pin travels in the link", async ({ ringside, page }) => {
  await ringside.open(OPENING);
  await ringside.role("textbox", "Find a key").fill("user:42");
  const trace = ringside.role("region", "Trace");
  await expect(trace).toContainText("0x56dadf1868c3ba34");
  await expect(trace).toContainText(/OwnerD$/);
  await ringside.press("Pin");
  await ringside.press("Remove D");
  await expect(trace).toContainText("C, moved from D");
  await page.reload();
  expect(await ringside.rows("Pinned keys")).toEqual([["user:42", "33.9%", "D", "C moved"]]);
  await expect(trace).toContainText("C, moved from D");
});

test("the whiteboard is built from typed positions, and leaving it loses nothing", async ({ ringside, page }) => {
  await ringside.open("#salt=2512:&do=add");
  await ringside.topic("Whiteboard");
  await ringside.press("Start a whiteboard");
  await ringside.press("Wipe");
  await expect(ringside.status).toContainText("The board was wiped");
  await expect(ringside.role("table", "Pinned keys")).toHaveCount(0);
  for (const [what, name, position] of [
    ["Node", "S1", "10"],
    ["Node", "S2", "50"],
    ["Key", "alice", "25"],
    ["Key", "eve", "95"],
    ["Node", "S3", "30"],
  ] as const) {
    await ringside.place(what, name, position);
  }
  await expect(ringside.status).toContainText("S3 joined: 1 of 2 keys moved");
  expect(await ringside.rows("Pinned keys")).toEqual([
    ["alice", "25", "S2", "S3 moved"],
    ["eve", "95", "S1", "S1"],
  ]);
  await ringside.press("Unpin alice");
  await ringside.press("Wipe");
  await ringside.press("Undo");
  await ringside.press("Undo");
  await expect(ringside.status).toContainText("S3 joined: 1 of 2 keys moved");
  await page.reload();
  await ringside.enter("Ring size", "60");
  await expect(ringside.alert).toContainText("“eve” cannot be at 95");
  await ringside.press("Leave");
  await expect(ringside.status).toContainText("E joined: 57 of 300");
});

test("pointing inspects an arc, and dragging a point moves ownership in one step", async ({ ringside, page }) => {
  await ringside.open(BOARD);
  const arc = await ringside.spot(0.35, /arc/);
  await page.mouse.move(arc.x, arc.y);
  await expect(page.getByRole("tooltip")).toContainText(/^B.* owns .*arc.* 40(\.0)?% of the ring/);
  await ringside.dragRound(0.1, 0.3);
  await expect(ringside.status).toContainText("A’s point is now at 30: 1 of 3 keys moved");
  await page.mouse.up();
  await expect(page).toHaveURL(/do=move:A:0:30$/);
});

test("a node is selected, renamed and moved by keyboard", async ({ ringside, page }) => {
  await ringside.open(BOARD);
  await ringside.role("button", "B").press("Enter");
  await expect(ringside.role("region", "Selected node")).toContainText("B holds 2 keys");
  await ringside.role("slider", "Move the point").press("ArrowLeft");
  await expect(ringside.status).toContainText("B’s point is now at 49: 1 of 3 keys moved");
  await ringside.enter("Name", "A");
  await expect(ringside.alert).toContainText("already a node named “A”");
  await ringside.enter("Name", " ");
  await expect(ringside.alert).toContainText("cannot be empty");
  await ringside.enter("Name", "<b>x</b>");
  await expect(ringside.status).toContainText("B is now <b>x</b>");
  await expect(page.locator("b")).toHaveCount(0);
  await page.keyboard.press("Escape");
  await expect(ringside.role("region", "Selected node")).toHaveCount(0);
});

test("the magnifier zooms a dense ring down to single keys", async ({ ringside }) => {
  await ringside.open("#nodes=100&vnodes=160&keys=200000&find=key-7");
  await ringside.press("Magnify");
  const magnifier = ringside.role("region", "Magnifier");
  await expect(magnifier).toContainText("192 keys and 9 points");
  await ringside.role("slider", "Zoom").press("End");
  await expect(magnifier).toContainText("1 key and 0 points");
});

test("Shuffle and the hash function are changes that a link replays", async ({ ringside, page }) => {
  await ringside.open(OPENING);
  await ringside.unfold("Advanced");
  await ringside.choose("Hash function", "CRC32");
  await ringside.press("Shuffle");
  await expect(ringside.status).toContainText("The salt changed");
  const [said, loads] = [await ringside.status.textContent(), await ringside.rows("Load per node")];
  await page.reload();
  await expect(ringside.status).toHaveText(said ?? "");
  expect(await ringside.rows("Load per node")).toEqual(loads);
});

test("ten million keys show progress, and a newer input takes over", async ({ ringside, page }) => {
  await ringside.open(OPENING);
  await ringside.enter("Keys", "10000000");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(page.getByRole("main")).toHaveAttribute("aria-busy", "true");
  await ringside.press("Add node");
  await expect(ringside.status).toContainText(/E joined: [\d,]+ of 10,000,000 keys moved/);
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});
