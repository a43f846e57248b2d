# The bundled exhibit's SVGs and PNGs are committed, so only someone changing the art runs this.
# It needs the packages in board/packages/art.txt.
.PHONY: art
art:
	$(PYTHON) -m assets.draw
