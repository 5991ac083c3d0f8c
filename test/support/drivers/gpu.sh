#!/bin/sh
# Starts Chromium on the machine's GPU. Of two flags with one name, the later counts.
exec "$REAL_CHROME_PATH" "$@" --use-angle=default --ignore-gpu-blocklist --enable-gpu
