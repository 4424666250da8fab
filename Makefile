# The front door: sets up the dependencies, then leaves the work to CMake.
#
#   DEPS=dir    use this prefix for the dependencies instead of creating .deps
#   BUILD=dir   build there instead of in build

DEPS ?= $(CURDIR)/.deps
BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=

CONDA := $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))))
ifeq ($(origin DEPS),file)
DEPS_READY := $(DEPS)/.ready
endif
MAKEFLAGS += --no-print-directory

.PHONY: all deps run test install format clean

all: $(BUILD)/CMakeCache.txt
	@cmake --build $(BUILD) --parallel $(JOBS)

deps: $(DEPS_READY)

$(CURDIR)/.deps/.ready: environment.yml
	@test -n "$(CONDA)" || { echo "Install micromamba, mamba or conda, or name a prefix that has the packages of environment.yml: make DEPS=dir" >&2; exit 1; }
	rm -rf .deps
	$(CONDA) env create --yes --quiet --prefix "$(DEPS)" --file environment.yml
	@touch $@

$(BUILD)/CMakeCache.txt: $(DEPS_READY)
	cmake -S . -B $(BUILD) -DCMAKE_PREFIX_PATH="$(DEPS)" $(CMAKE_FLAGS) || { rm -f $@; exit 1; }
	@touch $@

run: export CADRE_MODEL := $(value MODEL)
run: all
	@if [ -z "$$DISPLAY$$WAYLAND_DISPLAY" ] && [ "$$(uname)" = Linux ]; then \
	    mkdir -p out; export CADRE_HEADLESS=1 CADRE_FRAMES=1 CADRE_SCREENSHOT=out/cadre.png; \
	    echo "No display: drawing into out/cadre.png"; \
	fi; \
	if [ -n "$$CADRE_MODEL" ]; then $(BUILD)/bin/cadre view "$$CADRE_MODEL"; else $(BUILD)/bin/example-demo; fi

test: all
	@cmake --build $(BUILD) --parallel $(JOBS) --target tests
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure

install: all
	cmake --install $(BUILD) --prefix "$(PREFIX)"

format:
	git ls-files -co --exclude-standard '*.c' '*.h' '*.cpp' | xargs clang-format -i

clean:
	rm -rf $(BUILD) out
