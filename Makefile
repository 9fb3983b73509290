# Every target makes the virtual environment that it needs.
PYTHON ?= python3
NEWEST_PYTHON ?= python3.13
BUILD ?= build
BOARD ?= examples/tie.txt
BIN := .venv/bin
WORKERS := -n auto --maxprocesses 4 --dist worksteal
BIOME := .venv/node_modules/.bin/biome

.PHONY: build run test quick lint format clean notebooks pictures time mem bench versions

build: $(BIN)/pyproject-build  ## wheel and sdist, into BUILD
	$(BIN)/python -m build --outdir "$(BUILD)"

run: .venv/installed  ## analyze a board: make run BOARD=examples/maze.txt
	@$(BIN)/jumpgraph analyze "$(BOARD)"

test: .venv/with-test .venv/with-design
	$(BIN)/pytest -q $(WORKERS)

quick: .venv/with-test  ## all but the slow tests
	$(BIN)/pytest -q $(WORKERS) -m "not slow"

lint: .venv/with-lint $(BIOME)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIOME) ci --error-on-warnings

format: .venv/with-lint $(BIOME)
	$(BIN)/ruff format .
	$(BIOME) format --write

clean:  ## all that is generated, but for the environment in .venv
	rm -rf build output .venv-* .hypothesis .mypy_cache .pytest_cache .ruff_cache
	find . -name .venv -prune -o -name __pycache__ -type d -prune -exec rm -r {} +

notebooks: .venv/with-notebooks
	$(BIN)/jupyter trust notebooks/*.ipynb
	$(BIN)/jupyter lab notebooks

PLOT = $(BIN)/jumpgraph plot --dpi 110

pictures: .venv/installed  ## those of the README and the docs
	$(PLOT) examples/tie.txt -o docs/images/tie.png --kind distance --kind classes --kind graph
	$(PLOT) examples/classes.txt -o docs/images/condensation.png --kind graph --kind condensation
	$(PLOT) examples/tie.txt -o docs/images/kinds.png --kind reach --kind components --kind rivals
	$(PLOT) examples/maze.txt -o docs/images/maze.png --kind distance --kind reach --cmap viridis
	$(PLOT) examples/rooms.png -o docs/images/solved.png --dpi 80
	$(PLOT) examples/terrain.txt --input-format costs -o docs/images/terrain.png --kind board --kind distance --dpi 80
	$(BIN)/jumpgraph generate board 1000 --solvable --seed 1 | \
		$(PLOT) - -o docs/images/large.png --kind distance --kind classes
	$(BIN)/python -c 'import jumpgraph as jg, networkx as nx; \
		maze = jg.read_board("examples/rooms.png", starts=[], goals=[]); \
		traffic = nx.betweenness_centrality(jg.to_networkx(maze, cells=True)); \
		ax = jg.plot(maze, values=traffic, cmap="YlOrRd", title="Betweenness"); \
		ax.figure.savefig("docs/images/betweenness.png", dpi=70, bbox_inches="tight")'
	$(BIN)/jumpgraph search examples/tie.txt -a astar --at 4 -o docs/images/still.png
	$(BIN)/jumpgraph search examples/maze.txt -a bfs -a backtrack -o docs/images/search.gif
	$(BIN)/jumpgraph course sheets output/exam --title "Algorithms, test 2" --seed 1 --force
	pdftoppm -png -gray -r 100 -singlefile -H 560 output/exam/sheets.pdf docs/images/sheet

time: .venv/installed  ## the course's experiment, into output/
	$(BIN)/python -m benchmarks.experiment

mem: .venv/installed
	$(BIN)/python -m benchmarks.memory

bench: .venv/with-bench
	$(BIN)/python -m benchmarks.compare
	$(BIN)/python -m benchmarks.terrain
	$(BIN)/python -m benchmarks.queries
	$(BIN)/python -m benchmarks.scaling
	$(BIN)/python -m benchmarks.surveying

# The floors of pyproject.toml, as exact versions.
OLDEST = $(shell sed -nE '/^dependencies/,/^design/s/.*"([a-z-]+)>=([0-9.]+)".*/\1==\2/p' pyproject.toml)

versions:  ## the tests on the oldest libraries allowed, then on the newest with a new Python
	$(PYTHON) -m venv --clear .venv-oldest
	.venv-oldest/bin/pip install -q -e '.[design,test]' $(OLDEST)
	.venv-oldest/bin/pytest -q $(WORKERS)
	$(NEWEST_PYTHON) -m venv --clear .venv-newest
	.venv-newest/bin/pip install -q -e '.[design,test]'
	.venv-newest/bin/pytest -q $(WORKERS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

$(BIN)/pyproject-build: | $(BIN)/pip
	$(BIN)/pip install -q 'build>=1.2'

$(BIOME): | $(BIN)/pip
	npm install --silent --no-save --prefix .venv @biomejs/biome@2.6.11

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e .
	@touch $@

.venv/with-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e '.[$*]'
	@touch $@
