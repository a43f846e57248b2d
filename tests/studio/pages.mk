# The Node tools that check and test the studio's pages. Building the pages needs none of them.

.PHONY: node-tools lint-pages format-pages studio-pictures

NODE_TOOLS = build/node/node_modules/.bin
SCRIPT_FILES = $(filter %.js %.mjs,$(FILES))
PAGE_FILES = $(filter %.js %.mjs %.ts %.css,$(FILES))
PRETTIER = $(NODE_TOOLS)/prettier --config tests/studio/prettier.json --log-level warn

build/node/package-lock.json: tests/studio/package-lock.json tests/studio/package.json
	@$(call announce,install) && cp $^ $(@D)
	@cd $(@D) && npm ci --ignore-scripts --no-audit --no-fund --loglevel error

# Node looks for packages beside the script, and `make clean` only in build/.
node-tools: build/node/package-lock.json
	@ln -sfn ../../build/node/node_modules tests/studio/node_modules

test bench: node-tools
lint: lint-pages
format: format-pages

lint-pages: $(if $(PAGE_FILES),node-tools)
	@$(if $(PAGE_FILES),$(PRETTIER) --check $(PAGE_FILES))
	@$(if $(SCRIPT_FILES),$(NODE_TOOLS)/eslint --config tests/studio/eslint.config.js $(SCRIPT_FILES))
	@$(if $(PAGE_FILES),$(NODE_TOOLS)/tsc --project tests/studio)

format-pages: $(if $(PAGE_FILES),node-tools)
	@$(if $(PAGE_FILES),$(PRETTIER) --write $(PAGE_FILES))

## make studio-pictures: those of docs/curators.md

studio-pictures: node-tools $(call programs,native)
	@node tests/studio/take_pictures.js
