"""Everything that is not alive: rock, water, sky and what people built."""
