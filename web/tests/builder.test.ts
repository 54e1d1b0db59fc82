// A GM builds his battle by form alone.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { assertSameTables, caseText, chooseTab, field, finalReport, openCase } from "./browser";
import { openFiles, pageTest, part, PHONE, pick, press, reload, scenarioText } from "./browser";
import { addEntry, openExample, startNew, sumsAre, typeAtEnd, warodds, winRates } from "./browser";

const SMALL = `rules: tokens
armies:
  Red:
    score: 900  # all told
    traits: fortified, fearless
    general: Ann

  # The foe
  Blue: {score: 800}
`;

async function rename(page: Page, army: string, name: string): Promise<void> {
  await field(part(page, army), "Army's name").fill(name);
}

pageTest(
  "on a phone, a new token battle becomes one's own",
  async (page) => {
    await startNew(page, "Token battle");
    await field(page, "Title").fill("Night at the mill");
    await rename(page, "Defenders", "Vale");
    await rename(page, "Attackers", "Horde: the 2nd");
    const vale = part(page, "Vale");
    await field(vale, "Soldiers: Count").fill("1,200");
    await addEntry(page, vale, "Add a unit", "Militia");
    await field(vale, "Militia: CR").fill("1/2");
    await sumsAre(page, "Vale", /Score1,250Tokens10/);
    await field(vale, "Terrain advantage").selectOption("minor");
    await field(vale, "Round 1").fill("-1");
    await field(vale, "Round 2").fill("3");

    await addEntry(page, vale, "Add a hero", "Mira");
    const mira = part(page, "Vale", "Mira");
    await field(mira, "Hit points").fill("38");
    await field(mira, "Kind").selectOption("spell");
    await field(mira, "Supply").fill("24");
    await press(mira, "Raise Attack bonus");

    const horde = part(page, "Horde: the 2nd");
    await press(horde, "Score");
    await field(horde, "Score").fill("1500");
    await field(horde, "Tactics").fill("5");
    await field(horde, "Charisma bonus").fill("");

    const expected = `rules: tokens
armies:
  Vale:
    units: {Soldiers: {count: 1200, cr: 1}, Militia: {count: 100, cr: 1/2}}
    terrain: minor
    plan: [-1, 3]
    general: {tactics: 4, charisma: 2}
    heroes: {Mira: {hp: 38, attacks: {kind: spell, bonus: 9, supply: 24}}}
  "Horde: the 2nd": {score: 1500, general: {tactics: 5}}
`;
    assert.equal(winRates(await scenarioText(page)), winRates(expected));
    await page.locator(".glance[data-state=final]").click();
    await assertSameTables(page, "run");
    assert.equal(await page.title(), "Night at the mill · warodds");
  },
  PHONE,
);

pageTest("War Machine gets a siege, allies, tags and mixed tactics", async (page) => {
  await openFiles(page, {
    "a.yaml":
      "rules: war-machine\nedition: classic\narmies:\n  Keep: {troops: 200, br: 80}\n  Host: {units: {Orcs: {count: 900, level: 1}}, leader: {level: 9}}\n",
  });
  const [keep, host] = [part(page, "Keep"), part(page, "Host")];
  await press(keep, "Situation");
  await keep.getByRole("checkbox", { name: /stronghold/i }).check();
  await press(page, "Add Siege");
  await part(page, "The whole battle", "Siege").getByRole("textbox").first().fill("3");
  await field(keep, "Tactic").selectOption("hold");
  await field(host, "Tactic").selectOption("a mix");
  await field(host, "Trap").fill("3");
  await press(host, "Tags");
  await host.getByRole("checkbox", { name: "Mounted" }).check();
  await press(host, "Allied forces");
  await addEntry(page, host, "Add a force", "Ogres");
  const ogres = part(page, "Host", "Ogres");
  await field(ogres, "Troops").and(page.getByRole("textbox")).fill("60");
  await field(ogres, "Battle Rating").fill("95");
  await sumsAre(page, "Host", /Troops960/);

  const expected = `rules: war-machine
edition: classic
siege: {weeks: 3}
armies:
  Keep: {troops: 200, br: 80, situation: stronghold, tactic: hold}
  Host:
    tactic: {overrun: 1, trap: 3}
    forces:
      Force 1: {units: {Orcs: {count: 900, level: 1, tags: mounted}}, leader: {level: 9}}
      Ogres: {troops: 60, br: 95}
`;
  assert.equal(winRates(await scenarioText(page)), winRates(expected));
});

pageTest("a force is rated in one way after another, and runs at each step", async (page) => {
  await startNew(page, "War Machine");
  const army = part(page, "Defenders");
  await press(army, /^Add Given/);
  await press(army, "Add Quick rating");
  await field(army, "Most damage in a round").fill("10");
  await sumsAre(page, "Defenders", /BR44/);
  await press(army, "Add Leader");
  await sumsAre(page, "Defenders", /BFR/);
  await press(army, "Troops");
  await sumsAre(page, "Defenders", /^Troops400BR/);
  assert.doesNotMatch(await scenarioText(page), /quick|Isolde/);
});

pageTest("a war's battles change and reinforce each army", async (page) => {
  await startNew(page, "Token battle");
  const before = await scenarioText(page);
  await chooseTab(page, "War");
  await press(page, "Make this a war");
  await press(page, /^Second battle/);
  const second = part(page, "Battles", "Second battle");
  await field(second, "Days since the last battle").fill("0");
  const attackers = second.getByRole("group", { name: "Attackers" });
  await press(attackers, /^Attackers/);
  await field(attackers, "Terrain advantage").selectOption("major");
  await field(attackers, "Raiders").fill("150");
  await chooseTab(page, "Armies");
  await field(part(page, "Attackers"), "Unit 1").fill("Wolves");

  const war =
    "war: {battles: {A: {}, B: {days_before: 0, Attackers: {terrain: major, reinforcements: {Raiders: 150}}}}}";
  const text = await scenarioText(page);
  assert.doesNotMatch(text, /Raiders/);
  assert.equal(winRates(text), winRates(`${before}${war}\n`));
});

pageTest("controls show what is in force, and edits keep the text's comments", async (page) => {
  await openFiles(page, { "a.yaml": SMALL });
  const red = part(page, "Red");
  assert.ok(await red.getByLabel("Fearless").isChecked());
  await red.getByLabel("Fortified").uncheck();
  await field(red, "Score").press("ControlOrMeta+a");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("950");
  await field(red, "Tactics").press("ArrowUp");
  await press(part(page, "Blue"), "Add Scale");
  await page.getByRole("slider").fill("1.25");

  const text = await scenarioText(page);
  assert.match(text, /score: 950 +# all told\n {4}traits: \[fearless\]\n[^]*\n\n {2}# The foe\n/);
  const expected =
    "rules: tokens\narmies: {Red: {score: 950, traits: fearless, general: {tactics: 1}}, Blue: {score: 1000}}";
  assert.equal(winRates(text), winRates(expected));

  while (await page.getByRole("button", { name: "Undo" }).isEnabled()) {
    await press(page, "Undo");
  }
  assert.equal(await scenarioText(page), SMALL);
  await page.keyboard.press("Control+Shift+Z");
  assert.equal(await scenarioText(page), SMALL.replace("fortified, fearless", "[fearless]"));
});

pageTest("a renamed character is still challenged, and a taken name is refused", async (page) => {
  await openFiles(page, {
    "a.yaml": `rules: tokens
armies:
  A: {score: 9, heroes: {Al: {hp: 9, attacks: melee, challenge: Bo, duel: {ac: 9, damage: 1d6}}, Ed: {}}}
  B: {score: 9, general: {name: Bo, hp: 9, duel: {ac: 9, damage: 1d6}}}
`,
  });
  await field(part(page, "B", "General"), "Name").fill("Grim");
  await press(page, /^Al/);
  assert.ok(await part(page, "A", "Al", "Challenges").getByLabel("Grim").isChecked());
  await field(part(page, "A", "Al"), "Name").fill("Ed");
  await page.locator(".note").getByText("is there already").waitFor();
  await page.keyboard.type("da");
  await pick(page, "More for Edda", "Move down");
  assert.match(
    await scenarioText(page),
    /Ed: \{\}, Edda: \{hp: 9, attacks: melee, challenge: Grim/,
  );
});

pageTest(
  "a mistake is shown at its field, and the form works on, after a reload too",
  async (page) => {
    await openCase(page, "party.yaml");
    await typeAtEnd(page, "rulings: {morale_dc: lots, moral: 3}\n");
    await chooseTab(page, "Armies");
    await reload(page);
    const rulings = part(page, "The whole battle", "Rulings");
    await rulings.getByRole("group", { name: "moral" }).locator(".note").waitFor();
    await press(page, "Show me");
    await field(page, "Title").fill("Still usable");
    await press(rulings.getByRole("group", { name: "moral" }), "Remove");
    await rulings.locator("[aria-invalid=true]").waitFor();
    assert.ok(await page.getByRole("button", { name: "Take away" }).isDisabled());
    await field(rulings, "Morale DC").fill("");
    await finalReport(page, "odds");
    assert.equal(
      await scenarioText(page),
      caseText("party.yaml").replace(/^title: .*/m, "title: Still usable"),
    );
  },
);

pageTest("a setting that can have no effect is warned of at its field", async (page) => {
  const hero = "{hp: 30, attacks: melee, hero_points: 1, spend_at: 5, withdraw_at: 10}";
  await openFiles(page, { "a.yaml": SMALL.replace("general: Ann", `general: ${hero}`) });
  await part(page, "Red", "Hero points").locator(".caution").waitFor();
});

interface SchemaKey {
  title?: string;
  properties?: Record<string, SchemaKey>;
  additionalProperties?: SchemaKey;
  items?: SchemaKey;
  "x-show"?: string;
}

function labelsIn(key: SchemaKey | undefined): string[] {
  const own = Object.values(key?.properties ?? {}).filter((inner) => inner["x-show"] !== "hidden");
  const entries = [key?.additionalProperties, key?.items].filter(Boolean);
  return [...own.flatMap(({ title }) => title ?? []), ...[...own, ...entries].flatMap(labelsIn)];
}

/** Presses whatever adds or unfolds something, once each, and gives all the text that was shown. */
async function unfoldEverything(form: HTMLElement): Promise<string> {
  const pressed = new Set<string>();
  let shown = "";
  for (;;) {
    shown += `${form.innerText}\n`;
    const buttons = form.querySelectorAll<HTMLElement>(
      ".offers:not([role]) button, :is(.fold-head, .battle-head) > [aria-expanded=false], .fold-head > [aria-label^=Add], .entries > .add, .item > .menu > button",
    );
    const next = [...buttons].find(
      (button) =>
        button.ariaExpanded === "false" ||
        (!(pressed.has(button.textContent) && button.matches(".add, .menu > *, .fold-head > *")) &&
          !/^(Move|Dupl|Remove)/.test(button.textContent)),
    );
    if (!next) {
      return shown;
    }
    pressed.add(next.textContent);
    next.click();
    await new Promise((resolve) => setTimeout(resolve));
  }
}

for (const [rules, title] of [
  ["tokens", "Token battle"],
  ["war-machine", "War Machine"],
] as const) {
  pageTest(`every key of ${rules} can be reached by its label`, async (page) => {
    const { definitions } = JSON.parse(warodds(["schema"])) as {
      definitions: Record<string, SchemaKey>;
    };
    await startNew(page, title);
    let shown = await page.locator(".form").evaluate(unfoldEverything);
    if (rules === "war-machine") {
      await field(page, "Edition").selectOption("4e");
      shown += await page.locator(".form").evaluate(unfoldEverything);
    }
    await chooseTab(page, "War");
    await press(page, "Make this a war");
    shown += await page.locator("#war .form").evaluate(unfoldEverything);
    const labels = new Set(labelsIn(definitions[rules]));
    // The form has these under other words: a tick on each event, and the grids of a war.
    const reworded = ["Armies", "What has happened", "Who takes part", "Who arrives"];
    reworded.forEach((label) => labels.delete(label));
    assert.ok(labels.size > 40);
    assert.deepEqual(
      [...labels].filter((label) => !shown.toLowerCase().includes(label.toLowerCase())),
      [],
    );
    assert.doesNotMatch(shown, /[a-z]_[a-z]/);
  });
}

pageTest("the text completes keys and words, explains them, and marks a mistake", async (page) => {
  await openFiles(page, { "a.yaml": "rules: tokens\narmies:\n  Red: {score: 9}\n" });
  await typeAtEnd(page, "  🐉 Host: {score: 9, terain: minor");
  await page.keyboard.type(", tra");
  await page.getByRole("option", { name: /^traits/ }).click();
  await page.keyboard.type("[fea");
  await page.getByRole("option", { name: /^fearless/ }).click();
  await page.keyboard.type("]}");
  await page.locator("#mistake").getByText("'terrain'").waitFor();
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), "terain");

  await press(page, "Show me");
  await page.locator(".cm-focused").waitFor();
  await page.keyboard.press("Delete");
  await page.keyboard.press("Delete");
  await page.keyboard.insertText("ter");
  assert.match(await finalReport(page, "odds"), /🐉 Host/);
  assert.match(await scenarioText(page), /terrain: minor, traits: \[fearless\]\}$/);
  await page.locator(".yaml-key").getByText("score").first().hover();
  await page.locator(".key-help").getByText("Score.").waitFor();
});

pageTest("a name with markup stays text", async (page) => {
  const name = "<marquee onstart=alert(1)>&amp;</script>";
  const army = `{score: 9, general: {name: "${name}!", hp: 9}}`;
  const text = `title: "${name}"\nrules: tokens\narmies:\n  "${name}": ${army}\n  B: {score: 9}\n`;
  await openFiles(page, { "<marquee>.yaml": text, "<marquee>.csv": "" });
  assert.equal(await field(page, "Army's name").first().inputValue(), name);
  for (const tab of ["Odds", "Replay", "Sums"]) {
    await chooseTab(page, tab);
    assert.ok((await finalReport(page, tab.toLowerCase())).includes(name));
  }
  await typeAtEnd(page, `"${name}": 1`);
  await page.locator("#mistake").getByText(name).waitFor();
  await press(page, "Scenarios");
  assert.equal(await page.locator("#drafts strong").innerText(), name);
  assert.equal(await page.locator("marquee").count(), 0);
});

pageTest("a mistake and a warning name keys and chips as the form does", async (page) => {
  await startNew(page, "War Machine");
  await press(part(page, "Attackers"), "Add Given or quick rating");
  await press(part(page, "Attackers"), "Add Quick rating");
  assert.match(await finalReport(page, "odds"), /^“Training” has no effect, since “Quick rating”/m);
  await press(page, "Add Siege");
  await page.getByText("put “In a stronghold” or").first().waitFor();
});

pageTest("a mistake's message does not push the line being typed out of view", async (page) => {
  await typeAtEnd(page, "    terr");
  await page.getByText("This key needs a ':'").first().waitFor();
  await page.waitForFunction(() => {
    const [line, box] = [".cm-line:last-child", ".cm-scroller"].map((part) =>
      document.querySelector(part)?.getBoundingClientRect(),
    );
    return line && box && line.bottom <= box.bottom + 1;
  });
});

pageTest("an army's troops are those of all its forces, wherever they fight", async (page) => {
  await openExample(page, "five-rivers.yaml");
  await sumsAre(page, "March", /4,100/);
});
