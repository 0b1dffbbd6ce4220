#!/usr/bin/env python3
"""Checks that run over every published crate: alone, no-std or dependencies."""
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

NEED_STD = {"kelapa-cli", "kelapa-model-derive", "kelapa-render-miniquad"}


@dataclass
class Crate:
    name: str
    features: dict[str, list[str]]

    def needs_std(self, feature: str) -> bool:
        return feature == "std" or any(self.needs_std(implied) for implied in self.features.get(feature, []))


def cargo(*arguments: str) -> str:
    # Some Cargo options are unstable; with this, a stable toolchain takes them.
    environment = os.environ | ({"RUSTC_BOOTSTRAP": "1"} if any(word.startswith("-Z") for word in arguments) else {})
    run = subprocess.run(["cargo", *arguments, "--locked", "-q"], env=environment, capture_output=True, text=True)
    if run.returncode != 0 or "warning" in run.stderr:
        sys.exit(f"cargo {' '.join(arguments)}\n{run.stderr[:4000]}")
    return run.stdout


def crates() -> list[Crate]:
    packages = json.loads(cargo("metadata", "--no-deps", "--format-version=1"))["packages"]
    published = (package for package in packages if Path(package["manifest_path"]).parent.parent.name == "crates")
    return sorted((Crate(package["name"], package["features"]) for package in published), key=lambda crate: crate.name)


def check_alone() -> None:
    for crate in crates():
        cargo("check", "-p", crate.name)
        if crate.features.get("default"):
            cargo("check", "-p", crate.name, "--no-default-features")


def check_no_std() -> None:
    """The target has no `std`, so anything that links it fails. Features only add, so one run covers every crate."""
    arguments = ["check", "-Zbuild-std=core,alloc", "--target=thumbv7em-none-eabihf", "--no-default-features"]
    for crate in crates():
        if crate.name not in NEED_STD:
            features = [f"{crate.name}/{feature}" for feature in crate.features if feature != "default" and not crate.needs_std(feature)]
            arguments += ["-p", crate.name, f"--features={','.join(features)}"]
    cargo(*arguments)


def print_dependencies() -> None:
    for crate in crates():
        if crate.name != "kelapa-cli":
            tree = cargo("tree", "-p", crate.name, "--no-default-features", "--edges=normal", "--prefix=none", "--target=x86_64-unknown-linux-gnu")
            names = sorted({line.split()[0] for line in tree.splitlines()} - {crate.name})
            print(f"{crate.name}:", *names)


if __name__ == "__main__":
    {"alone": check_alone, "no-std": check_no_std, "dependencies": print_dependencies}[sys.argv[1]]()
