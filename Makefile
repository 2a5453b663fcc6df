# Each target does its own set-up, and only once.

BIN := .venv/bin
DATA ?= ../shared/data
PEER_PYTHON ?= 3.12

.PHONY: run test lint models face-networks peers benchmarks app

run:
	@packaging/prepare.sh actions espeak-ng
	@$(BIN)/python main.py $(ARGS)

test:
	@packaging/prepare.sh actions,dev espeak-ng xvfb xauth xdotool ffmpeg strace fonts-wqy-microhei
	$(BIN)/pytest $(ARGS)

lint:
	@packaging/prepare.sh actions,dev,train
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

models:
	@packaging/prepare.sh train
	$(BIN)/python -m lipread.training.data.synthetic_speaker $(DATA) resources/speaker.npz
	$(BIN)/python -m lipread.training.bundled $(DATA) models build/models

face-networks:
	@packaging/prepare.sh convert
	$(BIN)/pip download --quiet --no-deps --python-version 3.12 --dest build/mediapipe \
		--requirement packaging/mediapipe.txt
	$(BIN)/python packaging/face_conversion build/mediapipe/*.whl models/face

peers:
	@packaging/prepare.sh dev
	$(BIN)/uv venv --quiet --no-project --allow-existing --python $(PEER_PYTHON) build/peers
	$(BIN)/uv pip install --quiet --no-config --python build/peers \
		--requirements packaging/mediapipe.txt --excludes benchmarks/peers/excluded.txt

benchmarks: peers
	@packaging/prepare.sh dev,dlib,train xvfb xauth openbox libdlib-data
	for name in accuracy outsiders teaching game papers speed battery window recorder scaling pages soak; do \
		LIPREAD_DATA=$(DATA) xvfb-run -a -s "-screen 0 1920x1080x24" \
			sh -c "openbox & $(BIN)/python -m benchmarks.$$name" || exit 1; \
	done

app:
	@packaging/prepare.sh actions,freeze
	$(BIN)/python packaging/freeze.py
