// One of the library's reports, in a shadow root that keeps its styles to itself.

import { find, make } from "./dom";

/** The report is a page of its own; here it is part of one that shows the scenario already. */
const INSET = `
  body { background: none }
  main { max-width: none; padding: 0 }
  footer, .scenario, p:has(+ .scenario) { display: none }`;

export class ReportView {
  private readonly root: ShadowRoot;

  constructor(host: HTMLElement) {
    this.root = host.attachShadow({ mode: "open" });
  }

  /** Old and new change places between two frames, so nothing flickers or scrolls. */
  show(html: string): void {
    const page = new DOMParser().parseFromString(html, "text/html");
    const styles = find("style", HTMLStyleElement, page).textContent.replaceAll(":root", ":host");
    find("main", HTMLElement, page).role = "none";
    const before = this.root.querySelectorAll("details");
    page.querySelectorAll("details").forEach((details, index) => {
      details.open = before[index]?.open ?? false;
    });
    this.root.replaceChildren(make("style", {}, styles, INSET), page.body);
  }

  clear(): void {
    this.root.replaceChildren();
  }
}
