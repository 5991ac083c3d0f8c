#!/bin/sh
# Starts Chromium on Mesa's llvmpipe. Of two flags with one name, the later counts.
export LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=llvmpipe
exec "$REAL_CHROME_PATH" "$@" --use-gl=angle --use-angle=gl-egl --ignore-gpu-blocklist --enable-gpu
