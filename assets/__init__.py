"""The bundled exhibit and the tool that draws it."""
