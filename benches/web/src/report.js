/**
 * Prints a Markdown table as its rows come. Columns after the first `labels` are aligned as numbers.
 * @param {string} title
 * @param {number} labels
 * @param {string[]} headings
 */
export function table(title, labels, headings) {
  const row = (/** @type {string[]} */ cells) => console.log(`| ${cells.join(" | ")} |`);
  console.log(`\n## ${title}\n`);
  row(headings);
  console.log(`|${headings.map((_, column) => (column < labels ? "---" : "--:")).join("|")}|`);
  return row;
}

/** @param {number} number */
export function figure(number) {
  return number.toFixed(number < 3 ? 2 : number < 100 ? 1 : 0);
}
