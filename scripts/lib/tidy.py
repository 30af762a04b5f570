"""Runs clang-tidy on each folder as one translation unit, and remembers what has passed.

Nearly all of clang-tidy's time goes into library headers, so a folder costs little more than one of its files.
A pass is remembered under a hash of all that went into it, with paths relative to the checkout.
"""

import argparse
import functools
import hashlib
import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TIDY = "clang-tidy-19"
# For sources that the build does not know: the examples, which are projects of their own, and the fuzzers' entry.
PLAIN_FLAGS = [f"-I{ROOT}", f"-I{ROOT}/nav/include", '-DNAVLAB_READER="obj"']


@dataclass
class Unit:
    """Sources that are checked together."""

    name: str
    is_c: bool
    sources: list[Path] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)


def flags_that_matter(command: list[str]) -> list[str]:
    """Those that decide what the parser sees, each as one word."""
    joined = "\n".join(command).replace("\n-isystem\n", "\n-isystem").split("\n")
    return [word for word in joined if word.startswith(("-I", "-isystem", "-D", "-std")) and word != "-DNDEBUG"]


def compile_commands(build: Path) -> dict[Path, list[str]]:
    """By source file. In a unity build, a source has the command of the file that includes it."""
    commands = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        is_unity = file.parent.name == "Unity"
        for source in re.findall(r'#include "(.+)"', file.read_text()) if is_unity else [file]:
            commands[(file.parent / source).resolve()] = shlex.split(entry["command"])
    return commands


def group_into_units(sources: list[Path], build: Path) -> list[Unit]:
    commands = compile_commands(build)
    units: dict[tuple[str, str], Unit] = {}
    for source in sources:
        is_c = source.suffix == ".c"
        if source in commands and not is_c:
            command = commands[source]
            name, flags = source.parent, flags_that_matter(command)
            target = command[command.index("-o") + 1].partition(".dir/")[0]
        else:
            name, flags, target = source, [*PLAIN_FLAGS, "-std=c11" if is_c else "-std=c++20"], ""
        unit = units.setdefault((str(name), target), Unit(str(name.relative_to(ROOT)), is_c))
        unit.sources.append(source)
        unit.flags += [flag for flag in flags if flag not in unit.flags]
    # The longest first, so that no core is left with a long one at the end.
    return sorted(units.values(), key=lambda unit: -sum(source.stat().st_size for source in unit.sources))


def generate_headers(build: Path) -> None:
    """Makes the headers that the build generates, without compiling anything."""
    targets = subprocess.check_output(["ninja", "-C", build, "-t", "targets", "rule", "CUSTOM_COMMAND"], text=True)
    if headers := [target for target in targets.splitlines() if target.endswith((".h", ".inc"))]:
        subprocess.run(["ninja", "-C", str(build), *headers], check=True, stdout=subprocess.DEVNULL)


@functools.cache
def digest_of(file: str) -> str:
    return hashlib.sha256(Path(file).read_bytes()).hexdigest()


def fingerprint(unit: Unit, main_file: Path, tool_version: str) -> str:
    listing = ["cc" if unit.is_c else "c++", "-M", *unit.flags, str(main_file)]
    rule = subprocess.run(listing, check=True, capture_output=True, text=True).stdout
    included = [file for file in shlex.split(rule.replace("\\\n", " "))[1:] if Path(file) != main_file]
    rules = [str(ROOT / ".clang-tidy"), str(Path(__file__).resolve())]
    parts = [f"{file} {digest_of(file)}" for file in rules + included]
    return hashlib.sha256("\n".join([tool_version, *unit.flags, *parts]).replace(str(ROOT), "").encode()).hexdigest()


def passes(unit: Unit, main_file: Path, cache: Path, tool_version: str) -> bool:
    main_file.write_text("".join(f'#include "{source}"\n' for source in unit.sources))
    try:
        receipt = cache / fingerprint(unit, main_file, tool_version)
    except subprocess.CalledProcessError as error:
        print(f"{unit.name}: FAILED\n{error.stderr}", flush=True)
        return False
    if receipt.exists():
        return True
    own_code = f"--header-filter=^{re.escape(str(ROOT))}/(nav|engine|app|tests)/"
    command = [TIDY, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", own_code, str(main_file), "--", *unit.flags]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        print(f"{unit.name}: FAILED\n{done.stdout or done.stderr}", flush=True)
        return False
    receipt.touch()
    print(f"{unit.name}: ok", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="a configured Ninja build folder")
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", type=Path, nargs="+", help="headers are checked through the sources that use them")
    args = parser.parse_args()

    build = args.build.resolve()
    generate_headers(build)
    units = group_into_units(sorted(file.resolve() for file in args.files if file.suffix != ".h"), build)
    for folder in (args.cache, build / "tidy"):
        folder.mkdir(parents=True, exist_ok=True)
    tool_version = subprocess.check_output([TIDY, "--version"], text=True).splitlines()[0]

    def check(number: int, unit: Unit) -> bool:
        return passes(unit, build / "tidy" / f"{number}{'.c' if unit.is_c else '.cpp'}", args.cache, tool_version)

    with ThreadPoolExecutor(args.jobs) as pool:
        results = list(pool.map(check, range(len(units)), units))
    print(f"{sum(results)} of {len(results)} units pass")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
