// One copy of the C library, with its own memory. src/web/bridge.c is the other side.

import type { Reply } from "./calls";
import { decode, encode } from "./encodings";

type Pointer = number;

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  allocate(size: number): Pointer;
  release(bytes: Pointer): void;
  take_converted(context: Pointer, bytes: Pointer, size: number, isWhole: boolean): void;
}

/** How bytes stand in a request or an answer. */
interface Span {
  address: Pointer;
  size: number;
}

const WASI_EBADF = 8;

function isSpan(value: unknown): value is Span {
  return value instanceof Object && Object.keys(value).join() === "address,size";
}

export class Instance {
  private c!: Exports;
  private lent: Pointer[] = [];

  static async start(
    module: WebAssembly.Module,
    progress: (done: number) => void = () => undefined,
  ): Promise<Instance> {
    const instance = new Instance();
    const { exports } = await WebAssembly.instantiate(module, {
      host: { progress, convert: instance.convert.bind(instance) },
      wasi_snapshot_preview1: instance.system(),
    });
    instance.c = exports as unknown as Exports;
    instance.c._initialize();
    return instance;
  }

  call(name: string, request: object): Reply {
    const serve = Reflect.get(this.c, name) as (request: Pointer) => Pointer;
    try {
      const json = JSON.stringify(request, (_, value: unknown) => this.sent(value));
      const reply = JSON.parse(
        this.textAt(this.owned(serve(this.lend(new TextEncoder().encode(json))))),
      ) as Reply;
      return "answer" in reply && isSpan(reply.answer)
        ? { answer: this.received(reply.answer) }
        : reply;
    } finally {
      this.lent.splice(0).forEach((pointer) => this.c.release(pointer));
    }
  }

  /** A clock, and a refusal of the file calls that the library links to but never makes here. */
  private system(): WebAssembly.ModuleImports {
    const readClock = (_clock: number, _precision: bigint, nanoseconds: Pointer): number => {
      const now = BigInt(Math.round(performance.now() * 1e6));
      new DataView(this.c.memory.buffer).setBigUint64(nanoseconds >>> 0, now, true);
      return 0;
    };
    return new Proxy(
      {},
      { get: (_, name) => (name === "clock_time_get" ? readClock : () => WASI_EBADF) },
    );
  }

  /** Gives C nothing if the browser does not know the encoding. */
  private convert(
    context: Pointer,
    name: Pointer,
    address: Pointer,
    size: number,
    toUtf8: number,
  ): void {
    const [encoding, given] = [this.textAt(name), this.bytesAt(address).subarray(0, size)];
    try {
      const { result, isWhole } = toUtf8
        ? decode(encoding, given)
        : encode(encoding, new TextDecoder().decode(given));
      const bytes = typeof result === "string" ? new TextEncoder().encode(result) : result;
      this.c.take_converted(context, this.lend(bytes), bytes.length, isWhole);
    } catch (error) {
      if (!(error instanceof RangeError)) {
        throw error;
      }
    }
  }

  /** Bytes go beside the JSON. A number that JSON cannot hold goes as text. In text, what a C
   * string cannot hold becomes U+FFFD. */
  private sent(value: unknown): unknown {
    if (value instanceof Uint8Array) {
      return { address: this.lend(value), size: value.length } satisfies Span;
    }
    if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) {
      return String(value);
    }
    return typeof value === "string" ? value.replace(/[\0\p{Surrogate}]/gu, "\uFFFD") : value;
  }

  private received({ address, size }: Span): Uint8Array {
    return this.bytesAt(this.owned(address)).slice(0, size);
  }

  /** Notes that this memory is to be freed when the call ends. */
  private owned(pointer: Pointer): Pointer {
    if (!pointer) {
      throw new Error("out of memory");
    }
    this.lent.push(pointer);
    return pointer >>> 0;
  }

  /** A copy in C's memory, with a 0 after it. */
  private lend(bytes: Uint8Array): Pointer {
    const pointer = this.owned(this.c.allocate(bytes.length + 1));
    this.bytesAt(pointer).set(bytes);
    this.bytesAt(pointer)[bytes.length] = 0;
    return pointer;
  }

  /** A view that is good until the next call into C, which may grow the memory. */
  private bytesAt(pointer: Pointer): Uint8Array {
    return new Uint8Array(this.c.memory.buffer, pointer >>> 0);
  }

  private textAt(pointer: Pointer): string {
    const bytes = this.bytesAt(pointer);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}
