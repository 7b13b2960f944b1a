"""Emission models. Each turns sentences into a lattice; see `base.Emissions`."""
