// Watches the real page from outside: what it shows, when, and how long it blocks.

import type { Browser, Page } from "@playwright/test";

declare global {
  var longestTask: number;
  var frameAskedAt: number;
  /** When the page was first seen not to be busy. */
  var openedAt: number;
  var wasmMemory: WebAssembly.Memory;
  function isBusy(): boolean;
  function figures(): string | undefined;
  function press(name: string): void;
}

/** The browser is busy for a while after opening a window, which is no part of the page's time. */
const NEW_WINDOW_MS = 1200;

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function watchMemory(): void {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const result = await instantiate(source, imports);
    globalThis.wasmMemory ??= result.instance.exports.memory as WebAssembly.Memory;
    return result;
  };
}

function install(): void {
  globalThis.isBusy = () => !document.querySelector("main[aria-busy=false]");
  globalThis.figures = () => document.querySelector("[aria-label='What happened']")?.textContent;
  globalThis.press = (name) => {
    const buttons = [...document.querySelectorAll<HTMLElement>("a, button, summary")];
    const button = buttons.find((button) => (button.ariaLabel ?? button.textContent.trim()) === name);
    if (!button) throw new Error(`There is no button named ${name}`);
    button.click();
  };

  globalThis.longestTask = 0;
  new PerformanceObserver((list) => {
    longestTask = Math.max(longestTask, ...list.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
  new MutationObserver((_, observer) => {
    if (isBusy()) return;
    globalThis.openedAt = performance.now();
    observer.disconnect();
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["aria-busy"] });

  const askForFrame = requestAnimationFrame;
  globalThis.frameAskedAt = 0;
  globalThis.requestAnimationFrame = (callback) => {
    frameAskedAt = performance.now();
    return askForFrame(callback);
  };
}

export class Probe {
  private constructor(readonly page: Page) {}

  /** A fresh, empty page, with the processor this many times slower. */
  static async blank(browser: Browser, slowdown: number): Promise<Probe> {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: "block" });
    if (slowdown > 1) {
      const tools = await page.context().newCDPSession(page);
      await tools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
    }
    page.setDefaultTimeout(300_000);
    // The TypeScript loader wraps functions in this helper, which the page lacks.
    await page.addInitScript("globalThis.__name = (wrapped) => wrapped");
    await page.addInitScript(install);
    await page.addInitScript(watchMemory);
    await page.waitForTimeout(NEW_WINDOW_MS);
    return new Probe(page);
  }

  /** A fresh page, once its first figures are up. */
  static async open(browser: Browser, url: string, slowdown: number): Promise<Probe> {
    const probe = await Probe.blank(browser, slowdown);
    await probe.page.goto(url);
    await probe.settle();
    return probe;
  }

  // Polling with plain selectors keeps the driver's own searches out of the page's long tasks.
  async settle(): Promise<void> {
    await this.page.waitForFunction(() => !isBusy() && !document.querySelector("progress"), null, { polling: 50 });
  }

  /** Waits until the page has stopped asking for frames, as it does once an animation has ended. */
  async rest(): Promise<void> {
    await this.page.waitForFunction(() => performance.now() - frameAskedAt > 100, null, { polling: 50 });
  }

  /** Clicks the button with this text or label, and waits for whatever follows. */
  async click(name: string): Promise<void> {
    await this.page.evaluate((name) => press(name), name);
    await this.page.waitForTimeout(50);
    await this.settle();
  }

  /** Milliseconds from the start of navigation until the page was no longer busy. */
  timeToOpen(): Promise<number> {
    return this.page.evaluate(() => openedAt);
  }

  /** Forgets the long tasks so far, follows a link, and gives the milliseconds until its figures are up. */
  async follow(fragment: string): Promise<number> {
    const start = await this.page.evaluate(async (fragment) => {
      const start = performance.now();
      longestTask = 0;
      location.hash = fragment;
      await new Promise((resolve) => addEventListener("hashchange", () => setTimeout(resolve), { once: true }));
      return start;
    }, fragment);
    await this.settle();
    return this.page.evaluate((start) => performance.now() - start, start);
  }

  /** Milliseconds from a click until the first animation frame that has the new, exact figures. */
  timeToFigures(button: string): Promise<number> {
    return this.page.evaluate(async (button) => {
      const [shown, start] = [figures(), performance.now()];
      press(button);
      do await new Promise(requestAnimationFrame);
      while (figures() === shown || isBusy());
      return performance.now() - start;
    }, button);
  }

  /** Frames a second over the next so many frames. */
  frameRate(frames: number): Promise<number> {
    return this.page.evaluate(async (frames) => {
      const start = await new Promise(requestAnimationFrame);
      let end = start;
      for (let frame = 0; frame < frames; frame++) end = await new Promise(requestAnimationFrame);
      return (frames * 1000) / (end - start);
    }, frames);
  }

  /** Has a worker that starts from now on make its memory known. This slows requests, so timings do without. */
  async watchWorker(): Promise<void> {
    await this.page.context().route("**/engine.js", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `self.__name = (it) => it; (${watchMemory})(); ${await response.text()}` });
    });
  }

  /** The longest task so far, or 0 if none took 50 ms, and the memory of the page's program and the worker's. */
  async strain(): Promise<{ longestTask: number; megabytes: number }> {
    const size = () => (globalThis.wasmMemory?.buffer.byteLength ?? 0) / 1e6;
    const sizes = await Promise.all([this.page.evaluate(size), ...this.page.workers().map((it) => it.evaluate(size))]);
    const megabytes = sizes.reduce((sum, size) => sum + size);
    return { longestTask: await this.page.evaluate(() => longestTask), megabytes };
  }
}
