// Added to a page by `myrio serve`: reloads it when the project has changed, and shows why it cannot be exported.

const problems = document.createElement("pre");
problems.style.cssText =
  "position:fixed;inset:0;margin:0;padding:1em;overflow:auto;white-space:pre-wrap;color:#fff;background:#400e";
const shown = new URL(import.meta.url).searchParams.get("version");

for (;;) {
  const status = await fetch(new URL("status.json", import.meta.url)).then(
    (answer) => answer.json(),
    () => undefined,
  );
  if (status && status.version !== shown) {
    location.reload();
    break;
  }
  if (status && problems.textContent !== status.problems) {
    problems.textContent = status.problems;
    if (status.problems) document.body.append(problems);
    else problems.remove();
  }
  await new Promise((resolve) => setTimeout(resolve, 250));
}

export {};
