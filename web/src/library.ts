// The C library in WebAssembly. src/web/page.c is the other side.

import { strToU8 } from "fflate";
import { failure, type Answer, type Facts, type Question, type Report } from "./questions";
import type { Scenario } from "./scenario";

type Pointer = number;

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  allocate(size: number): Pointer;
  release(bytes: Pointer): void;
  load(name: Pointer, text: Pointer, size: number): Pointer;
  attach(scenario: Pointer, name: Pointer, bytes: Pointer, size: number): number;
  unload(scenario: Pointer): void;
  check(scenario: Pointer): void;
  run(scenario: Pointer, battles: number): void;
  replay(scenario: Pointer, battle: number): void;
  balance(scenario: Pointer, vary: Pointer, target: Pointer): void;
  sensitivity(scenario: Pointer, battles: number): void;
}

/** The C library links to file calls that a scenario in memory never makes. */
const WASI_EBADF = 8;
const NO_SYSTEM = new Proxy({}, { get: () => () => WASI_EBADF });

export class Library {
  private readonly c: Exports;
  private lent: Pointer[] = [];
  private answer: Answer = failure("");

  constructor(module: WebAssembly.Module, progress: (done: number) => void) {
    const page = { progress, ...this.receivers() };
    const instance = new WebAssembly.Instance(module, { page, wasi_snapshot_preview1: NO_SYSTEM });
    this.c = instance.exports as unknown as Exports;
    this.c._initialize();
  }

  ask(scenario: Scenario, question: Question): Answer {
    const text = strToU8(scenario.text);
    const loaded = this.c.load(this.lendText(scenario.name), this.lend(text), text.length);
    if (loaded && this.attachFiles(loaded, scenario)) {
      this.put(loaded, question);
    }
    this.c.unload(loaded);
    this.lent.splice(0).forEach((pointer) => this.c.release(pointer));
    return this.answer;
  }

  private attachFiles(loaded: Pointer, scenario: Scenario): boolean {
    return scenario.files.every(({ name, bytes }) =>
      this.c.attach(loaded, this.lendText(name), this.lend(strToU8(bytes, true)), bytes.length),
    );
  }

  private put(loaded: Pointer, question: Question): void {
    switch (question.kind) {
      case "check":
        this.c.check(loaded);
        break;
      case "run":
      case "sensitivity":
        this.c[question.kind](loaded, question.battles);
        break;
      case "replay":
        this.c.replay(loaded, question.battle);
        break;
      case "balance":
        this.c.balance(loaded, this.lendText(question.vary), this.lendText(question.target));
    }
  }

  private receivers(): WebAssembly.ModuleImports {
    return {
      report: (html: Pointer, json: Pointer) => {
        const facts = JSON.parse(this.read(json)) as Facts;
        this.answer = { ...facts, kind: "report", html: this.read(html), csv: {} };
      },
      table: (name: Pointer, csv: Pointer) => {
        (this.answer as Report).csv[this.read(name)] = this.read(csv);
      },
      mistake: (file: Pointer, line: number, column: number, cause: Pointer) => {
        this.answer = { ...failure(this.read(cause)), file: this.read(file), line, column };
      },
    };
  }

  /** A view that is good until the next call into C, which may grow the memory. */
  private bytesAt(pointer: Pointer): Uint8Array {
    return new Uint8Array(this.c.memory.buffer, pointer >>> 0);
  }

  /** A copy in C's memory, with a 0 after it, that lasts until the question is answered. */
  private lend(bytes: Uint8Array): Pointer {
    const pointer = this.c.allocate(bytes.length + 1);
    if (!pointer) {
      throw new Error("out of memory");
    }
    this.lent.push(pointer);
    this.bytesAt(pointer).set(bytes);
    this.bytesAt(pointer)[bytes.length] = 0;
    return pointer;
  }

  private lendText(text: string): Pointer {
    return this.lend(strToU8(text));
  }

  private read(pointer: Pointer): string {
    const bytes = this.bytesAt(pointer);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}
