// A card of sliders and menus for each army, and one for the rulings.

import { capitalised, make } from "./dom";
import type { Facts } from "./questions";
import { keysOf, settingsOf, spoken, type Setting } from "./settings";
import { isList, widgetFor, type Edits, type Widget } from "./widgets";

/** As deep as general.tactics. Each hero's own numbers would bury the rest. */
const MOST_KEYS = 2;
export const TONES = ["first", "second"];

export class Controls {
  private widgets = new Map<string, Widget>();
  private layout = "";

  constructor(
    private readonly element: HTMLElement,
    private readonly edits: Edits,
  ) {}

  clear(): void {
    this.element.replaceChildren();
    this.layout = "";
  }

  /** Keeps the widgets that there are if it can: one of them may be in the user's hand. */
  show(check: Facts): void {
    const settings = settingsOf(check).filter((setting) => keysOf(setting).length <= MOST_KEYS);
    const layout = JSON.stringify(settings.map((each) => [each.path, each.choices, isList(each)]));
    if (layout !== this.layout) {
      this.layout = layout;
      this.build(check.armies, settings);
    }
    for (const { path, value } of settings) {
      this.widgets.get(path)?.show(value);
    }
  }

  private build(armies: string[], settings: Setting[]): void {
    const rowsOf = (army: string): HTMLElement[] =>
      this.rows(settings.filter((setting) => setting.army === army));
    this.widgets = new Map();
    const cards = armies.map((army, side) =>
      make(
        "section",
        { className: `army ${TONES[side] ?? ""}` },
        make("h2", {}, army),
        ...rowsOf(army),
      ),
    );
    const rulings = make("details", { className: "rulings" }, make("summary", {}, "Rulings"));
    rulings.append(...rowsOf(""));
    this.element.replaceChildren(...cards, rulings);
  }

  /** The owner's own settings, and then a fold for each of its parts, such as its general. */
  private rows(settings: Setting[]): HTMLElement[] {
    const parts = new Map<string, HTMLElement[]>();
    for (const setting of settings) {
      const [key, part = ""] = keysOf(setting).map(spoken).reverse();
      const widget = key ? this.add(setting, part, key) : undefined;
      if (widget) {
        parts.set(part, [...(parts.get(part) ?? []), widget.element]);
      }
    }
    const own = parts.get("") ?? [];
    parts.delete("");
    const folds = [...parts].map(([part, rows]) =>
      make("details", { open: parts.size === 1 }, make("summary", {}, capitalised(part)), ...rows),
    );
    return [...own, ...folds];
  }

  private add(setting: Setting, part: string, key: string): Widget | undefined {
    const isSize = setting.kind === "size";
    const label = isSize ? "Size ×" : capitalised(key);
    const name = [setting.army, part, isSize ? "size" : key].filter(Boolean).join(" ");
    const widget = widgetFor(setting, { label, name }, this.edits);
    if (widget) {
      this.widgets.set(setting.path, widget);
    }
    return widget;
  }
}
