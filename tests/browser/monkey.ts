// Runs inside the page, so it can use nothing from outside its own function.

/** Takes random actions, and checks the page after each. Gives the seed to go on with, and the first trouble. */
export async function monkey({ actions, seed }: { actions: number; seed: number }) {
  const TEXTS = " |0|1|2|3|7|25|99|-1|1.5|1e9|A|B|z1|key-1|<b>|節点|a,b:c&d|%|,ask|,beats|&step=1|".split("|");
  const FILES = ["a\nb\nc", "key,requests\nx,5\ny,1", "web weight=2\ndb down", "name;zone\nA;z1\nB;z2", "\0", ""];
  const KEYS = ["ArrowRight", "PageDown", "PageUp", "Home", "Escape", "?", "a", "r", "t", "z"];
  const LINKS = [
    "#nodes=5&do=say:Hi,add,ask,beats,fail:B,ask,replicas:2&step=1",
    "#space=100&at=A:10,B:50&pin=eve:95&do=add:C:30&present=1",
    "#system=cassandra&do=zones:2,spread:1&embed=1",
    "#scheme=bounded&vs=slots&do=load:zipf,add",
    "#topic=chord&hop=0",
    "#view=practice&mode=drill",
    "#view=practice&mode=drill&kinds=fingers,hops,stale,hint",
    "#view=teach&mode=notes",
    "#view=teach&mode=exam",
    "#view=start",
    "#topic=replicas",
    "#topic=systems",
    "#topic=quorums&nodes=6&replicas=3&sloppy=1&do=put:k:x,fail:B,cut:C,slow:D,put:k:y:A:0,add,get:k",
  ];
  const STATUS = "[aria-label='What happened']";
  let linksOpened = 0;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)];
  const fire = (target: Element, ...types: string[]) =>
    types.map((type) => target.dispatchEvent(new Event(type, { bubbles: true })));
  const pause = (milliseconds = 2) => new Promise((resolve) => setTimeout(resolve, milliseconds));

  function act(): string {
    const chance = random();
    if (chance < 0.04) {
      const link = chance < 0.015 ? pick(LINKS) : location.hash;
      const cut = Math.floor(random() * link.length * 1.5);
      location.replace(`#${link.slice(1, cut)}${cut < link.length ? pick(TEXTS) : ""}${link.slice(cut + 1)}`);
      return location.hash;
    }
    if (chance < 0.1) {
      const key = pick(KEYS);
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, ctrlKey: key === "z", bubbles: true }));
      return key;
    }
    // An open menu gets most of the actions, since any other closes it.
    const menu = document.querySelector(".menu:has(button)");
    const isInMenu = menu?.checkVisibility() && random() < 0.85;
    const within = document.querySelector("dialog[open]") ?? (isInMenu ? menu : document.querySelector("#app"));
    const controls = within?.querySelectorAll<HTMLElement>(
      "button, input, textarea, select, summary, canvas, a[href^='#']",
    );
    const control = pick([...(controls ?? [])].filter((control) => control.checkVisibility()));
    control.focus();
    if (control instanceof HTMLSelectElement) {
      control.selectedIndex = Math.floor(random() * control.length);
      fire(control, "change");
    } else if (control instanceof HTMLInputElement && control.type === "file") {
      const chosen = new DataTransfer();
      chosen.items.add(new File([pick(FILES)], pick(["list.txt", "list.csv"])));
      control.files = chosen.files;
      fire(control, "change");
    } else if (
      control instanceof HTMLTextAreaElement ||
      (control instanceof HTMLInputElement && control.type !== "checkbox")
    ) {
      // The upper half of each slider only makes the run slow.
      const stop = String(Math.round((random() * Number(control.getAttribute("max"))) / 2));
      control.value = control.type === "range" ? stop : pick(TEXTS);
      fire(control, "input", ...(random() < 0.8 ? ["change"] : []));
    } else if (control instanceof HTMLCanvasElement) {
      const { x, y, width, height } = control.getBoundingClientRect();
      for (const type of ["pointermove", "pointerdown", "pointermove", "pointerup"]) {
        control.dispatchEvent(
          new PointerEvent(type, { clientX: x + random() * width, clientY: y + random() * height }),
        );
      }
    } else {
      control.click();
    }
    return control.outerHTML.slice(0, 120);
  }

  async function settle(page: Document) {
    await pause();
    await pause();
    while (page.querySelector("#app:not([hidden]) main[aria-busy=true]")) await pause();
  }

  const said = () => document.querySelector(STATUS)?.textContent?.replaceAll(",", "") ?? "";

  function loadsAddUp(): string | undefined {
    const rows = [...document.querySelectorAll(".loads tbody tr:not(.left)")];
    const keys = (said().match(/ of (\d+) keys/) ?? said().match(/^(\d+) keys? on/))?.[1];
    const isWhole =
      document.querySelector(".loads table")?.ariaRowCount === `${document.querySelectorAll(".loads tr").length}`;
    if (rows.length === 0 || !isWhole || !keys || /no key has an owner/.test(said())) return;
    const lost = Number(said().match(/(\d+) keys? ((is |are )?(still )?out of reach|there is no fixed)/)?.[1] ?? 0);
    const served = rows.reduce((sum, row) => sum + Number(row.children[2].textContent?.replaceAll(",", "")), 0);
    if (served + lost !== Number(keys)) return `${served} served and ${lost} lost, but: ${said()}`;
  }

  /** A second copy of the page opens the link. The address may lag, so it is mostly the Explore tab's. */
  async function linkRestores(twin: Window): Promise<string | undefined> {
    const tab = (page: Document) => {
      const link = page.querySelector("header nav a");
      // The tab writes its link only when it may be about to be followed.
      link?.dispatchEvent(new FocusEvent("focus"));
      return link?.getAttribute("href") ?? "";
    };
    const isStart = document.querySelector(".start") !== null;
    const usesAddress = random() < 0.02;
    if (usesAddress) await pause(400);
    await settle(document);
    // A link holds neither imported keys nor a moment within a change.
    const isMidway = /has moved yet|has a new owner|move next/.test(said());
    // Presented, Start is a slide of both schemes, which neither Start nor Explore words in the same way.
    const isStartAsSlide = !isStart && location.hash.includes("view=start");
    if (!said() || isMidway || isStartAsSlide || tab(document).includes("/keys/")) return;
    const read = (page: Document, parts: string[]) => [
      tab(page),
      ...parts.map((part) => page.querySelector(part)?.textContent),
    ];
    const parts = [".caption", STATUS, ".score.ring", ".loads", "[aria-label=Trace]"].filter((part) =>
      document.querySelector(part),
    );
    const here = read(document, parts);
    const written = isStart ? tab(document).replace("#", "#view=start&") : tab(document);
    const link = usesAddress ? location.hash.replace(/&(present|embed)=1(?=&|$)/g, "") : written;
    linksOpened++;
    twin.location.replace(twin.location.pathname + (link || "#"));
    await settle(twin.document);
    // A link does not say which folds are open.
    for (const fold of twin.document.querySelectorAll("details")) {
      fold.open = /^(Load per node|Follow one key)/.test(fold.textContent ?? "");
    }
    const differs = () => read(twin.document, parts).findIndex((text, index) => text !== here[index]);
    for (let tries = 0; tries < 100 && differs() >= 0; tries++) await pause(20);
    if (differs() >= 0) return `${link} gave ${read(twin.document, parts)[differs()]}, not ${here[differs()]}`;
  }

  if (frames.length === 0) {
    const twin = Object.assign(document.createElement("iframe"), { src: "./" });
    twin.style.cssText = "position:fixed;inset:0;width:60px;height:60px;opacity:0";
    await new Promise((resolve) => document.body.appendChild(twin).addEventListener("load", resolve));
    await settle(frames[0].document);
    const { click } = HTMLElement.prototype;
    HTMLAnchorElement.prototype.click = function () {
      if (!this.download) click.call(this);
    };
    window.print = () => {};
  }
  for (let action = 0; action < actions; action++) {
    const did = act();
    await settle(document);
    const trouble = document.getElementById("app")?.hidden
      ? "The app stopped"
      : (loadsAddUp() ?? (await linkRestores(frames[0])));
    if (trouble) return { seed, linksOpened, trouble: `${trouble}\nafter ${did}\nat ${location.hash}` };
  }
  return { seed, linksOpened };
}
