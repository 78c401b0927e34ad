// Drives every control at random. MONKEY_ACTIONS and MONKEY_SEED ask for a longer or different run.

import { expect, test } from "./site.ts";

const actions = Number(process.env.MONKEY_ACTIONS ?? 500);
const seed = Number(process.env.MONKEY_SEED ?? 1);

test("random use never breaks the page, and the loads always add up", async ({ ringside, page }) => {
  test.setTimeout(60_000 + actions * 300);
  await ringside.open();
  const trouble = await page.evaluate(
    async ({ actions, seed }) => {
      const random = () => {
        seed = (seed * 48_271) % 2_147_483_647;
        return seed / 2_147_483_647;
      };
      const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)];
      const texts = [
        "",
        " ",
        "0",
        "1",
        "2",
        "3",
        "7",
        "25",
        "99",
        "-1",
        "1.5",
        "1e9",
        "A",
        "B",
        "z1",
        "key-1",
        "<b>",
        "節点",
        "a,b:c&d",
      ];
      const fire = (target: Element, ...types: string[]) =>
        types.map((type) => target.dispatchEvent(new Event(type, { bubbles: true })));
      const pause = () => new Promise((resolve) => setTimeout(resolve, 5));

      function act(): string {
        const controls = document.querySelectorAll<HTMLElement>(
          "#app :is(button, input:not([type=file]), textarea, select, summary, canvas, nav a, #course a)",
        );
        const control = pick(
          [...controls].filter((control) => !/Download|Copy|Print|Reset/.test(control.textContent ?? "")),
        );
        control.focus();
        if (random() < 0.03) {
          const cut = Math.floor(random() * location.hash.length);
          location.hash =
            location.hash.slice(0, cut) + pick(texts) + location.hash.slice(cut + Math.floor(random() * 3));
          return location.hash;
        } else if (control instanceof HTMLSelectElement) {
          control.selectedIndex = Math.floor(random() * control.length);
          fire(control, "change");
        } else if (control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement) {
          // The upper half of each slider only makes the run slow.
          control.value =
            control.type === "range"
              ? String(Math.round((random() * Number(control.getAttribute("max"))) / 2))
              : pick(texts);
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

      function check(): string | undefined {
        if (document.getElementById("app")?.hidden) return "the app stopped";
        const said = document.querySelector("[role=status]")?.textContent?.replaceAll(",", "");
        const rows = [...document.querySelectorAll(".loads tbody tr:not(.left)")];
        if (!said || rows.length === 0 || /not here|no key has an owner/.test(said)) return;
        const keys = Number((said.match(/ of (\d+) keys/) ?? said.match(/^(\d+) key/))?.[1]);
        const lost = Number(said.match(/(\d+) keys? (ha\w+ no live copy|there is no fixed)/)?.[1] ?? 0);
        const served = rows.reduce((sum, row) => sum + Number(row.children[2].textContent?.replaceAll(",", "")), 0);
        if (served + lost !== keys) return `${served} served and ${lost} lost, but: ${said}`;
      }

      for (let action = 0; action < actions; action++) {
        const did = act();
        await pause();
        await pause();
        while (document.querySelector("#app:not([hidden]) main[aria-busy=true]")) await pause();
        const trouble = check();
        if (trouble) return `${trouble}\nafter action ${action}, ${did}\nat ${location.hash}`;
      }
    },
    { actions, seed },
  );
  expect(trouble).toBeUndefined();
});
