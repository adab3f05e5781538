// Runs the benchmarks that are named, or else all, and prints their tables.

import { characters } from "./characters.js";
import { games } from "./games.js";
import { browser, close } from "./lab.js";
import { skeletons } from "./skeletons.js";

const wanted = process.argv.slice(2);
try {
  console.log(`Chromium ${browser.version()}`);
  for (const [name, run] of Object.entries({ games, characters, skeletons })) {
    if (wanted.length === 0 || wanted.includes(name)) await run();
  }
} finally {
  await close();
}
