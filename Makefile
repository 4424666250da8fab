# The front door. CMake does the work, and on the first run installs the dependencies into .deps.
#
#   make                      builds everything into build
#   make run [MODEL=path]     shows the demo, or that model
#   make test [TESTS=regex]   runs the tests
#   make bench                runs the benchmarks beside other renderers; see BENCH_FLAGS=--help
#   make install PREFIX=dir   installs the libraries, the headers and the command
#   make package              packs the same into build/cadre-*.tar.gz
#   make docs                 writes docs/api.md from the headers
#
# DEPS=dir names a prefix that has the dependencies already, BUILD=dir another build folder, and
# CMAKE_FLAGS further options for CMake.

BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
MAKEFLAGS += --no-print-directory

CONDA := $(or $(MAMBA_EXE),$(CONDA_EXE),$(shell command -v micromamba || command -v mamba || command -v conda))
# CMake writes this file only once it has succeeded, and after that reruns itself.
CONFIGURED := $(shell test -f "$(BUILD)/cmake_install.cmake" && echo yes)

.PHONY: all configure run test bench install package docs format clean

all: configure
	@cmake --build "$(BUILD)" --parallel $(JOBS)

configure:
ifdef DEPS
	@test -f "$(DEPS)/include/wgpu.h" || { echo "$(DEPS) lacks the packages of environment.yml" >&2; exit 1; }
	@cmake -S . -B "$(BUILD)" -U 'CADRE_*_INCLUDE' -U 'CADRE_LIBRARY_*' -U CADRE_FONT \
	    -DCMAKE_PREFIX_PATH="$$(cd "$(DEPS)" && pwd)" $(CMAKE_FLAGS)
else ifeq ($(CONFIGURED)$(CONDA)$(wildcard .deps/.ready),)
	$(error Install micromamba, mamba or conda, or name a prefix that has the packages of environment.yml: make DEPS=dir)
else ifneq ($(CONFIGURED)$(CMAKE_FLAGS),yes)
	@cmake -S . -B "$(BUILD)" $(CMAKE_FLAGS)
else
	@:
endif

run: export CADRE_MODEL := $(value MODEL)
run: all
	@if [ -z "$$DISPLAY$$WAYLAND_DISPLAY" ] && [ "$$(uname)" = Linux ]; then \
	    mkdir -p out; export CADRE_HEADLESS=1 CADRE_FRAMES=1 CADRE_SCREENSHOT=out/cadre.png; \
	    echo "No display: drawing into out/cadre.png"; \
	fi; \
	if [ -n "$$CADRE_MODEL" ]; then "$(BUILD)/bin/cadre" view "$$CADRE_MODEL"; \
	else "$(BUILD)/bin/example-demo"; fi

test: all
	@cmake --build "$(BUILD)" --parallel $(JOBS) --target tests
	ctest --test-dir "$(BUILD)" --parallel $(JOBS) --output-on-failure --no-tests=error \
	    $(if $(TESTS),-R '$(TESTS)')
	@tests/list-skipped "$(BUILD)"

bench: all
	bench/peers/compare.py --build "$(BUILD)" $(BENCH_FLAGS) \
	    --deps "$$(sed -n 's|^CADRE_DEPS_INCLUDE:PATH=\(.*\)/include$$|\1|p' "$(BUILD)/CMakeCache.txt")"

install: all
	cmake --install "$(BUILD)" --prefix "$(PREFIX)"

package: all
	@cmake --build "$(BUILD)" --target package

docs:
	tools/reference.py > docs/api.md

format:
	git ls-files -co --exclude-standard '*.[ch]' '*.[ch]pp' | xargs clang-format-22 -i

clean:
	rm -rf "$(BUILD)" out
