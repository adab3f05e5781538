#!/usr/bin/env python3
"""`check` refuses a crate that may not be shipped. `notices` prints the licences of all that are."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

Crate = dict[str, Any]

TARGETS = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin", "wasm32-unknown-unknown"]
PERMISSIVE = {
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "CC0-1.0",
    "ISC",
    "MIT",
    "Unicode-3.0",
    "Zlib",
}
# These ask for more than a notice, so docs/install.md names each. The keys are the starts of crates' names.
EXCEPTIONS = {
    "epaint_default_fonts": {"OFL-1.1", "Ubuntu-font-1.0"},
    "smartstring": {"MPL-2.0+"},
    "symphonia": {"MPL-2.0"},
    "triple_buffer": {"MPL-2.0"},
}
ONLY_ONE_OF = ["egui", "wgpu"]
NOTICE_FILES = ["[Ll][Ii][Cc][Ee][Nn][CcSs][Ee]*", "COPYING*", "COPYRIGHT*", "NOTICE*", "LICENSES/*", "fonts/*.txt"]


def shipped_crates() -> list[Crate]:
    """Other people's crates that the workspace depends on, leaving out those for tests and build scripts."""
    command = ["cargo", "metadata", "--locked", "--format-version=1", "--all-features"]
    command += [f"--filter-platform={target}" for target in TARGETS]
    metadata = json.loads(subprocess.check_output(command, cwd=Path(__file__).parent))
    needs = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
    waiting, reached = list(metadata["workspace_members"]), set()
    while waiting:
        if (crate := waiting.pop()) not in reached:
            reached.add(crate)
            waiting += [need["pkg"] for need in needs[crate] if any(not use["kind"] for use in need["dep_kinds"])]
    return [crate for crate in metadata["packages"] if crate["source"] and crate["id"] in reached]


def is_met(expression: str, allowed: set[str]) -> bool:
    """Whether an SPDX expression can be met with those licences. An exception (`WITH`) only grants more."""
    if group := re.search(r"\(([^()]*)\)", expression):
        met = "MIT" if is_met(group[1], allowed) else "?"
        return is_met(expression.replace(group[0], met), allowed)
    choices = [choice.split(" AND ") for choice in re.split(" OR |/", expression)]
    return any(all(term.split(" WITH ")[0].strip() in allowed for term in choice) for choice in choices)


def title(crate: Crate) -> str:
    return f"{crate['name']} {crate['version']}"


def check(crates: list[Crate]) -> None:
    faults = []
    for crate in crates:
        allowed = PERMISSIVE.union(*(more for start, more in EXCEPTIONS.items() if crate["name"].startswith(start)))
        if not is_met(crate["license"] or "", allowed):
            faults.append(f"{title(crate)}: its licence, {crate['license']}, is not among those in {__file__}")
    for name in ONLY_ONE_OF:
        if len(versions := [crate["version"] for crate in crates if crate["name"] == name]) != 1:
            faults.append(f"{name}: expected one version, and found {versions}")
    if faults:
        sys.exit("\n".join(faults))
    print(f"All {len(crates)} crates may be shipped")


def notices(crates: list[Crate]) -> None:
    print("Myriorama and its web players are built from these crates, whose source is on crates.io.")
    print("The texts of their licences follow the list.\n")
    users = defaultdict(list)
    for crate in crates:
        print("; ".join(filter(None, [title(crate), crate["license"], *crate["authors"], crate["repository"]])))
        folder = Path(crate["manifest_path"]).parent
        for file in sorted(file for pattern in NOTICE_FILES for file in folder.glob(pattern) if file.is_file()):
            users[file.read_text(encoding="utf-8", errors="replace").strip()].append(title(crate))
    for text, titles in users.items():
        print(f"\n{'=' * 80}\n{', '.join(titles)}\n{'=' * 80}\n\n{text}")


if __name__ == "__main__":
    if sys.argv[1:] not in (["check"], ["notices"]):
        sys.exit(__doc__)
    (check if sys.argv[1] == "check" else notices)(shipped_crates())
