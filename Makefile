# Each target that needs the window's C headers installs them if they are missing (Linux only).

VERSION := $(shell sed -n 's/^Version = "\(.*\)"/\1/p' FyneApp.toml)
LINTER_VERSION := v2.15.0
LINTER ?= .tools/$(LINTER_VERSION)/golangci-lint

.PHONY: run build test lint package wine screenshot pictures headers clean

run: build ## Open the window; make run FILE=data.csv opens a file
	./pith $(if $(FILE),"$(FILE)")

build: headers ## Build ./pith, with the window
	CGO_ENABLED=1 go build .

test: headers
	CGO_ENABLED=1 go test ./...

lint: headers $(LINTER)
	@files=$$(gofmt -l *.go app assets models registry scoring); test -z "$$files" || { echo "gofmt would change: $$files"; exit 1; }
	CGO_ENABLED=1 go vet ./...
	CGO_ENABLED=1 $(LINTER) run --allow-parallel-runners

package: headers ## Build the Linux archive, the .deb and the Windows zip in dist/; on a Mac, Pith.app
	bash .ci/package

wine: ## Build the Windows zip and run it under Wine, with screenshots in dist/wine/ (Debian or Ubuntu)
	bash .ci/package windows
	bash .ci/wine-test dist/pith-$(VERSION)-windows-amd64.zip

screenshot: build ## Take the manual's pictures of the window again (Debian or Ubuntu)
	@sh .ci/debian imagemagick
	bash .ci/screenshot ./pith

pictures: ## Draw the plots in docs/pictures/ again, from the commands that the manual shows
	go test ./app/manual -count=1 -run EveryCommand -pictures

headers:
	@sh .ci/headers

clean:
	rm -rf pith pith.exe dist .tools

.tools/$(LINTER_VERSION)/golangci-lint:
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)
