// The package in a browser.

import { runOn } from "../src/library";
import { browserThreads } from "../src/library/workers";
import { ENGINE } from "./engine";

runOn(browserThreads(), ENGINE);

export * from ".";
