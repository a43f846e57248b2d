"""The bundled film: the exhibit's animals, animated as paper cut-outs."""
