// A slider, a menu or a set of switches for one setting.

import { button, make } from "./dom";
import { amount, splitWords, spoken, type Setting } from "./settings";

export interface Widget {
  element: HTMLElement;
  show(value: string): void;
}

export interface Edits {
  setValue(path: string, value: string): void;
  setWord(path: string, word: string, present: boolean): void;
}

/** `label` is shown; `name` is read out, and says whose setting it is. */
export interface Wording {
  label: string;
  name: string;
}

interface Reach {
  min: number;
  max: number;
  step: number;
}

const SIZE: Reach = { min: 0.1, max: 3, step: 0.01 };
const ON_D20: Reach = { min: -5, max: 15, step: 1 };
const ON_D100: Reach = { min: -100, max: 100, step: 1 };

/** A longer set shows only its chosen words until it is opened. */
const MOST_WORDS_SHOWN = 8;

function row(label: string, ...parts: HTMLElement[]): HTMLElement {
  return make("label", { className: "setting" }, make("span", {}, label), ...parts);
}

function numberBox({ path }: Setting, name: string, step: number, edits: Edits): HTMLInputElement {
  const box = make("input", { type: "number", step: String(step), ariaLabel: name });
  box.onchange = () => {
    if (box.value) {
      edits.setValue(path, String(box.valueAsNumber));
    }
  };
  return box;
}

function numberWidget(setting: Setting, { label, name }: Wording, edits: Edits): Widget {
  const box = numberBox(setting, name, 1, edits);
  return { element: row(label, box), show: (value) => (box.value = value) };
}

/** The box beside the slider takes any number, and the slider stretches to reach it. */
function sliderWidget(setting: Setting, wording: Wording, reach: Reach, edits: Edits): Widget {
  const box = numberBox(setting, wording.name, reach.step, edits);
  const slider = make("input", { type: "range", step: box.step, ariaLabel: wording.name });
  const fill = (): void => {
    const [min, max] = [Number(slider.min), Number(slider.max)];
    slider.style.setProperty("--share", String((slider.valueAsNumber - min) / (max - min)));
  };
  slider.oninput = () => {
    fill();
    box.value = slider.value;
    edits.setValue(setting.path, slider.value);
  };
  let { min, max } = reach;
  const show = (value: string): void => {
    const number = amount(value);
    min = number < min ? Math.floor(number) : min;
    max = number > max ? Math.ceil(number) : max;
    Object.assign(slider, { min, max });
    slider.value = box.value = String(Number(number.toPrecision(6)));
    fill();
  };
  return { element: row(wording.label, slider, box), show };
}

/** A value of several words, such as weighted tactics, can be shown but not chosen. */
function menuWidget(setting: Setting, { label, name }: Wording, edits: Edits): Widget {
  const options = setting.choices.map((value) => make("option", { value }, spoken(value)));
  const mixture = make("option", { disabled: true });
  const menu = make("select", { ariaLabel: name }, mixture, ...options);
  menu.onchange = () => edits.setValue(setting.path, menu.value);
  const show = (value: string): void => {
    mixture.text = value && `a mix: ${splitWords(value).map(spoken).join(", ")}`;
    mixture.hidden = setting.choices.includes(value);
    menu.selectedIndex = setting.choices.indexOf(value) + 1;
  };
  return { element: row(label, menu), show };
}

function flagWidget({ path }: Setting, { label, name }: Wording, edits: Edits): Widget {
  const box = make("input", { type: "checkbox", ariaLabel: name });
  box.onchange = () => edits.setValue(path, String(box.checked));
  return { element: row(label, box), show: (value) => (box.checked = value === "true") };
}

function foldButton(chips: HTMLElement): HTMLElement {
  const toggle = (): void => {
    const folded = chips.classList.toggle("folded");
    fold.textContent = folded ? "Choose…" : "Done";
    fold.setAttribute("aria-expanded", String(!folded));
  };
  const fold = button("", toggle, "chip fold");
  toggle();
  return fold;
}

function wordsWidget(setting: Setting, { label, name }: Wording, edits: Edits): Widget {
  const boxes = setting.choices.map((value) => {
    const box = make("input", { type: "checkbox", value });
    box.onchange = () => edits.setWord(setting.path, value, box.checked);
    return box;
  });
  const chips = make("div", { className: "chips" });
  if (boxes.length > MOST_WORDS_SHOWN) {
    chips.append(foldButton(chips));
  }
  chips.append(...boxes.map((box) => make("label", { className: "chip" }, box, spoken(box.value))));
  const group = { className: "setting", role: "group", ariaLabel: name };
  return {
    element: make("div", group, make("span", {}, label), chips),
    show: (value) => boxes.forEach((box) => (box.checked = splitWords(value).includes(box.value))),
  };
}

/** Undefined for what is better changed in the text: a hero's presence, a list of numbers. */
export function widgetFor(setting: Setting, wording: Wording, edits: Edits): Widget | undefined {
  const reach = setting.path.endsWith(".modifier") ? ON_D100 : ON_D20;
  switch (setting.kind) {
    case "size":
      return sliderWidget(setting, wording, SIZE, edits);
    case "modifier":
      return isList(setting) ? undefined : sliderWidget(setting, wording, reach, edits);
    case "number":
      return isList(setting) ? undefined : numberWidget(setting, wording, edits);
    case "word":
      return (setting.choices.includes("true") ? flagWidget : menuWidget)(setting, wording, edits);
    case "words":
      return wordsWidget(setting, wording, edits);
    default:
      return undefined;
  }
}

export function isList({ value }: Setting): boolean {
  return value.startsWith("[");
}
