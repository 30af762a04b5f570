#!/usr/bin/env bash
# installed_tree.sh BUILD: installs a build, moves the tree, and uses it from there.
build=$(realpath "$1")
source "$(dirname "$0")/checks.sh"

quietly cmake --install "$build" --prefix "$scratch/first"
mv first "moved tree"
check_tree "$scratch/moved tree"
