// The scenario as the user sees it: its text, its sliders and menus, its files and its mistake.
// The text is the only truth. A slider edits it, and the results follow from it.

import { Controls } from "./controls";
import { Desk, type Keeping } from "./desk";
import { button, byId, capitalised, make } from "./dom";
import { Editor } from "./editor";
import type { Engine } from "./engine";
import { downloadAttachment } from "./files";
import { notify } from "./notice";
import type { Answer, Mistake } from "./questions";
import { Results } from "./results";
import type { Attachment } from "./scenario";
import { Tabs } from "./tabs";
import type { Edits } from "./widgets";
import { setValue, setWord, type Change } from "./yaml-edit";

/** Half-typed text is nearly always wrong, so a mistake is shown only once the typing rests. */
const REST_MS = 400;

const KEEPING: Record<Keeping, string> = {
  example: "An example",
  saved: "Kept in this browser",
  unsaved: "The browser cannot keep this: download it",
};

export class Workbench implements Edits {
  readonly desk = new Desk((opened) => this.follow(opened));
  private readonly tabs = new Tabs(byId("scenario-tabs"));
  private readonly controls = new Controls(byId("controls"), this);
  private readonly editor = new Editor(byId("editor"), (text) => {
    this.desk.edit({ ...this.desk.scenario, text });
  });
  private readonly results: Results;
  private mistakeTimer: number | undefined;

  constructor(engine: Engine) {
    this.results = new Results(engine, this, (answer) => this.showCheck(answer));
  }

  setValue(path: string, value: string): void {
    this.apply(path, setValue(this.editor.text, path, value));
  }

  setWord(path: string, word: string, present: boolean): void {
    this.apply(path, setWord(this.editor.text, path, word, present));
  }

  private apply(path: string, changes: Change[] | undefined): void {
    if (changes) {
      this.editor.apply(changes);
    } else {
      notify(`The text is too long, or has a mistake, so ${path} must be changed by hand.`);
      this.results.show(this.desk.scenario);
    }
  }

  private follow(opened: boolean): void {
    const { scenario, keeping } = this.desk;
    if (opened) {
      this.editor.load(scenario.text);
      this.controls.clear();
      this.results.clear();
      this.showMistake(undefined);
    }
    clearTimeout(this.mistakeTimer);
    this.results.show(scenario);
    byId("name").textContent = scenario.name;
    byId("keeping").textContent = KEEPING[keeping];
    byId("keeping").className = keeping;
    byId("files").replaceChildren(...scenario.files.map((file) => this.fileChip(file)));
  }

  private fileChip(file: Attachment): HTMLElement {
    const { scenario } = this.desk;
    const files = scenario.files.filter((other) => other !== file);
    const save = button(file.name, () => downloadAttachment(file));
    const remove = button("×", () => this.desk.edit({ ...scenario, files }));
    save.title = save.ariaLabel = `Download ${file.name}`;
    remove.title = remove.ariaLabel = `Remove ${file.name}`;
    return make("li", {}, save, remove);
  }

  private showCheck(answer: Answer): void {
    if (answer.kind === "report") {
      document.title = `${answer.title} · warodds`;
      this.controls.show(answer);
      this.showMistake(undefined);
    } else {
      const delay = this.editor.hasFocus ? REST_MS : 0;
      this.mistakeTimer = window.setTimeout(() => this.showMistake(answer), delay);
    }
  }

  private showMistake(mistake: Mistake | undefined): void {
    const isInText = mistake?.file === this.desk.scenario.name && mistake.line > 0;
    this.editor.mark(isInText ? mistake : undefined);
    document.body.classList.toggle("mistaken", mistake !== undefined);
    byId("mistake").replaceChildren(...(mistake ? describe(mistake) : []));
    if (isInText) {
      byId("mistake").append(button("Show me", () => this.goTo(mistake)));
    }
  }

  private goTo(mistake: Mistake): void {
    this.tabs.select("text");
    this.editor.goTo(mistake);
  }
}

function describe({ file, line, cause }: Mistake): HTMLElement[] {
  const place = line > 0 ? `${file}, line ${line}` : file;
  return [make("p", {}, make("strong", {}, place), place ? cause : capitalised(cause))];
}
