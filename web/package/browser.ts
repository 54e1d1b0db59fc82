// The package in a browser.

import { runOn } from "../src/library";
import { browserThreads } from "../src/library/workers";

runOn(browserThreads());

export * from ".";
