// The WebAssembly is inside the package's script, so that no bundler needs to be told of it.

// tools/package.ts defines this.
declare const PACKED_ENGINE: string;

export const ENGINE = PACKED_ENGINE;
