# shellcheck shell=bash
# The page of `ds3d view` in two browsers, with its linter, format check and type checker. It uses the build in build/.
need_packages chromium firefox-esr
command -v npm >/dev/null || need_packages nodejs npm

viewer_npm() { npm --silent --prefix tests/viewer "$@"; }
page_in() { DS3D_BROWSER=$1 viewer_npm test; }

# has_shared records the skip, which the test would only print.
has_shared "the page opens every homebrew trace and real state" || true
export DS3D_SHARED=$SHARED

check "install the page's test tools" viewer_npm ci --no-audit --no-fund --ignore-scripts
check_beside "the page in Firefox" page_in firefox
check_beside "the page in Chromium" page_in chromium
check_beside "the page's benchmark runs" viewer_npm run benchmark -- --frames 30 ../traces/bench/racer.gxtrace.zst
check_beside "eslint" viewer_npm run lint
check_beside "prettier" viewer_npm run format -- --check
check_beside "tsc" viewer_npm run types
check "the page's fzstd is the published one" cmp src/viewer/vendor/fzstd.js tests/viewer/node_modules/fzstd/umd/index.js
check "so is its pako" cmp src/viewer/vendor/pako.js tests/viewer/node_modules/pako/dist/browser/pako_inflate.umd.min.js
