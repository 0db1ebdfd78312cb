# Compiles each file after those that it needs. COQC and COQDEP may name other programs.
COQC ?= coqc
COQDEP ?= coqdep
SOURCES := $(wildcard *.v */*.v)

.DELETE_ON_ERROR:
.PHONY: theory
theory: $(SOURCES:.v=.vo)

%.vo: %.v
	$(COQC) -q -noglob -Q . Hat $<

.dependencies: $(SOURCES)
	$(COQDEP) -Q . Hat $^ > $@

include .dependencies
