#!/usr/bin/env bash
# Trunk's hook. It adds the coding round's runtimes and, in a release build, replaces the staged program with one cut
# into parts that load on demand, and adds the worker's program.
# shellcheck source=scripts/lib/setup.sh
source "$(dirname "$0")/setup.sh"

if [ "$TRUNK_PROFILE" != release ]; then
  # A debug build installs nothing. Without the packages, the round says how to get them.
  if has node && [ -d node_modules/pyodide ]; then
    node scripts/lib/runtimes.js
  fi
  exit 0
fi
need_node
node scripts/lib/runtimes.js

# A plain `trunk build --release` arrives here without them.
if ! has wasm-split-cli || ! has wasm-bindgen; then
  need_release_tools
fi
site="$TRUNK_STAGING_DIR"
target="${CARGO_TARGET_DIR:-target}"
work="$target/parts"

rm -rf "$work" "$site"/ringside-*
wasm-split-cli --out-name page "$target/$WASM_TARGET/$TRUNK_PROFILE/ringside.wasm" "$work"
wasm-bindgen --target web --no-typescript --keep-lld-exports --no-demangle --out-dir "$work" "$work/page.wasm"
rm "$work/page.wasm"
esbuild "$work"/*.js --minify --format=esm --log-level=error --outdir="$work" --allow-overwrite

cargo build --locked --profile worker --target "$WASM_TARGET" --bin worker --features worker
wasm-bindgen --target web --no-typescript --remove-name-section --out-dir "$work" "$target/$WASM_TARGET/worker/worker.wasm"
esbuild --bundle --minify --format=esm --log-level=error --outfile="$work/engine.js" \
  --alias:worker="$(cd "$work" && pwd)/worker.js" web/engine.js
rm "$work/worker.js"

# In order of name, copies of one generic function stand together, and so compress better.
for part in "$work"/*.wasm; do
  has wasm-opt || break
  passes=(-Oz --flatten --rereloop -Oz -Oz)
  [ "$part" != "$work/worker_bg.wasm" ] || passes=(-O3)
  wasm-opt "${passes[@]}" --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int \
    --enable-sign-ext --enable-reference-types --enable-multivalue --enable-mutable-globals --low-memory-unused \
    --zero-filled-memory --reorder-functions-by-name --strip-debug --strip-producers "$part" -o "$part" \
    2> >(grep -v 'unknown name subsection' >&2)
done

# Parts fit only the build that they were cut from, so each build has a folder of its own.
program="program-$(cat "$work"/* | cksum | cut -d ' ' -f 1)"
mv "$work" "$site/$program"
fill_in "$site/index.html" 'ringside-[0-9a-f]*_bg\.wasm' "$program/page_bg.wasm"
fill_in "$site/index.html" '<link[^>]*ringside-[0-9a-f]*\.js[^>]*>' \
  "<link id=\"program\" rel=\"modulepreload\" href=\"./$program/page.js\" data-worker=\"./$program/engine.js\" data-offline><link rel=\"modulepreload\" href=\"./$program/__wasm_split.js\">"

# Start is written into the page, so that it can be read before the program arrives.
start=$(cargo run --quiet --locked --features page)
page=$(<"$site/index.html")
slot='<main></main>'
printf '%s\n' "${page%%"$slot"*}$start${page#*"$slot"}" >"$site/index.html"

# The worker changes whenever any file does, which is what makes a browser install it afresh.
# It leaves out the runtimes, which the round keeps for itself once it has fetched them.
files=$(cd "$site" && find . -type f ! -name worker.js ! -name preview.png ! -path './runtimes/*' | sort)
fill_in "$site/worker.js" '@version@' "$(cd "$site" && xargs cat <<<"$files" | cksum | cut -d ' ' -f 1)"
fill_in "$site/worker.js" '@files@' "$(xargs <<<"$files")"
