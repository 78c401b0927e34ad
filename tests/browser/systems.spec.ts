// Real systems, and importing nodes and keys.

import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Ringside, test } from "./site.ts";

async function apply(ringside: Ringside, nodes: string, keys?: [name: string, text: string]) {
  await ringside.press("Import");
  await ringside.role("textbox", "Node list").fill(nodes);
  if (keys)
    await ringside.page
      .getByLabel("Key file")
      .setInputFiles({ name: keys[0], mimeType: "text/plain", buffer: Buffer.from(keys[1]) });
  await ringside.press("Apply");
  await ringside.idle();
}

for (const [file, system, name] of [
  ["md5_vnodes", "textbook", "addresses"],
  ["libmemcached_ketama", "libmemcached", "unequal-weights-rounding"],
  ["pymemcache", "pymemcache", "unicode"],
  ["nginx", "nginx", "mostly-down"],
  ["envoy_ring_hash", "envoy-ring", "hash-keys-rounding"],
  ["envoy_maglev", "envoy-maglev", "weights-panic"],
  ["cassandra", "cassandra", "simple-one-token"],
  ["redis_cluster", "redis-cluster", "7-masters"],
]) {
  test(`${system} matches recorded answers from import to CSV`, async ({ ringside }) => {
    const cases = JSON.parse(readFileSync(`tests/vectors/${file}.json`, "utf8")).cases;
    const { nodes, keys, owners } = cases.find((each: { name: string }) => each.name === name);
    const names = nodes.map((node: Record<string, string>) => node.name + (node.port ? `:${node.port}` : ""));
    const line = (node: Record<string, string>, index: number) => {
      const attributes = ["weight", "hash_key", "tokens"]
        .filter((field) => node[field])
        .map((field) => `${field}=${node[field]}`);
      return [names[index], ...attributes, node.down ? "down" : ""].join(" ");
    };
    const expected = new Map<string, string>(
      keys.map((key: string, index: number) => [key, names[owners[index]] ?? ""]),
    );
    const usable = [...expected].filter(([key]) => key.trim() && !/[\r\n\0]/.test(key));
    await ringside.open(`#system=${system}`);
    await expect(ringside.role("region", "About this system")).toContainText("checked against");
    await apply(ringside, nodes.map(line).join("\n"), ["keys.txt", usable.map(([key]) => key).join("\n")]);
    expect((await ringside.csv()).map((row) => row.owner)).toEqual(usable.map(([, owner]) => owner));
  });
}

test("a preset is one step, and locks what its system fixes", async ({ ringside }) => {
  await ringside.open();
  await ringside.unfold("real systems");
  await ringside.choose("Real system", "Kafka");
  await expect(ringside.role("slider", "Virtual nodes")).toHaveCount(0);
  await ringside.press("Remove partition-2");
  await expect(ringside.alert).toContainText("Kafka cannot remove");
  await ringside.choose("Scheme", "Ring");
  await expect(ringside.alert).toContainText("Kafka fixes that scheme");
  await ringside.press("Undo");
  await expect(ringside.status).toContainText("300 keys on 4 nodes");
});

test("an upstream block is previewed, and a changed one shows what it would move", async ({ ringside, page }) => {
  const block = (more: string) =>
    `upstream pool {\n  hash $uri consistent; # ring\n  server a:80 weight=2 max_fails=3;\n  server b:80;\n${more}}`;
  await ringside.open();
  await ringside.press("Import");
  await ringside.role("textbox", "Node list").fill(block(""));
  expect(await ringside.rows("Understood: 2 nodes")).toEqual([
    ["a:80", "weight=2"],
    ["b:80", ""],
  ]);
  const results = await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa", "wcag22aa"]).analyze();
  expect(results.violations.map((violation) => violation.id)).toEqual([]);
  await ringside.press("Apply");
  await expect(ringside.status).toContainText("A new cluster of 2 nodes");

  const link = page.url();
  await apply(ringside, block("  server c:80 weight=0;\n"));
  await expect(ringside.alert).toContainText("Line 5: An nginx weight");
  expect(page.url()).toBe(link);
  await ringside.role("textbox", "Node list").fill(block("  server c:80;\n"));
  await ringside.press("Apply");
  await expect(ringside.status).toContainText(
    /differs in c:80: \d+ of 1,000 keys moved.*c:80 took them from a:80 and b:80/,
  );
  await ringside.press("Undo");
  expect(page.url()).toContain("&step=1");
});

test("imported keys stay out of the link, which says so when it lacks them", async ({ ringside, page }) => {
  const file: [string, string] = ["top.csv", 'key;requests\n007;1\n1e5;1\nNA;1\n"a,b";1\n=1+1;6\n'];
  await ringside.open();
  await apply(ringside, `<b>x</b>\n=1+1\na&b#c\n節点\n${"n".repeat(200)}`, file);
  await expect(ringside.status).toContainText("=1+1 alone draws 60.0%");
  const rows = await ringside.csv();
  expect(rows.map((row) => row.key)).toEqual(["007", "1e5", "NA", "a,b", "'=1+1"]);
  await ringside.press("Share");
  await expect(page.getByText("not in the link")).toBeVisible();
  await ringside.role("link", "Compare").click();
  await ringside.role("link", "Explore").click();
  await expect(ringside.status).toContainText("of 5 keys");

  await page.reload();
  await expect(ringside.status).toContainText("made with 5 imported keys (top.csv)");
  await expect(ringside.role("button", "Remove <b>x</b>")).toBeVisible();
  await apply(ringside, "", file);
  expect(await ringside.csv()).toEqual(rows);
  await expect(page.locator("b")).toHaveCount(0);
});

test("a file of a million keys imports", async ({ ringside }) => {
  await ringside.open();
  await apply(ringside, "", ["keys.txt", Array.from({ length: 1_000_000 }, (_, key) => `user:${key}`).join("\n")]);
  await ringside.press("Add node");
  await expect(ringside.status).toContainText(/E joined: [\d,]+ of 1,000,000 keys moved/);
});
