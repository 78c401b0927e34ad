// Heavy scenarios are counted in a worker, and on the page's own thread wherever there can be none.

import { expect, type Ringside, test } from "./site.ts";

const HEAVY = "#nodes=12&vnodes=50&keys=1000000&scheme=bounded&vs=ring&find=key-999999&do=cap:1.01";

/** All that the page says after a join. */
async function afterJoin(ringside: Ringside) {
  await ringside.open(HEAVY);
  await ringside.press("Add node");
  await expect(ringside.status).toContainText("M joined");
  await ringside.idle();
  return [await ringside.page.getByRole("main").textContent(), await ringside.rows("Load per node")];
}

test.describe("the page says the same", () => {
  test.use({ expectsErrors: true });

  const mishaps = {
    "if the worker does not load": "**/engine.js",
    "if its program does not load": "**/worker_bg.wasm",
    "if the page's side of it does not load": "**/split_worker.wasm",
  };
  for (const [name, file] of Object.entries(mishaps)) {
    test(name, async ({ ringside, page, context }) => {
      const withWorker = await afterJoin(ringside);
      expect(page.workers()).toHaveLength(1);
      await page.goto("about:blank");
      await context.route(file, (route) => route.abort());
      expect(await afterJoin(ringside)).toEqual(withWorker);
    });
  }

  test("if the worker crashes", async ({ ringside, page }) => {
    const withWorker = await afterJoin(ringside);
    await ringside.press("Undo");
    await ringside.idle();
    await page.workers()[0].evaluate("send = () => { throw new Error('Out of memory') }");
    expect(await afterJoin(ringside)).toEqual(withWorker);
  });
});

test("the figures come from the worker, and a newer question replaces a slow one", async ({ ringside, page }) => {
  await ringside.open("#keys=1000000");
  const [worker] = page.workers();
  await worker.evaluate("{ const real = send; self.sent = 0; send = (bytes) => { self.sent++; real(bytes) } }");
  await page.evaluate(() => (location.hash = "#nodes=999&keys=10000000&scheme=rendezvous&replicas=10"));
  await expect(page.getByRole("progressbar")).toBeVisible();
  expect(await worker.evaluate("sent")).toBeGreaterThan(0);
  await ringside.open("#nodes=5&keys=1000000");
  await expect(ringside.status).toContainText("1,000,000 keys on 5 nodes");
});
