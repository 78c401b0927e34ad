import type { Page } from "@playwright/test";
import { expect, test } from "./site.ts";

/** A long page with this markup far down it. */
async function host(page: Page, siteUrl: string, markup: string) {
  const body = `<!doctype html><body style="margin:0"><div style="height:1500px"></div>${markup}<div style="height:3000px"></div>`;
  await page.route("**/course.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(new URL("/course.html", siteUrl).href);
  return page.frameLocator("iframe");
}

const iframe = (address: string, width = 620) => `<iframe src="${address}" width="${width}" height="345"></iframe>`;

for (const width of [1000, 320]) {
  test(`the copied code works in a page ${width} px wide`, async ({ ringside, page }) => {
    await ringside.open("#salt=2512:&find=%22%3E");
    await ringside.press("Share");
    const code = await ringside.role("textbox", "Embed code").inputValue();
    await page.setViewportSize({ width, height: 700 });
    const frame = await host(page, ringside.url, code);
    await page.locator("iframe").scrollIntoViewIfNeeded();
    await frame.getByRole("button", { name: "Add node" }).click();
    await expect(frame.getByRole("status")).toContainText("57 of 300 keys moved");
    for (const control of await frame.locator("canvas, .remote :is(a, button)").all()) {
      await expect(control).toBeInViewport({ ratio: 0.99 });
    }
    const overflow = (root: Element) => [root.scrollWidth - root.clientWidth, root.scrollHeight - root.clientHeight];
    expect(await frame.locator("html").evaluate(overflow)).toEqual([0, 0]);
    expect((await frame.locator("canvas").boundingBox())?.height).toBeGreaterThan(300);
    await expect(frame.getByRole("link", { name: "Open in Ringside" })).toHaveAttribute("href", /do=add$/);
  });
}

test("an embed leaves the host's scrolling and Back button alone", async ({ ringside, page }) => {
  const frame = await host(page, ringside.url, iframe(`${ringside.url}#view=learn&lesson=3&embed=1`));
  await expect(frame.getByRole("heading", { level: 1 })).toBeVisible();
  const read = () => page.evaluate(() => [Math.round(scrollY), history.length]);
  const [top, entries] = await read();
  expect(top).toBe(0);

  await frame.getByRole("button", { name: "bob" }).click();
  await frame.getByRole("button", { name: "Check" }).click();
  await frame.getByRole("link", { name: "Next" }).click();
  await expect.poll(() => page.frames()[1].url()).toMatch(/step=2&embed=1$/);
  expect((await read())[1]).toBe(entries);

  await page.frames()[1].evaluate(() => location.replace("#do=add&embed=1"));
  await frame.getByRole("button", { name: "Add node" }).click();
  await frame.locator("canvas").hover();
  for (const scroll of [() => page.mouse.wheel(0, 40), () => page.keyboard.press("PageDown")]) {
    const [before] = await read();
    await scroll();
    await expect.poll(async () => (await read())[0]).toBeGreaterThan(before);
  }
  expect((await read())[1]).toBe(entries);
});

test("an embed rests while off screen, and plays once it is seen", async ({ ringside, page }) => {
  await page.addInitScript(`{
    const ask = requestAnimationFrame;
    window.framesAsked = 0;
    window.requestAnimationFrame = (then) => (framesAsked++, ask(then));
  }`);
  const frame = await host(page, ringside.url, iframe(`${ringside.url}#salt=2512:&do=add&embed=1`));
  await expect(frame.getByRole("status")).toContainText("57 of 300 keys moved");
  const asked = () => page.frames()[1].evaluate<number>("framesAsked");
  await page.waitForTimeout(500);
  expect(await asked()).toBe(0);
  await page.evaluate(() => scrollTo(0, 1400));
  await expect.poll(asked).toBeGreaterThan(5);
});

test("an embed off screen leaves a long count until it is seen", async ({ ringside, page }) => {
  const frame = await host(
    page,
    ringside.url,
    iframe(`${ringside.url}#nodes=900&keys=1000000&scheme=rendezvous&embed=1`),
  );
  await expect.poll(() => page.workers().length).toBe(1);
  await page.waitForTimeout(1_000);
  const [worker] = page.workers();
  await worker.evaluate("{ const real = send; self.sent = 0; send = (bytes) => { self.sent++; real(bytes) } }");
  await page.waitForTimeout(700);
  expect(await worker.evaluate("sent")).toBe(0);
  await expect(frame.getByRole("status")).not.toContainText("1,000,000 keys");
  await page.evaluate(() => scrollTo(0, 1400));
  await expect(frame.getByRole("status")).toContainText("1,000,000 keys on 900 nodes");
});
