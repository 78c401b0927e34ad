import { readFileSync } from "node:fs";
import { expect, test } from "./site.ts";

function cases(file: string) {
  return JSON.parse(readFileSync(`tests/vectors/${file}.json`, "utf8")).cases;
}

test("Copy link restores the history and the step", async ({ ringside, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await ringside.open();
  for (const name of ["Add node", "Remove A", "Undo", "Share", "Copy link"]) await ringside.press(name);
  await expect(page.getByText("Copied.")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toBe(`${ringside.url}#v=1&nodes=4&vnodes=3&keys=300&salt=2512:&do=add,remove:A&step=1`);
  await ringside.open("#nodes=1");
  await page.goto(link);
  await expect(ringside.status).toContainText("E joined: 57 of 300");
  await ringside.press("Redo");
  await expect(ringside.status).toContainText("A left: 106 of 300");
});

test("a hand-edited fragment applies, and a damaged one names the cause", async ({ ringside, page }) => {
  await ringside.open();
  await page.evaluate(() => {
    location.hash = "#nodes=7&vnodes=lots&keys=50000";
  });
  await expect(ringside.status).toContainText("50,000 keys on 7 nodes");
  await expect(ringside.alert).toContainText("Virtual nodes must be a whole number from 1 to 1,000, not “lots”");
  await ringside.press("Add node");
  await expect(ringside.status).toContainText("H joined");
  await expect(ringside.alert).toHaveCount(0);
});

test("the CSV agrees with the sentence, key by key", async ({ ringside }) => {
  await ringside.open("#nodes=40&vnodes=160&keys=200000&do=add");
  const rows = await ringside.csv();
  expect(rows.every((row, index) => row.key === `key-${index}` && row.replicas === row.owner)).toBe(true);
  expect(rows).toHaveLength(200_000);
  expect(rows.filter((row) => row.owner !== row.previous_owner).map((row) => row.owner)).toEqual(
    Array(4612).fill("AO"),
  );
  await expect(ringside.status).toContainText("4,612 of 200,000 keys moved");
});

for (const [hash, name] of Object.entries({
  md5: "md5",
  xxh3: "xxh3_64",
  murmur3: "murmur3_32",
  crc32: "crc32",
  fnv1a: "fnv1a_32",
})) {
  test(`${hash} matches its vectors in WebAssembly`, async ({ ringside }) => {
    const { keys, hashes } = cases("hashes")[0];
    await ringside.open(`#hash=${hash}&keys=0`);
    const shown = await ringside
      .role("textbox", "Find a key")
      .evaluate(async (field: HTMLInputElement, keys: string[]) => {
        const shown = [];
        for (const key of keys) {
          field.value = key;
          field.dispatchEvent(new Event("input"));
          await new Promise((resolve) => setTimeout(resolve));
          shown.push(document.querySelectorAll("dd code")[1]?.textContent);
        }
        return shown;
      }, keys);
    expect(shown).toEqual(
      keys.map((key: string, index: number) => (key ? `0x${hashes[name][index].slice(0, 16)}` : undefined)),
    );
  });
}

test("the default ring matches the textbook's vectors in WebAssembly", async ({ ringside }) => {
  for (const { nodes, params, keys, owners } of cases("md5_vnodes")) {
    const names: string[] = nodes.map((node: { name: string }) => node.name);
    const isOnPoint = (key: string) => names.includes(key.replace(/#\d+$/, "")) && key.includes("#");
    const all: [string, string][] = keys.map((key: string, index: number) => [key, names[owners[index]]]);
    const usable = [...new Map(all.filter(([key]) => key && !isOnPoint(key)))];
    for (let start = 0; start < usable.length; start += 50) {
      const some = usable.slice(start, start + 50);
      const [list, pins] = [names, some.map(([key]) => key)].map((items) => items.map(encodeURIComponent).join(","));
      await ringside.open(`#names=${list}&vnodes=${params.vnodes}&keys=0&pin=${pins}`);
      await expect
        .poll(async () => (await ringside.rows("Pinned keys")).map((row) => row[3]))
        .toEqual(some.map((pair) => pair[1]));
    }
  }
});
