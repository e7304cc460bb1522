# shellcheck shell=bash
# Random sequences of a user's steps, played with the plugin and with libgcov.  TWIN_SEEDS picks others.
PYTHONPATH=$TEST_LIB exec "$PYTHON" -S -B "$SRC/twin.py" "${TWIN_SEEDS:-1-6}"
