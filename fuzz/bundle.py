#!/usr/bin/env python3
"""Writes each target's corpus, dictionary and options as OSS-Fuzz wants them: bundle.py FOLDER"""

import sys
from pathlib import Path

import seeds
import targets

if __name__ == "__main__":
    for target in targets.TARGETS:
        stem = f"{sys.argv[1]}/fuzz_{target}"
        options = "".join(f"{name} = {value}\n" for name, value in targets.settings(target).items())
        targets.write_archive(Path(f"{stem}_seed_corpus.zip"), targets.all_inputs(target))
        Path(f"{stem}.options").write_text("[libfuzzer]\n" + options)
        if words := seeds.dictionary(target):
            Path(f"{stem}.dict").write_text(words)
