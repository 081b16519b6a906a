# The logic is in tools/. Each target sets up what it needs.
.PHONY: help play test bench soak rom dist shots setup

help:
	@echo 'make play    build the game and open it in ares'
	@echo 'make test    formatting, lints, host tests, and ROM tests in ares and mupen64plus'
	@echo 'make bench   what real flights cost the CPU, RSP and RDP, in dist/bench.json'
	@echo 'make soak    the whole career and 40 minutes of random input, in ares'
	@echo 'make rom     dist/updraft64.z64 for a flashcart or ares, and updraft64-compat.z64 for other emulators'
	@echo 'make dist    the release archive (both ROMs, the manual, the changelog, box art and licences), and the source archive'
	@echo 'make shots   a picture of every screen, in dist/shots/'
	@echo 'make setup   fetch everything now, to work offline afterwards'
	@echo 'More commands and their options: cargo xtask --help'

play test bench soak rom dist shots setup:
	@tools/bootstrap.sh $@
