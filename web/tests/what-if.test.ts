// Events and variants are made and changed in the form, with none of their syntax.

import assert from "node:assert/strict";
import type { Locator, Page } from "playwright-core";
import { addEntry, field, finalReport, openFiles, pageTest, part, PHONE, pick } from "./browser";
import { press, scenarioText, sumsAre, winRates } from "./browser";

const VALE = `rules: tokens
armies:
  Vale:
    units: {Foot: {count: 400, cr: 1}}
    plan: [1, 2]
  Horde:
    units: {Orcs: {count: 600, cr: 1}}
    traits: [fortified, fearless]
    heroes: {Gorvak: {hp: 60, attacks: {kind: melee, bonus: 12}}}
`;

/** Adds a change, and gives the part of the form that has it. */
async function addChange(set: Locator, label: string): Promise<Locator> {
  await field(set, "Add a change").selectOption({ label });
  return set.locator(".change").last();
}

async function addEvent(page: Page, name: string): Promise<Locator> {
  await addEntry(page, page, "Add an event", name);
  const event = part(page, "What if", name);
  await field(event, "It has happened").check();
  return event;
}

pageTest(
  "on a phone, events add, subtract, multiply, take away and bring in",
  async (page) => {
    await openFiles(page, { "a.yaml": VALE });
    await press(page, /^Events/);
    const allies = await addEvent(page, "Dwarves come");
    const dwarves = await addChange(allies, "Vale: a new unit");
    await field(dwarves, "Newcomer's name").fill("St. Dwarves");
    await field(dwarves, "Count").fill("");
    await field(dwarves, "Count").fill("50");
    await field(dwarves, "CR").fill("2");
    await field(await addChange(allies, "Vale, Foot: Count"), "Amount").fill("200");
    await sumsAre(page, "Vale", /Score700/);
    const plan = await addChange(allies, "Vale: Battle plan");
    await field(plan, "What to do").selectOption("Subtract");

    const fire = await addEvent(page, "Engines burnt");
    const scale = await addChange(fire, "Horde: Scale");
    await field(scale, "What to do").selectOption("Multiply by");
    await field(scale, "Amount").fill("0.9");
    const traits = await addChange(fire, "Horde: Traits");
    await field(traits, "What to do").selectOption("Take away");
    await traits.getByLabel("Fortified").check();
    await traits.getByLabel("Fearless").uncheck();
    await addChange(fire, "Horde: Gorvak is gone");
    await field(fire, "Name").fill("Camp burnt");

    const expected = `rules: tokens
armies:
  Vale: {units: {Foot: {count: 600, cr: 1}, Dwarves: {count: 50, cr: 2}}, plan: [0, 1]}
  Horde: {score: 540, traits: fearless}
`;
    const text = await scenarioText(page);
    assert.match(text, /add 200[^]*subtract 1[^]*times 0.9[^]*remove fortified[^]*Gorvak: null/);
    assert.equal(winRates(text), winRates(expected));

    await pick(page, "More for Camp burnt", "Remove");
    await sumsAre(page, "Horde", /Score600/);
  },
  PHONE,
);

pageTest("a variant's nested value is changed inside, and becomes the scenario", async (page) => {
  const variants = "variants:\n  Hard: {Horde: {scale: 2}, Vale.units.Foot: subtract 100}\n";
  await openFiles(page, { "a.yaml": VALE + variants });
  await press(page, /^Variants/);
  await press(page, /^Hard/);
  const hard = part(page, "What if", "Hard");
  await field(hard, "Scale").fill("1.5");
  await field(hard, "Terrain advantage").selectOption("minor");
  assert.equal(await field(hard, "Amount").inputValue(), "100");
  assert.equal(await hard.locator(".change").count(), 2);
  await pick(page, "More for Hard", "Make it the scenario");
  await finalReport(page, "odds");
  const expected = `${VALE.replace("400", "300")}    scale: 1.5\n    terrain: minor\n`;
  assert.equal(winRates(await scenarioText(page)), winRates(expected));
});
