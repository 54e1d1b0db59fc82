// Answers a chat command such as "!odds keep-at-dawn Horde.terrain=major". Here each message is a
// line of standard input; a bot would call `reply` from its own handler.
//
//   echo '!odds red-marsh Barony.terrain=major' | node chat-command.js [FOLDER]

import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Mistake, run } from "warodds";

const folder = process.argv[2] ?? fileURLToPath(new URL("../scenarios", import.meta.url));

// The engine reads no disk, so a message can reach only the files that are read here.
const files = {};
for (const name of (await readdir(folder)).filter((name) => /\.(yaml|csv|xlsx|json)$/.test(name))) {
  files[name] = await readFile(join(folder, name));
}

async function reply(message) {
  const [, battle, changes] = /^!odds\s+(\S+)\s*(.*)/.exec(message) ?? [];
  const name = `${battle}.yaml`;
  if (!files[name]) {
    return "Try: !odds BATTLE PATH=VALUE; PATH=VALUE";
  }
  try {
    const { title, verdict } = await run(files[name], {
      name,
      files,
      set: changes
        .split(";")
        .map((change) => change.trim())
        .filter(Boolean),
      precision: "0.25%",
      signal: AbortSignal.timeout(5000),
    });
    return `${title}: ${verdict}`;
  } catch (error) {
    if (error instanceof Mistake) {
      return error.line ? `${error.file}, line ${error.line}: ${error.message}` : error.message;
    }
    if (error.name === "TimeoutError") {
      return "That battle takes too long.";
    }
    throw error;
  }
}

for await (const message of createInterface({ input: process.stdin })) {
  if (message.startsWith("!odds")) {
    console.log(await reply(message));
  }
}
