#!/usr/bin/env python3
"""What runs over every published crate: the checks alone, no-std and dependencies, and the table of costs."""
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

NEED_STD = {"kelapa-cli", "kelapa-embed", "kelapa-model-derive", "kelapa-render-miniquad", "kelapa-render-wgpu"}
FACADE_PARTS = ["assets", "layouts", "screens", "layout-media", "maps", "maps,ldtk", "saves", "mixer", "app", "window"]


@dataclass
class Crate:
    name: str
    version: str
    features: dict[str, list[str]]

    def needs(self, feature: str, others: set[str]) -> bool:
        return feature in others or any(self.needs(implied, others) for implied in self.features.get(feature, []))


def cargo(*arguments: str) -> str:
    # Some Cargo options are unstable; with this, a stable toolchain takes them.
    environment = os.environ | ({"RUSTC_BOOTSTRAP": "1"} if any(word.startswith("-Z") for word in arguments) else {})
    run = subprocess.run(["cargo", *arguments, "--locked", "-q"], cwd=Path(__file__).parent, env=environment, capture_output=True, text=True)
    if run.returncode != 0 or "warning" in run.stderr:
        sys.exit(f"cargo {' '.join(arguments)}\n{run.stderr[:4000]}")
    return run.stdout


def crates() -> list[Crate]:
    packages = json.loads(cargo("metadata", "--no-deps", "--format-version=1"))["packages"]
    published = (package for package in packages if Path(package["manifest_path"]).parent.parent.name == "crates")
    return sorted((Crate(package["name"], package["version"], package["features"]) for package in published), key=lambda crate: crate.name)


def check_alone() -> None:
    for crate in crates():
        cargo("check", "-p", crate.name)
        if crate.features.get("default"):
            cargo("check", "-p", crate.name, "--no-default-features")
    for feature in FACADE_PARTS:
        cargo("check", "-p", "kelapa", "--no-default-features", f"--features={feature}")


def check_no_std(target: str, left_out: set[str]) -> None:
    """The target has no `std`, so anything that links it fails. Features only add, so one run covers many crates."""
    portable = [crate for crate in crates() if crate.name not in NEED_STD]
    # Beside the facade, another crate's feature would also turn on the facade's dependency on that crate.
    facade = [crate for crate in portable if crate.name == "kelapa"]
    others = [crate for crate in portable if crate.name != "kelapa"]
    for group in (others, facade):
        arguments = ["check", "-Zbuild-std=core,alloc", f"--target={target}", "--no-default-features"]
        for crate in group:
            features = [f"{crate.name}/{feature}" for feature in crate.features if feature != "default" and not crate.needs(feature, left_out)]
            arguments += ["-p", crate.name, f"--features={','.join(features)}"]
        cargo(*arguments)


def check_microcontrollers() -> None:
    check_no_std("thumbv7em-none-eabihf", left_out={"std"})
    # This one has no compare-and-swap, which the libraries behind these features need.
    check_no_std("thumbv6m-none-eabi", left_out={"std", "truetype", "kelapa-text/truetype", "kelapa-text", "world", "dictionary"})


def dependencies(crate: Crate, *options: str) -> set[tuple[str, ...]]:
    """The name and version of all that is built with it on Linux."""
    tree = cargo("tree", "-p", crate.name, "--edges=normal,build", "--prefix=none", "--target=x86_64-unknown-linux-gnu", *options)
    return {tuple(line.split()[:2]) for line in tree.splitlines()[1:]}


def print_dependencies() -> None:
    for crate in crates():
        if crate.name != "kelapa-cli":
            print(f"{crate.name}:", *sorted({name for name, _ in dependencies(crate, "--no-default-features")}))


def print_costs() -> None:
    """A Markdown table. Each build is a debug build with the default features, into an empty folder."""
    print("| Crate | Dependencies | With no features | Clean build, CPU seconds |\n|---|--:|--:|--:|")
    for crate in crates():
        with tempfile.TemporaryDirectory() as folder:
            before = sum(os.times()[2:4])
            cargo("build", "-p", crate.name, "--target-dir", folder)
            seconds = sum(os.times()[2:4]) - before
        counts = len(dependencies(crate)), len(dependencies(crate, "--no-default-features"))
        print(f"| `{crate.name}` | {counts[0]} | {counts[1]} | {seconds:.0f} |", flush=True)


if __name__ == "__main__":
    {"alone": check_alone, "no-std": check_microcontrollers, "dependencies": print_dependencies, "costs": print_costs}[sys.argv[1]]()
