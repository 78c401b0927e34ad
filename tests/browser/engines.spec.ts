import { expect, test } from "./site.ts";
import { ENGINES, runIn } from "./webdriver.ts";

/** Uses each part of the program, and notes the figures that it shows. */
async function tour() {
  const until = async <T>(find: () => T, what: string) => {
    for (let tries = 0; tries < 1500; tries++) {
      await new Promise((resolve) => setTimeout(resolve, 20));
      const found = document.querySelector("main[aria-busy=false]") && find();
      if (found) return found;
    }
    throw new Error(`${what} never came, at ${location.hash}`);
  };
  const press = async (name: string) => {
    const find = () => [...document.querySelectorAll("button")].find((button) => button.textContent?.trim() === name);
    (await until(find, name)).click();
  };
  const read = (selector: string) => until(() => document.querySelector(selector)?.textContent, selector);
  const isPainted = () => {
    const canvas = document.querySelector("canvas");
    return canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  };
  const go = async (fragment: string) => {
    location.hash = fragment;
    await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
  };

  const figures = [];
  await press("Add node");
  await until(() => document.querySelector(".score.ring")?.textContent?.includes("%"), "Start's figures");
  figures.push(await read("[role=status]"), await read(".score.modulo"), await until(isPainted, "Start's picture"));
  for (const fragment of [
    "salt=2512:",
    "nodes=100&vnodes=160&keys=200000&hash=xxh3&vs=jump",
    "nodes=9&keys=5000&replicas=3&scheme=rendezvous&vs=maglev&do=weight:A:2.5,fail:C,load:zipf,skew:1.2",
    "system=envoy-ring&keys=5000&find=%E7%AF%80",
  ]) {
    await go(fragment);
    await press("Add node");
    figures.push(await read("[role=status]"), await read(".loads .changed"), await until(isPainted, "The picture"));
  }

  await go("salt=2512:&do=add");
  const files: Blob[] = [];
  URL.createObjectURL = (file) => `#${files.push(file as Blob)}`;
  HTMLAnchorElement.prototype.click = () => {};
  await press("Share");
  for (const [index, kind] of ["keys (CSV)", "SVG", "PNG", "GIF"].entries()) {
    await press(`Download ${kind}`);
    const file = await until(() => files[index], kind);
    figures.push(index < 2 ? await file.text() : (await createImageBitmap(file)).width);
  }

  await go("view=compare&nodes=5");
  const schemes = () => document.querySelector("[aria-label=Schemes]")?.textContent ?? "";
  figures.push(await until(() => schemes().includes("Averaged over") && schemes(), "Compare"));
  await go("view=learn&lesson=join&present=1");
  await press("Show me");
  figures.push(await read(".verdict"));
  return figures;
}

for (const [name, engine] of Object.entries(ENGINES)) {
  test(`${name} shows the same figures as Chromium`, async ({ ringside, page }) => {
    test.skip(!engine.path, `${name} is not installed`);
    await ringside.open();
    const figures = await page.evaluate(tour);
    expect(figures[0]).toContain("57 of 300 keys moved");
    expect(await runIn(engine, ringside.url, tour)).toEqual(figures);
  });
}
