// A row of tabs, which the arrow keys move along.

import { byId } from "./dom";

export class Tabs {
  private readonly tabs: HTMLButtonElement[];

  constructor(
    list: HTMLElement,
    private readonly onSelect: () => void = () => undefined,
  ) {
    this.tabs = [...list.querySelectorAll("button")];
    this.tabs.forEach((tab, index) => {
      tab.onclick = () => this.select(panelId(tab));
      tab.onkeydown = (event) => this.move(event, index);
    });
  }

  /** Shows the panel with this id. */
  select(id: string): void {
    for (const tab of this.tabs) {
      const chosen = panelId(tab) === id;
      tab.setAttribute("aria-selected", String(chosen));
      tab.tabIndex = chosen ? 0 : -1;
      byId(panelId(tab)).hidden = !chosen;
    }
    this.onSelect();
  }

  private move(event: KeyboardEvent, index: number): void {
    const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    const tab = next === undefined ? undefined : this.tabs.at(next % this.tabs.length);
    if (tab) {
      event.preventDefault();
      tab.focus();
      tab.click();
    }
  }
}

function panelId(tab: HTMLElement): string {
  return tab.getAttribute("aria-controls") ?? "";
}
