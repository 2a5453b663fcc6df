# Each target does its own set-up, and only once.

BIN := .venv/bin
DATA ?= ../shared/data

.PHONY: run test lint models benchmarks app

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

benchmarks:
	@packaging/prepare.sh dev,dlib,train xvfb xauth openbox libdlib-data
	for name in accuracy outsiders teaching game papers speed battery window recorder scaling pages soak; do \
		LIPREAD_DATA=$(DATA) xvfb-run -a -s "-screen 0 1920x1080x24" \
			sh -c "openbox & $(BIN)/python -m benchmarks.$$name" || exit 1; \
	done

app:
	@packaging/prepare.sh actions,freeze
	$(BIN)/python packaging/freeze.py
