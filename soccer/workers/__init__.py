"""Where matches are played: here, on local workers or on Dask, behind one `map`."""
