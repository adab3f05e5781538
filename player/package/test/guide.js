// The examples in docs/web.md.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./support.js";

const GUIDE = readFileSync(join(ROOT, "docs/web.md"), "utf8");

export const blocks = (language) => [...GUIDE.matchAll(`\`\`\`${language}\n([^]*?)\`\`\``)].map(([, code]) => code);
