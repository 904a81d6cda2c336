#!/usr/bin/env bash
exec .clusterfuzzlite/build.sh
