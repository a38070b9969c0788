"""The circuits and boards that races are simulated on, and the table of figures that they are played by."""
